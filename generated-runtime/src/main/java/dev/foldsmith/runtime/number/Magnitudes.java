package dev.foldsmith.runtime.number;

/** How a floating-point constant lies against other types. A {@code like} stands for its type. */
public final class Magnitudes {
  private static final FloatFormat[] NARROW = {
    FloatFormat.HALF, FloatFormat.FLOAT, FloatFormat.DOUBLE
  };

  private Magnitudes() {}

  /** Whether it is a zero, an infinity or a normal number of the IEEE format of that width. */
  public static <W extends Word<W>> W fitsFormat(FloatFormat format, W c, W like) {
    W exponent = exponent(format, c);
    W fits = c.constant(1, 0);
    for (FloatFormat narrow : NARROW) {
      if (narrow.width() < format.width()) {
        W isNormal =
            exponent
                .sgt(exponent.constant(-narrow.bias()))
                .and(exponent.sle(exponent.constant(narrow.bias())))
                .and(c.extract(format.precision() - narrow.precision() - 1, 0).isZero());
        fits = like.bitWidth().eq(like.constant(narrow.width())).pick(isNormal, fits);
      }
    }
    return fits.or(format.isZero(c)).or(format.isInfinite(c));
  }

  /** Whether it is finite, and its magnitude below 2^(width - 1). */
  public static <W extends Word<W>> W fitsSigned(FloatFormat format, W c, W like) {
    W exponent = exponent(format, c);
    return format.isFinite(c).and(exponent.plus(exponent.constant(1)).slt(width(like, exponent)));
  }

  /** Whether it is finite, and its magnitude below 2^width. */
  public static <W extends Word<W>> W fitsUnsigned(FloatFormat format, W c, W like) {
    W exponent = exponent(format, c);
    return format.isFinite(c).and(exponent.slt(width(like, exponent)));
  }

  /** Whether the format holds the integers on both sides of it. */
  public static <W extends Word<W>> W isAmongExactIntegers(FloatFormat format, W c) {
    W exponent = exponent(format, c);
    return exponent.slt(exponent.constant(format.precision()));
  }

  /** Whether it is a finite number without a fraction. */
  public static <W extends Word<W>> W isWhole(FloatFormat format, W c) {
    W exponent = exponent(format, c);
    W fraction = format.fractionField(c).zextOrTrunc(c);
    W belowPoint = fraction.shl(exponent.zextOrTrunc(c)).extract(format.precision() - 2, 0);
    return format
        .isZero(c)
        .or(format.isFinite(c).andNot(exponent.isNegative()).and(belowPoint.isZero()));
  }

  /** Whether its magnitude is a power of two, and both it and its reciprocal are normal. */
  public static <W extends Word<W>> W hasExactReciprocal(FloatFormat format, W c) {
    W exponent = exponent(format, c);
    return format
        .fractionField(c)
        .isZero()
        .and(exponent.abs().slt(exponent.constant(format.bias())));
  }

  /** Whether every product and quotient of two such numbers is normal. */
  public static <W extends Word<W>> W isModerate(FloatFormat format, W c) {
    W exponent = exponent(format, c);
    return exponent.abs().slt(exponent.constant(format.bias() / 2));
  }

  /** Whether it is the finite number of greatest magnitude. */
  public static <W extends Word<W>> W isLargest(FloatFormat format, W c) {
    return format.magnitude(c).eq(format.largest().asWord(c));
  }

  /** A number up to which the format holds every integer, or all ones if the type ends sooner. */
  public static <W extends Word<W>> W exactIntegers(FloatFormat format, W unused, W like) {
    return like.constant((1L << Math.min(format.precision(), Long.SIZE - 1)) - 1);
  }

  private static <W extends Word<W>> W exponent(FloatFormat format, W c) {
    W bias = c.constant(Integer.SIZE, format.bias());
    return format.exponentField(c).zextOrTrunc(bias).minus(bias);
  }

  private static <W extends Word<W>> W width(W like, W as) {
    return like.bitWidth().zextOrTrunc(as);
  }
}
