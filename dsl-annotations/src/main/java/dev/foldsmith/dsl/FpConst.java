package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Magnitudes;

/**
 * A floating-point constant, or a vector with one in every lane. For arithmetic, build a node of
 * constants: it is folded as it is built.
 */
public interface FpConst extends Fp {
  /** With the other sign. */
  @Computes(host = FloatFormat.class)
  FpConst negate();

  /** Without its sign. */
  @Computes(host = FloatFormat.class)
  FpConst magnitude();

  /** It is not a number. */
  @Computes(host = FloatFormat.class)
  Condition isNaN();

  /** It is a signalling NaN. */
  @Computes(host = FloatFormat.class)
  Condition isSignalling();

  /** It is less than the other, and neither is NaN. The zeros are equal. */
  @Computes(host = FloatFormat.class)
  Condition isLess(FpConst other);

  /** The same NaN, quiet. */
  @Computes(host = FloatFormat.class)
  FpConst quieted();

  /** It is an infinity. */
  @Computes(host = FloatFormat.class)
  Condition isInfinite();

  /** It is a zero of either sign. */
  @Computes(host = FloatFormat.class)
  Condition isZero();

  /** It is denormal. */
  @Computes(host = FloatFormat.class)
  Condition isDenormal();

  /** Its sign bit is set. */
  @Computes(host = FloatFormat.class)
  Condition isSignSet();

  /** The two have the same bits. */
  @Computes("eq")
  Condition is(FpConst other);

  /** The one class that it is in. */
  @Computes(host = FloatFormat.class)
  Classes classOf();

  /** It is a zero, an infinity or a normal number of that narrower type too. */
  @Computes(value = "fitsFormat", host = Magnitudes.class)
  Condition fits(FpType narrow);

  /** It is finite, and its magnitude is below 2^(width - 1). */
  @Computes(host = Magnitudes.class)
  Condition fitsSigned(IntType type);

  /** It is finite, and its magnitude is below 2^width. */
  @Computes(host = Magnitudes.class)
  Condition fitsUnsigned(IntType type);

  /** Its type holds the integers on both sides of it. */
  @Computes(host = Magnitudes.class)
  Condition isAmongExactIntegers();

  /** It is finite and has no fraction. */
  @Computes(host = Magnitudes.class)
  Condition isWhole();

  /** Its magnitude is a power of two, and both it and its reciprocal are normal. */
  @Computes(host = Magnitudes.class)
  Condition hasExactReciprocal();

  /** No finite number has a greater magnitude. */
  @Computes(host = Magnitudes.class)
  Condition isLargest();

  /** It is so far from the ends of the range that a product or quotient of two such is normal. */
  @Computes(host = Magnitudes.class)
  Condition isModerate();
}
