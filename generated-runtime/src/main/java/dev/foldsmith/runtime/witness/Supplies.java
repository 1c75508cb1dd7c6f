package dev.foldsmith.runtime.witness;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pack without rules, which answers a case's requests with values that its witness computes. */
final class Supplies implements RulePack {
  record Request(String name, Node subject) {}

  private final Map<Request, Node> values = new HashMap<>();

  void add(Request request, Node value) {
    values.put(request, value);
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  @Override
  public @Nullable Node supply(String request, Node subject, Rewriter rewriter) {
    return values.get(new Request(request, subject));
  }

  @Override
  public @Nullable Node fold(Node node, Rewriter rewriter) {
    return null;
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
