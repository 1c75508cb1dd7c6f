package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Quotients and remainders of shifted, scaled and negated numbers. */
@Patterns
final class ScaledQuotients {

  /** (x lshr a) / b → x / (b shl a). */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofShiftedRight(Int x, IntConst a, IntConst b) {
    return match(udiv(lshr(x, a), b)).when(b.shl(a).lshr(a).eq(b)).to(udiv(x, b.shl(a)));
  }

  /**
   * (x shl a) / b → one operation, where the shift does not wrap and one factor divides the other.
   */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofShiftedLeft(Signedness v, Int x, IntConst a, IntConst b) {
    IntConst factor = lit(1).shl(a);
    return match(v.div(shl(x, a).with(v.noWrap), b))
        .when(factor.sgt(lit(0)), b.sgt(lit(0)), b.intersects(factor.minus(1)).not())
        .to(v.div(x, b.lshr(a)))
        .orWhen(factor.sgt(lit(0)), b.sgt(lit(0)), b.isPowerOfTwo())
        .to(shl(x, a.minus(b.trailingZeros())).with(v.noWrap));
  }

  /** (x * a + b) / a → x + b / a, where nothing wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofSumOfMultiple(Int x, IntConst a, IntConst b) {
    return match(udiv(add(mul(x, a).with(NUW), b).with(NUW), a)).to(add(x, b.udiv(a)).with(NUW));
  }

  /** The same, signed, where a divides b. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofSignedSumOfMultiple(Int x, IntConst a, IntConst b) {
    return match(sdiv(add(mul(x, a).with(NSW), b).with(NSW), a))
        .when(b.srem(a).isZero())
        .to(add(x, b.sdiv(a)));
  }

  /** (x shl n) / (y shl n) → x / y, where neither wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule cancelShift(Int x, Int y, Int n) {
    return match(udiv(shl(x, n).with(NUW), shl(y, n).with(NUW))).to(udiv(x, y));
  }

  /** (x shl n) / (x shl m) → (1 shl n) lshr m, where neither wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule cancelShifted(Int x, Int n, Int m) {
    return match(udiv(shl(x, n).with(NUW), shl(x, m).with(NUW)))
        .to(lshr(shl(lit(1), n).with(NUW), m));
  }

  /** (x * y) / (x shl n) → y lshr n, where neither wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule byOwnShift(Int x, Int y, Int n) {
    return match(udiv(mul(x, y).with(NUW), shl(x, n).with(NUW))).to(lshr(y, n));
  }

  /** (x shl n) / x → 1 shl n, where it does not wrap. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule ofOwnShift(Signedness v, Int x, Int n) {
    return match(v.div(shl(x, n).with(v.noWrap), x)).to(shl(lit(1), n).with(NUW));
  }

  /** (x shl n) / (x * y) → (1 shl n) / y, where neither wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule shiftByMultiple(Int x, Int y, Int n) {
    return match(udiv(oneUse(shl(x, n).with(NUW)), mul(x, y).with(NUW)))
        .to(udiv(shl(lit(1), n).with(NUW), y));
  }

  /** (x * y) / (x * z) → y / z, where neither wraps and z is not -1. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule cancelSignedFactor(Int x, Int y, IntConst c) {
    return match(sdiv(mul(x, y).with(NSW), mul(x, c).with(NSW))).when(c.ne(-1)).to(sdiv(y, c));
  }

  /** x / (x * y) → 1 / y, where the product does not wrap. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule byOwnMultiple(Signedness v, Int x, Int y) {
    return match(v.div(x, mul(x, y).with(v.noWrap))).to(v.div(lit(1), y));
  }

  /** ((x * y) lshr n) / x → y lshr n, where the product does not wrap. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule throughShift(Int x, Int y, Int n) {
    return match(udiv(lshr(mul(x, y).with(NUW), n), x)).to(lshr(y, n));
  }

  /** ((x * y) / z) / x → y / z, where the product does not wrap. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule throughQuotient(Int x, Int y, Int z) {
    return match(udiv(udiv(mul(x, y).with(NUW), z), x)).to(udiv(y, z));
  }

  /** ((x / y) * y) / y → x / y, and likewise (x - x % y) / y. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule ofRounded(Signedness v, Int x, Int y) {
    return match(v.div(either(mul(v.div(x, y), y), sub(x, v.rem(x, y))), y))
        .when(notUndef(x))
        .to(v.div(x, y));
  }

  /** -x / c → x / -c, where the negation does not wrap. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofNegation(Int x, IntConst c) {
    Int quotient = sdiv(neg(x).with(NSW), c);
    return match(quotient)
        .when(c.isSignedMin().not(), c.ne(1))
        .to(sdiv(x, c.negate()).withFlagsOf(quotient));
  }

  /** x / zext(1 shl n) → x lshr zext(n). */
  @Fold(on = Stage.IR)
  Rule byExtendedBit(@Widths({16, 32, 64}) Int x, @Widths({8, 16, 32}) Int n) {
    return match(udiv(x, oneUse(zext(shl(lit(1), n))))).to(lshr(x, zext(n, typeOf(x))));
  }

  /** x / (s ? 2^a : 2^b) → x lshr (s ? a : b). */
  @Fold(on = Stage.IR)
  Rule byChosenBit(Bool s, @Widths({8, 16, 32, 64}) Int x, IntConst a, IntConst b) {
    return match(udiv(x, oneUse(select(s, a, b))))
        .when(a.isPowerOfTwo(), b.isPowerOfTwo())
        .to(lshr(x, select(s, a.trailingZeros(), b.trailingZeros())));
  }

  /** x / (s ? 2^a : 1 shl n) → x lshr (s ? a : n). */
  @Fold(on = Stage.IR)
  Rule byChosenShift(Arm arm, Bool s, @Widths({8, 16, 32, 64}) Int x, Int n, IntConst a) {
    return match(udiv(x, oneUse(arm.ofInts(s, a, shl(lit(1), n)))))
        .when(a.isPowerOfTwo())
        .to(lshr(x, arm.ofInts(s, a.trailingZeros(), n)));
  }

  /** x / (1 shl n) → ashr(x, n), where it is exact. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule exactlyByShiftedOne(Int x, Int n) {
    return match(sdiv(x, shl(lit(1), n).with(NSW)).with(EXACT)).to(ashr(x, n).with(EXACT));
  }

  /** (s ? a : b) / c → s ? a / c : b / c. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 4, because = "wide products and quotients of variables")
  Rule ofChosenConstants(
      @AnyOf({UDIV, SDIV, UREM, SREM}) Binary<Int> op, Bool s, IntConst a, IntConst b, IntConst c) {
    return match(op.of(select(s, a, b), c))
        .when(c.ne(0), c.ne(-1))
        .to(select(s, op.of(a, c), op.of(b, c)));
  }

  /** sext(x) / c → sext(x / c), where c fits. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 8, because = "wide products and quotients of variables")
  Rule signedBeforeExtension(@AnyOf({SDIV, SREM}) Binary<Int> op, Int x, IntConst c, IntType wide) {
    return match(op.of(oneUse(sext(x, wide)), c))
        .when(c.fitsSigned(typeOf(x)), c.ne(-1))
        .to(sext(op.of(x, c.trunc(typeOf(x))), wide));
  }

  /** (x % a) % b → x % b, where b divides a. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule remainderOfRemainder(Signedness v, Int x, IntConst a, IntConst b) {
    return match(v.rem(v.rem(x, a), b))
        .when(a.sgt(lit(0)), b.sgt(lit(0)), a.urem(b).isZero())
        .to(v.rem(x, b));
  }

  /** (x % 2^n) and m → x and m, where m lies below 2^n. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule lowBitsOfRemainder(Int x, IntConst a, IntConst c) {
    return match(and(srem(x, c), a)).when(c.isPowerOfTwo(), a.ult(c)).to(and(x, a));
  }

  /** x % 2^n → 0, where those bits of x are zero. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule alignedRemainder(Int x, IntConst c) {
    return match(srem(x, c)).when(c.isPowerOfTwo(), hasZeros(x, c.minus(1))).to(lit(0));
  }

  /** abs(x % 2) → x and 1. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule parityByMagnitude(Int x) {
    return match(abs(srem(x, lit(2)))).to(and(x, lit(1)));
  }

  /** (a shl n) % (b shl n) → (a % b) shl n, where the greater does not wrap. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofShiftedConstants(Int n, IntConst a, IntConst b) {
    Int dividend = shl(a, n), divisor = shl(b, n);
    return match(urem(dividend, divisor))
        .when(dividend.has(NUW).and(a.uge(b)).or(divisor.has(NUW).and(a.ult(b))))
        .to(shl(a.urem(b), n).with(NUW));
  }

  /** The same, signed, where neither wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofSignedShiftedConstants(Int n, IntConst a, IntConst b) {
    return match(srem(shl(a, n).with(NSW), shl(b, n).with(NSW))).to(shl(a.srem(b), n).with(NSW));
  }

  /** x % a + ((x / a) and m) * a → x % (a * (m + 1)). */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule joinMaskedDigit(Int x, IntConst a, IntConst b) {
    return match(add(urem(x, a), mul(and(udiv(x, a), b), a)))
        .when(b.isLowMask(), b.ne(-1), a.timesOverflowsUnsigned(b.plus(1)).not())
        .to(urem(x, a.times(b.plus(1))));
  }

  /** (x / y) * y + x % y → x. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule rejoin(Signedness v, Int x, Int y) {
    return match(add(mul(v.div(x, y), y), v.rem(x, y))).to(x);
  }

  /** (x / a) * (a * b) + (x % a) * b → x * b. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule rejoinScaled(Signedness v, Int x, IntConst a, IntConst b, IntConst c) {
    return match(add(mul(v.div(x, a), c), mul(v.rem(x, a), b)))
        .when(c.eq(a.times(b)))
        .to(mul(x, b));
  }

  /** (x * a) / b is never above x, where a ≤ b. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule neverAboveFactor(Pred p, Int x, IntConst a, IntConst b) {
    return match(icmp(p, udiv(mul(x, a), b), x))
        .when(p.is(UGT).or(p.is(ULE)), a.ule(b))
        .to(p.is(ULE));
  }
}
