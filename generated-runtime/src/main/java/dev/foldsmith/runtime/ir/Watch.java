package dev.foldsmith.runtime.ir;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Lets whoever keeps what it has worked out about some nodes learn that one of them has changed,
 * from {@link Function#revision}.
 */
public final class Watch {
  private Watch() {}

  /** Watches the node, and all that it is computed from, back to phis, loads and effects. */
  public static void watch(Node node, Function function) {
    if (node.watcher == null) {
      start(node, function);
    }
  }

  private static void start(Node first, Function function) {
    // There is no recursion, since a chain may be longer than the stack is deep.
    ArrayDeque<Node> waiting = null;
    for (Node node = first; node != null; ) {
      Node next = null;
      if (isUnwatched(node)) {
        node.watcher = function;
        for (int i = isComputed(node) ? node.operandCount() - 1 : -1; i >= 0; i--) {
          Node operand = node.operand(i);
          if (isUnwatched(operand)) {
            waiting = push(waiting, next);
            next = operand;
          }
        }
      }
      node = next == null && waiting != null ? waiting.poll() : next;
    }
  }

  /** Watches each of its operands so, but not the node itself. */
  public static void watchOperands(Node node, Function function) {
    for (int i = node.operandCount() - 1; i >= 0; i--) {
      Node operand = node.operand(i);
      if (isUnwatched(operand)) {
        start(operand, function);
      }
    }
  }

  static void report(Node changed, Function function) {
    function.revision++;
    if (isComputed(changed)) {
      watchOperands(changed, function);
    }
  }

  private static boolean isUnwatched(Node node) {
    return node.watcher == null && node.id() >= 0;
  }

  private static boolean isComputed(Node node) {
    return node.op() != Op.PHI && node.op().isComputed();
  }

  private static @Nullable ArrayDeque<Node> push(
      @Nullable ArrayDeque<Node> waiting, @Nullable Node node) {
    if (node == null) {
      return waiting;
    }
    ArrayDeque<Node> stack = waiting == null ? new ArrayDeque<>(4) : waiting;
    stack.push(node);
    return stack;
  }
}
