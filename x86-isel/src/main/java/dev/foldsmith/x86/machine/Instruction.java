package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A machine instruction. Most are an {@link Opcode} with its operands; calls, returns and inline
 * assembly are built up with {@link #read} and {@link #write}:
 *
 * <pre>{@code
 * block.add(Instruction.of(ADD, sum, x, y));
 * block.add(Instruction.call(callee).read(sum, Constraint.in(RDI)).write(got, Constraint.in(RAX)));
 * block.add(Instruction.ret().read(got, Constraint.in(RAX)));
 * }</pre>
 *
 * <p>No instruction names a register for longer than it runs: the allocator makes all the copies
 * that fixed and tied operands need. It keeps the condition flags between an opcode with a glued
 * result and the next opcode with a glued operand.
 */
public final class Instruction {
  /** What an instruction is to the passes. */
  public enum Kind {
    PLAIN,
    COPY,
    /** Defines what is in registers as a function or a landing pad begins. */
    ARRIVAL,
    CALL,
    ASSEMBLY,
    RETURN,
    TAIL_CALL,
    JUMP,
    BRANCH,
    TABLE_JUMP,
    INDIRECT_JUMP,
    UNREACHABLE,
    /** The allocator's copy, spill, reload or making of a constant. */
    MOVE,
    /** The allocator's exchange of two general registers. */
    SWAP
  }

  private static final Operand[] NO_OPERANDS = {};
  private static final Virtual[] NO_RESULTS = {};
  private static final int[] NO_INTS = {};

  private final Kind kind;
  private @Nullable Opcode opcode;
  private Operand[] operands = NO_OPERANDS;
  private Virtual[] results = NO_RESULTS;
  private int[] operandConstraints = NO_INTS;
  private int[] resultConstraints = NO_INTS;
  private int[] places = NO_INTS;
  private int clobbers;
  private int fixedOperands;
  private int overwritten;
  private boolean commutes;
  private boolean returnsTwice;
  private boolean flagsAreRead;
  private @Nullable InlineAssembly assembly;

  Instruction(Kind kind) {
    this.kind = kind;
  }

  /**
   * An opcode with one operand for each that it declares. The array is kept.
   *
   * @param result null unless the opcode's result is in a register
   * @param operands a {@link Virtual}, {@link Immediate} or {@link Address} as the role says; for a
   *     glued operand, {@link #FLAGS}
   */
  public static Instruction of(Opcode opcode, @Nullable Virtual result, Operand... operands) {
    Kind kind = opcode.result().role() == Opcode.Role.BRANCH ? Kind.BRANCH : Kind.PLAIN;
    return new Instruction(kind).with(opcode, result, operands);
  }

  /** Stands for a glued operand. */
  public static final Operand FLAGS = new Immediate(Type.I32, 0);

  Instruction with(Opcode with, @Nullable Virtual result, Operand... inputs) {
    Shape shape = Shape.of(with);
    if (inputs.length != shape.operands.length) {
      throw new IllegalArgumentException(with + " takes " + shape.operands.length + " operands");
    }
    opcode = with;
    operands = inputs;
    operandConstraints = shape.operands;
    clobber((int) with.clobbers());
    fixedOperands = shape.fixedOperands;
    overwritten |= shape.overwritten;
    commutes = shape.commutes;
    if (result != null) {
      results = new Virtual[] {result};
      resultConstraints = shape.results;
    }
    return this;
  }

  /** A copy within a register class. */
  public static Instruction copy(Virtual to, Virtual from) {
    return new Instruction(Kind.COPY).read(from, Constraint.tiedTo(0)).write(to, Constraint.ANY);
  }

  /**
   * The first instruction of the entry block or of a landing pad. {@link #write} each argument, or
   * the exception ({@code RAX}) and its selector ({@code RDX}), in its register.
   */
  public static Instruction arrival() {
    return new Instruction(Kind.ARRIVAL);
  }

  /** Calls a {@link Symbol}, {@link Virtual} or {@link Address}; clobbers what System V allows. */
  public static Instruction call(Operand callee) {
    return new Instruction(Kind.CALL)
        .read(callee, Constraint.OR_MEMORY)
        .clobber(Registers.CALLER_SAVED);
  }

  /** An opcode whose text makes a call, as the sequence for {@code __tls_get_addr} does. */
  public static Instruction call(Opcode opcode, @Nullable Virtual result, Operand... operands) {
    return new Instruction(Kind.CALL)
        .with(opcode, result, operands)
        .clobber(Registers.CALLER_SAVED);
  }

  /**
   * Takes down the frame and jumps to a {@link Symbol} or {@link Virtual}. It ends its block. Stack
   * arguments must have been stored to {@link FrameSlot#INCOMING}.
   */
  public static Instruction tailCall(Operand callee) {
    return new Instruction(Kind.TAIL_CALL).read(callee, Constraint.in(Registers.R11));
  }

  /** Ends its block. An {@code x86_fp80} result is pushed by an instruction before it. */
  public static Instruction ret() {
    return new Instruction(Kind.RETURN);
  }

  /** Ends a block that control never leaves. */
  public static Instruction unreachable() {
    return new Instruction(Kind.UNREACHABLE);
  }

  /**
   * Inline assembly in LLVM's syntax, with a character for each byte. {@code $0}, {@code $1}... are
   * what {@link #write} and {@link #read} add, in the order of those calls.
   */
  public static Instruction assembly(String template, boolean intelSyntax) {
    Instruction instruction = new Instruction(Kind.ASSEMBLY);
    instruction.assembly = new InlineAssembly(template, intelSyntax, new ArrayList<>());
    return instruction;
  }

  /** A move between {@link Places}. If it comes from nowhere, it makes the constant. */
  public static Instruction move(Virtual value, int from, int to) {
    return between(Kind.MOVE, value, from, to);
  }

  public static Instruction swap(Virtual value, int one, int other) {
    return between(Kind.SWAP, value, one, other);
  }

  /** Saves or restores all of a register, whatever is in it. */
  public static Instruction moveWhole(int from, int to) {
    Type type = Math.min(from, to) < Registers.XMM0 ? Type.I64 : Type.FP128;
    return between(Kind.MOVE, new Immediate(type, 0), from, to);
  }

  private static Instruction between(Kind kind, Operand value, int from, int to) {
    Instruction move = new Instruction(kind);
    move.operands = new Operand[] {value};
    move.places = new int[] {from, Places.NONE, to};
    return move;
  }

  /** Adds an operand, under a {@link Constraint} if it is a register. */
  public Instruction read(Operand operand, int constraint) {
    int index = operands.length;
    operands = Arrays.copyOf(operands, index + 1);
    operandConstraints = Arrays.copyOf(operandConstraints, index + 1);
    operands[index] = operand;
    operandConstraints[index] = constraint;
    if (operand instanceof Virtual) {
      fixedOperands |= Constraint.registers(constraint);
      overwritten |=
          (constraint & Constraint.DESTROYED) != 0 ? Constraint.registers(constraint) : 0;
    }
    if (assembly != null) {
      assembly.numbering().add(index);
    }
    return this;
  }

  /** Adds a result, under a {@link Constraint}. */
  public Instruction write(Virtual result, int constraint) {
    int index = results.length;
    results = Arrays.copyOf(results, index + 1);
    resultConstraints = Arrays.copyOf(resultConstraints, index + 1);
    results[index] = result;
    resultConstraints[index] = constraint;
    overwritten |= Constraint.registers(constraint);
    if (assembly != null) {
      assembly.numbering().add(~index);
    }
    return this;
  }

  /** Adds a set of registers that it overwrites. */
  public Instruction clobber(int registers) {
    clobbers |= registers;
    overwritten |= registers;
    return this;
  }

  /** Marks a call of {@code setjmp} or its like. */
  public Instruction markReturnsTwice() {
    returnsTwice = true;
    return this;
  }

  /** Says that the next instruction reads the flags that it leaves beside its result. */
  public void markFlagsRead() {
    flagsAreRead = true;
  }

  public boolean hasFlagsRead() {
    return flagsAreRead;
  }

  public boolean returnsTwice() {
    return returnsTwice;
  }

  public Kind kind() {
    return kind;
  }

  public @Nullable Opcode opcode() {
    return opcode;
  }

  public @Nullable InlineAssembly inlineAssembly() {
    return assembly;
  }

  public int operandCount() {
    return operands.length;
  }

  public Operand operand(int index) {
    return operands[index];
  }

  public int operandConstraint(int index) {
    return operandConstraints[index];
  }

  public boolean reads(Virtual value) {
    for (Operand operand : operands) {
      if (operand instanceof Address address
          ? value.is(address.base()) || value.is(address.index())
          : value.is(operand)) {
        return true;
      }
    }
    return false;
  }

  /** Reads one register in place of another. */
  public void replace(Virtual old, Virtual replacement) {
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] instanceof Address address) {
        operands[i] = address.replace(old, replacement);
      } else if (old.is(operands[i])) {
        operands[i] = replacement.as(operands[i].type());
      }
    }
  }

  /** Whether it only adds its second operand to its first, in place, and no flag is wanted. */
  public boolean isAddition() {
    return opcode != null && Shape.of(opcode).addition && !flagsAreRead;
  }

  /** The single conditional jump that it is, if it is one. */
  public @Nullable Jump jump() {
    return opcode == null ? null : Shape.of(opcode).jump;
  }

  public boolean namesStackPointer() {
    return opcode != null && Shape.of(opcode).namesStackPointer;
  }

  /** Whether its only result takes the register of its first operand. */
  public boolean worksInPlace() {
    return results.length == 1
        && operands.length > 0
        && operandConstraints[0] == Constraint.tiedTo(0)
        && operands[0] instanceof Virtual;
  }

  /** Whether its first two operands are registers that may change places. */
  public boolean commutes() {
    return commutes;
  }

  /** The registers that operands must be in. */
  public int fixedOperands() {
    return fixedOperands;
  }

  /** The registers that it writes wherever its operands are: clobbers and fixed results. */
  public int overwritten() {
    return overwritten;
  }

  /** Exchanges the first two operands of an opcode that commutes. */
  public void commute() {
    Operand first = operands[0];
    operands[0] = operands[1];
    operands[1] = first;
  }

  public int resultCount() {
    return results.length;
  }

  public Virtual result(int index) {
    return results[index];
  }

  public int resultConstraint(int index) {
    return resultConstraints[index];
  }

  public int clobbers() {
    return clobbers;
  }

  /** Takes the allocator's {@link Places}: two for each operand, then one for each result. */
  public void assign(int[] assigned) {
    places = assigned;
  }

  /** All of its places. Do not change the array. */
  public int[] places() {
    return places;
  }

  /** Whether the allocator added it. */
  public boolean isMove() {
    return kind == Kind.MOVE || kind == Kind.SWAP;
  }

  public boolean readsFlags() {
    return opcode != null && Shape.of(opcode).readsFlags;
  }

  /** Whether it reads the flags and leaves them as they are. */
  public boolean onlyReadsFlags() {
    return opcode != null && Shape.of(opcode).onlyReadsFlags;
  }

  public boolean isAssigned() {
    return places.length > 0;
  }

  /** Where a register operand or an address's base is, or where a move comes from. */
  public int place(int operand) {
    return places[2 * operand];
  }

  /** Where an address's index is. */
  public int indexPlace(int operand) {
    return places[2 * operand + 1];
  }

  /** Where a result goes, or where a move goes to. */
  public int resultPlace(int result) {
    return places[2 * operands.length + result];
  }
}
