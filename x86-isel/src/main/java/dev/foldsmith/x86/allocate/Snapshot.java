package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.Registers;

/**
 * What is in the registers at some point. Any other live value is in its slot, or is a constant.
 *
 * @param dirty the registers whose values are not in their slots as well
 */
@SuppressWarnings("ArrayRecordComponent")
record Snapshot(int occupied, int dirty, Value[] values) {
  /** The value in a register that is occupied. */
  Value holder(int register) {
    return values[Integer.bitCount(occupied & ~(-1 << register))];
  }

  int registerOf(Value value) {
    int left = occupied;
    for (Value held : values) {
      if (held == value) {
        return Registers.lowest(left);
      }
      left &= left - 1;
    }
    return Places.NONE;
  }
}
