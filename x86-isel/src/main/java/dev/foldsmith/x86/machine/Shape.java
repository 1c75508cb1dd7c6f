package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** An opcode's constraints in the form that the allocator reads, worked out once. */
final class Shape {
  /** The mnemonics, up to any size suffix that is filled in, whose source may as well be memory. */
  private static final String READ_MEMORY =
      " add addl addq sub subl and andl or orl xor xorl imul imulq mul mulq movz movs movl"
          + " adds subs muls divs mins maxs ucomis ";

  final int[] operands;
  final int[] results;
  final int fixedOperands;
  final int overwritten;
  final boolean commutes;
  final boolean readsFlags;
  final boolean addition;
  final boolean onlyReadsFlags;
  final boolean namesStackPointer;
  final @Nullable Jump jump;
  final @Nullable X87Sequence x87;

  private Shape(Opcode opcode) {
    operands = new int[opcode.operands().size()];
    boolean touchesMemory = false;
    boolean glued = false;
    for (int i = 0; i < operands.length; i++) {
      Opcode.Operand operand = opcode.operands().get(i);
      glued |= operand.role() == Opcode.Role.GLUED;
      touchesMemory |= operand.role() == Opcode.Role.ADDRESS;
      operands[i] =
          Constraint.in(operand.register())
              | switch (operand.access()) {
                case READ -> Constraint.ANY;
                case TIED -> Constraint.tiedTo(0);
                case DESTROYED -> Constraint.DESTROYED;
              };
    }
    for (int i = 0; i < operands.length && !touchesMemory; i++) {
      if (operands[i] == Constraint.ANY && mayBeMemory(opcode.form(), i)) {
        operands[i] = Constraint.OR_MEMORY;
      }
    }
    int early = opcode.has(Opcode.EARLY_RESULT) ? Constraint.EARLY : 0;
    results = new int[] {Constraint.in(opcode.result().register()) | early};
    int fixed = 0;
    int written = Constraint.registers(results[0]);
    for (int constraint : operands) {
      fixed |= Constraint.registers(constraint);
      written |= (constraint & Constraint.DESTROYED) != 0 ? Constraint.registers(constraint) : 0;
    }
    readsFlags = glued;
    onlyReadsFlags = glued && (opcode.form().startsWith("cmov") || opcode.form().startsWith("set"));
    namesStackPointer = opcode.form().contains("%rsp");
    jump = opcode.result().role() == Opcode.Role.BRANCH ? Jump.of(opcode.form()) : null;
    String form = opcode.form();
    x87 =
        form.startsWith("f") || form.contains("; f") || form.contains(";f")
            ? new X87Sequence(opcode)
            : null;
    addition =
        opcode.result().role() == Opcode.Role.REGISTER
            && !touchesMemory
            && (opcode.form().equals("add{0:z} {1}, {0}") || opcode.form().equals("addl {1}, {0}"));
    fixedOperands = fixed;
    overwritten = written;
    commutes =
        opcode.has(Opcode.COMMUTES)
            && opcode.operands().get(0).role() == Opcode.Role.REGISTER
            && opcode.operands().get(1).role() == Opcode.Role.REGISTER;
  }

  static Shape of(Opcode opcode) {
    if (opcode.targetData() instanceof Shape known) {
      return known;
    }
    Shape shape = new Shape(opcode);
    opcode.setTargetData(shape);
    return shape;
  }

  private static boolean mayBeMemory(String form, int operand) {
    int space = form.indexOf(' ');
    if (space < 0 || form.indexOf(';') >= 0) {
      return false;
    }
    int at = form.indexOf("{" + operand, space);
    if (at < 0 || form.indexOf("{" + operand, at + 1) >= 0) {
      return false;
    }
    int brace = form.indexOf('{');
    String mnemonic = form.substring(0, Math.min(brace, space));
    if (brace < space && (mnemonic.equals("cmp") || mnemonic.equals("test"))) {
      return true;
    }
    return at == space + 1
        && (mnemonic.startsWith("cmov") || READ_MEMORY.contains(" " + mnemonic + " "));
  }
}
