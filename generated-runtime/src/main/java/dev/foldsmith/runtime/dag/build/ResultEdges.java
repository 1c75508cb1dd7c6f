package dev.foldsmith.runtime.dag.build;

import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes room for the parts of a terminator's result: a block that nothing else leads to. */
final class ResultEdges {
  private ResultEdges() {}

  static void split(Function function) {
    List<Block> blocks = new ArrayList<>();
    Map<Block, Block> between = new HashMap<>();
    for (Block block : function.blocks()) {
      blocks.add(block);
      Node end = block.terminator();
      if (Parts.isSplit(end.type())) {
        Block landing = function.createBlock();
        landing.append(function.createBranch(end.successor(0)));
        end.setSuccessor(0, landing);
        between.put(block, landing);
        blocks.add(landing);
      }
    }
    if (between.isEmpty()) {
      return;
    }
    function.setBlocks(blocks);
    for (Block block : blocks) {
      for (Node phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
        mend(phi, between);
      }
    }
  }

  /** An {@code asm goto} may also jump to the block that follows it, so only one edge moves. */
  private static void mend(Node phi, Map<Block, Block> between) {
    Set<Block> moved = new HashSet<>();
    for (int edge = 0; edge < phi.operandCount(); edge++) {
      Block landing = between.get(phi.incomingBlock(edge));
      if (landing != null
          && landing.terminator().successor(0) == phi.block()
          && moved.add(landing)) {
        phi.setIncomingBlock(edge, landing);
      }
    }
  }
}
