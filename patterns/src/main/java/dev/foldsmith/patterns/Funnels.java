package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Rotations and funnel shifts. */
@Patterns
final class Funnels {
  /** (x shl a) | (y lshr (width - a)) → fshl(x, y, a). */
  @Fold(on = Stage.IR)
  Rule ofConstantShifts(Int x, Int y, IntConst a, IntConst b) {
    return match(or(oneUse(shl(x, a)), oneUse(lshr(y, b))))
        .when(a.plus(b).eq(widthOf(x)))
        .to(fshl(x, y, a));
  }

  /** (x shl n) | (y lshr (width - n)) → fshl(x, y, n). */
  @Fold(on = Stage.IR)
  Rule rotateLeft(@Widths({8, 16, 32, 64}) Int x, Int y, Int n, IntConst c) {
    return match(or(oneUse(shl(x, n)), oneUse(lshr(y, sub(c, n)))))
        .when(c.eq(widthOf(x)))
        .to(fshl(x, y, n));
  }

  /** (x shl (width - n)) | (y lshr n) → fshr(x, y, n). */
  @Fold(on = Stage.IR)
  Rule rotateRight(@Widths({8, 16, 32, 64}) Int x, Int y, Int n, IntConst c) {
    return match(or(oneUse(shl(x, sub(c, n))), oneUse(lshr(y, n))))
        .when(c.eq(widthOf(x)))
        .to(fshr(x, y, n));
  }

  /** (x shl (n and mask)) | (x lshr (-n and mask)) → fshl(x, x, n). */
  @Fold(on = Stage.IR)
  Rule rotateLeftByMasks(@Widths({8, 16, 32, 64}) Int x, Int n, IntConst c) {
    return match(or(oneUse(shl(x, and(n, c))), oneUse(lshr(x, and(neg(n), c)))))
        .when(c.eq(widthOf(x).minus(1)))
        .to(fshl(x, x, n));
  }

  /** (x lshr (n and mask)) | (x shl (-n and mask)) → fshr(x, x, n). */
  @Fold(on = Stage.IR)
  Rule rotateRightByMasks(@Widths({8, 16, 32, 64}) Int x, Int n, IntConst c) {
    return match(or(oneUse(lshr(x, and(n, c))), oneUse(shl(x, and(neg(n), c)))))
        .when(c.eq(widthOf(x).minus(1)))
        .to(fshr(x, x, n));
  }

  /** A funnel shift by zero gives one half. */
  @Fold
  Rule byNothing(Int x, Int y) {
    return match(either(fshl(x, y, lit(0)), fshr(y, x, lit(0)))).to(x);
  }

  /** Amounts count modulo the width. */
  @Fold
  Rule reduceAmount(
      @AnyOf({FSHL, FSHR}) Ternary<Int> funnel,
      @Widths({2, 4, 8, 16, 32, 64}) Int x,
      Int y,
      IntConst c) {
    return match(funnel.of(x, y, c))
        .when(c.uge(widthOf(x)))
        .to(funnel.of(x, y, c.and(widthOf(x).minus(1))));
  }

  /** So a mask that keeps the low bits does nothing. */
  @Fold
  Rule dropAmountMask(
      @AnyOf({FSHL, FSHR}) Ternary<Int> funnel,
      @Widths({8, 16, 32, 64}) Int x,
      Int y,
      Int n,
      IntConst c) {
    return match(funnel.of(x, y, and(n, c)))
        .when(widthOf(x).minus(1).isSubsetOf(c))
        .to(funnel.of(x, y, n));
  }

  /** fshr(x, y, c) → fshl(x, y, width - c). */
  @Fold(on = Stage.IR)
  Rule toTheLeft(Int x, Int y, IntConst c) {
    return match(fshr(x, y, c))
        .when(c.ne(0), c.ult(widthOf(x)))
        .to(fshl(x, y, widthOf(x).minus(c)));
  }

  /** fshl(x, 0, c) → x shl c. */
  @Fold
  Rule withoutLowHalf(Int x, IntConst c) {
    return match(fshl(x, either(lit(0), undef()), c)).when(c.ult(widthOf(x))).to(shl(x, c));
  }

  /** fshl(0, y, c) → y lshr (width - c). */
  @Fold
  Rule withoutHighHalf(Int y, IntConst c) {
    return match(fshl(either(lit(0), undef()), y, c))
        .when(c.ne(0), c.ult(widthOf(y)))
        .to(lshr(y, widthOf(y).minus(c)));
  }

  /** Rotating zero or all ones changes nothing. */
  @Fold
  Rule ofUniformBits(
      @AnyOf({FSHL, FSHR}) Ternary<Int> funnel, @Widths({8, 16, 32, 64}) Int n, IntConst c) {
    return match(funnel.of(c, c, n)).when(c.isZero().or(c.isAllOnes())).to(c);
  }

  /** fshl(x, y, n) | (x shl n) → fshl(x, y, n). */
  @Fold
  Rule containsShift(@Widths({8, 16, 32, 64}) Int x, Int y, Int n) {
    Int both = fshl(x, y, n);
    return match(or(both, shl(x, n))).to(both);
  }

  /** fshr(x, y, n) | (y lshr n) → fshr(x, y, n). */
  @Fold
  Rule containsRightShift(@Widths({8, 16, 32, 64}) Int x, Int y, Int n) {
    Int both = fshr(x, y, n);
    return match(or(both, lshr(y, n))).to(both);
  }

  /** n == 0 ? x : fshl(x, x, n) → fshl(x, x, n). */
  @Fold
  Rule guardedLeft(
      @AnyOf({FSHL, FSHR}) Ternary<Int> funnel, @Widths({8, 16, 32, 64}) Int x, Int n) {
    Int rotated = funnel.of(x, x, n);
    return match(select(icmp(EQ, n, lit(0)), x, rotated)).to(rotated);
  }

  /** Amounts count modulo any width. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 8, because = "wide products and quotients of variables")
  Rule reduceOddAmount(
      @AnyOf({FSHL, FSHR}) Ternary<Int> funnel, @Widths(min = 2) Int x, Int y, IntConst c) {
    return match(funnel.of(x, y, c))
        .when(c.uge(widthOf(x)), widthOf(x).isPowerOfTwo().not())
        .to(funnel.of(x, y, c.urem(widthOf(x))));
  }

  /** A funnel shift by undef may be one by zero. */
  @Fold(on = Stage.IR)
  Rule byUndef(Int x, Int y) {
    return match(either(fshl(x, y, undef()), fshr(y, x, undef()))).to(x);
  }

  /** A funnel shift that was done in a wider type, by an amount below the narrow width. */
  @Fold(on = Stage.IR)
  Rule narrowLeft(@Widths({8, 16, 32}) Int x, Int y, @Widths({16, 32, 64}) Int n, IntConst c) {
    return match(trunc(oneUse(or(oneUse(shl(y, n)), oneUse(lshr(zext(x), sub(c, n))))), typeOf(x)))
        .when(c.eq(widthOf(x).zext(typeOf(n))), unsignedMax(n).ult(c))
        .to(fshl(trunc(y, typeOf(x)), x, trunc(n, typeOf(x))));
  }

  /** And to the right. */
  @Fold(on = Stage.IR)
  Rule narrowRight(@Widths({8, 16, 32}) Int x, Int y, @Widths({16, 32, 64}) Int n, IntConst c) {
    return match(trunc(oneUse(or(oneUse(shl(y, sub(c, n))), oneUse(lshr(zext(x), n)))), typeOf(x)))
        .when(c.eq(widthOf(x).zext(typeOf(n))), unsignedMax(n).ult(c))
        .to(fshr(trunc(y, typeOf(x)), x, trunc(n, typeOf(x))));
  }

  /** fshl(x, y, a) and c → (y lshr (width - a)) and c, where c lies below a. */
  @Fold(on = Stage.IR)
  Rule onlyLowHalf(@Widths({8, 16, 32, 64}) Int x, Int y, IntConst a, IntConst c) {
    return match(and(oneUse(fshl(x, y, a)), c))
        .when(a.ult(widthOf(x)), a.ne(0), c.isSubsetOf(a.lowBits()))
        .to(and(lshr(y, widthOf(x).minus(a)), c));
  }

  /** fshl(x, y, a) and c → (x shl a) and c, where c lies above. */
  @Fold(on = Stage.IR)
  Rule onlyHighHalf(@Widths({8, 16, 32, 64}) Int x, Int y, IntConst a, IntConst c) {
    return match(and(oneUse(fshl(x, y, a)), c))
        .when(a.ult(widthOf(x)), c.intersects(a.lowBits()).not())
        .to(and(shl(x, a), c));
  }

  /** n == 0 ? x : fshl(x, y, n) → fshl(x, freeze(y), n). */
  @Fold(on = Stage.IR)
  Rule frozenLeft(@Widths({8, 16, 32, 64}) Int x, Int y, Int n) {
    return match(select(oneUse(icmp(EQ, n, lit(0))), x, oneUse(fshl(x, y, n))))
        .to(fshl(x, freeze(y), n));
  }

  /** n == 0 ? y : fshr(x, y, n) → fshr(freeze(x), y, n). */
  @Fold(on = Stage.IR)
  Rule frozenRight(@Widths({8, 16, 32, 64}) Int x, Int y, Int n) {
    return match(select(oneUse(icmp(EQ, n, lit(0))), y, oneUse(fshr(x, y, n))))
        .to(fshr(freeze(x), y, n));
  }

  /** fshl(x, y, c) → x shl c, where the bits that y gives are zero. */
  @Fold(on = Stage.IR)
  Rule knownHalves(@Widths({8, 16, 32, 64}) Int x, Int y, IntConst c) {
    return match(fshl(x, y, c)).when(c.ult(widthOf(x)), hasZeros(y, c.highBits())).to(shl(x, c));
  }
}
