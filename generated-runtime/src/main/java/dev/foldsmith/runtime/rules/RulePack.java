package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.analysis.FactSource;
import dev.foldsmith.runtime.ir.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generated matchers of some pattern classes. The processor writes one for each compilation,
 * and the runtime finds it through {@link java.util.ServiceLoader}.
 */
public interface RulePack extends FactSource {
  /**
   * Tries the folds on {@code node}, best first, until one matches and {@link Rewriter#fires}.
   *
   * @return that fold's replacement, or null
   */
  @Nullable Node fold(Node node, Rewriter rewriter);

  /**
   * As {@link #fold}, for the folds that rewrite away a request about {@code subject}.
   *
   * @param request the name of a {@code @Free} helper
   */
  default @Nullable Node supply(String request, Node subject, Rewriter rewriter) {
    return null;
  }

  /** The {@link Stages} in which any of its folds may fire. */
  default int stages() {
    return Stages.IR | Stages.DAG | Stages.LEGALISE | Stages.SELECT;
  }

  /** The qualified names of its pattern classes, each once. */
  default List<String> patternClasses() {
    return cases().stream().map(RuleCase::patternClass).distinct().toList();
  }

  /** Describes every case of every rule; matchers name a case by its index here. Slow. */
  List<RuleCase> cases();
}
