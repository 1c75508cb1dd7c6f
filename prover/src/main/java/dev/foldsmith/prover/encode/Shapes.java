package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * How the values of each type are laid out in words.
 *
 * <p>A claim cannot tell apart the fields that it does not index. So an aggregate of any length is
 * a cell for each access in the claim, and one more for all the rest. Accesses at equal indices use
 * the cell of the first. A cell holds any scalar, and beside it the aggregate's nested field.
 */
public final class Shapes<W extends Word<W>> {
  private static final Width ALLOCATION = Width.of(Value.Pointer.ALLOCATION_WIDTH);

  /** A field that the claim reads or writes. */
  public record Access(TypeRef aggregate, Expr.Static index, TypeRef field) {}

  private final Typing typing;
  private final World<W> world;
  private final Statics<W> statics;
  private final List<Access> accesses;

  Shapes(Anatomy anatomy, Typing typing, World<W> world, Statics<W> statics) {
    this.typing = typing;
    this.world = world;
    this.statics = statics;
    accesses =
        anatomy.all(Expr.Operation.class).stream()
            .filter(Shapes::isAccess)
            .map(Shapes::accessOf)
            .distinct()
            .toList();
  }

  static boolean isAccess(Expr.Operation node) {
    return node.op() == Op.EXTRACT_VALUE || node.op() == Op.INSERT_VALUE;
  }

  static Access accessOf(Expr.Operation node) {
    List<Expr> operands = node.operands();
    if (!(operands.get(operands.size() - 1) instanceof Expr.Static index)
        || !(operands.get(0).type() instanceof TypeRef.Aggregate aggregate)) {
      throw new IllegalArgumentException("a field needs an aggregate and a constant index");
    }
    return new Access(
        aggregate, index, node.op() == Op.EXTRACT_VALUE ? node.type() : operands.get(1).type());
  }

  public List<Access> accesses() {
    return accesses;
  }

  public List<Access> accessesOf(TypeRef aggregate) {
    return accesses.stream().filter(access -> access.aggregate.equals(aggregate)).toList();
  }

  static boolean isScalar(TypeRef type) {
    return type instanceof TypeRef.Fixed || type instanceof TypeRef.Variable;
  }

  private @Nullable TypeRef nestedField(TypeRef aggregate) {
    List<TypeRef> nested =
        accessesOf(aggregate).stream()
            .map(Access::field)
            .filter(f -> !isScalar(f))
            .distinct()
            .toList();
    if (nested.size() > 1 || nested.contains(aggregate)) {
      throw new IllegalArgumentException("an aggregate has fields of several aggregate types");
    }
    return nested.isEmpty() ? null : nested.get(0);
  }

  private Width cellWidth(TypeRef aggregate) {
    int widest = 1;
    for (Access access : accessesOf(aggregate)) {
      widest = Math.max(widest, typing.widthOf(access.field).max());
    }
    return Width.of(widest);
  }

  /** A type that has the same members as the values of this one. */
  Type shapeOf(TypeRef type) {
    return type instanceof TypeRef.Aggregate
        ? Type.array(accessesOf(type).size() + 1L, cellShape(type))
        : typing.typeOf(type);
  }

  Type cellShape(TypeRef aggregate) {
    TypeRef nested = nestedField(aggregate);
    return nested == null
        ? Type.struct(false, Type.PTR)
        : Type.struct(false, Type.PTR, shapeOf(nested));
  }

  /** Any value at all. */
  Value<W> input(TypeRef type, String name) {
    return build(type, name, world::input, world::input);
  }

  /** Another read of the input of this name: poison where that is, and elsewhere anything. */
  Value<W> reread(TypeRef type, String name, String read) {
    return build(type, name, (part, width) -> world.input(read + " " + part, width), world::input);
  }

  /** A value that is nowhere poison. */
  Value<W> defined(TypeRef type, BiFunction<String, Width, W> bits) {
    return build(type, "", bits, (part, width) -> world.truth(false));
  }

  Value<W> zero(TypeRef type) {
    return defined(type, (part, width) -> world.zero(width));
  }

  /** The value of a constant. A constant pointer points into null's allocation. */
  Value<W> constant(TypeRef type, W bits) {
    if (!isScalar(type)) {
      throw new IllegalArgumentException("a constant must be a scalar");
    }
    return typing.typeOf(type).isPointer()
        ? new Value.Pointer<>(bits, world.zero(ALLOCATION), world.truth(false))
        : new Value.Number<>(bits, world.truth(false));
  }

  private Value<W> build(
      TypeRef type,
      String name,
      BiFunction<String, Width, W> bits,
      BiFunction<String, Width, W> poison) {
    if (type instanceof TypeRef.Pair pair) {
      return new Value.Group<>(
          List.of(
              build(pair.integer(), name + ".0", bits, poison),
              build(new TypeRef.Fixed(Type.I1), name + ".1", bits, poison)));
    }
    if (type instanceof TypeRef.Aggregate) {
      TypeRef nested = nestedField(type);
      List<Value<W>> cells = new ArrayList<>();
      for (int i = 0; i <= accessesOf(type).size(); i++) {
        String cell = name + "." + i;
        Value<W> scalar = pointer(cell, cellWidth(type), bits, poison);
        cells.add(
            new Value.Group<>(
                nested == null
                    ? List.of(scalar)
                    : List.of(scalar, build(nested, cell + ".nested", bits, poison))));
      }
      return new Value.Group<>(cells);
    }
    Width width = typing.widthOf(type);
    return typing.typeOf(type).isPointer()
        ? pointer(name, width, bits, poison)
        : new Value.Number<>(bits.apply(name, width), poison.apply(name + " poison", Width.TRUTH));
  }

  private Value<W> pointer(
      String name,
      Width width,
      BiFunction<String, Width, W> bits,
      BiFunction<String, Width, W> poison) {
    return new Value.Pointer<>(
        bits.apply(name, width),
        bits.apply(name + " allocation", ALLOCATION),
        poison.apply(name + " poison", Width.TRUTH));
  }

  /** The number of the cell that an access reaches. */
  public W slotOf(Access access) {
    W index = statics.valueOf(access.index);
    List<Access> all = accessesOf(access.aggregate);
    W slot = index.constant(all.indexOf(access));
    for (int i = all.indexOf(access) - 1; i >= 0; i--) {
      slot = statics.valueOf(all.get(i).index).eq(index).pick(index.constant(i), slot);
    }
    return slot;
  }

  Value<W> toCell(Access access, Value<W> field) {
    W like = world.zero(cellWidth(access.aggregate));
    W none = world.zero(ALLOCATION);
    if (!isScalar(access.field)) {
      return new Value.Group<>(List.of(new Value.Pointer<>(like, none, world.truth(false)), field));
    }
    Value<W> scalar =
        new Value.Pointer<>(
            Values.bits(field).zextOrTrunc(like),
            field instanceof Value.Pointer<W> pointer ? pointer.allocation() : none,
            Values.anyPoison(field, like));
    TypeRef nested = nestedField(access.aggregate);
    return new Value.Group<>(nested == null ? List.of(scalar) : List.of(scalar, zero(nested)));
  }

  public Value<W> fromCell(Access access, Value<W> cell) {
    if (!isScalar(access.field)) {
      return Values.members(cell).get(1);
    }
    Value.Pointer<W> scalar = (Value.Pointer<W>) Values.members(cell).get(0);
    W bits = scalar.address().zextOrTrunc(world.zero(typing.widthOf(access.field)));
    return typing.typeOf(access.field).isPointer()
        ? new Value.Pointer<>(bits, scalar.allocation(), scalar.poison())
        : new Value.Number<>(bits, scalar.poison());
  }

  /** The value without what its cells hold beyond their fields, so that it can be compared. */
  Value<W> tidied(TypeRef type, Value<W> value) {
    if (!(type instanceof TypeRef.Aggregate)) {
      return value;
    }
    List<Value<W>> cells = new ArrayList<>(Values.members(value));
    List<Access> all = accessesOf(type);
    for (int i = 0; i < all.size(); i++) {
      Access access = all.get(i);
      W slot = slotOf(access);
      Value<W> field = tidied(access.field, fromCell(access, cells.get(i)));
      cells.set(i, Values.pick(slot.eq(slot.constant(i)), toCell(access, field), cells.get(i)));
    }
    return new Value.Group<>(cells);
  }
}
