package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Remembers the values on which every fold has failed, so that a later sweep need not try again. A
 * fold sees only what a value is computed from, so a change unsettles only what is computed from
 * it.
 */
final class Settled {
  private static final int SUBJECT_DEPTH = 5;

  /** The nodes that have changed, or come down to one use. A node's place here is its time. */
  private final List<Node> changes = new ArrayList<>();

  /** For each node, one more than the number of changes before it was last tried; or 0. */
  private int[] tried;

  private int spread;

  Settled(int nodes) {
    tried = new int[nodes + nodes / 2];
  }

  void noteChange(Node node) {
    changes.add(node);
  }

  void add(Node node) {
    if (node.id() >= tried.length) {
      tried = Arrays.copyOf(tried, 2 * node.id() + 1);
    }
    tried[node.id()] = changes.size() + 1;
  }

  /** True as of the last {@link #spreadChanges}. */
  boolean contains(Node node) {
    return node.id() < tried.length && tried[node.id()] != 0;
  }

  /** Unsettles each value that was tried before something that it is computed from changed. */
  void spreadChanges(int nodes) {
    boolean[] reached = new boolean[nodes];
    ArrayDeque<Node> pending = new ArrayDeque<>();
    // The latest change goes first, so each node is reached once, by the one that matters.
    for (int time = changes.size(); time > spread; time--) {
      for (Node node = changes.get(time - 1); node != null; node = pending.poll()) {
        if (reached[node.id()]) {
          continue;
        }
        reached[node.id()] = true;
        if (contains(node) && tried[node.id()] <= time) {
          tried[node.id()] = 0;
        }
        for (Use use = node.firstUse(); use != null; use = use.next()) {
          if (isComputed(use.user())) {
            pending.add(use.user());
          } else if (node.type() == Type.I1) {
            addSubjects(node, SUBJECT_DEPTH, pending);
          }
        }
      }
    }
    spread = changes.size();
  }

  /** A branch or an assumption tells the analyses about what its condition is computed from. */
  private static void addSubjects(Node condition, int depth, ArrayDeque<Node> pending) {
    for (int i = 0; depth > 0 && condition.op() != Op.PHI && i < condition.operandCount(); i++) {
      Node operand = condition.operand(i);
      if (operand.id() >= 0 && isComputed(condition)) {
        pending.add(operand);
        addSubjects(
            operand, condition.op() == Op.ICMP ? Math.min(depth - 1, 1) : depth - 1, pending);
      }
    }
  }

  /** Whether a fold or an analysis can see through it to its operands. */
  static boolean isComputed(Node node) {
    return node.op() != Op.LOAD && (!node.op().mayHaveEffect() || node.op().isStrict());
  }
}
