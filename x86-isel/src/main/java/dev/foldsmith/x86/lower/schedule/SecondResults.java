package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import org.jspecify.annotations.Nullable;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import static java.util.Objects.requireNonNull;

/**
 * Runs an instruction once for two results. The opcodes for a quotient and a remainder have the
 * same text, and differ only in the register that they take the result from.
 */
final class SecondResults {
  private static final int REMEMBERED = 4;

  /** The last few instructions of {@link #block} whose result has a fixed register. */
  private final @Nullable Instruction[] recent = new Instruction[REMEMBERED];

  private int count;
  private @Nullable MachineBlock block;

  /** Lets an earlier instruction of the block define this one's result, if one can. */
  boolean share(Instruction next, MachineBlock current) {
    if (next.resultCount() != 1
        || Constraint.register(next.resultConstraint(0)) == Registers.ANY
        || requireNonNull(next.opcode())
            .has(Opcode.READS_MEMORY | Opcode.WRITES_MEMORY | Opcode.CHAINED)) {
      return false;
    }
    count = current == block ? count : 0;
    block = current;
    for (int i = 0; i < Math.min(count, REMEMBERED); i++) {
      Instruction earlier = requireNonNull(recent[i]);
      if (earlier.resultCount() == 1
          && earlier.resultConstraint(0) != next.resultConstraint(0)
          && doTheSame(earlier, next)) {
        earlier.write(next.result(0), next.resultConstraint(0));
        return true;
      }
    }
    recent[count++ % REMEMBERED] = next;
    return false;
  }

  private static boolean doTheSame(Instruction one, Instruction other) {
    if (!requireNonNull(one.opcode()).form().equals(requireNonNull(other.opcode()).form())
        || one.operandCount() != other.operandCount()) {
      return false;
    }
    for (int i = 0; i < one.operandCount(); i++) {
      if (!(one.operand(i) instanceof Virtual value)
          || !value.is(other.operand(i))
          || value.type() != other.operand(i).type()
          || Constraint.register(one.operandConstraint(i))
              != Constraint.register(other.operandConstraint(i))) {
        return false;
      }
    }
    return true;
  }
}
