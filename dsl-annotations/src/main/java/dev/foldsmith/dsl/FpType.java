package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.number.Magnitudes;

/** A floating-point type; in a vector, that of a lane. As a parameter it is a variable. */
public interface FpType {
  /** It has more bits than the other. */
  @Computes
  Condition isWiderThan(FpType other);

  /** It has as many bits as the other. */
  @Computes("hasWidthOf")
  Condition is(FpType other);

  /** A number up to which it holds every integer, or all ones if the integer type ends sooner. */
  @Computes(host = Magnitudes.class)
  IntConst exactIntegers(IntType type);
}
