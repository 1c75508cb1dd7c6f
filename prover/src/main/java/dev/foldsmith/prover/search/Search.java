package dev.foldsmith.prover.search;

import dev.foldsmith.prover.encode.Obligation;
import dev.foldsmith.prover.smt.Budget;
import dev.foldsmith.prover.smt.Decider;
import dev.foldsmith.prover.smt.Model;
import dev.foldsmith.prover.smt.Outcome;
import dev.foldsmith.prover.smt.Theory;
import dev.foldsmith.prover.term.Rewriter;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.runtime.number.Bits;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Looks for an input on which an obligation fails whatever the proof chooses.
 *
 * <p>The solver is never given a quantifier. It is asked for an input that defeats every strategy
 * so far, and each input that it finds is answered with one more, until it finds none. The
 * strategies are kept, since those that served at one type mostly serve at the next.
 */
public final class Search {
  private static final int MOST_ROUNDS = 200;
  private static final int EFFORT_PER_ROUND = 200_000;
  private static final int MOST_GUESSES = 6;

  private final Theory theory;
  private final Budget budget;
  private final Map<List<Integer>, Set<List<Integer>>> learned = new HashMap<>();

  public Search(Theory theory, Budget budget) {
    this.theory = theory;
    this.budget = budget;
  }

  /** Looks for a model of a formula that real arithmetic bears out. */
  public Outcome satisfy(Term formula, List<Term> wishes) {
    Term always = formula.terms().truth(true);
    return refute(new Obligation<>(formula, always, List.of(), List.of(), List.of()), wishes);
  }

  /** {@code Never} if the obligation is proved; else, if it can, a model in which it fails. */
  public Outcome refute(Obligation<Term> obligation, List<Term> wishes) {
    return refute(obligation, wishes, Map.of());
  }

  /** The {@code hints} say what to try first for some of the open choices. */
  public Outcome refute(Obligation<Term> obligation, List<Term> wishes, Map<Term, Term> hints) {
    Decider decider = new Decider(theory, budget);
    Strategies strategies = new Strategies(obligation, hints, budget.terms());
    Set<List<Integer>> tried =
        learned.computeIfAbsent(strategies.shape(), shape -> new LinkedHashSet<>());
    tried.add(strategies.placesOf(strategies.first()));
    Term formula = obligation.premise();
    for (List<Integer> places : tried) {
      formula = formula.and(strategies.failureUnder(strategies.at(places)));
    }
    int rounds = Math.min(MOST_ROUNDS, 1 + budget.effort() / EFFORT_PER_ROUND);
    int guesses = 0;
    for (int round = 0; round < rounds && guesses < MOST_GUESSES; round++) {
      Outcome outcome = decider.decide(formula, wishes);
      if (!(outcome instanceof Outcome.Found found)) {
        return outcome;
      }
      Map<String, Term> strategy = strategies.against(found.model());
      if (strategy != null && tried.add(strategies.placesOf(strategy))) {
        formula = formula.and(strategies.failureUnder(strategy));
        continue;
      }
      Model real = found.model().exactly();
      if (!real.satisfies(obligation.premise()) || strategies.against(real) != null) {
        if (!decider.refine(found.model())) {
          return Outcome.UNKNOWN;
        }
        continue;
      }
      Term rest = real.evaluator(strategies.choices()).apply(obligation.failure());
      Outcome escape = satisfy(rest);
      if (!(escape instanceof Outcome.Found way)) {
        return escape instanceof Outcome.Never
            ? new Outcome.Found(played(strategies, real))
            : escape;
      }
      formula = formula.and(strategies.failureUnder(constants(strategies, way.model())));
      guesses++;
    }
    return Outcome.UNKNOWN;
  }

  /** Looks for any choices at all that avoid what is left of a failure. */
  private Outcome satisfy(Term failure) {
    return failure.isSet() ? Outcome.NEVER : satisfy(failure.not(), List.of());
  }

  private static Map<String, Term> constants(Strategies strategies, Model model) {
    Map<String, Term> strategy = new LinkedHashMap<>(strategies.first());
    strategy.replaceAll(
        (choice, like) ->
            like.terms().constant(like.width(), model.valueOf(choice, like.width().max())));
    return strategy;
  }

  /** The model, with the open choices made in the likeliest way. */
  private static Model played(Strategies strategies, Model model) {
    Rewriter evaluator = model.evaluator(Set.of());
    Map<String, Bits> values = new HashMap<>();
    strategies.first().forEach((choice, term) -> values.put(choice, evaluator.apply(term).value()));
    return model.with(values);
  }
}
