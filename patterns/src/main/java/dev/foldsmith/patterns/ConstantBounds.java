package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** The least and greatest results of operations that have a constant operand. */
@Patterns
final class ConstantBounds {
  /** a / y is at most a in magnitude. */
  @Fact
  Rule ofConstantDividend(@Widths({8, 16, 32, 64}) IntConst a, Int y) {
    return match(sdiv(a, y))
        .when(a.isSignedMin().not())
        .isAtMostSigned(a.abs())
        .isAtLeastSigned(a.abs().negate());
  }

  /** x / d lies between the quotients of the ends of the range. */
  @Fact
  @Bounded(upTo = 6, because = "it orders quotients")
  Rule ofSignedQuotient(@Widths(min = 2) Int x, IntConst d) {
    IntConst low = d.signedMin().sdiv(d), high = d.signedMax().sdiv(d);
    return match(sdiv(x, d))
        .when(d.ne(-1))
        .isAtLeastSigned(low.smin(high))
        .isAtMostSigned(low.smax(high));
  }

  /** ashr(a, n) lies between a and its sign. */
  @Fact
  Rule ofConstantAshr(IntConst a, Int n) {
    return match(ashr(a, n))
        .isAtLeastSigned(a.smin(lit(0)))
        .isAtMostSigned(a.isNegative().pick(lit(-1), a));
  }

  /** lshr(a, n) is at most a. */
  @Fact
  Rule ofConstantLshr(IntConst a, Int n) {
    return match(lshr(a, n)).isAtMostUnsigned(a);
  }

  /** shl(a, n) lies between a and a moved to the top, where no bit is lost. */
  @Fact
  Rule ofConstantShl(@Widths({8, 16, 32, 64}) IntConst a, Int n) {
    return match(shl(a, n).with(NUW))
        .isAtLeastUnsigned(a)
        .isAtMostUnsigned(a.shl(a.leadingZeros()));
  }

  /** The same, signed. */
  @Fact
  Rule ofSignedConstantShl(@Widths({8, 16, 32, 64}) IntConst a, Int n) {
    IntConst far = a.shl(a.signBits().minus(1));
    return match(shl(a, n).with(NSW)).isAtLeastSigned(a.smin(far)).isAtMostSigned(a.smax(far));
  }

  /** a - x is at most a, where it does not wrap. */
  @Fact
  Rule ofUnsignedDifference(IntConst a, Int x) {
    return match(sub(a, x).with(NUW)).isAtMostUnsigned(a);
  }

  /** a - x cannot reach the far end of the range, where it does not wrap. */
  @Fact
  Rule ofSignedDifference(IntConst a, Int x) {
    return match(sub(a, x).with(NSW))
        .isAtLeastSigned(a.isNegative().pick(a.signedMin(), a.minus(a.signedMax())))
        .isAtMostSigned(a.isNegative().pick(a.minus(a.signedMin()), a.signedMax()));
  }

  /** uadd.sat(x, a) is at least a. */
  @Fact
  Rule ofSaturatedSum(Int x, IntConst a) {
    return match(uaddSat(x, a)).isAtLeastUnsigned(a);
  }

  /** usub.sat(x, y) is at most the greatest x less the least y. */
  @Fact
  Rule ofSaturatedDifference(Int x, Int y) {
    return match(usubSat(x, y))
        .isAtMostUnsigned(unsignedMax(x).umax(unsignedMin(y)).minus(unsignedMin(y)));
  }

  /** sadd.sat(x, a) stays a away from one end of the range. */
  @Fact
  Rule ofSignedSaturatedSum(Int x, IntConst a) {
    return match(saddSat(x, a))
        .isAtLeastSigned(a.signedMin().plus(a.smax(lit(0))))
        .isAtMostSigned(a.signedMax().plus(a.smin(lit(0))));
  }

  /** ssub.sat(a, x) cannot reach the far end of the range. */
  @Fact
  Rule ofSignedSaturatedDifference(IntConst a, Int x) {
    return match(ssubSat(a, x))
        .isAtLeastSigned(a.isNegative().pick(a.signedMin(), a.minus(a.signedMax())))
        .isAtMostSigned(a.isNegative().pick(a.minus(a.signedMin()), a.signedMax()));
  }
}
