package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** A whole rule. A fact may go on to say more under the same guards. */
public interface Rule extends Conclusions {
  /** Adds an outcome for where no earlier one's guards hold and these do. */
  @Builtin(Builtin.Kind.WHEN)
  Outcome orWhen(Guard... guards);

  /** Adds a replacement for where no earlier outcome's guards hold. */
  @Builtin(Builtin.Kind.OTHERWISE)
  Rule otherwise(Value replacement);
}
