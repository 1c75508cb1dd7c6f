package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;

/** A floating-point type; in a vector, that of a lane. As a parameter it is a variable. */
public interface FpType {
  /** It has more bits than the other. */
  @Computes
  Condition isWiderThan(FpType other);

  /** It has as many bits as the other. */
  @Computes("hasWidthOf")
  Condition is(FpType other);
}
