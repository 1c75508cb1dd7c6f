package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Applies {@link Meanings} to the instructions of a function, and says which it cannot. */
final class InstructionMeanings<W extends Word<W>> {
  private static final int MAX_SCALARS = 1024;
  private static final String REDUCE = "llvm.vector.reduce.";
  private static final List<Op> REDUCTIONS =
      List.of(Op.ADD, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.SMIN, Op.SMAX, Op.UMIN, Op.UMAX);
  private static final List<String> VALUE_METADATA =
      List.of("range", "nonnull", "noundef", "nofpclass", "align", "fpmath");

  private final Machine<W> machine;
  private final DataLayout layout;
  private final boolean nullIsValid;

  InstructionMeanings(Machine<W> machine, Function function) {
    this.machine = machine;
    this.layout = function.module().dataLayout();
    this.nullIsValid = function.attributes().has("null_pointer_is_valid");
  }

  /** The name of the function that a node calls; empty if it calls none by name. */
  static String calleeName(Node node) {
    Global callee = node.callee();
    return callee == null ? "" : callee.name();
  }

  /** Throws unless values of this type are modelled. */
  void requireSupported(Type type) {
    countScalars(type, 0);
  }

  private long countScalars(Type type, int depth) {
    boolean isPlainPointer =
        type == Type.PTR
            && layout.pointerWidth(type) == Value.Pointer.ADDRESS_WIDTH
            && layout.indexWidth(type) == Value.Pointer.ADDRESS_WIDTH;
    if (type.isInteger() || type.isFloat() || isPlainPointer || type == Type.VOID) {
      return 1;
    }
    if (type.isPointer()) {
      throw new UnsupportedException("a pointer that is not 64 bits wide, in address space 0");
    }
    if (!(type.isAggregate() || type.isVector()) || type.isScalable() || type.isOpaque()) {
      throw new UnsupportedException("the type " + type);
    }
    long count = 1L + depth;
    for (int i = 0; i < type.length() && count <= MAX_SCALARS; i++) {
      count += countScalars(type.member(i), depth + 1);
    }
    if (count > MAX_SCALARS) {
      throw new UnsupportedException("a value as large as " + type);
    }
    return count;
  }

  /** Throws unless {@link #apply} takes this node. */
  void requireSupported(Node node) {
    Op op = node.op();
    CallSite site = node.callSite();
    if (op == Op.CALL && !isKnownCall(node)) {
      String name = calleeName(node);
      throw new UnsupportedException(name.isEmpty() ? "an indirect call" : "a call of @" + name);
    }
    if (!Meanings.isDefined(op) && op != Op.CALL && op != Op.GEP && op != Op.PHI) {
      throw new UnsupportedException("the instruction " + op.spelling());
    }
    if (site != null && !site.bundles().isEmpty()) {
      throw new UnsupportedException("an operand bundle");
    }
    for (String kind : VALUE_METADATA) {
      if (node.metadata(kind) != null) {
        throw new UnsupportedException("the metadata !" + kind);
      }
    }
    requireSupported(node.type());
    if (op == Op.BITCAST && layout.isBigEndian() && changesLanes(node)) {
      throw new UnsupportedException("a bitcast between lanes on a big-endian target");
    }
  }

  private static boolean changesLanes(Node cast) {
    return cast.type().width() != cast.operand(0).type().width();
  }

  static boolean isKnownCall(Node call) {
    String name = calleeName(call);
    return name.equals("llvm.assume")
        || name.startsWith("llvm.expect.")
        || reduction(name) != Op.CALL;
  }

  private static Op reduction(String name) {
    for (Op op : REDUCTIONS) {
      if (name.startsWith(REDUCE + op.name().toLowerCase(Locale.ROOT) + ".")) {
        return op;
      }
    }
    return Op.CALL;
  }

  /** The value of an instruction; for a phi, given the one operand that arrives. */
  Value<W> apply(Node node, List<Value<W>> operands) {
    List<Type> types = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      types.add(node.operand(i).type());
    }
    Type type = node.type();
    return switch (node.op()) {
      case GEP -> address(node, operands);
      case CALL -> call(node, operands.get(0));
      case PHI -> {
        Value<W> arrived = operands.get(0);
        Value<W> always = new Value.Number<>(machine.constant(1, 1), machine.constant(1, 0));
        yield node.flags() == 0
            ? arrived
            : step(
                Op.SELECT, node, List.of(Type.I1, type, type), List.of(always, arrived, arrived));
      }
      default -> step(node.op(), node, types, operands);
    };
  }

  /** The value under attributes, which may make it poison. */
  Value<W> constrain(Attributes attributes, Type type, Value<W> value) {
    if (type.isPointer() && !nullIsValid && ValueAttributes.requireDefined(attributes)) {
      PointerMeanings.assumeNullIsInvalid(machine, value);
    }
    return ValueAttributes.apply(machine, attributes, type, value);
  }

  private Value<W> step(Op op, Node node, List<Type> types, List<Value<W>> operands) {
    Type lane = node.type().scalar();
    W like = machine.constant(lane.isInteger() || lane.isFloat() ? lane.width() : 1, 0);
    W predicate = op.hasPredicate() ? node.predicate().code().asWord(like) : null;
    return Meanings.apply(
        machine, new Step<>(op, node.type(), like, flags(node), predicate, types, operands));
  }

  private W flags(Node node) {
    return machine.constant(Integer.SIZE, node.flags());
  }

  private Value<W> call(Node node, Value<W> first) {
    Op op = reduction(calleeName(node));
    if (op == Op.CALL) {
      return first;
    }
    List<Value<W>> lanes = Values.members(first);
    Value<W> result = lanes.get(0);
    for (Value<W> lane : lanes.subList(1, lanes.size())) {
      result = step(op, node, List.of(node.type(), node.type()), List.of(result, lane));
    }
    return result;
  }

  private Value<W> address(Node gep, List<Value<W>> operands) {
    if (!gep.type().isVector()) {
      return scalarAddress(gep, operands);
    }
    List<Value<W>> lanes = new ArrayList<>();
    for (int lane = 0; lane < gep.type().length(); lane++) {
      List<Value<W>> scalars = new ArrayList<>();
      for (Value<W> operand : operands) {
        scalars.add(operand instanceof Value.Group ? Values.members(operand).get(lane) : operand);
      }
      lanes.add(scalarAddress(gep, scalars));
    }
    return new Value.Group<>(lanes);
  }

  private Value<W> scalarAddress(Node gep, List<Value<W>> operands) {
    if (!nullIsValid) {
      PointerMeanings.assumeNullIsInvalid(machine, operands.get(0));
    }
    Type indexed = gep.elementType();
    if (!layout.hasFixedSize(indexed)) {
      throw new UnsupportedException("a getelementptr over " + indexed);
    }
    PointerMeanings.Walk<W> walk = new PointerMeanings.Walk<>(machine, flags(gep), operands.get(0));
    for (int i = 1; i < operands.size(); i++) {
      if (i > 1 && indexed.kind() == Type.Kind.STRUCT) {
        int field = gep.operand(i).bits().atMost(Integer.MAX_VALUE);
        walk.addField(field != 0, offset(layout.fieldOffset(indexed, field)));
        indexed = indexed.member(field);
      } else {
        indexed = i == 1 ? indexed : indexed.member(0);
        walk.addElements(operands.get(i), offset(layout.allocationSize(indexed)));
      }
    }
    return walk.result();
  }

  private W offset(long bytes) {
    return machine.constant(Value.Pointer.ADDRESS_WIDTH, bytes);
  }
}
