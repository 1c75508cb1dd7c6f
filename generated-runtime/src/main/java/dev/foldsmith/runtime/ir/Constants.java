package dev.foldsmith.runtime.ir;

import dev.foldsmith.runtime.number.Bits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes constants, each in its one normal form. They are not interned: see {@link Node#same}. */
public final class Constants {
  static final Node[] NO_NODES = {};

  /**
   * A longer splat of an address stays one node, so that a few bytes of text cannot fill memory.
   */
  private static final int MAX_LISTED_LANES = 256;

  public static final Node FALSE = of(Type.I1, 0);
  public static final Node TRUE = of(Type.I1, 1);

  private Constants() {}

  /** An integer or floating-point constant, or a vector with that value in every lane. */
  public static Node of(Type type, Bits bits) {
    return new Node(Op.CONSTANT, type, bits, NO_NODES);
  }

  public static Node of(Type type, long bits) {
    return of(type, Bits.of(type.width(), bits));
  }

  public static Node poison(Type type) {
    return new Node(Op.POISON, type, null, NO_NODES);
  }

  public static Node undef(Type type) {
    return new Node(Op.UNDEF, type, null, NO_NODES);
  }

  /** The value of any type whose bits are all zero. */
  public static Node zero(Type type) {
    Type scalar = type.scalar();
    if (scalar.isInteger() || scalar.isFloat()) {
      return of(type, 0);
    }
    return new Node(scalar.isPointer() ? Op.NULL : Op.ZERO, type, null, NO_NODES);
  }

  /** A vector with one constant in every lane. */
  public static Node splat(Type type, Node lane) {
    return switch (lane.op()) {
      case CONSTANT -> of(type, lane.bits());
      case POISON, UNDEF, NULL, ZERO -> new Node(lane.op(), type, null, NO_NODES);
      default -> {
        if (type.isScalable() || type.length() > MAX_LISTED_LANES) {
          yield opaque(type, Opaque.of(Opaque.Kind.SPLAT, ""), lane);
        }
        Node[] lanes = new Node[(int) type.length()];
        Arrays.fill(lanes, lane);
        yield new Node(Op.COMPOSITE, type, null, lanes);
      }
    };
  }

  /** A vector, array or struct of constants. It is an {@link Op#COMPOSITE} unless it is uniform. */
  public static Node composite(Type type, Node... members) {
    int zeros = 0;
    int poisons = 0;
    int undefs = 0;
    int likeFirst = 0;
    Node first = null;
    for (Node member : members) {
      zeros += isZero(member) ? 1 : 0;
      poisons += member.op() == Op.POISON ? 1 : 0;
      undefs += member.op() == Op.UNDEF ? 1 : 0;
      if (type.isVector() && member.op() == Op.CONSTANT) {
        first = first == null ? member : first;
        likeFirst += Node.same(first, member) ? 1 : 0;
      }
    }
    int count = members.length;
    if (zeros == count) {
      return zero(type);
    }
    if (poisons == count || undefs == count) {
      return poisons == count ? poison(type) : undef(type);
    }
    Bits splat = first != null && likeFirst + poisons == count ? first.bits() : null;
    return splat != null && poisons == 0
        ? of(type, splat)
        : new Node(Op.COMPOSITE, type, splat, members);
  }

  public static Node opaque(Type type, Opaque what, Node... operands) {
    return new Node(Op.OPAQUE, type, what, operands);
  }

  /** Whether it is a constant whose bits are all zero. */
  public static boolean isZero(Node node) {
    return node.op() == Op.CONSTANT
        ? !node.bits().isTrue()
        : node.op() == Op.NULL || node.op() == Op.ZERO;
  }

  /** Whether it is a number, or a splat of one, that is below the limit when read as unsigned. */
  public static boolean isBelow(Node node, int limit) {
    return node.op() == Op.CONSTANT && node.bits().atMost(limit) < limit;
  }

  /** A lane, element or field of a constant; null if it cannot be told, as in an expression. */
  public static @Nullable Node member(Node constant, int index) {
    Type type = constant.type().member(index);
    return switch (constant.op()) {
      case CONSTANT -> of(type, constant.bits());
      case POISON -> poison(type);
      case UNDEF -> undef(type);
      case NULL, ZERO -> zero(type);
      case COMPOSITE -> constant.operand(index);
      case OPAQUE ->
          constant.opaque().kind() == Opaque.Kind.STRING
              ? of(type, constant.opaque().bytes()[index])
              : null;
      default -> null;
    };
  }

  static boolean equal(Node a, Node b) {
    if (a.op() != b.op() || a.type() != b.type()) {
      return false;
    } else if (a.op() == Op.CONSTANT) {
      return a.bits().equals(b.bits());
    } else if (a.op() == Op.GLOBAL) {
      return a.global() == b.global();
    } else if (a.operandCount() != b.operandCount()) {
      return false;
    }
    for (int i = 0; i < a.operandCount(); i++) {
      if (!Node.same(a.operand(i), b.operand(i))) {
        return false;
      }
    }
    return a.op() != Op.OPAQUE || a.opaque().sameAs(b.opaque());
  }
}
