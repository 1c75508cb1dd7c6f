package dev.foldsmith.x86.rules;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Opcode.Access;
import dev.foldsmith.runtime.ir.Opcode.Role;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Registers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An instruction with its types, its immediate and the places of its operands settled. */
final class Variant implements Opcode.Assembly {
  /** Where the model believes the state's memory to be. */
  static final long MEMORY_ADDRESS = 0x7000_0000_1000L;

  private static final int[] GENERAL = {Registers.RSI, Registers.R8, Registers.RDI, Registers.R9};
  private static final long[] COUNTS = {0, 1, 7, 9, 31, 33, 63, 64};
  private static final long[] IMMEDIATES = {0, 1, -1, 0x5a, -0x80, 0x1234_5678, Integer.MIN_VALUE};

  final Opcode opcode;
  final Meaning meaning;
  private final long immediate;

  /** The operand whose place the result takes, if any. */
  private final int shared;

  private final StringBuilder text = new StringBuilder();

  private Variant(Opcode opcode, Meaning meaning, long immediate, int shared) {
    this.opcode = opcode;
    this.meaning = meaning;
    this.immediate = immediate;
    this.shared = shared;
    opcode.emit(this);
  }

  /** Several immediates; and the result in every place that the allocator might give it. */
  static List<Variant> of(Opcode opcode, Meaning meaning) {
    long[] immediates = {0};
    List<Integer> shareable = new ArrayList<>(List.of(Opcode.RESULT));
    for (int i = 0; i < opcode.operands().size(); i++) {
      Opcode.Operand operand = opcode.operands().get(i);
      Expr value = meaning.operands().get(i);
      if (operand.role() == Role.IMMEDIATE) {
        immediates = value.type().equals(new TypeRef.Fixed(Type.I8)) ? COUNTS : IMMEDIATES;
      } else if (operand.access() == Access.TIED) {
        shareable = List.of(i);
      } else if (shareable.get(0) == Opcode.RESULT
          && mayShare(opcode, operand)
          && classOf(opcode, meaning.typeOf(value))
              == classOf(opcode, meaning.typeOf(meaning.body()))) {
        shareable.add(i);
      }
    }
    List<Variant> all = new ArrayList<>();
    for (long immediate : immediates) {
      shareable.forEach(shared -> all.add(new Variant(opcode, meaning, immediate, shared)));
    }
    return all;
  }

  /** A packed instruction is run on its lowest lane, with garbage in the others. */
  private static RegisterClass classOf(Opcode opcode, Type type) {
    return Definitions.isPacked(opcode) ? RegisterClass.XMM : RegisterClass.of(type);
  }

  private static boolean mayShare(Opcode opcode, Opcode.Operand operand) {
    return operand.role() == Role.REGISTER
        && opcode.result().role() == Role.REGISTER
        && opcode.result().register() == Opcode.ANY_REGISTER
        && !opcode.has(Opcode.EARLY_RESULT);
  }

  Opcode.Operand described(int index) {
    return index == Opcode.RESULT ? opcode.result() : opcode.operands().get(index);
  }

  Type type(int index) {
    return meaning.typeOf(index == Opcode.RESULT ? meaning.body() : meaning.operands().get(index));
  }

  Bits immediate(int index) {
    return Bits.of(type(index).width(), immediate);
  }

  /** Whether this operand is the address of an access. */
  boolean pointsToMemory(int index) {
    Expr operand = meaning.operands().get(index);
    return meaning.effects().stream()
        .filter(effect -> !effect.op().isStrict())
        .anyMatch(access -> access.operands().get(access.operands().size() - 2).equals(operand));
  }

  /** Where in the {@link State} an operand or the result is. */
  int offset(int index) {
    Opcode.Operand operand = described(index);
    int ordinal = index == Opcode.RESULT ? GENERAL.length - 1 : index;
    if (index == Opcode.RESULT && shared != Opcode.RESULT) {
      return offset(shared);
    } else if (operand.role() == Role.GLUED) {
      return State.FLAGS;
    } else if (operand.role() == Role.BRANCH) {
      return State.TAKEN;
    } else if (operand.register() != Opcode.ANY_REGISTER) {
      return State.register(operand.register());
    }
    return switch (classOf(opcode, type(index))) {
      case GENERAL -> State.register(GENERAL[ordinal]);
      case XMM -> State.register(Registers.XMM0 + ordinal);
      case X87 -> State.SLOTS + 16 * ordinal;
    };
  }

  IntStream operands() {
    return IntStream.range(0, opcode.operands().size());
  }

  /** The instruction as a function. Around it, a pointer to memory is made real and put back. */
  String function(String name) {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (int index : operands().filter(this::pointsToMemory).toArray()) {
      before.append("leaq state+%d(%%rip), %s; ".formatted(State.MEMORY, name(index, Long.SIZE)));
      after.append("movq $%d, %s; ".formatted(MEMORY_ADDRESS, name(index, Long.SIZE)));
    }
    return "%s: %s%s; %sret\n1: movb $1, state+%d(%%rip); ret\n"
        .formatted(name, before, text, after, State.TAKEN);
  }

  @Override
  public void text(String more) {
    text.append(more);
  }

  @Override
  public void nextInstruction() {
    text.append("; ");
  }

  @Override
  public void operand(int index, char modifier) {
    int width = type(index).width();
    if (modifier == 'z') {
      int size = Integer.numberOfTrailingZeros(width / Byte.SIZE);
      text.append((type(index).isFloat() ? "??sd" : "bwlq").charAt(size));
      return;
    }
    text.append(
        switch (described(index).role()) {
          case IMMEDIATE -> "$" + immediate(index).signedLong();
          case ADDRESS -> "(" + name(index, Long.SIZE) + ")";
          case BRANCH -> "1f";
          default -> name(index, modifier == 0 ? width : Byte.SIZE << "bwkq".indexOf(modifier));
        });
  }

  private String name(int index, int width) {
    int offset = offset(index);
    return offset < State.SLOTS
        ? Registers.name(offset / Long.BYTES, width)
        : "state+" + offset + "(%rip)";
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
