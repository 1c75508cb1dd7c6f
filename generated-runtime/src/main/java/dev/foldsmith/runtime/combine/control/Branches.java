package dev.foldsmith.runtime.combine.control;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.combine.values.OperandOrder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;

/** Swaps the arms of a branch or a select where that leaves a simpler condition. */
public final class Branches {
  /** A comparison with more uses than this is left as it is. */
  private static final int MAX_USES = 32;

  private Branches() {}

  public static boolean canonicalise(Node branch, Edits editor) {
    if (branch.operandCount() == 0 || branch.operand(0).id() < 0) {
      return false;
    }
    Node condition = branch.operand(0);
    if (branch.successor(0) == branch.successor(1)) {
      editor.setOperand(branch, 0, Constants.FALSE);
    } else if (OperandOrder.isNot(condition)) {
      swapArms(branch);
      editor.setOperand(branch, 0, condition.operand(0));
    } else if (isNegative(condition) && onlyChoosesArms(condition)) {
      invert(condition, editor);
    } else {
      return false;
    }
    return true;
  }

  /**
   * Inverts a comparison whose users can all do with its opposite, if that is the canonical
   * predicate or saves a {@code not}.
   */
  public static boolean invertForUsers(Node node, Edits editor) {
    Node condition = OperandOrder.isNot(node) ? node.operand(0) : node;
    if (!isComparison(condition) || (condition == node && !isNegative(condition))) {
      return false;
    }
    int uses = 0;
    for (Use use = condition.firstUse(); use != null; use = use.next()) {
      if (++uses > MAX_USES || !canTakeOpposite(use)) {
        return false;
      }
    }
    invert(condition, editor);
    return true;
  }

  /**
   * Whether a comparison of integers is best inverted before the rules are tried, which spares
   * trying them twice. They make a bound strict, and find the truth value behind an extension.
   */
  public static boolean invertsFirst(Node comparison) {
    Op left = comparison.operand(0).op();
    return left != Op.ZEXT
        && left != Op.SEXT
        && (comparison.predicate() == Predicate.NE || comparison.operand(1).id() >= 0);
  }

  /** Whether a step may do more with a truth value once it has fewer users. */
  public static boolean mayConcernUsers(Node condition) {
    boolean may = !isComparison(condition) || isNegative(condition);
    int uses = 0;
    for (Use use = condition.firstUse(); use != null && ++uses <= MAX_USES; use = use.next()) {
      may |= use.user().op() == Op.XOR;
    }
    return may;
  }

  private static boolean isComparison(Node node) {
    return node.op() == Op.ICMP || node.op() == Op.FCMP;
  }

  private static boolean canTakeOpposite(Use use) {
    Node user = use.user();
    return switch (user.op()) {
      case BR -> true;
      // Swapping the arms of a logical and or or would hide it.
      case SELECT -> use.index() == 0 && user.type().scalar() != Type.I1;
      default -> OperandOrder.isNot(user);
    };
  }

  private static boolean isNegative(Node condition) {
    if (!isComparison(condition)) {
      return false;
    }
    return switch (condition.predicate()) {
      case NE, ULE, UGE, SLE, SGE, F_ONE, F_OLE, F_OGE -> true;
      default -> false;
    };
  }

  private static boolean onlyChoosesArms(Node condition) {
    int uses = 0;
    for (Use use = condition.firstUse(); use != null; use = use.next()) {
      if (use.user().op() != Op.BR || ++uses > MAX_USES) {
        return false;
      }
    }
    return true;
  }

  /** It builds a new comparison, so that debug records do not show the inverse as the old value. */
  private static void invert(Node condition, Edits editor) {
    Node inverse =
        editor
            .function()
            .create(
                condition.op(),
                condition.type(),
                condition.flags(),
                condition.predicate().inverse(),
                condition.operand(0),
                condition.operand(1));
    editor.builder().insert(inverse, condition).inherit(condition);
    for (Use use = condition.firstUse(); use != null; use = condition.firstUse()) {
      Node user = use.user();
      if (user.op() == Op.XOR) {
        editor.replace(user, inverse);
      } else {
        swapArms(user);
        editor.setOperand(user, 0, inverse);
      }
    }
    editor.erase(condition);
  }

  private static void swapArms(Node branch) {
    if (branch.op() == Op.SELECT) {
      Node first = branch.operand(1);
      branch.setOperand(1, branch.operand(2));
      branch.setOperand(2, first);
    } else {
      branch.setBlocks(branch.successor(1), branch.successor(0));
    }
    Metadata weights = branch.metadata("prof");
    if (weights != null) {
      branch.setMetadata("prof", weights.withSwappedWeights());
    }
  }
}
