package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.Combiner;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.dag.rewrite.DagCombiner;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.rules.Stages;
import dev.foldsmith.runtime.witness.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds rules that undo each other or grow without end, by folding each witness to its end. */
final class Termination {
  /** Enough to see a loop close, or to see which rules feed the growth. */
  private static final int STEPS_RECORDED = 200;

  private static final int GROWING_STEPS_SHOWN = 4;

  /** One firing. The {@code state} is the whole function before it, less the names of its nodes. */
  private record Step(RuleCase rule, String state, String before, String after) {}

  private final RuleSet rules;
  private final IdentityHashMap<RuleCase, Case> own = new IdentityHashMap<>();
  private final Set<Set<String>> reported = new HashSet<>();

  Termination(RuleSet rules, List<Trial.Entry> folds) {
    this.rules = rules;
    folds.forEach(fold -> own.put(fold.rule(), fold.proved().source()));
  }

  /** The loop into which this fold leads, unless it has been reported already. */
  Optional<Problem> check(Trial.Entry fold) {
    if (!new Run(fold.rule(), 0).burnsAllFuel()) {
      return Optional.empty();
    }
    Run run = new Run(fold.rule(), STEPS_RECORDED);
    run.burnsAllFuel();
    List<Step> steps = run.steps;
    Map<String, Integer> seen = new HashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      Integer first = seen.putIfAbsent(steps.get(i).state(), i);
      if (first != null) {
        List<Step> loop = steps.subList(first, i);
        return problem(loop, loop, true);
      }
    }
    List<Step> late = steps.subList(steps.size() / 2, steps.size());
    int shown = Math.min(steps.size(), Math.max(GROWING_STEPS_SHOWN, 2 * names(late).size()));
    return problem(late, steps.subList(0, shown), false);
  }

  /** Blames the first rule of this compilation that takes part. */
  private Optional<Problem> problem(List<Step> culprits, List<Step> shown, boolean isClosed) {
    Set<String> names = names(culprits);
    Optional<Case> blamed =
        culprits.stream().map(step -> own.get(step.rule())).filter(Objects::nonNull).findFirst();
    if (blamed.isEmpty() || !reported.add(names)) {
      return Optional.empty();
    }
    boolean isAlone = names.size() == 1;
    String fault =
        isClosed
            ? (isAlone ? " undoes its own work" : " undo each other")
            : (isAlone ? " keeps" : " keep") + " rewriting without end";
    List<String> lines = new ArrayList<>(List.of(String.join(" and ", names) + fault));
    for (Step step : shown) {
      RuleCase rule = step.rule();
      lines.add(rule.name() + " (" + rule.file() + ":" + rule.line() + ")");
      lines.add("  before  " + step.before());
      lines.add("  after   " + step.after());
    }
    lines.add(
        (isClosed ? "and round again" : "and so on")
            + "; choose one form as the simpler, and rewrite only toward it");
    return Optional.of(
        new Problem(Tag.CYCLE, blamed.orElseThrow().site(), String.join("\n", lines)));
  }

  private static Set<String> names(List<Step> steps) {
    return steps.stream()
        .map(step -> step.rule().name())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /**
   * A run of the combiner in which one case fires first, even if another would beat it to its
   * witness. From then on every rule has its usual turn, so a loop is one that real input can
   * enter.
   */
  private final class Run implements RuleObserver {
    private final RuleCase first;
    private final Witness witness;
    private final int stepsWanted;
    private final List<Step> steps = new ArrayList<>();
    private boolean hasBegun;

    Run(RuleCase first, int stepsWanted) {
      this.first = first;
      this.witness = new Witness(first);
      this.stepsWanted = stepsWanted;
    }

    boolean burnsAllFuel() {
      Facts facts = witness.facts(rules);
      Block[] order = {witness.function().entry()};
      List<String> burners =
          witness.isIr()
              ? Combiner.run(facts, Pass.INSTCOMBINE, rules, this)
              : new DagCombiner(witness.function(), order, facts, rules, this)
                  .run(Stages.DAG, 0, true);
      return !burners.isEmpty();
    }

    @Override
    public boolean allows(RuleCase rule) {
      return hasBegun || rule.equals(first);
    }

    @Override
    public void fired(RuleCase rule, Node root, Node replacement, List<Node> built) {
      hasBegun = true;
      if (steps.size() < stepsWanted) {
        NodeText text = new NodeText(witness.function());
        String state = text.fingerprint(root, witness.result());
        steps.add(new Step(rule, state, text.of(root), text.of(replacement)));
      }
    }
  }
}
