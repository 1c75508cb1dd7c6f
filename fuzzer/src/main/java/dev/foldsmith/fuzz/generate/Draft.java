package dev.foldsmith.fuzz.generate;

import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.runtime.ir.Type;
import java.util.LinkedHashSet;
import java.util.Set;

/** What the functions of one program share while it is written. */
final class Draft {
  /** The bytes at the start of the buffer that are random, and that any statement may touch. */
  static final int SCRATCH = 64;

  final Dice dice;
  final Style style;
  final Numbers numbers;
  final Witnesses witnesses;

  private final Set<String> definitions = new LinkedHashSet<>();
  private int bufferSize = SCRATCH;
  private int names;

  Draft(long seed, Witnesses witnesses) {
    this.dice = new Dice(seed);
    this.style = new Style(dice);
    this.numbers = new Numbers(dice, style);
    this.witnesses = witnesses;
  }

  String name(String prefix) {
    return prefix + names++;
  }

  /** The offset of a new slot in the buffer. */
  int reserve(Type type) {
    int offset = bufferSize;
    bufferSize += (int) (Scalars.LAYOUT.allocationSize(type) + 7) & -8;
    return offset;
  }

  int bufferSize() {
    return bufferSize;
  }

  /** Adds a declaration or definition, unless it is there already. */
  void add(String definition) {
    definitions.add(definition);
  }

  String text() {
    return "target triple = \"x86_64-unknown-linux-gnu\"\n" + String.join("\n", definitions) + "\n";
  }
}
