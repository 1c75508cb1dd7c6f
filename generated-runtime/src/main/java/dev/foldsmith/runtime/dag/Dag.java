package dev.foldsmith.runtime.dag;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One function on its way to instructions. Call {@link #build}, {@link #combine}, {@link
 * #legalise}, {@link #combine} again and {@link #select}; the combines may be left out. Between
 * stages the caller may change the function, its blocks included. Any stage may throw {@link
 * UnsupportedConstructException}.
 */
public final class Dag {
  private final Function function;

  private Dag(Function function) {
    this.function = function;
  }

  /** Turns the function into a DAG, in place. */
  public static Dag build(
      Function function, Target target, RuleSet rules, @Nullable RuleObserver observer) {
    return new Dag(function);
  }

  public void combine() {
    throw new UnsupportedConstructException(function, null, "anything yet");
  }

  public void legalise() {
    combine();
  }

  public void select() {
    combine();
  }

  /** The rules that kept undoing each other until the fuel ran out; usually none. */
  public List<String> burners() {
    return List.of();
  }

  /** The DAG as text, a node a line. */
  public String toText() {
    return function.name();
  }

  /** The DAG as a Graphviz graph. */
  public String toDot() {
    return function.name();
  }
}
