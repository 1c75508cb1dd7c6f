package dev.foldsmith.prover.encode;

import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Word;

/**
 * The IEEE operations that only move and mask bits, written on words: far smaller circuits than the
 * solver's own. They serve the formats that store no leading bit.
 */
public final class ExactFloats {
  private ExactFloats() {}

  public static <W extends Word<W>> W roundToIntegral(FloatFormat format, W rounding, W x) {
    W size = format.magnitude(x);
    W one = format.one().asWord(x);
    W isSmall = size.ult(one);
    W exponent = format.exponentField(x).zextOrTrunc(x).minus(x.constant(format.bias()));
    W fraction = x.constant(format.precision() - 1).lowBits().lshr(exponent);
    W down = isSmall.pick(x.zero(), size.andNot(fraction));
    W unit = isSmall.pick(one, fraction.plus(x.constant(1)));
    W half = isSmall.pick(format.powerOfTwo(-1).asWord(x), unit.lshr(x.constant(1)));
    W rest = isSmall.pick(size, size.and(fraction));
    W negative = format.isSignSet(x);
    W grows =
        is(rounding, Rounding.NEAREST_EVEN)
            .and(rest.ugt(half).or(rest.eq(half).and(down.intersects(unit))))
            .or(is(rounding, Rounding.NEAREST_AWAY).and(rest.uge(half)))
            .or(is(rounding, Rounding.UPWARD).andNot(negative))
            .or(is(rounding, Rounding.DOWNWARD).and(negative));
    W whole = grows.andNot(rest.isZero()).pick(down.plus(unit), down);
    return format.isNaN(x).pick(format.quietNaN().asWord(x), format.withSign(whole, negative));
  }

  /** Whether {@link #widen} takes these: every denormal of the one is normal in the other. */
  public static boolean widens(FloatFormat from, FloatFormat to) {
    return !from.storesLeadingBit()
        && !to.storesLeadingBit()
        && to.exponentBits() > from.exponentBits()
        && to.precision() > from.precision();
  }

  public static <W extends Word<W>> W widen(FloatFormat from, FloatFormat to, W x) {
    W fraction = from.fractionField(x);
    W shift = fraction.leadingZeros();
    W rebias = x.constant(to.exponentBits(), to.bias() - from.bias());
    W isDenormal = from.isDenormal(x);
    W exponent =
        isDenormal.pick(
            rebias.minus(shift.zextOrTrunc(rebias)),
            rebias.plus(from.exponentField(x).zextOrTrunc(rebias)));
    W normalised = isDenormal.pick(fraction.shl(shift).shl(fraction.constant(1)), fraction);
    W number =
        to.pack(
            from.isSignSet(x),
            from.isZero(x).pick(rebias.zero(), from.isInfinite(x).pick(rebias.allOnes(), exponent)),
            normalised.concat(x.constant(to.precision() - from.precision(), 0)));
    return from.isNaN(x).pick(to.quietNaN().asWord(x), number);
  }

  private static <W extends Word<W>> W is(W rounding, Rounding direction) {
    return rounding.eq(rounding.constant(direction.code()));
  }
}
