package dev.foldsmith.testkit;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import java.util.List;
import java.util.function.BiFunction;

/** A pack of one case that nothing has proved, so that it can be wrong. */
record FakePack(
    RuleCase.Kind kind, String witness, BiFunction<Node, Rewriter, Node> matcher, Bits answer)
    implements RulePack {
  static FakePack fold(String witness, BiFunction<Node, Rewriter, Node> matcher) {
    return new FakePack(RuleCase.Kind.COMBINATION, witness, matcher, Bits.FALSE);
  }

  static FakePack fact(String witness, Bits zeros) {
    return new FakePack(RuleCase.Kind.FACT, witness, (node, rewriter) -> null, zeros);
  }

  @Override
  public Node fold(Node node, Rewriter rewriter) {
    return rewriter.fires(0) ? matcher.apply(node, rewriter) : null;
  }

  @Override
  public Bits improve(Analysis analysis, Node node, Bits soFar, Facts facts) {
    return kind == RuleCase.Kind.FACT && analysis == Analysis.ZEROS ? answer : soFar;
  }

  @Override
  public List<RuleCase> cases() {
    return List.of(
        new RuleCase(
            "Fake",
            "rule",
            "Fake.java",
            7,
            kind,
            0,
            1,
            "",
            "",
            "",
            RuleCase.Proof.PROVED,
            "",
            "",
            witness));
  }
}
