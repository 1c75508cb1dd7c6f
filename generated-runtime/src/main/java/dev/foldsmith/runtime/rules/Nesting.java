package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;

/** Finds values among the operands of a tree of one operation, within a budget. */
public final class Nesting {
  /** Every tree is searched whole to this depth. */
  private static final int FULL_DEPTH = 8;

  /** Narrow trees are searched to this one. */
  private static final int MAX_DEPTH = 32;

  private static final int MAX_NODES = 1 << FULL_DEPTH;

  private Nesting() {}

  /**
   * The flags that any node has between {@code top} and the leaves, or -1 unless {@code top} is a
   * tree of {@code op} nodes in which each leaf is an operand.
   */
  public static int flagsOnPaths(Node top, Op op, Node... leaves) {
    if (!belongs(top, op)) {
      return -1;
    }
    int flags = top.flags();
    for (Node leaf : leaves) {
      int found = search(top, op, leaf, FULL_DEPTH, MAX_NODES);
      if (found < 0) {
        found = search(top, op, leaf, MAX_DEPTH, MAX_NODES);
      }
      if (found < 0) {
        return -1;
      }
      flags |= found;
    }
    return flags;
  }

  private static boolean belongs(Node node, Op op) {
    return node.op() == op && !node.has(Flags.ERRNO);
  }

  /** The flags on a path to the leaf; without one, the complement of what is left of the budget. */
  private static int search(Node node, Op op, Node leaf, int depth, int budget) {
    for (int i = 0; i < node.operandCount(); i++) {
      if (Node.same(node.operand(i), leaf)) {
        return node.flags();
      }
    }
    int left = budget - 1;
    for (int i = 0; i < node.operandCount() && depth > 1 && left > 0; i++) {
      if (belongs(node.operand(i), op)) {
        int found = search(node.operand(i), op, leaf, depth - 1, left);
        if (found >= 0) {
          return found | node.flags();
        }
        left = ~found;
      }
    }
    return ~left;
  }
}
