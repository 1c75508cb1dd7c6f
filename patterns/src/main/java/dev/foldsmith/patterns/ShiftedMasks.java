package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Masks that a shift makes idle, and shifts that meet across an operation. */
@Patterns
final class ShiftedMasks {

  /** (x and ~(-1 shl n)) shl (width - n) → x shl (width - n). */
  @Fold(on = Stage.IR)
  Rule maskOfLowBits(@Widths(min = 2) Int x, Int n, IntConst c) {
    Int amount = sub(c, n);
    return match(shl(and(x, not(shl(lit(-1), n))), amount))
        .when(c.eq(widthOf(x)))
        .to(shl(x, amount));
  }

  /** ((x shl n) shr n) shl n → x shl n. */
  @Fold(on = Stage.IR)
  Rule clearedHighBits(@AnyOf({LSHR, ASHR}) Binary<Int> shr, @Widths(min = 2) Int x, Int n) {
    return match(shl(shr.of(shl(x, n), n), n)).to(shl(x, n));
  }

  /** ((x shr n) shl n) shr n → x shr n. */
  @Fold(on = Stage.IR)
  Rule clearedLowBits(@AnyOf({LSHR, ASHR}) Binary<Int> shr, @Widths(min = 2) Int x, Int n) {
    return match(shr.of(shl(shr.of(x, n), n), n)).to(shr.of(x, n));
  }

  /** (x and (-1 lshr n)) shl (n + c) → x shl (n + c), where c is not negative. */
  @Fold(on = Stage.IR)
  Rule maskByLongerAmount(@Widths(min = 2) Int x, Int n, IntConst c) {
    Int amount = add(n, c);
    return match(shl(and(x, lshr(lit(-1), n)), amount)).when(c.ult(widthOf(x))).to(shl(x, amount));
  }

  /** The same where shifts clear the bits. */
  @Fold(on = Stage.IR)
  Rule clearedByLongerAmount(
      @AnyOf({LSHR, ASHR}) Binary<Int> shr, @Widths(min = 2) Int x, Int n, IntConst c) {
    Int amount = add(n, c);
    return match(shl(shr.of(shl(x, n), n), amount)).when(c.ult(widthOf(x))).to(shl(x, amount));
  }

  /** ((x shl c) + y) lshr c → x + (y lshr c), where nothing wraps. */
  @Fold(on = Stage.IR)
  Rule unpackSum(@Widths({8, 16, 32}) Int x, Int y, IntConst c) {
    return match(lshr(oneUse(add(shl(x, c).with(NUW), y).with(NUW)), c))
        .to(add(x, lshr(y, c)).with(NUW));
  }

  /** ((x shl n) and y) lshr n → x and (y lshr n). */
  @Fold(on = Stage.IR)
  Rule unpackMask(@Widths(min = 2) Int x, Int y, Int n) {
    return match(lshr(oneUse(and(shl(x, n), y)), n))
        .when(isConstant(y).not())
        .to(and(x, lshr(y, n)));
  }

  /** ((x lshr c) op a) shl c → (x and the high bits) op (a shl c). */
  @Fold(on = Stage.IR)
  Rule repack(
      @AnyOf({ADD, OR, XOR}) Binary<Int> op, @Widths({8, 16, 32, 64}) Int x, Int y, IntConst c) {
    return match(shl(oneUse(op.of(lshr(x, c).with(EXACT), y)), c)).to(op.of(x, shl(y, c)));
  }

  /** (x * a) lshr b → x * (a lshr b), where nothing wraps or is lost. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofMultiple(Int x, IntConst a, IntConst b) {
    return match(lshr(oneUse(mul(x, a).with(NUW)), b))
        .when(a.intersects(b.lowBits()).not())
        .to(mul(x, a.lshr(b)).with(NUW));
  }

  /** The same, signed. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofSignedMultiple(Int x, IntConst a, IntConst b) {
    return match(ashr(oneUse(mul(x, a).with(NSW)), b))
        .when(a.intersects(b.lowBits()).not())
        .to(mul(x, a.ashr(b)).with(NSW));
  }

  /** (x * (2^b + 1)) lshr b → x, where b is half the width and nothing wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 8, because = "wide products and quotients of variables")
  Rule ofRepeatedHalf(Int x, IntConst a, IntConst b) {
    return match(lshr(mul(x, a).with(NUW), b))
        .when(b.plus(b).eq(widthOf(x)), a.eq(lit(1).shl(b).plus(1)))
        .to(x);
  }

  /** (x shl c) op ((y shl c) and a) → (x op (y and (a lshr c))) shl c. */
  @Fold(on = Stage.IR)
  Rule acrossLeftMask(
      @AnyOf({OR, XOR, ADD}) Binary<Int> op,
      @Widths({8, 16, 32, 64}) Int x,
      Int y,
      IntConst a,
      IntConst c) {
    return match(op.of(oneUse(shl(x, c)), oneUse(and(oneUse(shl(y, c)), a))))
        .to(shl(op.of(x, and(y, a.lshr(c))), c));
  }

  /** The same for lshr. */
  @Fold(on = Stage.IR)
  Rule acrossRightMask(
      @AnyOf({OR, XOR}) Binary<Int> op, @Widths(min = 2) Int x, Int y, IntConst a, IntConst c) {
    return match(op.of(oneUse(lshr(x, c)), oneUse(and(oneUse(lshr(y, c)), a))))
        .to(lshr(op.of(x, and(y, a.shl(c))), c));
  }

  /** ashr(a, n) op lshr(b, n) → ashr(a op b, n), where b has no sign. */
  @Fold(on = Stage.IR)
  Rule ofTwoConstants(
      @AnyOf({AND, OR, XOR}) Binary<Int> op, @Widths(min = 2) Int n, IntConst a, IntConst b) {
    return match(op.of(ashr(a, n), lshr(b, n))).when(b.isNegative().not()).to(ashr(op.of(a, b), n));
  }

  /** a shl (n - b) → (a lshr b) shl n, where no bit is lost. */
  @Fold(on = Stage.IR)
  Rule shorterAmount(@Widths(min = 2) Int n, IntConst a, IntConst b) {
    IntConst back = b.negate();
    Int shifted = shl(a, add(n, b));
    return match(shifted)
        .when(a.ne(0), back.ult(widthOf(n)), a.intersects(back.lowBits()).not(), shifted.has(NUW))
        .to(shl(a.lshr(back), n).with(NUW));
  }

  /** a lshr (n - b) → (a shl b) lshr n, where it is exact. */
  @Fold(on = Stage.IR)
  Rule shorterRightAmount(@Widths(min = 2) Int n, IntConst a, IntConst b) {
    IntConst back = b.negate();
    return match(lshr(a, add(n, b)).with(EXACT))
        .when(a.ne(0), back.ult(widthOf(n)), a.shl(back).lshr(back).eq(a))
        .to(lshr(a.shl(back), n).with(EXACT));
  }

  /** 1 shl (width - 1 - n) → sign lshr n. */
  @Fold(on = Stage.IR)
  Rule mirroredAmount(@Widths(min = 2) Int n, IntConst c) {
    return match(shl(lit(1), sub(c, n)))
        .when(c.eq(widthOf(n).minus(1)))
        .to(lshr(c.signedMin(), n).with(EXACT));
  }

  /** 1 shl cttz(x) → x and -x. */
  @Fold(on = Stage.IR)
  Rule lowestBitByCount(@Widths(min = 2) Int x) {
    return match(shl(lit(1), oneUse(cttz(x)))).when(notUndef(x)).to(and(x, neg(x)));
  }

  /** ((a shl n) lshr b) and c → n == k ? c : 0, where a and c are single bits. */
  @Fold(on = Stage.IR)
  Rule bitOfMovedBit(@Widths(min = 2) Int n, IntConst a, IntConst b, IntConst c) {
    IntConst place = c.shl(b);
    return match(and(oneUse(lshr(oneUse(shl(a, n)), b)), c))
        .when(a.isPowerOfTwo(), c.isPowerOfTwo(), place.uge(a))
        .to(select(icmp(EQ, n, place.trailingZeros().minus(a.trailingZeros())), c, lit(0)));
  }

  /** The same for ((a lshr n) shl b) and c. */
  @Fold(on = Stage.IR)
  Rule bitOfBitMovedBack(@Widths(min = 2) Int n, IntConst a, IntConst b, IntConst c) {
    IntConst place = c.lshr(b);
    return match(and(oneUse(shl(oneUse(lshr(a, n)), b)), c))
        .when(a.isPowerOfTwo(), c.isPowerOfTwo(), place.ne(0), place.ule(a))
        .to(select(icmp(EQ, n, a.trailingZeros().minus(place.trailingZeros())), c, lit(0)));
  }

  /** (~x and (x - 1)) lshr (width - 1) → zext(x == 0). */
  @Fold(on = Stage.IR)
  Rule signOfLowZeros(@Widths(min = 2) Int x, IntConst c) {
    return match(lshr(oneUse(and(not(x), add(x, lit(-1)))), c))
        .when(c.eq(widthOf(x).minus(1)))
        .to(zext(icmp(EQ, x, lit(0)), typeOf(x)));
  }

  /** x shl (width - 1) → 0, where it wraps neither way. */
  @Fold(on = Stage.IR)
  Rule losesNothing(@Widths(min = 2) Int x, IntConst c) {
    return match(shl(x, c).with(NUW, NSW)).when(c.eq(widthOf(x).minus(1))).to(lit(0));
  }

  /** x shr x → 0. */
  @Fold(on = Stage.IR)
  Rule byItself(@AnyOf({LSHR, ASHR}) Binary<Int> shr, @Widths(min = 2) Int x) {
    return match(shr.of(x, x)).to(lit(0));
  }

  /** ~(~x lshr n) → ashr(x, n), where x is negative. */
  @Fold(on = Stage.IR)
  Rule complementOfNegative(@Widths(min = 2) Int x, Int n) {
    return match(not(lshr(not(x), n))).when(isNegative(x)).to(ashr(x, n));
  }

  /** An amount that has only high bits is zero, or too long. */
  @Fold(on = Stage.IR)
  Rule amountOfHighBits(
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift,
      @Widths({8, 16, 32, 64}) Int x,
      Int n,
      IntConst c) {
    return match(shift.of(x, and(n, c))).when(c.intersects(widthOf(x).minus(1)).not()).to(x);
  }
}
