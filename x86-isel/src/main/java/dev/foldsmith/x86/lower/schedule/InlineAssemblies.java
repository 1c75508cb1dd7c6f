package dev.foldsmith.x86.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Symbol;
import dev.foldsmith.x86.machine.Target;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Binds the operands of one piece of inline assembly to registers, memory and numbers. */
final class InlineAssemblies {
  private static final String GENERAL = "rqQRlgXp";
  private static final String XMM = "xv";
  private static final String MEMORY = "moVgX";
  private static final String NUMBER = "inIJKLMNOeZgX";

  /** An output in a register, and the parts of the result or the memory that it then goes to. */
  private record Output(Virtual register, Type type, int firstPart, @Nullable Address memory) {}

  private final Node call;
  private final Emission out;
  private final AssemblyText text;
  private final Instruction assembly;
  private final @Nullable Virtual[] parts;

  /** By constraint. */
  private final Map<Integer, Output> outputs = new TreeMap<>();

  private final Map<Integer, Address> outputsInMemory = new HashMap<>();
  private final X87Operands x87 = new X87Operands();
  private int argument;
  private int operand;
  private int member;
  private int part;
  private int label;

  private InlineAssemblies(Node call, Emission out) {
    this.call = call;
    this.out = out;
    text = AssemblyText.parse(call.operand(call.operandCount() - 1).opaque().text());
    assembly = Instruction.assembly(withFlagOutputs(text), text.isIntel());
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

  private static String withFlagOutputs(AssemblyText text) {
    StringBuilder template = new StringBuilder(text.template());
    for (int i = 0; i < text.constraints().size(); i++) {
      String condition = text.constraints().get(i).condition();
      if (!condition.isEmpty()) {
        template.append("\n\tset" + condition + " ${" + i + ":b}");
        template.append("\n\t$(movzbl ${" + i + ":b}, ${" + i + ":k}");
        template.append("$|movzx ${" + i + ":k}, ${" + i + ":b}$)");
      }
    }
    return template.toString();
  }

  private void emit() {
    for (int i = 0; i < text.constraints().size(); i++) {
      AssemblyConstraint constraint = text.constraints().get(i);
      switch (constraint.role()) {
        case OUTPUT -> output(i, constraint);
        case INPUT -> input(i, constraint);
        case CLOBBER -> clobber(constraint);
        case LABEL -> {
          require(++label < call.successorCount());
          assembly.read(new Target(out.block(call.successor(label))), Constraint.ANY);
        }
      }
    }
    require(argument == call.argumentCount() && part == parts.length);
    x87.push(out);
    int end = out.current().instructions().size() + 1;
    if (call.op() == Op.CALLBR) {
      out.current().endWithAssembly(assembly, out.block(call.successor(0)));
    } else {
      out.add(assembly);
    }
    x87.pop(out);
    for (Output output : outputs.values()) {
      deliver(output);
    }
    if (call.op() == Op.CALLBR && out.current().instructions().size() > end) {
      throw out.unsupported("an asm goto with an output that must be moved");
    }
  }

  private void output(int index, AssemblyConstraint constraint) {
    Address memory = constraint.isIndirect() ? out.address(nextPointer()) : null;
    if (memory != null && constraint.allows(MEMORY)) {
      outputsInMemory.put(index, memory.withType(pointee()));
      assembly.read(memory.withType(pointee()), Constraint.ANY);
      return;
    }
    Type type = memory != null ? pointee() : nextResultType();
    if (memory == null && type == Type.X86_FP80 && constraint.x87Depth() >= 0) {
      Virtual wanted = parts[part++];
      x87.output(constraint.x87Depth(), wanted != null ? wanted : out.temporary(type));
      skipNumber(index);
      return;
    }
    boolean isXmm = isXmm(constraint, type);
    boolean isInPlace = memory == null && !Parts.isSplit(type) && type.isFloat() == isXmm;
    Virtual register = isInPlace ? parts[part] : null;
    register = register != null ? register : out.temporary(carrier(type, isXmm));
    outputs.put(index, new Output(register, type, part, memory));
    part += memory == null ? Parts.count(type) : 0;
    assembly.write(
        register, registerConstraint(constraint) | (constraint.isEarly() ? Constraint.EARLY : 0));
  }

  private void deliver(Output output) {
    Virtual register = output.register();
    Type type = output.type();
    if (output.memory() != null) {
      require(!type.isVector() || type.width() * type.length() == Type.FP128.width());
      Moves.store(register, output.memory(), out);
    } else if (type.isVector()) {
      int count = (int) type.length();
      Moves.unpack(register, parts, output.firstPart(), count, Convention.laneBytes(type), out);
    } else {
      Virtual wanted = parts[output.firstPart()];
      if (wanted != null && wanted != register) {
        out.define(wanted, type.isFloat() ? Opcodes.TO_XMM : Opcodes.FROM_XMM, register);
      }
    }
  }

  private void input(int index, AssemblyConstraint constraint) {
    if (constraint.isIndirect()) {
      Address memory = out.address(nextPointer()).withType(pointee());
      if (constraint.allows(MEMORY)) {
        assembly.read(memory, Constraint.ANY);
      } else {
        require(!Parts.isSplit(pointee()));
        inRegister(constraint, pointee(), Moves.load(out.temporary(pointee()), memory, out));
      }
      return;
    }
    require(argument < call.argumentCount());
    Type type = Parts.argumentType(call, argument++);
    int first = operand;
    operand += Parts.count(type);
    Node node = call.operand(first);
    Symbol symbol = Parts.isSplit(type) ? null : out.symbol(node);
    int tied = constraint.tiedOutput();
    require(tied < index);
    int depth = (tied < 0 ? constraint : text.constraints().get(tied)).x87Depth();
    if (type == Type.X86_FP80 && depth >= 0) {
      x87.input(depth, out.value(node), tied >= 0);
      skipNumber(index);
    } else if (type.isInteger()
        && !Parts.isSplit(type)
        && node.op() == Op.CONSTANT
        && fits(constraint, node)) {
      assembly.read(Instructions.immediate(node), Constraint.ANY);
    } else if (symbol != null && constraint.allows("isX") && !constraint.allows("r")) {
      assembly.read(symbol, Constraint.ANY);
    } else if (outputsInMemory.containsKey(tied)
        || (constraint.allows(MEMORY) && !suitsRegister(constraint, type))) {
      Address place = outputsInMemory.get(tied);
      place =
          place != null
              ? place
              : out.scratch(out.function().module().dataLayout().allocationSize(type));
      new StoredParts(type, place, out).store(out.values(call, first, operand - first));
      assembly.read(place.withType(type), Constraint.ANY);
    } else {
      inRegister(constraint, type, inOneRegister(type, out.values(call, first, operand - first)));
    }
  }

  private static boolean suitsRegister(AssemblyConstraint constraint, Type type) {
    boolean isWord = !Parts.isSplit(type) && type.width() <= Long.SIZE;
    return constraint.allows(XMM) || (isWord && constraint.allows(GENERAL));
  }

  /** Takes up the number of an x87 operand, which the text can name only as a register. */
  private void skipNumber(int index) {
    if (text.template().replace("$$", "").replace("${", "$").contains("$" + index)) {
      throw out.unsupported("inline assembly that names an x87 operand by its number");
    }
    assembly.read(Instruction.FLAGS, Constraint.ANY);
  }

  /** A number that only some instructions can hold goes in a register, if it may. */
  private static boolean fits(AssemblyConstraint constraint, Node number) {
    long value = number.bits().signedLong();
    return constraint.allows(GENERAL)
        ? constraint.allows("ingeX") && value == (int) value
        : constraint.allows(NUMBER);
  }

  private Virtual inOneRegister(Type type, Virtual[] values) {
    requireOneRegister(type);
    return type.isVector()
        ? Moves.pack(values, 0, values.length, Convention.laneBytes(type), out)
        : values[0];
  }

  private void inRegister(AssemblyConstraint constraint, Type type, Virtual value) {
    int tied = constraint.tiedOutput();
    require(tied < 0 || outputs.containsKey(tied));
    AssemblyConstraint governing = tied < 0 ? constraint : text.constraints().get(tied);
    boolean isXmm = isXmm(governing, type);
    Virtual moved =
        value.type().isFloat() == isXmm
            ? value
            : out.compute(carrier(type, isXmm), isXmm ? Opcodes.TO_XMM : Opcodes.FROM_XMM, value);
    int where = registerConstraint(governing);
    if (tied >= 0) {
      where |= Constraint.tiedTo(new ArrayList<>(outputs.keySet()).indexOf(tied));
    }
    assembly.read(moved, where);
  }

  private void clobber(AssemblyConstraint constraint) {
    int register = constraint.register();
    if (register != Registers.ANY && register != Registers.RSP) {
      assembly.clobber(1 << register);
    } else if (constraint.x87Depth() >= 0) {
      x87.clobber(constraint.x87Depth());
    }
  }

  private static int registerConstraint(AssemblyConstraint constraint) {
    boolean needsHighByte = constraint.allows("QR") && !constraint.allows("rqg");
    return Constraint.in(constraint.register()) | (needsHighByte ? Constraint.HIGH_BYTE : 0);
  }

  /** Which class of register an operand is in. Throws if it can be in neither. */
  private boolean isXmm(AssemblyConstraint constraint, Type type) {
    requireOneRegister(type);
    int register = constraint.register();
    boolean prefersXmm = type.isFloat() || type.isVector();
    if (register >= Registers.XMM0 || (prefersXmm && constraint.allows(XMM + "X"))) {
      return true;
    }
    boolean isGeneral =
        register == Registers.ANY
            ? constraint.allows(GENERAL) || !constraint.condition().isEmpty()
            : register != Registers.RSP;
    if (isGeneral && !type.isVector() && type.width() <= Long.SIZE) {
      return false;
    }
    if (!constraint.allows(XMM)) {
      throw out.unsupported("the constraint \"" + constraint.codes() + "\" on " + type);
    }
    return true;
  }

  private void requireOneRegister(Type type) {
    long bytes = type.isVector() ? Convention.laneBytes(type) * type.length() : 0;
    boolean isPacked = bytes > 0 && bytes <= Convention.XMM_BYTES;
    if (type == Type.X86_FP80 || (Parts.isSplit(type) && !isPacked)) {
      throw out.unsupported("inline assembly with " + type + " in a register");
    }
  }

  /** The type of the register that carries a value. */
  private static Type carrier(Type type, boolean isXmm) {
    if (isXmm) {
      return type.isVector() ? Type.FP128 : type.isFloat() ? type : Type.DOUBLE;
    }
    return Type.integer(type.width());
  }

  private Type nextResultType() {
    Type type = call.type();
    boolean isStruct = type.kind() == Type.Kind.STRUCT;
    require(type != Type.VOID && member < (isStruct ? type.length() : 1));
    member++;
    return isStruct ? type.member(member - 1) : type;
  }

  private Node nextPointer() {
    require(argument < call.argumentCount() && Parts.argumentType(call, argument++) == Type.I64);
    return call.operand(operand++);
  }

  /** What the last argument points to. */
  private Type pointee() {
    Attributes attributes = requireNonNull(call.callSite()).parameterAttributes(argument - 1);
    Attribute element = attributes.get("elementtype");
    Type type = element == null ? null : element.type();
    return type == null || type.isAggregate() ? Type.I64 : Parts.withoutPointer(type);
  }

  private void require(boolean fits) {
    if (!fits) {
      throw out.unsupported("inline assembly whose constraints do not fit its operands");
    }
  }
}
