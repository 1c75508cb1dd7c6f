package dev.foldsmith.fuzz.shrink;

import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Removes what an edit has left dead. It uses none of the optimiser, which may be at fault. */
final class Tidy {
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?m)^(?:define [^@]*(@\\w+)(?s:.*?)^}|declare [^@]*(@[\\w.]+).*|(@\\w+) = .*)\n");

  private Tidy() {}

  static void blocks(Function function) {
    Dominators dominators = new Dominators(function);
    List<Block> live = function.blocks().stream().filter(dominators::isReachable).toList();
    for (Block block : function.blocks()) {
      if (!dominators.isReachable(block)) {
        empty(block);
      }
    }
    function.setBlocks(live);
    mergeBlocks(function);
  }

  /** Takes those that were in use. What was dead before may be part of the fault. */
  static void values(List<Node> nodes) {
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (node.block() != null
          && node.isUnused()
          && !node.hasSideEffects()
          && !node.op().isStrict()) {
        node.erase();
      }
    }
  }

  private static void empty(Block block) {
    Node exit = block.terminator();
    for (int i = 0; i < exit.successorCount(); i++) {
      removeEdge(block, exit.successor(i));
    }
    for (Node node = block.last(); node != null; node = block.last()) {
      node.erase();
    }
  }

  static void removeEdge(Block from, Block to) {
    for (Node phi = to.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
      int input = 0;
      while (phi.incomingBlock(input) != from) {
        input++;
      }
      phi.removeIncoming(input);
    }
  }

  private static void mergeBlocks(Function function) {
    Dominators dominators = new Dominators(function);
    List<Block> kept = new ArrayList<>(function.blocks());
    for (Block block : dominators.reversePostorder()) {
      while (block.last() != null && block.terminator().successorCount() == 1) {
        Block next = block.terminator().successor(0);
        if (dominators.predecessorCount(next) != 1 || next.first() != next.firstNonPhi()) {
          break;
        }
        block.terminator().erase();
        for (Node node = next.first(); node != null; node = next.first()) {
          block.append(node);
        }
        kept.remove(next);
        for (Node phi : Code.instructions(function)) {
          for (int i = 0; phi.op() == Op.PHI && i < phi.operandCount(); i++) {
            if (phi.incomingBlock(i) == next) {
              phi.setIncomingBlock(i, block);
            }
          }
        }
      }
    }
    function.setBlocks(kept);
  }

  /** Drops the globals that nothing names. */
  static String module(String text) {
    return DEFINITION
        .matcher(text)
        .replaceAll(
            found -> {
              String name =
                  Stream.of(1, 2, 3)
                      .map(found::group)
                      .filter(Objects::nonNull)
                      .findFirst()
                      .orElseThrow();
              String rest = text.substring(0, found.start()) + text.substring(found.end());
              boolean isNamed =
                  Pattern.compile(Pattern.quote(name) + "(" + Code.THROUGH_C + ")?\\b")
                      .matcher(rest)
                      .find();
              return isNamed || name.equals("@" + Code.ENTRY) ? "$0" : "";
            });
  }
}
