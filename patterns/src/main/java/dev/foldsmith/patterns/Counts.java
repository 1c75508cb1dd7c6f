package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Counts of bits, and the idioms that spell them. */
@Patterns
final class Counts {

  /** ctpop(x) → 1, where x has one bit. */
  @Fold(on = Stage.IR)
  Rule ofPowerOfTwo(@Widths({8, 16, 32, 64}) Int x) {
    return match(ctpop(x)).when(isPowerOfTwo(x)).to(lit(1));
  }

  /** ctpop(x) → x, where x is 0 or 1. */
  @Fold(on = Stage.IR)
  Rule ofLowestBitAlone(Int x) {
    return match(ctpop(x)).when(hasZeros(x, lit(-2))).to(x);
  }

  /** ctpop(zext(x)) → zext(ctpop(x)). */
  @Fold(on = Stage.IR)
  Rule ofExtension(@Widths({8, 16, 32}) Int x, @Widths({16, 32, 64}) IntType wide) {
    return match(ctpop(oneUse(zext(x, wide)))).to(zext(ctpop(x), wide));
  }

  /** cttz(ext(x)) → zext(cttz(x)), where zero gives poison. */
  @Fold(on = Stage.IR)
  Rule trailingOfExtension(
      @AnyOf({ZEXT, SEXT}) Cast ext,
      @Widths({8, 16, 32}) Int x,
      @Widths({16, 32, 64}) IntType wide) {
    return match(cttz(oneUse(ext.of(x, wide))).with(ZERO_POISON))
        .to(zext(cttz(x).with(ZERO_POISON), wide));
  }

  /** ctpop(x | -x) → width - cttz(x). */
  @Fold(on = Stage.IR)
  Rule aboveLowestBit(@Widths({8, 16, 32}) Int x) {
    return match(ctpop(oneUse(or(x, neg(x))))).to(sub(widthOf(x), cttz(x)));
  }

  /** count(x) lshr log(width) → zext(x == 0). */
  @Fold(on = Stage.IR)
  Rule isZero(@AnyOf({CTLZ, CTTZ}) Unary<Int> count, @Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(lshr(oneUse(count.of(x)), c))
        .when(c.eq(widthOf(x).trailingZeros()))
        .to(zext(icmp(EQ, x, lit(0)), typeOf(x)));
  }

  /** ctlz(x and -x) ^ (width - 1) → cttz(x). */
  @Fold(on = Stage.IR)
  Rule trailingByLeading(@Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(
            either(
                xor(oneUse(ctlz(and(x, neg(x))).with(ZERO_POISON)), c),
                sub(c, oneUse(ctlz(and(x, neg(x))).with(ZERO_POISON)))))
        .when(c.eq(widthOf(x).minus(1)))
        .to(cttz(x).with(ZERO_POISON));
  }

  /** ctlz(~x and (x - 1)) → width - cttz(x). */
  @Fold(on = Stage.IR)
  Rule belowLowestBit(@Widths({8, 16, 32, 64}) Int x) {
    return match(ctlz(oneUse(and(not(x), add(x, lit(-1)))))).to(sub(widthOf(x), cttz(x)));
  }

  /** ctlz(c lshr n) → n, where c is negative. */
  @Fold(on = Stage.IR)
  Rule leadingOfShiftedTop(@Widths({8, 16, 32, 64}) Int n, IntConst c) {
    return match(ctlz(lshr(c, n))).when(c.isNegative()).to(n);
  }

  /** cttz(c shl n) → n, where c is odd. */
  @Fold(on = Stage.IR)
  Rule trailingOfShiftedOdd(@Widths({8, 16, 32, 64}) Int n, IntConst c) {
    return match(cttz(shl(c, n))).when(c.intersects(lit(1))).to(n);
  }

  /** cttz((-1 lshr n) + 1) → width - n. */
  @Fold(on = Stage.IR)
  Rule trailingOfMaskEnd(@Widths({8, 16, 32, 64}) Int n) {
    return match(cttz(add(lshr(lit(-1), n), lit(1)))).to(sub(widthOf(n), n));
  }

  /** umin(ctlz(x), c) → ctlz(x | (sign lshr c)). */
  @Fold(on = Stage.IR)
  Rule boundLeading(@Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(umin(oneUse(ctlz(x)), c))
        .when(c.ult(widthOf(x)))
        .to(ctlz(or(x, c.signedMin().lshr(c))).with(ZERO_POISON));
  }

  /** ctpop(x) == c and x != 0 → ctpop(x) == c, where c is not zero. */
  @Fold(on = Stage.IR)
  Rule countImpliesNonZero(Logic l, @Widths({8, 16, 32, 64}) Int x, IntConst c) {
    Bool test = icmp(l.eq, ctpop(x), c);
    return match(l.plain(test, icmp(l.ne, x, lit(0)))).when(c.ne(0)).to(test);
  }

  /** ctpop(~x) and 1 → ctpop(x) and 1. */
  @Fold(on = Stage.IR)
  Rule parityOfComplement(@Widths({8, 16}) Int x) {
    return match(and(oneUse(ctpop(not(x))), lit(1))).to(and(ctpop(x), lit(1)));
  }
}
