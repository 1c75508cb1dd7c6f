package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;

/**
 * Something that a rule needs to know. It cannot be negated, because an analysis that does not say
 * yes may just not know.
 */
public interface Guard {
  /** Both are known. */
  @Computes
  Guard and(Guard other);

  /** One of them is known. */
  @Computes
  Guard or(Guard other);

  /** Chooses by whether this is known. */
  @Computes
  IntConst pick(IntConst ifKnown, IntConst otherwise);

  /** Chooses between sets of classes. */
  @Computes
  Classes pick(Classes ifKnown, Classes otherwise);
}
