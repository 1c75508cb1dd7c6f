package dev.foldsmith.runtime.combine.vectors;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Offsets;
import org.jspecify.annotations.Nullable;

/** What the steps on vectors ask of one node. */
final class Vectors {
  /** A set of lanes is a {@code long}. */
  static final int MAX_LANES = Long.SIZE;

  /** A poison lane of a mask, or an index that is no constant within the vector. */
  static final int NONE = -1;

  private Vectors() {}

  /** Whether its lanes are few enough to list. */
  static boolean isListable(Type type) {
    return type.isVector() && !type.isScalable() && type.length() <= MAX_LANES;
  }

  /** The number of lanes; of a scalable vector, the least. */
  static int length(Node vector) {
    return (int) vector.type().length();
  }

  static long allLanes(Type type) {
    return -1L >>> (Long.SIZE - type.length());
  }

  static int maskAt(Node shuffle, int lane) {
    Node mask = shuffle.operand(2);
    Node entry = mask.op() == Op.COMPOSITE ? mask.operand(lane) : mask;
    return entry.op() == Op.CONSTANT ? entry.bits().atMost(Integer.MAX_VALUE) : NONE;
  }

  static int[] mask(Node shuffle) {
    int[] mask = new int[length(shuffle)];
    for (int i = 0; i < mask.length; i++) {
      mask[i] = maskAt(shuffle, i);
    }
    return mask;
  }

  static Node maskOf(int[] lanes) {
    Node[] entries = new Node[lanes.length];
    for (int i = 0; i < lanes.length; i++) {
      entries[i] = lanes[i] == NONE ? Constants.poison(Type.I32) : Constants.of(Type.I32, lanes[i]);
    }
    return Constants.composite(Type.vector(lanes.length, Type.I32), entries);
  }

  /** Without a second operand, it has poison. */
  static Node shuffle(Draft draft, Node first, @Nullable Node second, int[] mask) {
    Type type = Type.vector(mask.length, first.type().scalar());
    Node other = second == null ? Constants.poison(first.type()) : second;
    return draft.build(Op.SHUFFLE_VECTOR, type, 0, first, other, maskOf(mask));
  }

  static Node extract(Draft draft, Node vector, int lane) {
    Node index = Constants.of(Type.I64, lane);
    return draft.build(Op.EXTRACT_ELEMENT, vector.type().scalar(), 0, vector, index);
  }

  static Node insert(Draft draft, Node vector, Node scalar, int lane) {
    Node index = Constants.of(Type.I64, lane);
    return draft.build(Op.INSERT_ELEMENT, vector.type(), 0, vector, scalar, index);
  }

  /** The lane that an {@code extractelement} or {@code insertelement} is sure to name. */
  static int laneOf(Node access) {
    return laneAt(access.operand(0), access.operand(access.operandCount() - 1));
  }

  static int laneAt(Node vector, Node index) {
    int length = length(vector);
    int lane = index.op() == Op.CONSTANT ? index.bits().atMost(length) : length;
    return lane < length ? lane : NONE;
  }

  /** Whether such an access names a lane past the end, or may. */
  static boolean misses(Node access) {
    Node index = access.operand(access.operandCount() - 1);
    Type vector = access.operand(0).type();
    if (index.op() == Op.UNDEF) {
      return Bits.of(index.type().width(), -1).atMost(Integer.MAX_VALUE) >= vector.length()
          && (!vector.isScalable() || index.type().width() >= Long.SIZE);
    }
    return index.op() == Op.CONSTANT && !vector.isScalable() && laneOf(access) == NONE;
  }

  /** Whether each lane of the result comes from that lane of the operands that are vectors. */
  static boolean isLanewise(Node node) {
    Block block = node.block();
    if (block == null || !node.type().isVector() || node.op().isStrict()) {
      return false;
    }
    Type first = node.operandCount() == 0 ? Type.VOID : node.operand(0).type();
    return switch (node.op()) {
      case FREEZE, EXTRACT_VALUE -> false;
      case ADDRSPACECAST, SELECT -> true;
      case BITCAST -> first.isVector() && first.length() == node.type().length();
      case GEP -> indexesFieldsByScalars(node);
      default ->
          node.op().signature() != Signature.IRREGULAR
              && !((first.scalar().isFloat() || node.type().scalar().isFloat())
                  && block.function().attributes().has("strictfp"));
    };
  }

  private static boolean indexesFieldsByScalars(Node gep) {
    Type outer = gep.elementType();
    for (int i = 2; i < gep.operandCount(); i++) {
      if (outer.kind() == Type.Kind.STRUCT && gep.operand(i).type().isVector()) {
        return false;
      }
      outer = Offsets.member(outer, gep.operand(i));
    }
    return true;
  }

  /** Whether a lanewise operation is defined behaviour whatever its variable operands hold. */
  static boolean isTotal(Node node) {
    if (!node.op().mayBeUndefined()) {
      return true;
    }
    Node divisor = node.operand(1);
    return divisor.op() == Op.CONSTANT
        && divisor.bits().isTrue()
        && !divisor.bits().isAllOnes().isTrue();
  }

  /** Whether all lanes are one, and none is poison unless all are. */
  static boolean isSplat(Node vector) {
    return switch (vector.op()) {
      case CONSTANT, NULL, POISON -> true;
      case SHUFFLE_VECTOR -> vector.operand(2).op() == Op.CONSTANT;
      default -> false;
    };
  }

  /** The scalar that each lane is, unless it is poison, if that is at hand. */
  static @Nullable Node splatted(Node vector) {
    Node mask = vector.op() == Op.SHUFFLE_VECTOR ? vector.operand(2) : vector;
    Bits same = mask.splat();
    if (vector.id() < 0) {
      return same != null
          ? Constants.of(vector.type().scalar(), same)
          : vector.op() == Op.COMPOSITE ? null : Constants.member(vector, 0);
    }
    if (mask == vector || same == null) {
      return null;
    }
    int at = same.atMost(Integer.MAX_VALUE);
    int length = length(vector.operand(0));
    Lane lane = Lane.trace(vector.operand(at / length), at % length);
    return lane == null ? Constants.poison(vector.type().scalar()) : lane.scalar;
  }
}
