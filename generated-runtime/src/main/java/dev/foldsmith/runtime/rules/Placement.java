package dev.foldsmith.runtime.rules;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Node;

/** Puts new effects at their place in the chain, and keeps each block in topological order. */
final class Placement {
  private Placement() {}

  /**
   * Moves an effect that stands just before the root up to where it follows {@code chain}. Plain
   * loads on the way stay before it: a writer comes after every reader of the older state.
   */
  static void follow(Node effect, Node chain) {
    Block block = requireNonNull(effect.block());
    boolean isEntry = chain == block.entry();
    if (!isEntry && (chain.block() != block || !chain.comesBefore(effect))) {
      return;
    }
    Node anchor = effect;
    for (Node earlier = effect.chain(); earlier != chain; earlier = earlier.chain()) {
      anchor = Effects.letsLoadsPass(earlier) ? anchor : earlier;
    }
    hoist(effect, anchor);
  }

  /**
   * Moves a node before an earlier one, with the operands that it needs. Guards bound the depth.
   */
  static void hoist(Node node, Node anchor) {
    if (node == anchor || node.block() != anchor.block() || node.comesBefore(anchor)) {
      return;
    }
    for (int i = 0; i < node.operandCount(); i++) {
      hoist(node.operand(i), anchor);
    }
    node.insertBefore(anchor);
  }
}
