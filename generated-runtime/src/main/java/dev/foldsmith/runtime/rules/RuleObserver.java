package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import java.util.List;

/** Watches folds, and may hold them back. One thread calls it, in the order of the module. */
public interface RuleObserver {
  /** Whether a case that has matched may fire. It may be asked more than once for one firing. */
  default boolean allows(RuleCase rule) {
    return true;
  }

  /** The replacement has been built, and {@code root} is still in place. */
  default void fired(RuleCase rule, Node root, Node replacement, List<Node> built) {}

  /** Whether it {@link #explains} any case. */
  default boolean isExplaining() {
    return false;
  }

  /** Whether it wants to hear why this case does not fire. */
  default boolean explains(RuleCase rule) {
    return false;
  }

  /** The nearest miss on {@code root}, among the cases that it {@link #explains}. */
  default void missed(RuleCase rule, Node root, int step, String why) {}

  /** No more folds will be tried on this function. */
  default void finished(Function function) {}
}
