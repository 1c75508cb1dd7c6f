package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** A match and its guards, waiting for what follows from them. */
public interface Outcome extends Conclusions {
  /**
   * The value that a {@link Fold} puts in place of the match. Where its types would not fit, the
   * fold does not fire.
   */
  @Builtin(Builtin.Kind.TO)
  Rule to(Value replacement);
}
