package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.HashMap;
import java.util.Map;

/** Splits blocks, and afterwards mends each phi once, however many of its predecessors split. */
final class Splits {
  private final Function function;
  private final int oldBlocks;

  /** By each old block: the one that now ends with its terminator. */
  private final Map<Block, Block> ends = new HashMap<>();

  Splits(Function function) {
    this.function = function;
    this.oldBlocks = function.blocks().size();
  }

  /**
   * Moves a node and all after it, but for frame slots, to a new block. The old one is left without
   * a terminator. Split a block from its end to its start.
   */
  Block before(Node node) {
    Block head = requireNonNull(node.block());
    Block tail = function.add(function.createBlock());
    Node next;
    for (Node moved = node; moved != null; moved = next) {
      next = moved.next();
      if (!moved.isFrameSlot()) {
        tail.append(moved);
      }
    }
    if (ends.putIfAbsent(head, tail) != null) {
      Node end = tail.terminator();
      for (int i = 0; i < end.successorCount(); i++) {
        redirect(end.successor(i), Map.of(head, tail));
      }
    }
    return tail;
  }

  void mendPhis() {
    for (int i = 0; i < oldBlocks && !ends.isEmpty(); i++) {
      redirect(function.blocks().get(i), ends);
    }
  }

  private static void redirect(Block block, Map<Block, Block> sources) {
    for (Node phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
      for (int i = 0; i < phi.operandCount(); i++) {
        phi.setIncomingBlock(i, sources.getOrDefault(phi.incomingBlock(i), phi.incomingBlock(i)));
      }
    }
  }
}
