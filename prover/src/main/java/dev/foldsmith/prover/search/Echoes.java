package dev.foldsmith.prover.search;

import dev.foldsmith.prover.encode.CallPair;
import dev.foldsmith.prover.encode.Obligation;
import dev.foldsmith.prover.encode.Side;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Guesses how a source should choose: as the target does, at the like step on the way to the same
 * result. A wrong guess only costs time.
 */
public final class Echoes {
  /** What a choice is about: a place in an operation, or the value that a read is of. */
  private final Map<Term, Object> subjects = new HashMap<>();

  private final Map<Term, Term> hints = new HashMap<>();

  private Echoes() {}

  public static Map<Term, Term> of(CallPair<Term> calls, Obligation<Term> obligation) {
    if (obligation.open().isEmpty()) {
      return Map.of();
    }
    Echoes echoes = new Echoes();
    obligation.open().forEach(step -> echoes.note(step, calls));
    obligation.made().forEach(step -> echoes.note(step, calls));
    echoes.pair(List.of(calls.before().undefined()), List.of(calls.after().undefined()), false);
    List<List<Term>> before = calls.sightsBefore();
    List<List<Term>> after = calls.sightsAfter();
    for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
      echoes.pair(before.get(i), after.get(i), true);
    }
    echoes.disagree(calls.before().undefined());
    return echoes.hints;
  }

  private void note(Side.Choices<Term> step, CallPair<Term> calls) {
    for (int i = 0; i < step.words().size(); i++) {
      Term choice = step.words().get(i);
      subjects.put(
          choice, step.op() == null ? calls.usual(choice) : List.of(step.op(), i, choice.width()));
    }
  }

  private Map<Object, List<Term>> choicesIn(List<Term> words) {
    Map<Object, List<Term>> choices = new LinkedHashMap<>();
    Terms.within(words).stream()
        .filter(subjects::containsKey)
        .sorted(Comparator.comparingInt(Term::id))
        .forEach(
            choice ->
                choices
                    .computeIfAbsent(subjects.get(choice), any -> new ArrayList<>())
                    .add(choice));
    return choices;
  }

  private void pair(List<Term> before, List<Term> after, boolean mayRepeat) {
    Map<Object, List<Term>> made = choicesIn(after);
    choicesIn(before)
        .forEach(
            (subject, open) -> {
              List<Term> models = made.getOrDefault(subject, List.of());
              int count = mayRepeat && !models.isEmpty() ? open.size() : models.size();
              for (int i = 0; i < Math.min(count, open.size()); i++) {
                hints.putIfAbsent(open.get(i), models.get(i % models.size()));
              }
            });
  }

  /** Two reads that differ make a source undefined, where it needs the value to be defined. */
  private void disagree(Term undefined) {
    choicesIn(List.of(undefined))
        .forEach(
            (subject, open) -> {
              if (subject instanceof Term usual) {
                Term last = usual;
                for (Term read : open) {
                  hints.putIfAbsent(read, last.not());
                  last = hints.getOrDefault(read, last);
                }
              }
            });
  }
}
