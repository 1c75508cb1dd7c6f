package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Type;

/** A number in an instruction. It prints with a {@code $}, as given. */
public final class Immediate extends Operand {
  private final long value;

  public Immediate(Type type, long value) {
    super(type);
    this.value = value;
  }

  public long value() {
    return value;
  }
}
