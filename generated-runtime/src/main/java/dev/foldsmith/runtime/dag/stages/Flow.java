package dev.foldsmith.runtime.dag.stages;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes the branches that cannot be taken and the blocks that cannot be reached. */
final class Flow {
  private final Function function;

  // By block.
  private final boolean[] reached;
  private final int[] tried;
  private final @Nullable Block[] lostSuccessor;

  /** The last phi that has lost its input for the edge to the {@link #lostSuccessor}. */
  private final @Nullable Node[] lastMended;

  private boolean changed;

  private Flow(Function function) {
    this.function = function;
    reached = new boolean[function.blocks().size()];
    tried = new int[reached.length];
    lostSuccessor = new Block[reached.length];
    lastMended = new Node[reached.length];
  }

  /** Returns the blocks that can be reached, in reverse postorder. */
  static Block[] prune(Function function) {
    Flow flow = new Flow(function);
    Block[] order = flow.search();
    if (flow.changed || order.length < function.blocks().size()) {
      flow.removeUnreached();
    }
    return order;
  }

  private Block[] search() {
    Block[] stack = new Block[reached.length];
    Block[] order = new Block[reached.length];
    int first = order.length;
    stack[0] = enter(function.entry());
    for (int depth = 0; depth >= 0; ) {
      Block next = nextNew(stack[depth]);
      if (next == null) {
        order[--first] = stack[depth--];
      } else {
        stack[++depth] = next;
      }
    }
    return first == 0 ? order : Arrays.copyOfRange(order, first, order.length);
  }

  private Block enter(Block block) {
    reached[block.index()] = true;
    followConstant(block);
    return block;
  }

  /** Enters the block's next successor that has not been reached, if there is one. */
  private @Nullable Block nextNew(Block block) {
    Node terminator = block.terminator();
    while (tried[block.index()] < terminator.successorCount()) {
      Block successor = terminator.successor(tried[block.index()]++);
      if (!reached[successor.index()]) {
        return enter(successor);
      }
    }
    return null;
  }

  /** Makes a jump of a branch that has no choice. */
  private void followConstant(Block block) {
    Node branch = block.terminator();
    if (branch.op() != Op.BR || branch.operandCount() == 0) {
      return;
    }
    Node condition = branch.operand(0);
    if (condition.op() != Op.CONSTANT && branch.successor(0) != branch.successor(1)) {
      return;
    }
    int taken = Constants.isZero(condition) ? 1 : 0;
    lostSuccessor[block.index()] = branch.successor(1 - taken);
    changed = true;
    branch.setOperands();
    branch.setBlocks(branch.successor(taken));
    branch.dropMetadata("prof");
  }

  private void removeUnreached() {
    // A block whose address may be taken stays, though empty, to give that address a label.
    boolean[] labelled = new boolean[reached.length];
    for (Block block : function.blocks()) {
      Node last = block.terminator();
      labelled[block.index()] |= last == block.first() && last.op() == Op.UNREACHABLE;
      for (int i = 0; last.op() == Op.INDIRECTBR && i < last.successorCount(); i++) {
        labelled[last.successor(i).index()] = true;
      }
    }
    List<Block> kept = new ArrayList<>();
    for (Block block : function.blocks()) {
      if (reached[block.index()]) {
        for (Node phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
          keepLiveInputs(phi);
        }
        kept.add(block);
        continue;
      }
      for (Node node = block.last(); node != null; node = block.last()) {
        node.erase();
      }
      if (labelled[block.index()]) {
        block.append(function.create(Op.UNREACHABLE, Type.VOID, 0, null));
        kept.add(block);
      }
    }
    function.setBlocks(kept);
  }

  private void keepLiveInputs(Node phi) {
    Node[] values = new Node[phi.operandCount()];
    Block[] from = new Block[values.length];
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      int source = phi.incomingBlock(i).index();
      if (lostSuccessor[source] == phi.block() && lastMended[source] != phi) {
        lastMended[source] = phi;
      } else if (reached[source]) {
        values[count] = phi.operand(i);
        from[count++] = phi.incomingBlock(i);
      }
    }
    if (count < values.length) {
      phi.setOperands(Arrays.copyOf(values, count));
      phi.setBlocks(Arrays.copyOf(from, count));
    }
  }
}
