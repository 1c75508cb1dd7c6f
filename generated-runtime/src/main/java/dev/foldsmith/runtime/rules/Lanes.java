package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets a fold fire on vector constants whose lanes differ. It runs once for each lane, seeing every
 * constant as a splat of that lane, so each replacement is right in its own lane. If they differ
 * only in constants and flags, they are woven into one that is right in all.
 */
final class Lanes {
  private static final int NONE = -1;
  private static final int MAX_LANES = 64;

  private int lane = NONE;
  private boolean wanted;

  /** Shows matchers one lane of each constant. */
  void enter(int lane) {
    this.lane = lane;
  }

  /** Shows them only splats again. */
  void leave() {
    lane = NONE;
    wanted = false;
  }

  /** Whether a matcher has met lanes that differ, so that it is worth going through them. */
  boolean areWantedFor(Node root) {
    Type type = root.type();
    return wanted && type.isVector() && !type.isScalable() && type.length() <= MAX_LANES;
  }

  /** A lane that is poison or undef may be any number, unless the answer has to be exact. */
  @Nullable Bits read(Node vector, boolean isExact) {
    if (!vector.type().isVector()) {
      return null;
    } else if (lane == NONE) {
      Bits splat = isExact ? null : vector.splat();
      wanted |= splat == null;
      return splat;
    } else if (lane >= vector.operandCount()) {
      return null;
    }
    Node own = vector.operand(lane);
    if (own.op() == Op.CONSTANT) {
      return own.bits();
    }
    if (!isExact && (own.op() == Op.POISON || own.op() == Op.UNDEF)) {
      for (int i = 0; i < vector.operandCount(); i++) {
        if (vector.operand(i).op() == Op.CONSTANT) {
          return vector.operand(i).bits();
        }
      }
    }
    return null;
  }

  /**
   * Makes the first lane's replacement serve for all, or returns null. {@code built} has as many
   * nodes for each lane as for the first, one lane after another.
   */
  static @Nullable Node weave(Node[] replacements, List<Node> built) {
    int lanes = replacements.length;
    int each = built.size() / lanes;
    Node[] column = new Node[lanes];
    for (int i = 0; i < each; i++) {
      Node first = built.get(i);
      if (first.op().signature() == Signature.IRREGULAR || !hasLanes(first.type(), lanes)) {
        return null;
      }
      for (int lane = 1; lane < lanes; lane++) {
        Node other = built.get(lane * each + i);
        if (other.op() != first.op()
            || other.type() != first.type()
            || (first.op().hasPredicate() && other.predicate() != first.predicate())) {
          return null;
        }
        first.setFlags(first.flags() & other.flags());
      }
      for (int operand = 0; operand < first.operandCount(); operand++) {
        for (int lane = 0; lane < lanes; lane++) {
          column[lane] = built.get(lane * each + i).operand(operand);
        }
        Node woven = join(column, built);
        if (woven == null) {
          return null;
        }
        first.setOperand(operand, woven);
      }
    }
    return join(replacements, built);
  }

  /** The one value that stands for what each lane has in some place. */
  private static @Nullable Node join(Node[] column, List<Node> built) {
    Node first = column[0];
    int lanes = column.length;
    int index = built.indexOf(first);
    boolean agree = true;
    for (int lane = 1; lane < lanes; lane++) {
      Node expected = index < 0 ? first : built.get(lane * (built.size() / lanes) + index);
      agree &= Node.same(column[lane], expected);
    }
    if (agree || !hasLanes(first.type(), lanes)) {
      return agree ? first : null;
    }
    Node[] members = new Node[lanes];
    for (int lane = 0; lane < lanes; lane++) {
      Node value = column[lane];
      Node member =
          value.isConstant() && value.type() == first.type() ? Constants.member(value, lane) : null;
      if (member == null) {
        return null;
      }
      members[lane] = member;
    }
    return Constants.composite(first.type(), members);
  }

  private static boolean hasLanes(Type type, int lanes) {
    return type.isVector() && type.length() == lanes;
  }
}
