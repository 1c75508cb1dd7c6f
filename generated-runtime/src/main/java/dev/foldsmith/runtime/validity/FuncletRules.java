package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How funclets nest, and where the edges that unwind out of them may lead. */
public final class FuncletRules {
  /** The modifier of a {@code catchswitch} whose last successor is where it unwinds to. */
  public static final String UNWINDS = "unwind";

  /** An edge that unwinds; a null target is the caller. */
  private record Edge(Node exit, @Nullable Node target) {}

  /** For each pad, the first edge that leaves it. */
  private final Map<Node, Edge> exits = new HashMap<>();

  private FuncletRules() {}

  static boolean isFunclet(Node node) {
    return node.op() == Op.CATCHPAD || node.op() == Op.CLEANUPPAD;
  }

  /** Every block that is unwound to must be known to start with a pad. */
  static void check(Function function) {
    FuncletRules rules = new FuncletRules();
    for (Block block : function.blocks()) {
      Node pad = FlowChecker.padOf(block);
      if (pad != null && (pad.op() == Op.CLEANUPPAD || pad.op() == Op.CATCHSWITCH)) {
        Node parent = parent(pad);
        require(parent == null || isFunclet(parent), pad, "a pad lies within 'none' or a funclet");
      }
    }
    for (Block block : function.blocks()) {
      rules.terminator(block.terminator());
    }
  }

  private static @Nullable Node parent(Node pad) {
    return pad.operand(0).isConstant() ? null : pad.operand(0);
  }

  private static @Nullable Node target(Node exit) {
    boolean unwinds =
        exit.op() == Op.CATCHSWITCH ? exit.modifier().equals(UNWINDS) : exit.successorCount() > 0;
    return unwinds ? FlowChecker.padOf(exit.successor(exit.successorCount() - 1)) : null;
  }

  private void terminator(Node exit) {
    Op op = exit.op();
    if (op != Op.INVOKE && op != Op.CLEANUPRET && op != Op.CATCHSWITCH) {
      return;
    }
    Node target = target(exit);
    if (op == Op.CATCHSWITCH) {
      int handlers = exit.successorCount() - (target == null ? 0 : 1);
      require(handlers > 0, exit, "a catchswitch needs a handler");
      for (int i = 0; i < handlers; i++) {
        Node handler = Objects.requireNonNull(FlowChecker.padOf(exit.successor(i)));
        require(
            handler.op() == Op.CATCHPAD && handler.operand(0) == exit,
            exit,
            "each handler must be a catchpad within this catchswitch");
      }
    }
    if (target != null && target.op() == Op.LANDINGPAD) {
      require(op == Op.INVOKE, exit, "only an invoke may unwind to a landingpad");
    } else if (op == Op.CLEANUPRET) {
      require(
          target == null || parent(target) != exit.operand(0),
          exit,
          "a cleanupret must leave its funclet");
      leave(exit.operand(0), new Edge(exit, target));
    } else if (target != null) {
      Global callee = exit.callee();
      if (callee == null || !callee.isIntrinsic()) {
        leave(op == Op.INVOKE ? funcletOf(exit) : exit, new Edge(exit, target));
      }
    }
  }

  private static @Nullable Node funcletOf(Node invoke) {
    CallSite site = Objects.requireNonNull(invoke.callSite());
    int operand = site.argumentCount();
    for (CallSite.Bundle bundle : site.bundles()) {
      if (bundle.tag().equals("\"funclet\"")) {
        return invoke.operand(operand);
      }
      operand += bundle.inputs();
    }
    return null;
  }

  /** Follows an edge out through the pads around it, up to the one that holds its target. */
  private void leave(@Nullable Node from, Edge edge) {
    Node exit = edge.exit;
    Node target = edge.target;
    require(target == null || target.op() != Op.CATCHPAD, exit, "nothing may unwind to a catchpad");
    Node outer = target == null ? null : parent(target);
    for (Node pad = from; pad != outer; pad = parent(pad)) {
      if (pad == null || pad == target) {
        throw new Violation(
            exit.position(), "this must unwind to a pad beside one that it lies in");
      }
      Edge earlier = exits.putIfAbsent(pad, edge);
      require(earlier == null || earlier.exit != exit, pad, "this pad lies within itself");
      require(
          (earlier == null || earlier.target == target)
              && (pad.op() != Op.CATCHSWITCH || target(pad) == target),
          exit,
          "all edges that leave a funclet must unwind to the same place");
      if (earlier != null) {
        return;
      }
    }
  }

  private static void require(boolean holds, Node node, String otherwise) {
    if (!holds) {
      throw new Violation(node.position(), otherwise);
    }
  }
}
