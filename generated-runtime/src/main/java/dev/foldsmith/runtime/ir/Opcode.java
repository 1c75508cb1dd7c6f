package dev.foldsmith.runtime.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A machine instruction of some target, as an {@code @Instruction} method declares it. Registers
 * are the target's own numbers.
 */
public final class Opcode {
  /** In place of a register: the allocator chooses. */
  public static final int ANY_REGISTER = -1;

  /** In place of an operand's index: the result. */
  public static final int RESULT = -1;

  /** How an operand or the result is held. */
  public enum Role {
    NONE,
    /** In a register of the class that its type has. */
    REGISTER,
    IMMEDIATE,
    /** An {@code ADDRESS} node, spelled as a memory operand. */
    ADDRESS,
    /** In the condition flags, so that its producer comes directly before its one consumer. */
    GLUED,
    /** A result that is whether a branch is taken. It prints as the branch's target. */
    BRANCH
  }

  /** What an instruction does to an operand's register. */
  public enum Access {
    READ,
    /** The result takes its register. */
    TIED,
    /** It is overwritten with something of no use. */
    DESTROYED
  }

  /** An operand, and the register that it must be in, if any. */
  public record Operand(Role role, Access access, int register) {}

  /** Where an instruction's text goes. The target spells the operands. */
  public interface Assembly {
    void text(String text);

    /** Spells an operand or the {@link #RESULT}. The modifier is the target's, or zero. */
    void operand(int index, char modifier);

    void nextInstruction();
  }

  /** Its first two operands may change places. */
  public static final int COMMUTES = 1;

  /** It writes its result before it has read all operands, so they cannot share a register. */
  public static final int EARLY_RESULT = 1 << 1;

  public static final int READS_MEMORY = 1 << 2;
  public static final int WRITES_MEMORY = 1 << 3;

  /** It has a place in the chain. */
  public static final int CHAINED = 1 << 4;

  private static final int NEXT = -2;
  private static final int END = -3;

  /** Some text, then an operand, the next instruction or the end. */
  private record Piece(String text, int then, char modifier) {}

  private final Piece[] pieces;
  private final String name;
  private final String form;
  private final Operand result;
  private final List<Operand> operands;
  private final Role[] roles;
  private final long clobbers;
  private final int traits;
  private @Nullable Object targetData;

  /**
   * Describes an instruction.
   *
   * @param form its assembly, with {@code ;} between instructions. {@code {0}} is the first operand
   *     and {@code {r}} the result; {@code {0:z}} passes the modifier {@code z}
   * @param clobbers a bit for each further register that it overwrites
   */
  public Opcode(
      String name, String form, Operand result, List<Operand> operands, long clobbers, int traits) {
    this.name = name;
    this.form = form;
    this.result = result;
    this.operands = operands;
    this.roles = new Role[operands.size()];
    for (int i = 0; i < roles.length; i++) {
      roles[i] = operands.get(i).role();
    }
    this.clobbers = clobbers;
    this.traits = traits;
    this.pieces = split(form);
  }

  private static Piece[] split(String form) {
    List<Piece> parsed = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < form.length(); i++) {
      if (form.charAt(i) == ';') {
        parsed.add(new Piece(form.substring(start, i), NEXT, '\0'));
        start = i + 1 + (form.startsWith(" ", i + 1) ? 1 : 0);
      } else if (form.charAt(i) == '{') {
        char slot = form.charAt(i + 1);
        char modifier = form.charAt(i + 2) == ':' ? form.charAt(i + 3) : '\0';
        parsed.add(
            new Piece(form.substring(start, i), slot == 'r' ? RESULT : slot - '0', modifier));
        start = form.indexOf('}', i) + 1;
      }
    }
    parsed.add(new Piece(form.substring(start), END, '\0'));
    return parsed.toArray(new Piece[0]);
  }

  public void emit(Assembly out) {
    for (Piece piece : pieces) {
      if (!piece.text.isEmpty()) {
        out.text(piece.text);
      }
      if (piece.then == NEXT) {
        out.nextInstruction();
      } else if (piece.then != END) {
        out.operand(piece.then, piece.modifier);
      }
    }
  }

  public String name() {
    return name;
  }

  public String form() {
    return form;
  }

  public Operand result() {
    return result;
  }

  public List<Operand> operands() {
    return operands;
  }

  public Role role(int operand) {
    return roles[operand];
  }

  public long clobbers() {
    return clobbers;
  }

  public boolean has(int trait) {
    return (traits & trait) != 0;
  }

  /** What the target has worked out about it. Threads race to set it, so it must be immutable. */
  public @Nullable Object targetData() {
    return targetData;
  }

  public void setTargetData(Object targetData) {
    this.targetData = targetData;
  }

  @Override
  public String toString() {
    return name;
  }
}
