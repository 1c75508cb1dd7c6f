package dev.foldsmith.processor.read;

import com.sun.source.util.TreePath;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import org.jspecify.annotations.Nullable;

/** Abandons the reading of one rule. */
final class Mistake extends RuntimeException {
  private final @Nullable Problem problem;

  Mistake(Tag tag, TreePath site, String message) {
    this(new Problem(tag, site, message));
  }

  private Mistake(@Nullable Problem problem) {
    super(null, null, false, false);
    this.problem = problem;
  }

  /** The rule is not valid Java, which javac explains better than we could. */
  static Mistake leftToJavac() {
    return new Mistake(null);
  }

  @Nullable Problem problem() {
    return problem;
  }
}
