package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** A pack of one unproved fold, which calls the rewriter as a generated matcher does. */
record StubPack(
    String name, int size, Predicate<Node> matches, BiFunction<Node, Rewriter, Node> build)
    implements RulePack {
  @Override
  public Node fold(Node node, Rewriter rewriter) {
    if (!matches.test(node)) {
      rewriter.missed(0, 1, "no match");
      return null;
    }
    return rewriter.fires(0) ? build.apply(node, rewriter) : null;
  }

  @Override
  public List<RuleCase> cases() {
    return List.of(
        new RuleCase(
            "test.Stub",
            name,
            "Stub.java",
            1,
            RuleCase.Kind.COMBINATION,
            0,
            size,
            "",
            "",
            "",
            RuleCase.Proof.PROVED,
            "",
            "",
            ""));
  }

  @Override
  public Bits improve(Analysis analysis, Node node, Bits soFar, Facts facts) {
    return soFar;
  }
}
