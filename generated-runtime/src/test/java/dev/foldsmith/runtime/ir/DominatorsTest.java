package dev.foldsmith.runtime.ir;

import static com.google.common.truth.Truth.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class DominatorsTest {
  /** A function of blocks that branch at random, though never to the entry. */
  private static Function randomGraph(Random random) {
    Global global = new Global(null, "f", "@f", Type.PTR);
    global.define(
        Global.Kind.FUNCTION,
        Type.function(Type.VOID, List.of(), false),
        Global.Linkage.EXTERNAL,
        0);
    Function function = new Function(global);
    int size = 2 + random.nextInt(14);
    for (int i = 0; i < size; i++) {
      function.add(function.createBlock());
    }
    for (Block block : function.blocks()) {
      Block one = function.blocks().get(1 + random.nextInt(size - 1));
      Block other = function.blocks().get(1 + random.nextInt(size - 1));
      block.append(
          random.nextInt(3) == 0
              ? function.createBranch(one)
              : function.createBranch(Constants.TRUE, one, other));
    }
    return function;
  }

  private static void reach(Block from, Block avoided, Set<Block> reached) {
    if (from != avoided && reached.add(from)) {
      for (int i = 0; i < from.terminator().successorCount(); i++) {
        reach(from.terminator().successor(i), avoided, reached);
      }
    }
  }

  @Test
  void aBlockDominatesWhatCannotBeReachedWithoutIt() {
    Random random = new Random(1);
    for (int round = 0; round < 2_000; round++) {
      Function function = randomGraph(random);
      Dominators dominators = new Dominators(function);
      for (Block a : function.blocks()) {
        Set<Block> reached = new HashSet<>();
        reach(function.entry(), a, reached);
        for (Block b : function.blocks()) {
          assertThat(dominators.dominates(a, b)).isEqualTo(!reached.contains(b));
        }
      }
    }
  }

  @Test
  void invertingBranchesKeepsTheOrderOfBlocks() {
    Random random = new Random(2);
    for (int round = 0; round < 200; round++) {
      Function function = randomGraph(random);
      Block[] before = new Dominators(function).reversePostorder();
      for (Block block : function.blocks()) {
        Node exit = block.terminator();
        if (exit.successorCount() == 2) {
          exit.setBlocks(exit.successor(1), exit.successor(0));
        }
      }
      assertThat(new Dominators(function).reversePostorder()).isEqualTo(before);
    }
  }

  @Test
  void orderSurvivesManyInsertionsAtOnePlace() {
    Function function = randomGraph(new Random(1));
    Node anchor = function.entry().terminator();
    for (int i = 0; i < 200; i++) {
      Node earlier =
          function.create(Op.FREEZE, Type.I1, 0, null, Constants.TRUE).insertBefore(anchor);
      assertThat(earlier.comesBefore(anchor)).isTrue();
      assertThat(anchor.comesBefore(earlier)).isFalse();
      anchor = earlier;
    }
  }
}
