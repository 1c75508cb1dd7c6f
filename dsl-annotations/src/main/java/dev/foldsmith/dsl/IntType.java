package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;

/** An integer type; in a vector, that of a lane. As a parameter it is a variable. */
public interface IntType {
  /** It has more bits than the other. */
  @Computes
  Condition isWiderThan(IntType other);

  /** It has as many bits as the other. */
  @Computes("hasWidthOf")
  Condition is(IntType other);
}
