package dev.foldsmith.x86.machine;

import java.util.ArrayList;

/** A value that depends on which block control came from. */
public final class Phi {
  private Virtual result;
  private final ArrayList<MachineBlock> blocks = new ArrayList<>(2);
  private final ArrayList<Virtual> values = new ArrayList<>(2);

  Phi(Virtual result) {
    this.result = result;
  }

  /**
   * Adds an input, in any order and at any time. A block may be repeated with the same value, and
   * one that is no predecessor is ignored.
   */
  public void add(MachineBlock from, Virtual value) {
    blocks.add(from);
    values.add(value);
  }

  public Virtual result() {
    return result;
  }

  public int inputCount() {
    return blocks.size();
  }

  public MachineBlock block(int input) {
    return blocks.get(input);
  }

  public Virtual value(int input) {
    return values.get(input);
  }

  public void setResult(Virtual result) {
    this.result = result;
  }
}
