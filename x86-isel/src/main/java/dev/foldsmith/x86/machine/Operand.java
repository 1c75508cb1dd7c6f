package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Type;

/** What an instruction reads. Operands are immutable and may be shared. */
public abstract sealed class Operand permits Virtual, Immediate, Address, Symbol, Target {
  private final Type type;

  Operand(Type type) {
    this.type = type;
  }

  /** The type that picks its register's name and its size suffix. */
  public final Type type() {
    return type;
  }

  /** The bits in its type, all lanes together. */
  public final int bits() {
    if (type.isPointer()) {
      return Long.SIZE;
    }
    return type.isVector() ? type.width() * (int) type.length() : type.width();
  }
}
