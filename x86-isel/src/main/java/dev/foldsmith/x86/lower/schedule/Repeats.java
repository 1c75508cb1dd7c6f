package dev.foldsmith.x86.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Immediate;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Runs an instruction once for two results. The opcodes for a quotient and its remainder, or for a
 * sum and its flags, have the same text and differ only in which result they take. One comparison
 * serves a run of conditional moves.
 */
final class Repeats {
  private static final int REMEMBERED = 4;
  private static final int MOST_READERS = 8;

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

  /** Whether the flags at the block's end are those that this instruction would leave. */
  static boolean shareFlags(Instruction producer, MachineBlock current) {
    ArrayList<Instruction> code = current.instructions();
    int at = code.size() - 1;
    while (at > 0 && at > code.size() - MOST_READERS && code.get(at).onlyReadsFlags()) {
      at--;
    }
    Instruction last = at < 0 ? null : code.get(at);
    if (last == null || last.kind() != Instruction.Kind.PLAIN || last.readsFlags()) {
      return false;
    }
    boolean isSame = doTheSame(last, producer);
    if (!isSame && last.commutes()) {
      last.commute();
      isSame = doTheSame(last, producer);
      last.commute();
    }
    if (isSame) {
      last.markFlagsRead();
    }
    return isSame;
  }

  private static boolean doTheSame(Instruction one, Instruction other) {
    if (one.operandCount() != other.operandCount()
        || !requireNonNull(one.opcode()).form().equals(requireNonNull(other.opcode()).form())) {
      return false;
    }
    for (int i = 0; i < one.operandCount(); i++) {
      if (!areEqual(one.operand(i), other.operand(i))
          || Constraint.register(one.operandConstraint(i))
              != Constraint.register(other.operandConstraint(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean areEqual(Operand one, Operand other) {
    if (one.type() != other.type()) {
      return false;
    }
    return one instanceof Virtual value
        ? value.is(other)
        : one instanceof Immediate a && other instanceof Immediate b && a.value() == b.value();
  }
}
