package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.Registers;
import org.jspecify.annotations.Nullable;

/** Values that are never live together, and so share a spill slot and, if possible, a register. */
final class Web {
  final Value first;
  Value last;
  int size = 1;
  Ranges live;

  /** The register that some instruction wants it in, and how often that instruction runs. */
  int hint = Registers.ANY;

  float hintFrequency;

  /** It is within one block and crosses no call, so it needs no plan. */
  boolean local;

  /** Its register in the current {@link Plan}, if it has one. */
  int home = Places.NONE;

  /** How often it is read or written in the current plan's region. */
  float weight;

  /** The last plan that weighed it. */
  @Nullable Plan weighedBy;

  int slot = Places.NONE;

  /** Its slot has 16 bytes. */
  boolean wide;

  Web(Value first, Ranges live) {
    this.first = first;
    this.last = first;
    this.live = live;
    this.wide = first.isWide();
  }

  void suggest(int register, float frequency) {
    if (frequency > hintFrequency) {
      hint = register;
      hintFrequency = frequency;
    }
  }
}
