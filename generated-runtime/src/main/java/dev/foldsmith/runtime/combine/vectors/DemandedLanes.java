package dev.foldsmith.runtime.combine.vectors;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies what a vector operation reads, knowing which lanes it throws away. A value is changed
 * in place only where all of its users have been asked; otherwise it can only be bypassed.
 */
public final class DemandedLanes {
  private static final int MAX_DEPTH = 10;
  private static final int MAX_USES = 16;

  private final Edits editor;

  private DemandedLanes(Edits editor) {
    this.editor = editor;
  }

  /** The root is an extraction, an insertion or a shuffle. */
  public static boolean simplify(Node root, Edits editor) {
    if (!Vectors.isListable(root.operand(0).type())) {
      return false;
    }
    DemandedLanes step = new DemandedLanes(editor);
    if (root.op() == Op.EXTRACT_ELEMENT) {
      return step.inOperand(root, 0, readBy(root.operandUse(0)), 0);
    }
    return Vectors.isListable(root.type()) && step.within(root, Vectors.allLanes(root.type()), 0);
  }

  /** For a user that is known to read only these lanes of an operand. */
  static boolean simplify(Node user, int index, long demanded, Edits editor) {
    return new DemandedLanes(editor).inOperand(user, index, demanded, 0);
  }

  private boolean inOperand(Node user, int index, long demanded, int depth) {
    Node value = user.operand(index);
    if (!Vectors.isListable(value.type()) || depth > MAX_DEPTH || promisesDefinedness(user)) {
      return false;
    }
    Node other = substitute(value, demanded);
    if (other != null) {
      editor.setOperand(user, index, other);
      return true;
    }
    long all = value.hasOneUse() ? demanded : readByAll(value);
    return value.block() != null
        && all != Vectors.allLanes(value.type())
        && within(value, all, depth + 1);
  }

  /** Poison in any lane is undefined behaviour under {@code noundef}. */
  private static boolean promisesDefinedness(Node node) {
    CallSite site = node.callSite();
    for (int i = 0; site != null && i < site.argumentCount(); i++) {
      if (site.parameterAttributes(i).has("noundef")) {
        return true;
      }
    }
    return site != null && site.returnAttributes().has("noundef");
  }

  /** A simpler value that is at hand, and has the same demanded lanes. */
  private @Nullable Node substitute(Node value, long demanded) {
    if (demanded == 0) {
      return value.op() == Op.POISON ? null : Constants.poison(value.type());
    }
    return switch (value.op()) {
      case COMPOSITE -> withPoison(value, demanded);
      case INSERT_ELEMENT -> {
        int lane = Vectors.laneOf(value);
        yield lane != Vectors.NONE && !has(demanded, lane) ? value.operand(0) : null;
      }
      case SHUFFLE_VECTOR -> {
        Node source = unmovedSource(value, demanded, 0);
        yield source != null ? source : unmovedSource(value, demanded, 1);
      }
      default -> demanded == Vectors.allLanes(value.type()) ? null : earlierTwin(value);
    };
  }

  /** Bypassing a shuffle can leave an operation the same as one that was there already. */
  private @Nullable Node earlierTwin(Node value) {
    if (value.op().signature() == Signature.IRREGULAR
        || value.op().form() != Op.Form.INSTRUCTION
        || value.operandCount() != 2
        || value.op().hasPredicate()
        || !Vectors.isLanewise(value)) {
      return null;
    }
    int uses = 0;
    for (Use use = value.operand(0).firstUse();
        use != null && ++uses <= MAX_USES;
        use = use.next()) {
      Node other = use.user();
      if (other != value
          && other.op() == value.op()
          && (use.index() == 0 || value.op().isCommutative())
          && Node.same(other.operand(1 - use.index()), value.operand(1))
          && value.has(other.flags())
          && editor.dominators().dominates(other, value)) {
        return other;
      }
    }
    return null;
  }

  private static @Nullable Node withPoison(Node constant, long demanded) {
    Node[] members = new Node[Vectors.length(constant)];
    boolean changes = false;
    for (int i = 0; i < members.length; i++) {
      Node member = Objects.requireNonNull(Constants.member(constant, i));
      boolean isIdle = !has(demanded, i) && member.op() != Op.POISON;
      members[i] = isIdle ? Constants.poison(member.type()) : member;
      changes |= isIdle;
    }
    return changes ? Constants.composite(constant.type(), members) : null;
  }

  private static @Nullable Node unmovedSource(Node shuffle, long demanded, int side) {
    int length = Vectors.length(shuffle);
    for (int i = 0; i < length; i++) {
      int from = Vectors.maskAt(shuffle, i);
      if (has(demanded, i) && from != Vectors.NONE && from != i + side * length) {
        return null;
      }
    }
    return shuffle.operand(side).type() == shuffle.type() ? shuffle.operand(side) : null;
  }

  /** Simplifies the operands of a value of which no user reads any other lanes. */
  private boolean within(Node value, long demanded, int depth) {
    if (value.op() == Op.INSERT_ELEMENT) {
      int lane = Vectors.laneOf(value);
      return inOperand(value, 0, lane == Vectors.NONE ? demanded : demanded & ~(1L << lane), depth);
    } else if (value.op() == Op.SHUFFLE_VECTOR) {
      return withinShuffle(value, demanded, depth);
    } else if (Vectors.isLanewise(value)) {
      for (int i = 0; Vectors.isTotal(value) && i < value.operandCount(); i++) {
        if (inOperand(value, i, demanded, depth)) {
          return true;
        }
      }
      return false;
    }
    return value.op() == Op.BITCAST
        && Vectors.isListable(value.operand(0).type())
        && inOperand(value, 0, overlapped(value, demanded), depth);
  }

  private boolean withinShuffle(Node shuffle, long demanded, int depth) {
    if (!Vectors.isListable(shuffle.operand(0).type())) {
      return false;
    }
    // A whole splat is worth more to other steps than its idle lanes.
    Node mask = Vectors.isSplat(shuffle) ? null : withPoison(shuffle.operand(2), demanded);
    if (mask != null) {
      editor.setOperand(shuffle, 2, mask);
      return true;
    }
    return inOperand(shuffle, 0, readBy(shuffle.operandUse(0)), depth)
        || inOperand(shuffle, 1, readBy(shuffle.operandUse(1)), depth);
  }

  /** The lanes of a bitcast's operand that share a bit with these. */
  private static long overlapped(Node cast, long demanded) {
    int from = Vectors.length(cast.operand(0));
    int to = Vectors.length(cast);
    long lanes = 0;
    for (int i = 0; i < to; i++) {
      for (int k = i * from / to; has(demanded, i) && k * to < (i + 1) * from; k++) {
        lanes |= 1L << k;
      }
    }
    return lanes;
  }

  private static long readByAll(Node value) {
    long lanes = 0;
    int uses = 0;
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (++uses > MAX_USES) {
        return Vectors.allLanes(value.type());
      }
      lanes |= readBy(use);
    }
    return lanes;
  }

  private static long readBy(Use use) {
    Node user = use.user();
    Type type = user.operand(use.index()).type();
    if (user.op() == Op.EXTRACT_ELEMENT && Vectors.laneOf(user) != Vectors.NONE) {
      return 1L << Vectors.laneOf(user);
    } else if (user.op() != Op.SHUFFLE_VECTOR) {
      return Vectors.allLanes(type);
    }
    long lanes = 0;
    for (int from : Vectors.mask(user)) {
      if (from != Vectors.NONE && from / type.length() == use.index()) {
        lanes |= 1L << (from % type.length());
      }
    }
    return lanes;
  }

  private static boolean has(long lanes, int lane) {
    return (lanes >>> lane & 1) != 0;
  }
}
