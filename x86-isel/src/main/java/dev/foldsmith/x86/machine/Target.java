package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Type;

/** A successor of the block that an {@code asm goto} ends. It prints as a label. */
public final class Target extends Operand {
  private final MachineBlock block;

  public Target(MachineBlock block) {
    super(Type.I64);
    this.block = block;
  }

  public MachineBlock block() {
    return block;
  }
}
