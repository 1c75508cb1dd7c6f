package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** The least and greatest values of a result, where they say more than its bits do. */
@Patterns
final class Bounds {
  /** An extension keeps the value. */
  @Fact
  Rule ofZext(Int x, IntType wide) {
    return match(zext(x, wide))
        .isAtLeastUnsigned(unsignedMin(x).zext(wide))
        .isAtMostUnsigned(unsignedMax(x).zext(wide));
  }

  /** A signed extension keeps the signed value. */
  @Fact
  Rule ofSext(Int x, IntType wide) {
    return match(sext(x, wide))
        .isAtLeastSigned(signedMin(x).sext(wide))
        .isAtMostSigned(signedMax(x).sext(wide));
  }

  /** A sum that does not wrap is at least its addend. */
  @Fact
  Rule ofUnsignedSum(Int x, IntConst c) {
    return match(add(x, c).with(NUW)).isAtLeastUnsigned(c);
  }

  /** A sum that does not wrap moves with its operand. */
  @Fact
  Rule ofSignedSum(Int x, IntConst c) {
    IntConst least = signedMin(x), most = signedMax(x);
    return match(add(x, c).with(NSW))
        .isAtLeastSigned(least.plusOverflowsSigned(c).pick(c.signedMin(), least.plus(c)))
        .isAtMostSigned(most.plusOverflowsSigned(c).pick(c.signedMax(), most.plus(c)));
  }

  /** A product is at most that of the greatest factors. */
  @Fact
  Rule ofProduct(Int x, IntConst c) {
    return match(mul(x, c))
        .when(unsignedMax(x).timesOverflowsUnsigned(c).not())
        .isAtMostUnsigned(unsignedMax(x).times(c));
  }

  /** A quotient is at most its dividend. */
  @Fact
  Rule ofQuotient(Int x, Int y) {
    return match(udiv(x, y)).isAtMostUnsigned(unsignedMax(x));
  }

  /** A quotient is at most that of the greatest number. */
  @Fact
  Rule ofConstantQuotient(Int x, IntConst c) {
    return match(udiv(x, c)).isAtMostUnsigned(lit(-1).udiv(c));
  }

  /** A remainder is below its divisor, and at most its dividend. */
  @Fact
  Rule ofRemainder(Int x, Int y) {
    return match(urem(x, y)).isAtMostUnsigned(unsignedMax(y).minus(1).umin(unsignedMax(x)));
  }

  /** A signed remainder is nearer zero than its divisor. */
  @Fact
  Rule ofSignedRemainder(Int x, IntConst c) {
    return match(srem(x, c))
        .when(c.sgt(lit(0)))
        .isAtMostSigned(c.minus(1))
        .isAtLeastSigned(lit(1).minus(c));
  }

  /** A choice lies within the bounds of its arms. */
  @Fact
  Rule ofSelect(Bool c, Int x, Int y) {
    return match(select(c, x, y))
        .isAtLeastUnsigned(unsignedMin(x).umin(unsignedMin(y)))
        .isAtMostUnsigned(unsignedMax(x).umax(unsignedMax(y)))
        .isAtLeastSigned(signedMin(x).smin(signedMin(y)))
        .isAtMostSigned(signedMax(x).smax(signedMax(y)));
  }

  /** The minimum of the bounds. */
  @Fact
  Rule ofUmin(Int x, Int y) {
    return match(umin(x, y))
        .isAtLeastUnsigned(unsignedMin(x).umin(unsignedMin(y)))
        .isAtMostUnsigned(unsignedMax(x).umin(unsignedMax(y)));
  }

  /** The maximum of the bounds. */
  @Fact
  Rule ofUmax(Int x, Int y) {
    return match(umax(x, y))
        .isAtLeastUnsigned(unsignedMin(x).umax(unsignedMin(y)))
        .isAtMostUnsigned(unsignedMax(x).umax(unsignedMax(y)));
  }

  /** The signed minimum of the bounds. */
  @Fact
  Rule ofSmin(Int x, Int y) {
    return match(smin(x, y))
        .isAtLeastSigned(signedMin(x).smin(signedMin(y)))
        .isAtMostSigned(signedMax(x).smin(signedMax(y)));
  }

  /** The signed maximum of the bounds. */
  @Fact
  Rule ofSmax(Int x, Int y) {
    return match(smax(x, y))
        .isAtLeastSigned(signedMin(x).smax(signedMin(y)))
        .isAtMostSigned(signedMax(x).smax(signedMax(y)));
  }

  /** A magnitude is at most that of the lowest integer. */
  @Fact
  Rule ofMagnitude(Int x) {
    return match(abs(x)).isAtMostUnsigned(zero(typeOf(x)).signedMin());
  }

  /** A three-way comparison gives -1, 0 or 1. */
  @Fact
  Rule ofThreeWay(@AnyOf({SCMP, UCMP}) Binary<Int> cmp, Int x, Int y, IntType out) {
    return match(as(out, cmp.of(x, y))).isAtLeastSigned(lit(-1)).isAtMostSigned(lit(1));
  }

  /** A count of zeros stops at the first known one. */
  @Fact
  Rule ofTrailingZeros(@Widths({8, 16, 32, 64}) Int x) {
    return match(cttz(x))
        .isAtMostUnsigned(knownOnes(x).trailingZeros())
        .isAtLeastUnsigned(knownZeros(x).trailingOnes());
  }

  /** The same from the top. */
  @Fact
  Rule ofLeadingZeros(@Widths({8, 16, 32, 64}) Int x) {
    return match(ctlz(x))
        .isAtMostUnsigned(knownOnes(x).leadingZeros())
        .isAtLeastUnsigned(knownZeros(x).leadingOnes());
  }

  /** A count of ones is at most the place of the highest possible one. */
  @Fact
  Rule ofOnes(@Widths({8, 16, 32}) Int x) {
    return match(ctpop(x)).isAtMostUnsigned(widthOf(x).minus(knownZeros(x).leadingOnes()));
  }
}
