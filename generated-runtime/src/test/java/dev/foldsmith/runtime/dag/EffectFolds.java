package dev.foldsmith.runtime.dag;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.dag.inspect.DagChecker;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.rules.Stages;
import dev.foldsmith.runtime.rules.Views;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matchers, written as the processor would write them, that move effects about. The DAG is checked
 * each time that a node is offered, and so after every rewrite.
 */
final class EffectFolds implements RulePack {
  /** How often each of the two folds has fired. */
  int copiesMoved;

  int negationsAbsorbed;

  private final Function function;

  EffectFolds(Function function) {
    this.function = function;
  }

  @Override
  public @Nullable Node fold(Node node, Rewriter rewriter) {
    DagChecker.check(function);
    if (!rewriter.isAt(Stages.DAG)) {
      return null;
    }
    return switch (node.op()) {
      case STORE -> storeInPlace(node, rewriter);
      case STRICT_FADD -> absorbNegation(node, rewriter);
      default -> null;
    };
  }

  /** A value that goes to a private slot, comes back and is stored, is stored at once. */
  private @Nullable Node storeInPlace(Node store, Rewriter rewriter) {
    Facts facts = rewriter.facts();
    Node load = store.chain();
    if (!Views.is(Op.PLAIN_STORE, store, facts)
        || !Views.is(Op.PLAIN_LOAD, load, facts)
        || store.operand(0) != load
        || !load.hasOneUse()) {
      return null;
    }
    Node first = load.chain();
    if (!Views.is(Op.PLAIN_STORE, first, facts)
        || first.operand(1) != load.operand(0)
        || !facts.isOnlyUsedHere(load.operand(0), 2)
        || !facts.isIndependentOf(store.operand(1), first)) {
      return null;
    }
    Node direct =
        rewriter.effect(
            Op.PLAIN_STORE, Type.VOID, 0, first.chain(), first.operand(0), store.operand(1));
    rewriter.takeOver(first, direct);
    rewriter.takeOver(load, direct);
    rewriter.takeOver(store, direct);
    copiesMoved++;
    return direct;
  }

  /** a + (-x * y) becomes a - x * y, with the product at its old place in the chain. */
  private @Nullable Node absorbNegation(Node sum, Rewriter rewriter) {
    Node product = sum.operand(1);
    if (product.op() != Op.STRICT_FMUL
        || !product.hasOneUse()
        || product.operand(0).op() != Op.FNEG
        || !rewriter.facts().isSameBlock(product, sum)) {
      return null;
    }
    Node x = product.operand(0).operand(0);
    Node positive =
        rewriter.effect(
            Op.STRICT_FMUL, sum.type(), product.flags(), product.chain(), x, product.operand(1));
    assertThat(positive.comesBefore(product)).isTrue();
    rewriter.takeOver(product, positive);
    negationsAbsorbed++;
    return rewriter.effect(
        Op.STRICT_FSUB, sum.type(), sum.flags(), sum.chain(), sum.operand(0), positive);
  }

  @Override
  public Bits improve(Analysis analysis, Node node, Bits soFar, Facts facts) {
    return soFar;
  }

  @Override
  public List<RuleCase> cases() {
    return List.of();
  }
}
