package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.prover.Prover;
import dev.foldsmith.prover.Verdict;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.witness.Witness;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds folds that never get their turn. A rule that takes another's witness is only a suspect: it
 * is blamed if it fits the other's whole match, and the solver finds no input that it leaves over.
 */
final class Shadows {
  private final RuleSet rules;
  private final Prover prover;
  private final IdentityHashMap<RuleCase, Integer> turns = new IdentityHashMap<>();
  private final Map<String, List<Trial.Entry>> byRule;

  Shadows(RuleSet rules, List<Trial.Entry> folds, Prover prover) {
    this.rules = rules;
    this.prover = prover;
    folds.stream()
        .map(Trial.Entry::rule)
        .sorted(RuleCase.priority())
        .forEach(rule -> turns.put(rule, turns.size()));
    byRule = folds.stream().collect(Collectors.groupingBy(fold -> qualifiedName(fold.rule())));
  }

  /** Checks the cases of one outcome. It is of use so long as any of them can fire. */
  Optional<Problem> check(List<Trial.Entry> outcome) {
    Set<String> winners = new LinkedHashSet<>();
    for (Trial.Entry fold : outcome) {
      Optional<RuleCase> winner =
          suspects(fold.rule()).stream().filter(suspect -> covers(suspect, fold)).findFirst();
      if (winner.isEmpty()) {
        return Optional.empty();
      }
      winner.ifPresent(
          rule -> winners.add(rule.name() + " (" + rule.file() + ":" + rule.line() + ")"));
    }
    Case source = outcome.get(0).proved().source();
    String message =
        source.rule().name()
            + " can never give "
            + source.resultText()
            + ": "
            + String.join(" or ", winners)
            + " always fires first\n"
            + "of two matches with as many nodes, the first by class name and line wins;"
            + " remove this one, move it up, or narrow the other";
    return Optional.of(new Problem(Tag.SHADOWED, source.site(), message));
  }

  /** The earlier cases of this compilation that match the witness. */
  private List<RuleCase> suspects(RuleCase later) {
    List<RuleCase> suspects = new ArrayList<>();
    RuleObserver collector =
        new RuleObserver() {
          @Override
          public boolean allows(RuleCase rule) {
            if (precedes(rule, later)) {
              suspects.add(rule);
            }
            return false;
          }
        };
    new Witness(later).fold(rules, collector);
    return suspects;
  }

  private boolean precedes(RuleCase one, RuleCase other) {
    return turns.getOrDefault(one, Integer.MAX_VALUE) < turns.getOrDefault(other, 0);
  }

  /** Whether the cases of the suspect's rule, taken together, leave nothing to {@code later}. */
  private boolean covers(RuleCase suspect, Trial.Entry later) {
    List<Expr.Static> escapes =
        byRule.getOrDefault(qualifiedName(suspect), List.of()).stream()
            .filter(earlier -> precedes(earlier.rule(), later.rule()))
            .flatMap(earlier -> Overlap.conditions(earlier.proved(), later.proved()))
            .map(Exprs::not)
            .toList();
    if (escapes.isEmpty()) {
      return false;
    }
    Claim claim = later.proved().source().claim();
    List<Expr.Static> guards =
        Stream.of(claim.guards(), Overlap.castsFit(later.proved().source()), escapes)
            .flatMap(List::stream)
            .toList();
    // Only reach matters, so the conclusion is one that costs nothing to prove.
    Claim.Conclusion nothing = new Claim.Answers(Analysis.NOT_POISON, Exprs.FALSE);
    return prover.prove(new Claim(claim.match(), guards, nothing, new Claim.Exact()))
        instanceof Verdict.Unreachable;
  }

  private static String qualifiedName(RuleCase rule) {
    return rule.patternClass() + "." + rule.rule();
  }
}
