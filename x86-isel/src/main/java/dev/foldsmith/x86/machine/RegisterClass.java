package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Type;

/** Where values of a type are kept. */
public enum RegisterClass {
  /** Integers of up to 64 bits and pointers, with garbage above their width. */
  GENERAL(Registers.GENERAL),
  /** Every floating-point type but {@code x86_fp80}, and vectors of up to 128 bits. */
  XMM(Registers.XMM),
  /**
   * {@code x86_fp80}, which lives in a 16-byte frame slot, or in a register that stands for one.
   */
  X87(0);

  private final int registers;

  RegisterClass(int registers) {
    this.registers = registers;
  }

  public int registers() {
    return registers;
  }

  public static RegisterClass of(Type type) {
    if (type == Type.X86_FP80) {
      return X87;
    }
    return type.isFloat() || type.isVector() ? XMM : GENERAL;
  }
}
