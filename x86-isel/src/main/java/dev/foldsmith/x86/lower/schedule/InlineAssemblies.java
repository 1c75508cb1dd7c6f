package dev.foldsmith.x86.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.dag.UnsupportedConstructException;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Target;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Binds the operands of one piece of inline assembly to registers, memory and numbers. */
final class InlineAssemblies {
  /** Where an operand goes. */
  private enum Home {
    NUMBER,
    SYMBOL,
    REGISTER,
    MEMORY,
    NOWHERE
  }

  private final Node call;
  private final Emission out;
  private final AssemblyText text;
  private final List<AssemblyOperand> operands;
  private final List<AssemblyConstraint> constraints;
  private final Instruction assembly;
  private final @Nullable Virtual[] parts;

  /** By constraint. */
  private final Map<Integer, Virtual> outputs = new TreeMap<>();

  private final X87Operands x87 = new X87Operands();
  private int label;

  private InlineAssemblies(Node call, Emission out) {
    this.call = call;
    this.out = out;
    text = AssemblyText.parse(call.operand(call.operandCount() - 1).opaque().text());
    List<AssemblyConstraint> first = text.constraints(0);
    List<AssemblyOperand> given = AssemblyOperand.of(call, first);
    if (given == null) {
      throw misfit();
    }
    operands = given;
    constraints = firstThatSuits(first);
    assembly = Instruction.assembly(withFlagOutputs(), text.isIntel());
    parts = out.results(call);
  }

  static boolean isCalledBy(Node call) {
    Node callee = call.operand(call.operandCount() - 1);
    return callee.op() == Op.OPAQUE && callee.opaque().kind() == Opaque.Kind.INLINE_ASSEMBLY;
  }

  static void emit(Node call, Emission out) {
    if (!isCalledBy(call)) {
      throw out.unsupported("a callbr of anything but inline assembly");
    }
    new InlineAssemblies(call, out).emit();
  }

  private List<AssemblyConstraint> firstThatSuits(List<AssemblyConstraint> first) {
    int homeless = homeless(first);
    if (homeless < 0) {
      return first;
    }
    for (int alternative = 1, count = text.alternatives(); alternative < count; alternative++) {
      List<AssemblyConstraint> next = text.constraints(alternative);
      if (homeless(next) < 0) {
        return next;
      }
    }
    throw out.unsupported(
        "the constraint \"" + first.get(homeless) + "\" on " + operands.get(homeless).type());
  }

  /** The first operand that its constraint leaves no place for, or -1. */
  private int homeless(List<AssemblyConstraint> set) {
    for (int i = 0; i < set.size(); i++) {
      if (operands.get(i).first() >= 0 && home(set, i) == Home.NOWHERE) {
        return i;
      }
    }
    return -1;
  }

  private Home home(List<AssemblyConstraint> set, int index) {
    AssemblyConstraint constraint = set.get(index);
    Type type = operands.get(index).type();
    boolean isInput = constraint.role() == AssemblyConstraint.Role.INPUT;
    int tied = constraint.tiedOutput();
    if (tied >= 0) {
      if (!isInput || tied >= index || set.get(tied).role() != AssemblyConstraint.Role.OUTPUT) {
        throw misfit();
      }
      Home shared = home(set, tied);
      RegisterClass registers = set.get(tied).registerClass(type);
      return shared != Home.REGISTER
              || (registers == set.get(tied).registerClass(operands.get(tied).type())
                  && !(constraint.isIndirect() && Parts.isSplit(type)))
          ? shared
          : Home.NOWHERE;
    }
    if (constraint.isIndirect() && constraint.allowsMemory()) {
      return Home.MEMORY;
    }
    if (isInput && !constraint.isIndirect() && !Parts.isSplit(type)) {
      Node value = node(index);
      if (type.isInteger() && value.op() == Op.CONSTANT && constraint.takes(value.bits())) {
        return Home.NUMBER;
      } else if (constraint.takesSymbol() && out.symbol(value) != null) {
        return Home.SYMBOL;
      }
    }
    if (constraint.registerClass(type) != null
        && (!constraint.isIndirect() || movesWhole(type, isInput))) {
      return Home.REGISTER;
    }
    return isInput && constraint.allowsMemory() ? Home.MEMORY : Home.NOWHERE;
  }

  /** Whether one load or store moves just its bytes. */
  private static boolean movesWhole(Type type, boolean loads) {
    return !type.isVector() || (!loads && type.width() * type.length() == Type.FP128.width());
  }

  private String withFlagOutputs() {
    StringBuilder template = new StringBuilder(text.template());
    for (int i = 0; i < constraints.size(); i++) {
      String condition = constraints.get(i).condition();
      if (!condition.isEmpty()) {
        if (call.op() == Op.CALLBR) {
          throw out.unsupported("an asm goto with a flag as an output");
        }
        template.append("\n\tset" + condition + " ${" + i + ":b}");
        template.append("\n\t$(movzbl ${" + i + ":b}, ${" + i + ":k}");
        template.append("$|movzx ${" + i + ":k}, ${" + i + ":b}$)");
      }
    }
    return template.toString();
  }

  private void emit() {
    for (int i = 0; i < constraints.size(); i++) {
      switch (constraints.get(i).role()) {
        case OUTPUT -> output(i);
        case INPUT -> input(i);
        case CLOBBER -> clobber(constraints.get(i));
        case LABEL -> {
          if (++label >= call.successorCount()) {
            throw misfit();
          }
          assembly.read(new Target(out.block(call.successor(label))), Constraint.ANY);
        }
      }
    }
    x87.push(out);
    int end = out.current().instructions().size() + 1;
    if (call.op() == Op.CALLBR) {
      out.current().endWithAssembly(assembly, out.block(call.successor(0)));
    } else {
      out.add(assembly);
    }
    x87.pop(out);
    for (Map.Entry<Integer, Virtual> output : outputs.entrySet()) {
      deliver(output.getKey(), output.getValue());
    }
    if (call.op() == Op.CALLBR && out.current().instructions().size() > end) {
      throw out.unsupported("an asm goto with an output that must be moved");
    }
  }

  private void output(int index) {
    AssemblyConstraint constraint = constraints.get(index);
    Type type = operands.get(index).type();
    if (home(constraints, index) == Home.MEMORY) {
      readMemory(out.address(node(index)), type);
      return;
    }
    RegisterClass registers = requireNonNull(constraint.registerClass(type));
    boolean isInPlace =
        registers == RegisterClass.X87
            || (!constraint.isIndirect()
                && !type.isVector()
                && RegisterClass.of(type) == registers);
    Virtual register = isInPlace ? parts[operands.get(index).first()] : null;
    register = register != null ? register : out.temporary(carrier(type, registers));
    if (registers == RegisterClass.X87) {
      x87.output(constraint.x87Depth(), register);
      skipNumber(index);
    } else {
      outputs.put(index, register);
      assembly.write(
          register, constraint.within(registers) | (constraint.isEarly() ? Constraint.EARLY : 0));
    }
  }

  /** Takes an output from its register to the parts of the result, or to its memory. */
  private void deliver(int index, Virtual register) {
    Type type = operands.get(index).type();
    int first = operands.get(index).first();
    boolean isIndirect = constraints.get(index).isIndirect();
    if (type.isVector() && !isIndirect) {
      Moves.unpack(register, parts, first, (int) type.length(), Convention.laneBytes(type), out);
      return;
    }
    Virtual wanted =
        !isIndirect
            ? parts[first]
            : type.isVector() || register.type() == type ? register : out.temporary(type);
    if (wanted != null && wanted != register) {
      out.define(wanted, type.isFloat() ? Opcodes.TO_XMM : Opcodes.FROM_XMM, register);
    }
    if (isIndirect) {
      Moves.store(requireNonNull(wanted), out.address(node(index)), out);
    }
  }

  private void input(int index) {
    switch (home(constraints, index)) {
      case NUMBER -> assembly.read(Instructions.immediate(node(index)), Constraint.ANY);
      case SYMBOL -> assembly.read(requireNonNull(out.symbol(node(index))), Constraint.ANY);
      case MEMORY -> inMemory(index);
      default -> inRegister(index);
    }
  }

  private void inMemory(int index) {
    Type type = operands.get(index).type();
    int tied = constraints.get(index).tiedOutput();
    DataLayout layout = out.function().module().dataLayout();
    Address place;
    if (constraints.get(index).isIndirect()) {
      place = out.address(node(tied < 0 ? index : tied));
      if (tied >= 0 && !Node.same(node(tied), node(index))) {
        Moves.copy(place, out.address(node(index)), layout.storeSize(type), out);
      }
    } else {
      place = tied < 0 ? out.scratch(layout.allocationSize(type)) : out.address(node(tied));
      new StoredParts(type, place, out).store(values(index));
    }
    readMemory(place, type);
  }

  private void readMemory(Address place, Type type) {
    assembly.read(place.withType(type.isAggregate() ? Type.I64 : type), Constraint.ANY);
  }

  private void inRegister(int index) {
    Type type = operands.get(index).type();
    int tied = constraints.get(index).tiedOutput();
    AssemblyConstraint governing = constraints.get(tied < 0 ? index : tied);
    RegisterClass registers = requireNonNull(governing.registerClass(type));
    Virtual value;
    if (constraints.get(index).isIndirect()) {
      value = Moves.load(out.temporary(type), out.address(node(index)), out);
    } else if (type.isVector()) {
      value = Moves.pack(values(index), 0, Parts.count(type), Convention.laneBytes(type), out);
    } else {
      value = out.value(node(index));
    }
    if (registers == RegisterClass.X87) {
      x87.input(governing.x87Depth(), value, tied >= 0);
      skipNumber(index);
      return;
    }
    if (RegisterClass.of(value.type()) != registers) {
      Opcode move = registers == RegisterClass.XMM ? Opcodes.TO_XMM : Opcodes.FROM_XMM;
      value = out.compute(carrier(type, registers), move, value);
    }
    int result = new ArrayList<>(outputs.keySet()).indexOf(tied);
    assembly.read(value, governing.within(registers) | (tied < 0 ? 0 : Constraint.tiedTo(result)));
  }

  /** Takes up the number of an x87 operand, which the text can name only as a register. */
  private void skipNumber(int index) {
    if (text.template().replace("$$", "").replace("${", "$").contains("$" + index)) {
      throw out.unsupported("inline assembly that names an x87 operand by its number");
    }
    assembly.read(Instruction.FLAGS, Constraint.ANY);
  }

  private void clobber(AssemblyConstraint constraint) {
    int register = constraint.namedRegister();
    if (register != Registers.ANY && register != Registers.RSP) {
      assembly.clobber(1 << register);
    } else if (constraint.x87Depth() >= 0) {
      x87.clobber(constraint.x87Depth());
    }
  }

  /** The type of the register that carries a value. */
  private static Type carrier(Type type, RegisterClass registers) {
    if (registers == RegisterClass.GENERAL) {
      return Type.integer(type.width());
    }
    return type.isVector() ? Type.FP128 : type.isFloat() ? type : Type.DOUBLE;
  }

  private Node node(int index) {
    return call.operand(operands.get(index).first());
  }

  private Virtual[] values(int index) {
    return out.values(call, operands.get(index).first(), Parts.count(operands.get(index).type()));
  }

  private UnsupportedConstructException misfit() {
    return out.unsupported("inline assembly whose constraints do not fit its operands");
  }
}
