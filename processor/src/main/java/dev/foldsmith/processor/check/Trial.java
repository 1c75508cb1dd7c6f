package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Emission;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.ProvedCase;
import dev.foldsmith.prover.Prover;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.rules.Stages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Runs the generated pack on its own witnesses, to see how rules get on with each other. */
public final class Trial {
  /** A fold of this compilation, as it was proved and as the running pack describes it. */
  record Entry(ProvedCase proved, RuleCase rule) {}

  private Trial() {}

  /** Whether the case is a fold that the combiner can fire on its witness unaided. */
  public static boolean canTry(ProvedCase proved) {
    Emission emission = proved.source().emission();
    return emission != null
        && emission.callees().isEmpty()
        && proved.source().supplies() == null
        && switch (WitnessWriter.stage(proved.source(), proved.proof().example())) {
          case Stages.IR -> true;
          case Stages.DAG -> Chains.within(proved.source().claim().match()).isEmpty();
          default -> false;
        };
  }

  /** The {@code pack} was written from {@code proved}, in that order. */
  public static void run(
      RulePack pack, List<ProvedCase> proved, Prover prover, Consumer<Problem> problems) {
    List<RulePack> packs = new ArrayList<>(TrialPacks.besideProcessor(pack.getClass().getName()));
    packs.add(pack);
    RuleSet rules = new RuleSet(packs).withoutSuperseded();
    List<RuleCase> all = rules.cases();
    List<RuleCase> own = all.subList(all.size() - proved.size(), all.size());
    List<Entry> folds =
        IntStream.range(0, own.size())
            .mapToObj(i -> new Entry(proved.get(i), own.get(i)))
            .filter(entry -> canTry(entry.proved()))
            .toList();
    Termination termination = new Termination(rules, folds);
    Shadows shadows = new Shadows(rules, folds, prover);
    Map<Object, List<Entry>> outcomes = new LinkedHashMap<>();
    for (Entry fold : folds) {
      Object outcome = List.of(fold.rule().name(), fold.proved().source().site().getLeaf());
      outcomes.computeIfAbsent(outcome, unused -> new ArrayList<>()).add(fold);
    }
    for (List<Entry> outcome : outcomes.values()) {
      try {
        shadows.check(outcome).ifPresent(problems);
        outcome.forEach(fold -> termination.check(fold).ifPresent(problems));
      } catch (RuntimeException | LinkageError e) {
        Case source = outcome.get(0).proved().source();
        problems.accept(Problem.internal(source.site(), "trying " + source.rule().name(), e));
      }
    }
  }
}
