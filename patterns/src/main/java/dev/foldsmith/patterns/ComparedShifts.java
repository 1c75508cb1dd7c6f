package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of shifted constants, and tests of bits that a shift has moved. */
@Patterns
final class ComparedShifts {
  /** shl(a, n) == c → n is the distance between their lowest ones, or pushes all ones out. */
  @Fold(on = Stage.IR)
  Rule amountOfShl(Pred p, @Widths(min = 2) Int n, IntConst a, IntConst c) {
    IntConst distance = c.trailingZeros().minus(a.trailingZeros());
    return match(icmp(p, shl(a, n), c))
        .when(p.isEquality(), c.isZero())
        .to(atLeast(p, n, widthOf(n).minus(a.trailingZeros())))
        .orWhen(p.isEquality(), a.shl(distance).eq(c))
        .to(icmp(p, n, distance))
        .orWhen(p.isEquality())
        .to(p.is(NE));
  }

  /** lshr(a, n) == c → n is the distance between their highest ones, or pushes all ones out. */
  @Fold(on = Stage.IR)
  Rule amountOfLshr(Pred p, @Widths(min = 2) Int n, IntConst a, IntConst c) {
    IntConst distance = c.leadingZeros().minus(a.leadingZeros());
    return match(icmp(p, lshr(a, n), c))
        .when(p.isEquality(), c.isZero())
        .to(atLeast(p, n, widthOf(n).minus(a.leadingZeros())))
        .orWhen(p.isEquality(), a.lshr(distance).eq(c))
        .to(icmp(p, n, distance))
        .orWhen(p.isEquality())
        .to(p.is(NE));
  }

  /** ashr(a, n) == c → lshr(~a, n) == ~c, where a is negative. */
  @Fold(on = Stage.IR)
  Rule amountOfAshr(Pred p, Int n, IntConst a, IntConst c) {
    return match(icmp(p, ashr(a, n), c))
        .when(p.isEquality(), a.isNegative())
        .to(icmp(p, lshr(a.not(), n), c.not()));
  }

  /** lshr(a, n) below c → n is at least the first amount that brings a below c. */
  @Fold(on = Stage.IR)
  Rule boundOfLshrAmount(Pred p, @Widths(min = 2) Int n, IntConst a, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    IntConst aligned = bound.leadingZeros().minus(a.leadingZeros());
    IntConst first = a.lshr(aligned).ult(bound).pick(aligned, aligned.plus(1));
    return match(icmp(p, lshr(a, n), c))
        .when(p.is(ULT).or(p.is(UGT)), bound.ne(0), bound.ule(a))
        .to(icmp(p.is(ULT).pick(UGE, ULT), n, first));
  }

  /**
   * shl(a, n) below c → n is below the first amount that brings a up to c, where no bit is lost.
   */
  @Fold(on = Stage.IR)
  Rule boundOfShlAmount(Pred p, @Widths(min = 2) Int n, IntConst a, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    IntConst aligned = a.leadingZeros().minus(bound.leadingZeros());
    IntConst first = a.shl(aligned).ult(bound).pick(aligned.plus(1), aligned);
    return match(icmp(p, shl(a, n).with(NUW), c))
        .when(p.is(ULT).or(p.is(UGT)), a.ne(0), a.ule(bound))
        .to(icmp(p.is(ULT).pick(ULT, UGE), n, first));
  }

  /** shl(1, n) is not positive → n == width - 1. */
  @Fold(on = Stage.IR)
  Rule oneInSignBit(Pred p, @Widths(min = 2) Int n, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    return match(icmp(p, shl(lit(1), n), c))
        .when(p.is(SLT).or(p.is(SGT)), bound.sle(lit(1)), bound.isSignedMin().not())
        .to(icmp(p.is(SLT).pick(EQ, NE), n, widthOf(n).minus(1)));
  }

  /** lshr(x, n) is negative → n == 0, where x is negative. */
  @Fold(on = Stage.IR)
  Rule signKeptByLshr(Pred p, Int x, Int n, IntConst c) {
    return match(icmp(p, lshr(x, n), c))
        .when(Orders.testsSign(p, c), isNegative(x))
        .to(icmp(p.is(SLT).pick(EQ, NE), n, lit(0)));
  }

  /** (shl(2^k, n) and 2^j) == 0 → n != j - k, and with a mask of j low bits n ≥ j - k. */
  @Fold(on = Stage.IR)
  Rule maskOfRisingBit(Pred p, @Widths(min = 2) Int n, IntConst bit, IntConst m) {
    Condition fits = p.isEquality().and(bit.isPowerOfTwo()).and(m.uge(bit));
    return match(icmp(p, and(shl(bit, n), m), lit(0)))
        .when(fits, m.isPowerOfTwo())
        .to(icmp(p.inverse(), n, m.trailingZeros().minus(bit.trailingZeros())))
        .orWhen(fits, m.isLowMask())
        .to(atLeast(p, n, m.trailingOnes().minus(bit.trailingZeros())));
  }

  /** (lshr(a, n) and 2^j) == 0 → n != k - j if a is 2^k, and n ≥ k - j if a is k low bits. */
  @Fold(on = Stage.IR)
  Rule bitOfFallingConstant(Pred p, @Widths(min = 2) Int n, IntConst a, IntConst bit) {
    Condition fits = p.isEquality().and(bit.isPowerOfTwo()).and(a.uge(bit));
    return match(icmp(p, and(lshr(a, n), bit), lit(0)))
        .when(fits, a.isPowerOfTwo())
        .to(icmp(p.inverse(), n, a.trailingZeros().minus(bit.trailingZeros())))
        .orWhen(fits, a.isLowMask())
        .to(atLeast(p, n, a.trailingOnes().minus(bit.trailingZeros())));
  }

  /** trunc(shl(2^k, n)) == c → n == log(c) - k, or the bit has left the narrow type. */
  @Fold(on = Stage.IR)
  Rule truncatedBit(
      Pred p, @Widths({8, 16, 32, 64}) Int n, IntConst bit, @Widths(max = 32) IntConst c) {
    IntConst wide = c.zext(typeOf(n)),
        room = widthOf(c).zext(typeOf(n)),
        from = bit.trailingZeros();
    return match(icmp(p, trunc(shl(bit, n)), c))
        .when(p.isEquality(), bit.isPowerOfTwo(), c.isZero(), from.ult(room))
        .to(atLeast(p, n, room.minus(from)))
        .orWhen(p.isEquality(), bit.isPowerOfTwo(), c.isPowerOfTwo())
        .to(icmp(p, shl(bit, n), wide));
  }

  /** (x and lshr(sign bit, n)) == 0 → shl(x, n) is not negative. */
  @Fold(on = Stage.IR)
  Rule bitFromTop(Pred p, Int x, IntConst top, Int n) {
    return match(icmp(p, oneUse(and(x, oneUse(lshr(top, n)))), lit(0)))
        .when(p.isEquality(), top.isSignedMin(), isConstant(x).not())
        .to(icmp(p.is(EQ).pick(SGE, SLT), shl(x, n), lit(0)));
  }

  /** shl(x, n) below 2^k, or not negative → a mask of x is zero. */
  @Fold(on = Stage.IR)
  Rule highBitsOfShl(Pred p, @Widths(min = 2) Int x, IntConst n, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    return match(icmp(p, oneUse(shl(x, n)), c))
        .when(p.is(ULT).or(p.is(UGT)), bound.isPowerOfTwo(), n.ne(0))
        .to(icmp(p.is(ULT).pick(EQ, NE), and(x, bound.negate().lshr(n)), lit(0)));
  }

  /**
   * ashr(x, n) == c → x is in the highest or the lowest 2^n numbers, where c is an end of the
   * range.
   */
  @Fold(on = Stage.IR)
  Rule endOfAshr(Pred p, @Widths({3, 4, 5, 6, 7, 8, 16, 32, 64}) Int x, IntConst n, IntConst c) {
    return match(icmp(p, ashr(x, n), c))
        .when(p.isEquality(), c.eq(c.signedMax().ashr(n)))
        .to(icmp(p.is(EQ).pick(SGE, SLT), x, c.shl(n)))
        .orWhen(p.isEquality(), c.eq(c.signedMin().ashr(n)))
        .to(icmp(p.is(EQ).pick(SLE, SGT), x, c.signedMin().or(n.lowBits())))
        .orWhen(p.isEquality(), c.isAllOnes())
        .to(icmp(p.is(EQ).pick(UGE, ULT), x, c.shl(n)));
  }

  /** ashr(x, n) below c → x is not negative, where c lies in the gap between the two signs. */
  @Fold(on = Stage.IR)
  Rule gapOfAshr(Pred p, @Widths(min = 2) Int x, IntConst n, IntConst c) {
    return match(icmp(p, ashr(x, n), c))
        .when(p.isUnsigned(), c.shl(n).ashr(n).ne(c))
        .to(icmp(p.holdsIfLess().pick(SGE, SLT), x, lit(0)))
        .orWhen(p.isEquality(), c.shl(n).ashr(n).ne(c))
        .to(p.is(NE));
  }

  /**
   * (ashr(x, n) and m) p c → (x and shl(m, n)) p shl(c, n), where neither constant loses its sign.
   */
  @Fold(on = Stage.IR)
  Rule maskOfAshr(Pred p, @Widths(min = 2) Int x, IntConst n, IntConst m, IntConst c) {
    Condition keepsMask = m.shl(n).ashr(n).eq(m), keepsConstant = c.shl(n).ashr(n).eq(c);
    return match(icmp(p, oneUse(and(ashr(x, n), m)), c))
        .when(keepsMask, keepsConstant)
        .to(icmp(p, and(x, m.shl(n)), c.shl(n)))
        .orWhen(p.isEquality(), keepsMask)
        .to(p.is(NE));
  }

  /** (shl(x, a) and lshr(y, b)) == 0 → (x and lshr(y, a + b)) == 0. */
  @Fold(on = Stage.IR)
  Rule opposedShifts(Pred p, @Widths(min = 2) Int x, IntConst a, Int y, IntConst b) {
    Int left = shl(x, a), right = lshr(y, b);
    return match(icmp(p, oneUse(and(left, right)), lit(0)))
        .when(p.isEquality(), hasOneUse(left).or(hasOneUse(right)), a.plus(b).ult(widthOf(x)))
        .to(icmp(p, and(lshr(y, a.plus(b)), x), lit(0)));
  }

  /** ((lshr(x, n) | x) and m) == 0 → (x and (shl(m, n) | m)) == 0. */
  @Fold(on = Stage.IR)
  Rule smearedBits(Pred p, @Widths(min = 2) Int x, IntConst n, IntConst m) {
    return match(icmp(p, oneUse(and(or(lshr(x, n), x), m)), lit(0)))
        .when(p.isEquality())
        .to(icmp(p, and(x, m.shl(n).or(m)), lit(0)));
  }

  /** x ≤ 2^n - 1, or x below 2^n → lshr(x, n) == 0. */
  @Fold(on = Stage.IR)
  Rule withinLowBits(Pred p, @Widths({8, 16, 32, 64}) Int x, Int n) {
    Int mask = either(not(shl(lit(-1), n)), add(shl(lit(1), n), lit(-1)));
    return match(icmp(p, x, oneUse(mask)))
        .when(p.is(ULE).or(p.is(UGT)), isConstant(x).not())
        .to(icmp(p.is(ULE).pick(EQ, NE), lshr(x, n), lit(0)));
  }

  /** ashr(shl(x, n), n) == x → x lies in the signed range of the bits that stay. */
  @Fold(on = Stage.IR)
  Rule survivesShifts(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst n) {
    IntConst half = n.signedMin().lshr(n);
    return match(icmp(p, oneUse(ashr(shl(x, n), n)), x))
        .when(p.isEquality(), n.ne(0))
        .to(withinHalf(p, x, half));
  }

  /** sext(trunc(x)) == x → x lies in the signed range of the narrow type. */
  @Fold(on = Stage.IR)
  Rule survivesTrunc(Pred p, Int x, IntType narrow) {
    return match(icmp(p, oneUse(sext(trunc(x, narrow))), x))
        .when(p.isEquality())
        .to(withinHalf(p, x, zero(narrow).signedMin().zext(typeOf(x))));
  }

  /** The high half of x == the sign of its low half → x lies in the signed range of a half. */
  @Fold(on = Stage.IR)
  Rule highHalfIsSign(
      @AnyOf({LSHR, ASHR}) Binary<Int> shr,
      Pred p,
      @Widths({16, 32, 64, 128}) Int x,
      IntConst n,
      @Widths({8, 16, 32, 64}) IntConst top) {
    IntConst half = widthOf(top).zext(typeOf(x));
    return match(icmp(p, oneUse(ashr(trunc(x), top)), trunc(shr.of(x, n))))
        .when(
            p.isEquality(),
            top.eq(widthOf(top).minus(1)),
            n.eq(half),
            half.plus(half).eq(widthOf(x)))
        .to(withinHalf(p, x, top.signedMin().zext(typeOf(x))));
  }

  /** The sign bit of x == zext(b) → (x is negative) == b. */
  @Fold(on = Stage.IR)
  Rule signBitWithTruth(Pred p, Int x, IntConst n, Bool b) {
    return match(either(icmp(p, oneUse(lshr(x, n)), zext(b)), icmp(p, oneUse(ashr(x, n)), sext(b))))
        .when(p.isEquality(), n.eq(widthOf(x).minus(1)))
        .to(xor(icmp(p.is(EQ).pick(SGE, SLT), x, lit(0)), b));
  }

  /** x / 2^n, rounded up, == 0 → x == 0. */
  @Fold(on = Stage.IR)
  Rule ceilingWithZero(
      @AnyOf({OR, ADD}) Binary<Int> op, Pred p, @Widths(min = 2) Int x, IntConst n, IntConst m) {
    return match(icmp(p, op.of(lshr(x, n), zext(icmp(NE, and(x, m), lit(0)))), lit(0)))
        .when(p.isEquality(), m.eq(n.lowBits()))
        .to(icmp(p, x, lit(0)));
  }

  /** shr(x, n) == 0 → x == 0, where the shift is exact. */
  @Fold(on = Stage.IR)
  Rule exactWithZero(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Pred p, Int x, Int n) {
    return match(icmp(p, shr.of(x, n).with(EXACT), lit(0)))
        .when(p.isEquality())
        .to(icmp(p, x, lit(0)));
  }

  /** shl(x, n) is positive → x is positive, where no sign is lost. */
  @Fold(on = Stage.IR)
  Rule positiveThroughShl(Pred p, @Widths(min = 2) Int x, Int n) {
    return match(icmp(p, shl(x, n).with(NSW), lit(1))).when(p.is(SLT)).to(icmp(p, x, lit(1)));
  }

  /** shl(x, a) p shl(x, b) → a p b, where x is not zero and no bit is lost. */
  @Fold(on = Stage.IR)
  Rule orderOfAmounts(Pred p, @Widths({8, 16, 32}) Int x, IntConst a, IntConst b) {
    return match(icmp(p, shl(x, a).with(NUW), shl(x, b).with(NUW)))
        .when(p.isSigned().not(), isNonZero(x))
        .to(p.holds(a, b));
  }

  /** shl(1, n) below c → n is below the first amount that brings 1 up to c. */
  @Fold(on = Stage.IR)
  Rule powerOfTwoBound(Pred p, @Widths({8, 16, 32, 64}) Int n, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    return match(icmp(p, shl(lit(1), n), c))
        .when(p.is(ULT).or(p.is(UGT)), bound.ugt(lit(1)))
        .to(icmp(p.is(ULT).pick(ULT, UGE), n, widthOf(n).minus(bound.minus(1).leadingZeros())));
  }

  /** (shl(x, a - n) and lshr(y, n + b)) == 0 → (x and lshr(y, a + b)) == 0. */
  @Fold(on = Stage.IR)
  Rule opposedAmounts(Pred p, @Widths(min = 2) Int x, Int y, Int n, IntConst a, IntConst b) {
    return match(
            icmp(
                p,
                oneUse(
                    either(
                        and(shl(x, sub(a, n)), lshr(y, add(n, b))),
                        and(shl(x, add(n, b)), lshr(y, sub(a, n))))),
                lit(0)))
        .when(p.isEquality(), a.plus(b).ult(widthOf(x)))
        .to(icmp(p, and(lshr(y, a.plus(b)), x), lit(0)));
  }

  /** shl(x, c) == shl(y, c) → ((x ^ y) and the low bits) == 0. */
  @Fold(on = Stage.IR)
  Rule sameLowPart(Pred p, @Widths(min = 2) Int x, Int y, IntConst c) {
    return match(icmp(p, oneUse(shl(x, c)), oneUse(shl(y, c))))
        .when(p.isEquality())
        .to(icmp(p, and(xor(x, y), lit(-1).lshr(c)), lit(0)));
  }

  /** (lshr(x, a) and b) below c → (x and shl(b, a)) below shl(c, a). */
  @Fold(on = Stage.IR)
  Rule maskOfShiftWithBound(Pred p, @Widths(min = 2) Int x, IntConst a, IntConst b, IntConst c) {
    return match(icmp(p, oneUse(and(oneUse(lshr(x, a)), b)), c))
        .when(p.isUnsigned(), c.shl(a).lshr(a).eq(c))
        .to(icmp(p, and(x, b.shl(a)), c.shl(a)));
  }

  /** shl(1, n) p shl(1, m) → n p m. */
  @Fold(on = Stage.IR)
  Rule bothShiftedOnes(Pred p, @Widths({8, 16, 32, 64}) Int n, Int m) {
    return match(icmp(p, shl(lit(1), n), shl(lit(1), m)))
        .when(p.isSigned().not())
        .to(icmp(p, n, m));
  }

  /**
   * The sign bits of x and y are equal → x ^ y is not negative, where one is a mask and the other a
   * bit.
   */
  @Fold(on = Stage.IR)
  Rule signOfBits(Pred p, @Widths(min = 2) Int x, Int y, IntConst c) {
    return match(icmp(p, oneUse(lshr(x, c)), oneUse(zext(icmp(SGT, y, lit(-1))))))
        .when(p.isEquality(), c.eq(widthOf(x).minus(1)))
        .to(icmp(p.is(EQ).pick(SLT, SGE), xor(x, y), lit(0)));
  }

  /** n ≥ least if p is EQ, and its opposite if p is NE. */
  private static Bool atLeast(Pred p, Int n, IntConst least) {
    return icmp(p.is(EQ).pick(UGE, ULT), n, least);
  }

  /** -half ≤ x and x is below half if p is EQ, and its opposite if p is NE. */
  private static Bool withinHalf(Pred p, Int x, IntConst half) {
    return icmp(p.is(EQ).pick(ULT, UGE), add(x, half), half.plus(half));
  }
}
