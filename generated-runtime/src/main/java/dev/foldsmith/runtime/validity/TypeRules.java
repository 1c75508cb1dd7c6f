package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** The types that operations take and give, for instructions and constant expressions alike. */
public final class TypeRules {
  private TypeRules() {}

  public static boolean isValue(Type type) {
    return type != Type.VOID
        && type != Type.LABEL
        && type != Type.METADATA
        && type.kind() != Type.Kind.FUNCTION;
  }

  public static boolean isInteger(Type type) {
    return type.scalar().isInteger();
  }

  public static boolean isFloat(Type type) {
    return type.scalar().isFloat() || type.scalar() == Type.PPC_FP128;
  }

  static boolean isPointer(Type type) {
    return type.scalar().isPointer();
  }

  /** Whether a phi, select or call of this type may have fast-math flags. */
  public static boolean holdsOnlyFloats(Type type) {
    Type inner = type;
    if (type.kind() == Type.Kind.STRUCT && type.length() > 0 && !type.isNamedStruct()) {
      inner = type.member(0);
      for (int i = 1; i < type.length(); i++) {
        if (type.member(i) != inner) {
          return false;
        }
      }
    }
    while (inner.kind() == Type.Kind.ARRAY) {
      inner = inner.member(0);
    }
    return isFloat(inner);
  }

  public static boolean sameShape(Type a, Type b) {
    return a.isVector() == b.isVector()
        && (!a.isVector() || (a.length() == b.length() && a.isScalable() == b.isScalable()));
  }

  public static void require(boolean holds, Op op, String needs, Type found) {
    if (!holds) {
      throw new Violation(op.spelling() + " needs " + needs + ", not " + found);
    }
  }

  public static void requireSame(Op op, Type a, Type b) {
    if (a != b) {
      throw new Violation(op.spelling() + " needs equal types, not " + a + " and " + b);
    }
  }

  /** The result of an operation whose operands alone decide it. */
  public static Type result(Op op, Node[] operands) {
    Type first = operands[0].type();
    switch (op.signature()) {
      case INT_BINARY -> require(isInteger(first), op, "integers", first);
      case INT_COMPARE ->
          require(isInteger(first) || isPointer(first), op, "integers or pointers", first);
      case FP_UNARY, FP_BINARY, FP_COMPARE ->
          require(isFloat(first), op, "floating-point values", first);
      case SAME -> {
        return first;
      }
      case CHOICE -> {
        Type arm = operands[1].type();
        boolean fits = first == Type.I1 || (first.scalar() == Type.I1 && sameShape(first, arm));
        require(fits, op, "an i1 condition, or one for each lane", first);
        require(arm != Type.TOKEN, op, "ordinary values", arm);
        requireSame(op, arm, operands[2].type());
        return arm;
      }
      default -> {
        return vectorResult(op, operands);
      }
    }
    if (op != Op.FNEG) {
      requireSame(op, first, operands[1].type());
    }
    return op.hasPredicate() ? first.withScalar(Type.I1) : first;
  }

  private static Type vectorResult(Op op, Node[] operands) {
    Type vector = operands[0].type();
    require(vector.isVector(), op, "a vector", vector);
    Node last = operands[op == Op.EXTRACT_ELEMENT ? 1 : 2];
    if (op != Op.SHUFFLE_VECTOR) {
      require(last.type().isInteger(), op, "an integer index", last.type());
      if (op == Op.EXTRACT_ELEMENT) {
        return vector.scalar();
      }
      requireSame(op, vector.scalar(), operands[1].type());
      return vector;
    }
    requireSame(op, vector, operands[1].type());
    Type mask = last.type();
    boolean fits =
        mask.isVector() && mask.scalar() == Type.I32 && mask.isScalable() == vector.isScalable();
    require(fits, op, "a mask of i32 lanes", mask);
    int lanes = last.op() == Op.COMPOSITE ? last.operandCount() : 1;
    for (int i = 0; i < lanes; i++) {
      Node lane = last.op() == Op.COMPOSITE ? last.operand(i) : last;
      long limit = vector.isScalable() ? 1 : 2 * vector.length();
      if (lane.op() == Op.CONSTANT
          ? lane.bits().unsignedLong() >= limit
          : lane.op() != Op.POISON && lane.op() != Op.UNDEF) {
        throw new Violation("a shuffle's mask must hold constants below " + limit);
      }
    }
    return mask.withScalar(vector.scalar());
  }

  /** Checks a cast, and returns the type cast to. */
  public static Type cast(Op op, Type from, Type to) {
    if (!(op == Op.BITCAST ? canReinterpret(from, to) : canConvert(op, from, to))) {
      throw new Violation(op.spelling() + " cannot turn " + from + " into " + to);
    }
    return to;
  }

  public static boolean canConvert(Op op, Type from, Type to) {
    return sameShape(from, to)
        && switch (op.signature()) {
          case INT_WIDEN -> isInteger(from) && isInteger(to) && from.width() < to.width();
          case INT_NARROW -> isInteger(from) && isInteger(to) && from.width() > to.width();
          case FP_WIDEN -> isFloat(from) && isFloat(to) && from.width() < to.width();
          case FP_NARROW -> isFloat(from) && isFloat(to) && from.width() > to.width();
          case FP_TO_INT -> isFloat(from) && isInteger(to);
          case INT_TO_FP -> isInteger(from) && isFloat(to);
          case PTR_TO_INT -> isPointer(from) && isInteger(to);
          case INT_TO_PTR -> isInteger(from) && isPointer(to);
          default -> isPointer(from) && isPointer(to) && from.scalar() != to.scalar();
        };
  }

  private static boolean canReinterpret(Type from, Type to) {
    if (from.isAggregate() || to.isAggregate() || from.isScalable() != to.isScalable()) {
      return false;
    }
    if (isPointer(from) || isPointer(to)) {
      return from.scalar().isBytes()
          || (from.scalar() == to.scalar() && lanes(from) == lanes(to))
          || to.scalar().isBytes();
    }
    return from == to || (from.width() > 0 && lanes(from) * from.width() == lanes(to) * to.width());
  }

  private static long lanes(Type type) {
    return type.isVector() ? type.length() : 1;
  }

  /** The result of a {@code getelementptr} of a pointer and its indices. */
  public static Type address(Type source, Node[] operands, int count) {
    Type result = operands[0].type();
    require(isPointer(result), Op.GEP, "a pointer", result);
    Type inner = source;
    for (int i = 1; i < count; i++) {
      Node index = operands[i];
      Type type = index.type();
      require(isInteger(type), Op.GEP, "integer indices", type);
      if (type.isVector()) {
        require(
            !result.isVector() || sameShape(result, type), Op.GEP, "vectors of one length", type);
        result = type.withScalar(result.scalar());
      }
      if (i == 1) {
        continue;
      }
      if (inner.kind() == Type.Kind.STRUCT) {
        if (index.op() != Op.CONSTANT || type.scalar() != Type.I32) {
          throw new Violation("a field of " + inner + " is chosen by an i32 constant");
        }
        inner = member(inner, index.bits().unsignedLong());
      } else {
        require(inner.isAggregate() || inner.isVector(), Op.GEP, "an aggregate to index", inner);
        inner = inner.member(0);
      }
    }
    return result;
  }

  public static Type member(Type aggregate, long index) {
    if (!aggregate.isAggregate() || Long.compareUnsigned(index, aggregate.length()) >= 0) {
      throw new Violation(aggregate + " has no member " + index);
    }
    return aggregate.member((int) index);
  }
}
