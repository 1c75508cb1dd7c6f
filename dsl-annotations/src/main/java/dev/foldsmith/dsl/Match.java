package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** A match without guards. */
public interface Match extends Outcome {
  /** Requires all of these guards. */
  @Builtin(Builtin.Kind.WHEN)
  Outcome when(Guard... guards);
}
