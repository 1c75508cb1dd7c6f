package dev.foldsmith.runtime.dag;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds nodes just before an anchor. An operation on constants gives a constant. */
public final class DagBuilder {
  private final Function function;
  private Node anchor;

  public DagBuilder(Function function) {
    this.function = function;
    this.anchor = function.entry().terminator();
  }

  public Function function() {
    return function;
  }

  public DataLayout layout() {
    return function.module().dataLayout();
  }

  /** Builds before this node from now on. Errors about what is built point to it. */
  public DagBuilder before(Node anchor) {
    this.anchor = anchor;
    return this;
  }

  public Node insert(Node node) {
    node.setPosition(anchor.position());
    return node.insertBefore(anchor);
  }

  public Node build(Op op, Type type, int flags, @Nullable Predicate predicate, Node... operands) {
    Node constant = ConstantFolder.fold(function, op, type, flags, predicate, operands);
    return constant != null
        ? constant
        : insert(function.create(op, type, flags, predicate, operands));
  }

  /** An operation without flags whose result has the type of its first operand. */
  public Node op(Op op, Node... operands) {
    return build(op, operands[0].type(), 0, null, operands);
  }

  /** An integer operation with a constant on the right. */
  public Node op(Op op, Node left, long right) {
    boolean isNeutral =
        switch (op) {
          case ADD, SUB, OR, XOR, SHL, LSHR, ASHR -> right == 0;
          case MUL -> right == 1;
          default -> false;
        };
    return isNeutral ? left : op(op, left, constant(left.type(), right));
  }

  /** A constant, sign-extended if the type is wider than 64 bits. */
  public static Node constant(Type type, long value) {
    return type.width() <= Long.SIZE
        ? Constants.of(type, value)
        : Constants.of(type, Bits.of(Long.SIZE, value).sextOrTrunc(type.width()));
  }

  public Node compare(Predicate predicate, Node left, Node right) {
    Op op = predicate.isFloat() ? Op.FCMP : Op.ICMP;
    return build(op, left.type().withScalar(Type.I1), 0, predicate, left, right);
  }

  public Node compare(Predicate predicate, Node left, long right) {
    return compare(predicate, left, constant(left.type(), right));
  }

  public Node select(Node condition, Node ifTrue, Node ifFalse) {
    if (condition.op() == Op.CONSTANT) {
      return condition.bits().isTrue() ? ifTrue : ifFalse;
    }
    return Node.same(ifTrue, ifFalse)
        ? ifTrue
        : build(Op.SELECT, ifTrue.type(), 0, null, condition, ifTrue, ifFalse);
  }

  /** A conversion; the value itself if it has that type already. */
  public Node cast(Op op, Node value, Type to) {
    return value.type() == to ? value : build(op, to, 0, null, value);
  }

  /** Truncates an integer, or widens it with {@code ZEXT}, {@code SEXT} or {@code ANYEXT}. */
  public Node resize(Op widening, Node value, Type to) {
    return cast(to.width() < value.type().width() ? Op.TRUNC : widening, value, to);
  }

  /** A vector with a scalar in every lane. */
  public Node splat(Node scalar, Type vector) {
    if (scalar.op() == Op.CONSTANT) {
      return Constants.of(vector, scalar.bits());
    }
    Node zero = Constants.zero(vector);
    Node first = build(Op.INSERT_ELEMENT, vector, 0, null, zero, scalar, constant(Type.I32, 0));
    return op(Op.SHUFFLE_VECTOR, first, zero, Constants.zero(vector.withScalar(Type.I32)));
  }

  public Node machine(Opcode opcode, Type type, Node... operands) {
    return insert(function.createMachine(opcode, type, operands));
  }

  public Node load(Type type, Node address) {
    return insert(function.createLoad(type, address, 1));
  }

  public Node store(Node value, Node address) {
    return insert(function.createStore(value, address, 1));
  }

  /** The address of a new frame slot. */
  public Node frameSlot(long bytes, long alignment) {
    Node slot = function.create(Op.ALLOCA, Type.I64, 0, null, Constants.of(Type.I64, 1));
    slot.setElementType(Type.array(bytes, Type.I8));
    slot.setAlignment(alignment);
    // The parts of arguments come first.
    Node first = requireNonNull(function.entry().first());
    while (first.op() == Op.PART && first != anchor) {
      first = requireNonNull(first.next());
    }
    return slot.insertBefore(first);
  }

  /** Calls a C function that does not unwind. The module need not declare it. */
  public Node call(String name, Type result, Node... arguments) {
    List<Type> parameters = new ArrayList<>();
    for (Node argument : arguments) {
      parameters.add(argument.type());
    }
    Type type = Type.function(result, parameters, false);
    Global callee = declared(name, type);
    Node[] operands = Arrays.copyOf(arguments, arguments.length + 1);
    operands[arguments.length] = callee.address().retype(Type.I64);
    Attributes[] plain = new Attributes[arguments.length];
    Arrays.fill(plain, Attributes.NONE);
    Attributes noUnwind = new Attributes("nounwind", List.of(new Attribute("nounwind", "", null)));
    Node call = function.create(Op.CALL, result, 0, null, operands);
    call.setCallSite(
        new CallSite(
            callee, type, "", CallSite.Tail.NONE, noUnwind, Attributes.NONE, plain, List.of()));
    return insert(call);
  }

  /** The address of a variable that the module need not declare. */
  public Node external(String name, Type type) {
    return declared(name, type).address();
  }

  private Global declared(String name, Type type) {
    Global global = function.module().global(name);
    if (global == null) {
      Global.Kind kind =
          type.kind() == Type.Kind.FUNCTION ? Global.Kind.FUNCTION : Global.Kind.VARIABLE;
      global = new Global(function.module(), name, "@" + name, Type.PTR);
      global.define(kind, type, Global.Linkage.EXTERNAL, -1);
      global.setStem(global.isIntrinsic() ? name.substring("llvm.".length()) : "");
    }
    return global;
  }

  /** An error to throw, about the anchor. */
  public UnsupportedConstructException unsupported(String construct) {
    return new UnsupportedConstructException(function, anchor, construct);
  }
}
