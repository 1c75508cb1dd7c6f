package dev.foldsmith.x86.rules.legalise;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.EXACT;
import static dev.foldsmith.dsl.Stage.LEGALISE;

import dev.foldsmith.dsl.Bounded;
import dev.foldsmith.dsl.Condition;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Widths;

/**
 * Division by a constant, as multiplication by its reciprocal. With m = ⌊2^(w+s) / d⌋ + 1, the
 * product m·d is 2^(w+s) + e, and ⌊x·m / 2^(w+s)⌋ is the quotient wherever x·e < 2^(w+s).
 */
@Patterns
final class ConstantDivision {
  private static final String TOO_WIDE = "the solver cannot relate wide products and quotients";

  /** x / 2^k → x >> k */
  @Fold(on = LEGALISE)
  Rule byPowerOfTwo(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    return match(udiv(x, d)).when(d.isPowerOfTwo()).to(lshr(x, d.trailingZeros()));
  }

  /** x % 2^k → x & (2^k - 1) */
  @Fold(on = LEGALISE)
  Rule moduloPowerOfTwo(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    return match(urem(x, d)).when(d.isPowerOfTwo()).to(and(x, d.minus(1)));
  }

  /** An exact x / (odd << k) → (x >> k) * odd⁻¹ */
  @Fold(on = LEGALISE)
  @Bounded(because = TOO_WIDE)
  Rule exactly(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    IntConst k = d.trailingZeros();
    return match(udiv(x, d).with(EXACT)).to(mul(lshr(x, k), d.lshr(k).modularInverse()));
  }

  /** The same, signed */
  @Fold(on = LEGALISE)
  @Bounded(because = TOO_WIDE)
  Rule signedExactly(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    IntConst k = d.trailingZeros();
    return match(sdiv(x, d).with(EXACT)).to(mul(ashr(x, k), d.ashr(k).modularInverse()));
  }

  /**
   * x / d → mulhi(x, m) >> s, if the error is small or x has a bit to spare. An even d gives it
   * one; an odd one needs a multiplier of one more bit, whose top bit is added in afterwards.
   */
  @Fold(on = LEGALISE)
  @Bounded(because = TOO_WIDE)
  Rule unsigned(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    IntConst s = logarithm(d);
    IntConst k = d.trailingZeros();
    Int high = mulHighUnsigned(x, d.reciprocal(s.plus(1)));
    return match(udiv(x, where(d, d.countOnes().ugt(lit(1)))))
        .when(isAccurate(d, s, s).or(isNonNegative(x)))
        .to(lshr(mulHighUnsigned(x, d.reciprocal(s)), s))
        .orWhen(k.ne(0))
        .to(lshr(mulHighUnsigned(lshr(x, k), d.reciprocal(s)), s.minus(k)))
        .otherwise(lshr(add(lshr(sub(x, high), lit(1)), high), s));
  }

  /** x / 2^k → (x + (x < 0 ? 2^k - 1 : 0)) >> k */
  @Fold(on = LEGALISE)
  @Bounded(upTo = 16, because = TOO_WIDE)
  Rule signedByPowerOfTwo(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    IntConst k = d.trailingZeros();
    Int bias = lshr(signOf(x), widthOf(x).minus(k));
    return match(sdiv(x, d)).when(d.isPowerOfTwo(), d.sgt(lit(1))).to(ashr(add(x, bias), k));
  }

  /**
   * x / d → (mulhi(x, m) >> s) + (x < 0). If the error asks for a multiplier of the full width, it
   * reads as negative, and x is added to make up for that.
   */
  @Fold(on = LEGALISE)
  @Bounded(because = TOO_WIDE)
  Rule signed(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    IntConst s = logarithm(d);
    IntConst less = s.minus(1);
    Int isBelowZero = lshr(x, widthOf(x).minus(1));
    return match(sdiv(x, where(d, d.sgt(lit(0)), d.countOnes().ugt(lit(1)))))
        .when(isAccurate(d, less, s))
        .to(add(ashr(mulHighSigned(x, d.reciprocal(less)), less), isBelowZero))
        .otherwise(add(ashr(add(mulHighSigned(x, d.reciprocal(s)), x), s), isBelowZero));
  }

  /** x / -d → -(x / d) */
  @Fold(on = LEGALISE)
  @Bounded(because = TOO_WIDE)
  Rule byNegative(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    return match(sdiv(x, where(d, d.isNegative())))
        .when(d.isSignedMin().not())
        .to(neg(sdiv(x, d.negate())));
  }

  /** x % d → x - x / d * d */
  @Fold(on = LEGALISE)
  @Bounded(because = TOO_WIDE)
  Rule remainder(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    return match(urem(x, d)).to(sub(x, mul(udiv(x, d), d)));
  }

  /** The same, signed */
  @Fold(on = LEGALISE)
  @Bounded(because = TOO_WIDE)
  Rule signedRemainder(@Widths({8, 16, 32, 64}) Int x, IntConst d) {
    return match(srem(x, d)).to(sub(x, mul(sdiv(x, d), d)));
  }

  private static IntConst logarithm(IntConst d) {
    return widthOf(d).minus(1).minus(d.leadingZeros());
  }

  /** Whether the reciprocal at this shift has an error of at most 2^bits. */
  private static Condition isAccurate(IntConst d, IntConst shift, IntConst bits) {
    return d.reciprocal(shift).times(d).ule(lit(1).shl(bits));
  }

  private static Int signOf(Int x) {
    return ashr(x, widthOf(x).minus(1));
  }
}
