package dev.foldsmith.processor.read;

import com.sun.source.util.TreePath;
import dev.foldsmith.runtime.analysis.Analysis;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule as far as it has been read.
 *
 * @param ruledOut the guards of each earlier outcome, none of which applies here
 * @param guards those of the outcome being read
 */
record RuleDraft(Draft root, List<List<Guard>> ruledOut, List<Guard> guards, List<Outcome> outcomes)
    implements Meta {

  /** A guard and, where the author wrote it in the rule, its source text. */
  record Guard(Draft truth, @Nullable String text) {}

  /** A replacement or, with an analysis, a fact's answer. */
  record Outcome(
      TreePath site,
      List<List<Guard>> ruledOut,
      List<Guard> guards,
      @Nullable Analysis analysis,
      Draft result) {}

  RuleDraft(Draft root) {
    this(root, List.of(), List.of(), List.of());
  }

  RuleDraft when(List<Guard> next) {
    return new RuleDraft(
        root, outcomes.isEmpty() ? ruledOut : plus(ruledOut, guards), next, outcomes);
  }

  RuleDraft conclude(TreePath site, @Nullable Analysis analysis, Draft result) {
    Outcome outcome = new Outcome(site, ruledOut, guards, analysis, result);
    return new RuleDraft(root, ruledOut, guards, plus(outcomes, outcome));
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
