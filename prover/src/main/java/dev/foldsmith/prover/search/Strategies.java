package dev.foldsmith.prover.search;

import dev.foldsmith.prover.encode.Obligation;
import dev.foldsmith.prover.encode.Side;
import dev.foldsmith.prover.smt.Model;
import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Rewriter;
import dev.foldsmith.prover.term.Substitution;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.semantics.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proposes ways to make an obligation's open choices. A strategy gives each choice a term, such as
 * "whatever the replacement chose", so that one strategy answers many inputs.
 */
final class Strategies {
  private static final int MOST_TRIES = 20_000;

  private final Obligation<Term> obligation;
  private final Map<String, List<Term>> options = new LinkedHashMap<>();

  private final Map<Width, List<Term>> wordsOfWidth = new HashMap<>();
  private final Map<Term, Term> hints;
  private long effortLeft;

  /** The {@code effort} is how many terms it may visit in all, as it looks for strategies. */
  Strategies(Obligation<Term> obligation, Map<Term, Term> hints, long effort) {
    this.hints = hints;
    effortLeft = effort;
    this.obligation = obligation;
    Set<Term> used = new HashSet<>(Terms.within(obligation.failure()));
    for (Side.Choices<Term> step : obligation.open()) {
      for (int i = 0; i < step.words().size(); i++) {
        Term choice = step.words().get(i);
        if (used.contains(choice)) {
          List<Term> some =
              effortLeft < 0
                  ? List.of(hints.getOrDefault(choice, choice.zero()))
                  : optionsFor(step, i);
          effortLeft -= some.size() + obligation.made().size();
          options.put(choice.name(), some);
        }
      }
    }
  }

  Set<String> choices() {
    return options.keySet();
  }

  /** The likeliest strategy. */
  Map<String, Term> first() {
    Map<String, Term> strategy = new LinkedHashMap<>();
    options.forEach((choice, terms) -> strategy.put(choice, terms.get(0)));
    return strategy;
  }

  /** A strategy that avoids failure in this model, if the options hold one. */
  @Nullable Map<String, Term> against(Model model) {
    Map<String, Term> strategy = first();
    Term rest = model.evaluator(choices()).apply(obligation.failure());
    return avoid(rest, model, strategy, new HashSet<>()) ? strategy : null;
  }

  private boolean avoid(Term failure, Model model, Map<String, Term> strategy, Set<Term> tried) {
    if (failure.isConstant() || !tried.add(failure) || tried.size() > MOST_TRIES) {
      return failure.isClear();
    }
    Set<String> read = new HashSet<>();
    List<Term> parts = Terms.within(failure);
    for (Term term : parts) {
      if (term.kind() == Kind.VARIABLE) {
        read.add(term.name());
      }
    }
    Rewriter values = model.evaluator(Set.of());
    for (var choice : options.entrySet()) {
      if (read.remove(choice.getKey())) {
        Set<Term> seen = new HashSet<>();
        for (Term option : choice.getValue()) {
          Term value = values.apply(option);
          if (effortLeft >= 0 && seen.add(value)) {
            effortLeft -= parts.size();
            Model more = model.with(Map.of(choice.getKey(), value.value()));
            if (avoid(more.evaluator(read).apply(failure), model, strategy, tried)) {
              strategy.put(choice.getKey(), option);
              return true;
            }
          }
        }
        return false;
      }
    }
    return false;
  }

  /** How many options each choice has. Where that is equal, strategies can be carried over. */
  List<Integer> shape() {
    return options.values().stream().map(List::size).toList();
  }

  /** A strategy as the places of its terms among the options. */
  List<Integer> placesOf(Map<String, Term> strategy) {
    List<Integer> places = new ArrayList<>();
    options.forEach((choice, terms) -> places.add(terms.indexOf(strategy.get(choice))));
    return places;
  }

  Map<String, Term> at(List<Integer> places) {
    Map<String, Term> strategy = new LinkedHashMap<>();
    options.forEach(
        (choice, terms) -> strategy.put(choice, terms.get(places.get(strategy.size()))));
    return strategy;
  }

  Term failureUnder(Map<String, Term> strategy) {
    return new Substitution(strategy).apply(obligation.failure());
  }

  private List<Term> optionsFor(Side.Choices<Term> step, int index) {
    Term choice = step.words().get(index);
    Set<Term> found = new LinkedHashSet<>();
    if (hints.containsKey(choice)) {
      found.add(hints.get(choice));
    }
    obligation.made().stream()
        .filter(other -> other.words().size() == step.words().size())
        .filter(other -> (other.op() == null) == (step.op() == null))
        .sorted(Comparator.comparing(other -> other.op() != step.op()))
        .forEach(other -> found.add(other.words().get(index)));
    if (choice.isTruth()) {
      found.addAll(List.of(choice.zero(), choice.allOnes()));
    } else {
      found.addAll(wordsOfWidth.computeIfAbsent(choice.width(), width -> wordsLike(choice)));
    }
    found.removeIf(option -> !option.width().equals(choice.width()));
    return List.copyOf(found);
  }

  /** The results to be reached, their parts, and what it takes to get from a part to a result. */
  private List<Term> wordsLike(Term choice) {
    List<Term> results = new ArrayList<>();
    obligation.targets().forEach(target -> addWords(target, results));
    Set<String> open = new HashSet<>();
    obligation.open().forEach(step -> step.words().forEach(word -> open.add(word.name())));
    List<Term> parts = new ArrayList<>(Terms.within(results));
    Terms.within(obligation.failure()).stream()
        .filter(
            term ->
                term.isConstant() || (term.kind() == Kind.VARIABLE && !open.contains(term.name())))
        .forEach(parts::add);
    parts.removeIf(part -> !part.width().equals(choice.width()));
    results.replaceAll(result -> result.zextOrTrunc(choice));
    List<Term> words = new ArrayList<>(results);
    words.addAll(parts);
    words.addAll(
        List.of(
            choice.zero(),
            choice.allOnes(),
            choice.constant(1),
            choice.signedMin(),
            choice.signedMax()));
    for (Term result : results) {
      for (Term part : parts) {
        if (part.operands().isEmpty() && words.size() < effortLeft) {
          words.addAll(
              List.of(result.minus(part), result.plus(part), part.minus(result), result.xor(part)));
        }
      }
    }
    return words;
  }

  private static void addWords(Value<Term> value, List<Term> words) {
    if (value instanceof Value.Group<Term> group) {
      group.members().forEach(member -> addWords(member, words));
    } else if (value instanceof Value.Pointer<Term> pointer) {
      words.addAll(List.of(pointer.address(), pointer.allocation()));
    } else {
      words.add(((Value.Number<Term>) value).bits());
    }
  }
}
