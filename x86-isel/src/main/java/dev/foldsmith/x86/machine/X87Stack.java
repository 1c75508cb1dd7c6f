package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * The x87 stack as flat registers. Between instructions its top does not move, so {@code %st(0)} to
 * {@code %st(5)} can each hold a value, and two places are left for a sequence to compute in. Other
 * code expects an empty stack, so no value stays there across it.
 */
public final class X87Stack {
  public static final int REGISTERS = 6;

  private X87Stack() {}

  public static String name(int depth) {
    return "%st(" + depth + ")";
  }

  /** Above zero if it pushes a value for other code, and below if it pops one that code left. */
  public static int growth(Instruction instruction) {
    X87Sequence sequence = sequence(instruction);
    return sequence == null ? 0 : sequence.growth;
  }

  /** Whether it needs an empty stack, and its {@code x86_fp80} values in memory. */
  public static boolean isTakenBy(Instruction instruction) {
    return switch (instruction.kind()) {
      case CALL, TAIL_CALL, RETURN, ASSEMBLY -> true;
      case PLAIN, BRANCH -> !suitsRegisters(instruction, sequence(instruction));
      default -> false;
    };
  }

  private static boolean suitsRegisters(Instruction instruction, @Nullable X87Sequence sequence) {
    boolean suits = sequence == null || sequence.isUnderstood;
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof Virtual value && value.type() == Type.X86_FP80) {
        suits &= sequence != null && sequence.loads(i);
      }
    }
    if (instruction.resultCount() > 0 && instruction.result(0).type() == Type.X86_FP80) {
      suits &= sequence != null && sequence.storesResult();
    }
    return suits;
  }

  private static @Nullable X87Sequence sequence(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return opcode == null ? null : Shape.of(opcode).x87;
  }
}
