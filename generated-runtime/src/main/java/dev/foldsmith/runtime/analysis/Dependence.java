package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Node;

/** Searches a value's predecessors for an effect, within a budget. */
final class Dependence {
  private static final int BUDGET = 64;

  private Dependence() {}

  /** Whether the value is sure to be computable before the effect happens. */
  static boolean isIndependent(Node value, Node effect) {
    return search(value, effect, BUDGET) >= 0;
  }

  /** What is left of the budget; negative if it ran out or the effect was found. */
  private static int search(Node value, Node effect, int budget) {
    if (value.block() == null || value.block() != effect.block() || value.comesBefore(effect)) {
      return budget;
    }
    // A later effect depends on this one through the chain, and a trap must not come earlier.
    if (value == effect || value.isChained() || value.op().mayBeUndefined()) {
      return -1;
    }
    int left = budget - 1;
    for (int i = 0; i < value.operandCount() && left >= 0; i++) {
      left = search(value.operand(i), effect, left);
    }
    return left;
  }
}
