package dev.foldsmith.processor;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import java.util.List;

/** A pack on the processor's class path, which does nothing until it meets a saturating shift. */
public final class FaultyPack implements RulePack {
  @Override
  public Node fold(Node node, Rewriter rewriter) {
    if (node.op() == Op.SSHL_SAT) {
      throw new IllegalStateException("a faulty matcher");
    }
    return null;
  }

  @Override
  public Bits improve(Analysis analysis, Node node, Bits soFar, Facts facts) {
    return soFar;
  }

  @Override
  public List<RuleCase> cases() {
    return List.of(
        new RuleCase(
            "Faulty",
            "rule",
            "Faulty.java",
            1,
            RuleCase.Kind.COMBINATION,
            0,
            1,
            "",
            "",
            "",
            RuleCase.Proof.PROVED,
            "",
            "",
            ""));
  }
}
