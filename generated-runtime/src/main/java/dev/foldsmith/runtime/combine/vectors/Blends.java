package dev.foldsmith.runtime.combine.vectors;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.combine.values.OperandOrder;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import org.jspecify.annotations.Nullable;

/**
 * (a & m) | (b & ~m) becomes a {@code select} in narrower lanes, where m is a bitcast of lanes that
 * are each all ones or all zeros. Rules do this where there is no bitcast.
 */
public final class Blends {
  private Blends() {}

  /** For a {@code bitcast} that may be the mask. */
  public static boolean fold(Node mask, Edits editor) {
    Node lanes = mask.operand(0);
    int width = lanes.type().width();
    if (!lanes.type().isVector()
        || !lanes.type().scalar().isInteger()
        || mask.type().width() % width != 0) {
      return false;
    }
    for (Use use = mask.firstUse(); use != null; use = use.next()) {
      Use only = use.user().op() == Op.AND && use.user().hasOneUse() ? use.user().firstUse() : null;
      Node join = only == null ? null : only.user();
      if (only == null || join == null || (join.op() != Op.OR && join.op() != Op.XOR)) {
        continue;
      }
      Node other = maskedByComplement(join.operand(1 - only.index()), mask);
      if (other != null
          && editor.facts().answer(Analysis.SIGN_BITS, lanes).atMost(width) == width) {
        Draft draft = new Draft(join, editor);
        Node truths = isOfTruths(lanes) ? lanes.operand(0) : draft.compare(Predicate.SLT, lanes, 0);
        Node chosen = draft.bitcast(use.user().operand(1 - use.index()), lanes.type());
        Node blend = draft.select(truths, chosen, draft.bitcast(other, lanes.type()));
        return draft.commit(draft.bitcast(blend, join.type()), Draft.NO_LARGER);
      }
    }
    return false;
  }

  private static boolean isOfTruths(Node lanes) {
    return lanes.op() == Op.SEXT && lanes.operand(0).type().scalar() == Type.I1;
  }

  private static @Nullable Node maskedByComplement(Node value, Node mask) {
    for (int i = 0; value.op() == Op.AND && i < 2; i++) {
      if (isComplement(value.operand(i), mask)) {
        return value.operand(1 - i);
      }
    }
    return null;
  }

  private static boolean isComplement(Node value, Node of) {
    if (OperandOrder.isNot(value)) {
      return value.operand(0) == of;
    }
    return (value.op() == Op.BITCAST || value.op() == Op.SEXT)
        && value.op() == of.op()
        && isComplement(value.operand(0), of.operand(0));
  }
}
