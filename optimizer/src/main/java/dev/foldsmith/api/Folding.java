package dev.foldsmith.api;

import dev.foldsmith.runtime.combine.Combiner;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the passes on each function of one module, from any thread, and gathers the warnings. */
final class Folding implements Consumer<Function>, Supplier<Folding> {
  private final RuleSet rules;
  private final List<Pass> passes;
  private final @Nullable RuleObserver observer;

  /** By place in the text, so that their order does not depend on threads. */
  private final Map<Integer, String> warnings = new TreeMap<>();

  Folding(RuleSet rules, List<Pass> passes, @Nullable RuleObserver observer) {
    this.rules = rules;
    this.passes = passes;
    this.observer = observer;
  }

  @Override
  public Folding get() {
    return this;
  }

  @Override
  public void accept(Function function) {
    for (int i = 0; i < passes.size(); i++) {
      List<String> burners = Combiner.run(function, passes.get(i), rules, observer);
      if (!burners.isEmpty()) {
        warn(function.global(), burners);
      }
    }
  }

  private synchronized void warn(Global function, List<String> burners) {
    warnings.put(function.position(), warning(function, burners));
  }

  static String warning(Global function, List<String> burners) {
    return "gave up folding "
        + function
        + ", where these rules keep firing: "
        + String.join(", ", burners);
  }

  synchronized List<String> warnings() {
    return new ArrayList<>(warnings.values());
  }
}
