package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.List;

/**
 * Gives each comparison in a branch on {@code a && b} or {@code a || b} a jump of its own. That
 * takes four instructions, which fuse into two, where joining the truth values takes seven.
 */
final class ShortCircuits {
  /** Each split searches the phis of both successors. */
  private static final int MAX_PHI_INPUTS = 32;

  private static final int MAX_DEPTH = 4;

  private ShortCircuits() {}

  static void split(Function function) {
    List<Block> blocks = function.blocks();
    for (int i = 0, count = blocks.size(); i < count; i++) {
      Node end = blocks.get(i).terminator();
      if (end.op() == Op.BR && end.operandCount() == 1) {
        split(end, MAX_DEPTH);
      }
    }
  }

  private static void split(Node branch, int depth) {
    Node joined = branch.operand(0);
    if (!isJoin(joined, branch, depth) || !maySplit(branch)) {
      return;
    }
    Block head = requireNonNull(branch.block());
    Function function = head.function();
    // The first comparison alone can decide for this successor.
    int early = isEither(joined) ? 0 : 1;
    Block tail = function.add(function.createBlock());
    Node rest = function.createBranch(second(joined), branch.successor(0), branch.successor(1));
    rest.setAttachments(branch.attachments());
    rest.setPosition(branch.position());
    tail.append(rest);
    mendPhis(branch.successor(early), head, tail, true);
    mendPhis(branch.successor(1 - early), head, tail, false);
    branch.setSuccessor(1 - early, tail);
    branch.setOperand(0, joined.operand(0));
    joined.erase();
    sink(rest.operand(0), branch, rest, depth - 1);
    split(branch, depth - 1);
    split(rest, depth - 1);
  }

  private static boolean isEither(Node joined) {
    return joined.op() == Op.OR
        || (joined.op() == Op.SELECT && Node.same(joined.operand(1), Constants.TRUE));
  }

  private static boolean isBoth(Node joined) {
    return joined.op() == Op.AND
        || (joined.op() == Op.SELECT && Node.same(joined.operand(2), Constants.FALSE));
  }

  private static Node second(Node joined) {
    return joined.operand(joined.op() == Op.SELECT && isEither(joined) ? 2 : 1);
  }

  private static boolean isJoin(Node value, Node branch, int depth) {
    return depth > 0
        && (isEither(value) || isBoth(value))
        && isOnlyFor(value, branch)
        && (isTest(value.operand(0), branch, depth - 1)
            || isTest(second(value), branch, depth - 1));
  }

  private static boolean isTest(Node value, Node branch, int depth) {
    return isComparison(value) || isJoin(value, branch, depth);
  }

  private static boolean isComparison(Node value) {
    return value.op() == Op.ICMP || value.op() == Op.FCMP;
  }

  private static boolean isOnlyFor(Node value, Node branch) {
    return value.hasOneUse() && value.block() == branch.block();
  }

  private static boolean maySplit(Node branch) {
    return branch.successor(0) != branch.successor(1)
        && branch.metadata("unpredictable") == null
        && hasNarrowPhis(branch.successor(0))
        && hasNarrowPhis(branch.successor(1));
  }

  private static boolean hasNarrowPhis(Block block) {
    Node first = requireNonNull(block.first());
    return first.op() != Op.PHI || first.operandCount() <= MAX_PHI_INPUTS;
  }

  /** Moves the tests that one branch no longer needs to just before the other. */
  private static void sink(Node test, Node from, Node to, int depth) {
    if (isJoin(test, from, depth)) {
      sink(test.operand(0), from, to, depth - 1);
      sink(second(test), from, to, depth - 1);
      test.insertBefore(to);
    } else if (isComparison(test) && isOnlyFor(test, from)) {
      test.insertBefore(to);
    }
  }

  private static void mendPhis(Block block, Block head, Block tail, boolean keepsEdge) {
    for (Node phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
      int input = 0;
      while (phi.incomingBlock(input) != head) {
        input++;
      }
      if (keepsEdge) {
        phi.addIncoming(phi.operand(input), tail);
      } else {
        phi.setIncomingBlock(input, tail);
      }
    }
  }
}
