package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Opcode;
import java.util.List;

/** The few instructions that jump tables are made of. */
final class BasicOpcodes {
  private static final Opcode.Operand REGISTER = operand(Opcode.Role.REGISTER, Opcode.Access.READ);

  static final Opcode LOAD_OFFSET =
      new Opcode(
          "loadOffset",
          "movslq {0}, {r}",
          REGISTER,
          List.of(operand(Opcode.Role.ADDRESS, Opcode.Access.READ)),
          0,
          Opcode.READS_MEMORY);

  static final Opcode ADD =
      new Opcode(
          "addBase",
          "addq {1}, {r}",
          REGISTER,
          List.of(operand(Opcode.Role.REGISTER, Opcode.Access.TIED), REGISTER),
          0,
          Opcode.COMMUTES);

  private BasicOpcodes() {}

  private static Opcode.Operand operand(Opcode.Role role, Opcode.Access access) {
    return new Opcode.Operand(role, access, Opcode.ANY_REGISTER);
  }
}
