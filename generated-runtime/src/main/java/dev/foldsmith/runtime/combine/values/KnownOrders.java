package dev.foldsmith.runtime.combine.values;

import dev.foldsmith.runtime.analysis.Conditions;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** Decides an operation that orders its operands, where a branch or an assumption has done so. */
public final class KnownOrders {
  private KnownOrders() {}

  /** The existing value or the constant that the node is here, if any. */
  public static @Nullable Node decide(Node node, Conditions conditions) {
    return switch (node.op()) {
      case SMIN -> chosen(node, Predicate.SLE, conditions);
      case SMAX -> chosen(node, Predicate.SGE, conditions);
      case UMIN -> chosen(node, Predicate.ULE, conditions);
      case UMAX -> chosen(node, Predicate.UGE, conditions);
      case SCMP, UCMP -> threeWay(node, conditions);
      default -> null;
    };
  }

  private static @Nullable Node chosen(Node extreme, Predicate wins, Conditions conditions) {
    Node x = extreme.operand(0);
    Node y = extreme.operand(1);
    if (conditions.holds(wins, x, y)) {
      return x;
    }
    return conditions.holds(wins, y, x) ? y : null;
  }

  private static @Nullable Node threeWay(Node order, Conditions conditions) {
    Predicate less = order.op() == Op.SCMP ? Predicate.SLT : Predicate.ULT;
    Predicate[] outcomes = {less, Predicate.EQ, less.swapped()};
    for (int i = 0; i < outcomes.length; i++) {
      if (conditions.holds(outcomes[i], order.operand(0), order.operand(1))) {
        return DemandedBits.constant(order.type(), Bits.of(order.type().width(), i - 1));
      }
    }
    return null;
  }
}
