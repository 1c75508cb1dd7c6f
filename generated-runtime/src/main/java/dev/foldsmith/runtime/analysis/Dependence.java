package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;

/** Searches a value's predecessors for an effect, within a budget. */
final class Dependence {
  private static final int BUDGET = 64;

  private Dependence() {}

  /**
   * Whether the value is sure to be computable before the effect happens.
   *
   * @param selecting whether a matched load is known to have only plain loads between it and the
   *     root. It can change places with those, so only its value counts
   */
  static boolean isIndependent(Node value, Node effect, boolean selecting) {
    return search(value, effect, selecting && effect.op() == Op.LOAD, BUDGET) >= 0;
  }

  /** What is left of the budget; negative if it ran out or the effect was found. */
  private static int search(Node value, Node effect, boolean effectSinks, int budget) {
    if (value.block() == null || value.block() != effect.block() || value.comesBefore(effect)) {
      return budget;
    }
    // A later effect depends on this one through the chain, and a trap must not come earlier.
    if (value == effect || (!effectSinks && (value.isChained() || value.op().mayBeUndefined()))) {
      return -1;
    }
    int left = budget - 1;
    for (int i = 0; i < value.operandCount() && left >= 0; i++) {
      left = search(value.operand(i), effect, effectSinks, left);
    }
    return left;
  }
}
