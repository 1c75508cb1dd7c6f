package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks what only a whole function shows: phis, exception pads and dominance. */
public final class FlowChecker {
  private final Function function;

  /** Whether all that the function may name has been read. */
  private final boolean isSound;

  private final Dominators dominators;

  /** For each block, the edges from it that the phi being checked has yet to account for. */
  private final int[] edges;

  /** For each block, an entry of that phi that comes from it. */
  private final int[] entries;

  /** What the function's landing pads give and its {@code resume}s take. */
  private @Nullable Type exception;

  private boolean hasFunclets;

  private FlowChecker(Function function, boolean isSound) {
    this.function = function;
    this.isSound = isSound;
    this.dominators = function.dominators();
    this.edges = new int[function.blocks().size()];
    this.entries = new int[edges.length];
  }

  public static void check(Function function, boolean isSound) {
    FlowChecker checker = new FlowChecker(function, isSound);
    List<Block> blocks = function.blocks();
    for (int i = 0; i < blocks.size(); i++) {
      checker.block(blocks.get(i));
    }
    if (isSound) {
      PassingRules.checkArguments(function);
    }
    if (checker.hasFunclets) {
      FuncletRules.check(function);
    }
  }

  private void block(Block block) {
    Node previous = null;
    boolean begun = false;
    for (Node node = block.first(); node != null; previous = node, node = node.next()) {
      Op op = node.op();
      if (op == Op.PHI) {
        if (previous != null && previous.op() != Op.PHI) {
          throw error(node, "a phi must come before the other instructions of its block");
        }
        phi(node, block);
        continue;
      }
      if (op == Op.ALLOCA && isSound) {
        PassingRules.checkAlloca(node);
      } else if (op.mayHaveEffect()) {
        if (isPad(op)) {
          pad(node, block, begun);
        } else if (isSound && (op == Op.CALL || op == Op.INVOKE)) {
          call(node);
        }
      }
      begun |= op != Op.DEBUG_RECORD;
      for (int i = 0; i < node.operandCount(); i++) {
        Node value = node.operand(i);
        Block home = value.block();
        if (home == null) {
          if (value.op() == Op.GLOBAL && value.global().isIntrinsic()) {
            reserved(value.global(), node, i);
          }
        } else if ((home != block || value.id() >= node.id())
            && !dominators.dominates(value, node)) {
          // Within a block, ids are in the order of the text.
          throw undominated(value, node);
        }
      }
    }
    successors(block.terminator());
  }

  /** Checks an operand whose name starts with {@code llvm.}. */
  private void reserved(Global global, Node user, int operand) {
    if (global.isFunction() && operand < user.argumentCount()) {
      throw error(user, "an intrinsic can only be called");
    }
    if (!global.isFunction() && GlobalRules.isList(global)) {
      throw error(user, "code cannot use a list that is meant for the linker");
    }
  }

  private static Violation undominated(Node value, Node user) {
    return error(
        user,
        value == user
            ? "only a phi may use its own value"
            : "'%" + value.name() + "' is not defined on every path to this use");
  }

  private void phi(Node phi, Block block) {
    int count = dominators.predecessorCount(block);
    for (int i = 0; i < count; i++) {
      edges[dominators.predecessor(block, i).index()]++;
    }
    for (int i = 0; i < phi.operandCount(); i++) {
      Block from = phi.incomingBlock(i);
      entries[from.index()] = i;
      if (edges[from.index()]-- == 0) {
        throw error(
            phi, "this phi has more entries for '" + from + "' than there are edges from it");
      }
    }
    for (int i = 0; i < count; i++) {
      Block from = dominators.predecessor(block, i);
      if (edges[from.index()] != 0) {
        throw error(phi, "this phi lacks an entry for the edge from '" + from + "'");
      }
    }
    for (int i = 0; i < count; i++) {
      Node value = phi.operand(i);
      if (!Node.same(value, phi.operand(entries[phi.incomingBlock(i).index()]))) {
        throw error(phi, "this phi has different values for '" + phi.incomingBlock(i) + "'");
      }
      if (value.op() == Op.GLOBAL && value.global().isIntrinsic()) {
        reserved(value.global(), phi, i);
      }
      if (!dominators.dominates(value, phi.operandUse(i))) {
        throw error(
            phi,
            "'%"
                + value.name()
                + "' is not defined on every path to the end of '"
                + phi.incomingBlock(i)
                + "'");
      }
    }
  }

  private static boolean isPad(Op op) {
    return op == Op.LANDINGPAD || op == Op.CATCHPAD || op == Op.CLEANUPPAD || op == Op.CATCHSWITCH;
  }

  private void pad(Node pad, Block block, boolean begun) {
    if (begun || block.index() == 0) {
      throw error(pad, pad.op().spelling() + " must come first in a block that is unwound to");
    }
    requirePersonality(pad);
    if (pad.op() == Op.LANDINGPAD) {
      requireException(pad, pad.type());
    } else {
      hasFunclets = true;
    }
    if (pad.op() == Op.CATCHPAD) {
      requireToken(pad, Op.CATCHSWITCH);
    }
  }

  private void requirePersonality(Node node) {
    if (function.global().personality() == null) {
      throw error(node, node.op().spelling() + " needs a function with a personality");
    }
  }

  private void requireToken(Node node, Op wanted) {
    if (node.operand(0).op() != wanted) {
      throw error(node, node.op().spelling() + " needs the token of a " + wanted.spelling());
    }
  }

  private void requireException(Node node, Type type) {
    if (exception != null && exception != type) {
      throw error(node, "the exceptions of this function have type " + exception + ", not " + type);
    }
    exception = type;
  }

  private void call(Node call) {
    String fault =
        CallRules.fault(call, Objects.requireNonNull(call.callSite()), function.global());
    if (fault != null) {
      throw error(call, fault);
    }
  }

  private void successors(Node exit) {
    Op op = exit.op();
    if (op == Op.RESUME) {
      requirePersonality(exit);
      requireException(exit, exit.operand(0).type());
    } else if (op == Op.CATCHRET || op == Op.CLEANUPRET) {
      requireToken(exit, op == Op.CATCHRET ? Op.CATCHPAD : Op.CLEANUPPAD);
    }
    // Without a personality there are no pads, or each is reported where it stands.
    boolean mayHavePads = function.global().personality() != null;
    for (int i = 0; i < exit.successorCount(); i++) {
      Block target = exit.successor(i);
      if (target.index() == 0) {
        throw error(exit, "nothing may branch to the entry block");
      }
      boolean unwinds = (op == Op.INVOKE && i == 1) || op == Op.CATCHSWITCH || op == Op.CLEANUPRET;
      if ((unwinds || mayHavePads) && unwinds != (padOf(target) != null)) {
        throw error(
            exit,
            "'"
                + target
                + (unwinds
                    ? "' must start with an exception pad"
                    : "' can only be reached by unwinding"));
      }
    }
  }

  /** The exception pad that a block starts with. */
  static @Nullable Node padOf(Block block) {
    Node first = block.firstNonPhi();
    while (first != null && first.op() == Op.DEBUG_RECORD) {
      first = first.next();
    }
    return first != null && isPad(first.op()) ? first : null;
  }

  private static Violation error(Node node, String reason) {
    return new Violation(node.position(), reason);
  }
}
