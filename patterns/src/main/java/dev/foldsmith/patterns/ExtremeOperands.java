package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Minima and maxima of related operands, and masks that ignore them. */
@Patterns
final class ExtremeOperands {

  /** min(umin(x, y), umax(x, y)) → min(x, y), and likewise the signed pair. */
  @Fold(on = Stage.IR)
  Rule ofBothOrders(@AnyOf({SMIN, SMAX}) Binary<Int> other, Int x, Int y) {
    return match(other.of(umin(x, y), umax(x, y))).to(other.of(x, y));
  }

  /** The same for the signed pair. */
  @Fold(on = Stage.IR)
  Rule ofBothSignedOrders(@AnyOf({UMIN, UMAX}) Binary<Int> op, Int x, Int y) {
    return match(op.of(smin(x, y), smax(x, y))).to(op.of(x, y));
  }

  /** min(x op a, x op b) → the one with fewer bits, where b has every bit of a. */
  @Fold(on = Stage.IR)
  Rule ofNestedMasks(@AnyOf({AND, OR}) Binary<Int> op, Extreme e, Int x, IntConst a, IntConst b) {
    Int fewer = op.of(x, a), more = op.of(x, b);
    Condition isOrdered =
        a.isSubsetOf(b).and(e.order.isSigned().implies(a.xor(b).isNegative().not()));
    return match(e.op.of(fewer, more))
        .when(isOrdered, e.order.holdsIfLess())
        .to(fewer)
        .orWhen(isOrdered)
        .to(more);
  }

  /** umin(x, y) → y, where y is made by taking from x. */
  @Fold(on = Stage.IR)
  Rule ofPart(Int x, Int y) {
    Int part = either(and(x, y), lshr(x, y), udiv(x, y), sub(x, y).with(NUW));
    return match(umin(x, part)).to(part);
  }

  /** umax(x, y) → x, likewise. */
  @Fold(on = Stage.IR)
  Rule ofPartMax(Int x, Int y) {
    return match(umax(x, either(and(x, y), lshr(x, y), udiv(x, y), sub(x, y).with(NUW)))).to(x);
  }

  /** umax(x, y) → y, where y is made by adding to x. */
  @Fold(on = Stage.IR)
  Rule ofWhole(Int x, Int y) {
    Int whole = either(or(x, y), add(x, y).with(NUW));
    return match(umax(x, whole)).to(whole);
  }

  /** umin(x, y) → x, likewise. */
  @Fold(on = Stage.IR)
  Rule ofWholeMin(Int x, Int y) {
    return match(umin(x, either(or(x, y), add(x, y).with(NUW)))).to(x);
  }

  /** smin(x, x + c) → x + smin(c, 0), where the sum does not wrap. */
  @Fold(on = Stage.IR)
  Rule ofStep(@AnyOf({SMIN, SMAX}) Binary<Int> op, Int x, IntConst c) {
    return match(op.of(x, add(x, c).with(NSW))).to(add(x, op.of(c, lit(0))).with(NSW));
  }

  /** umax(x, 1) → x, where x is not zero. */
  @Fold(on = Stage.IR)
  Rule atLeastOne(Int x) {
    return match(umax(x, lit(1))).when(isNonZero(x)).to(x);
  }

  /** umin(x, 1) → 1, likewise. */
  @Fold(on = Stage.IR)
  Rule atMostOne(@Widths(min = 2) Int x) {
    return match(umin(x, lit(1))).when(isNonZero(x)).to(lit(1));
  }

  /** smin(x, c) → umin(x, c) where it meets another and neither has a sign. */
  @Fold(on = Stage.IR)
  Rule withoutSign(Int x, IntConst a, IntConst c) {
    Int inner = umin(x, a);
    return match(smin(inner, c))
        .when(a.isNegative().not(), c.isNegative().not())
        .to(umin(x, a.umin(c)));
  }

  /** umax(smax(x, a), c) → smax(x, max(a, c)), where neither has a sign. */
  @Fold(on = Stage.IR)
  Rule afterSignedBound(Int x, IntConst a, IntConst c) {
    return match(umax(smax(x, a), c))
        .when(a.isNegative().not(), c.isNegative().not())
        .to(smax(x, a.smax(c)));
  }

  /** smax(x - y, y - x) → abs(x - y). */
  @Fold(on = Stage.IR)
  Rule ofOppositeDifferences(@AnyOf({SMAX, UMIN}) Binary<Int> op, Int x, Int y) {
    return match(op.of(sub(x, y), oneUse(sub(y, x)))).to(abs(sub(x, y)));
  }

  /** min(x and m, y and m) → min(x, y) and m, where m is the highest bits. */
  @Fold(on = Stage.IR)
  Rule ofAligned(@AnyOf({SMIN, SMAX, UMIN, UMAX}) Binary<Int> op, Int x, Int y, IntConst c) {
    return match(op.of(oneUse(and(x, c)), oneUse(and(y, c))))
        .when(c.negate().isPowerOfTwo())
        .to(and(op.of(x, y), c));
  }

  /** umin(x lshr n, y lshr n) → umin(x, y) lshr n. */
  @Fold(on = Stage.IR)
  Rule ofShifted(
      @AnyOf({UMIN, UMAX}) Binary<Int> op, @Widths({8, 16, 32, 64}) Int x, Int y, IntConst c) {
    return match(op.of(oneUse(lshr(x, c)), oneUse(lshr(y, c)))).to(lshr(op.of(x, y), c));
  }

  /** smax(x, x ^ bit) → x with that bit set, or with the sign clear. */
  @Fold(on = Stage.IR)
  Rule withSignedBit(Int x, IntConst c) {
    return match(smax(x, xor(x, c)))
        .when(c.isSignedMin())
        .to(and(x, c.not()))
        .orWhen(c.isPowerOfTwo())
        .to(or(x, c));
  }

  /** The reverse for smin. */
  @Fold(on = Stage.IR)
  Rule withoutSignedBit(Int x, IntConst c) {
    return match(smin(x, xor(x, c)))
        .when(c.isSignedMin())
        .to(or(x, c))
        .orWhen(c.isPowerOfTwo())
        .to(and(x, c.not()));
  }

  /** umin(zext(x), c) → zext(umin(x, c)), where c fits. */
  @Fold(on = Stage.IR)
  Rule ofExtensionAndConstant(
      @AnyOf({UMIN, UMAX}) Binary<Int> op, Int x, IntConst c, IntType wide) {
    return match(op.of(oneUse(zext(x, wide)), c))
        .when(c.fitsUnsigned(typeOf(x)))
        .to(zext(op.of(x, c.trunc(typeOf(x))), wide));
  }

  /** umax(x, a) and c → x and c, where a lies below every bit of c. */
  @Fold(on = Stage.IR)
  Rule maskAboveFloor(Int x, IntConst a, IntConst c) {
    return match(and(umax(x, a), c)).when(a.isSubsetOf(belowLowest(c))).to(and(x, c));
  }

  /** umin(x, a) and c → x and c, where a has every bit from c's lowest up. */
  @Fold(on = Stage.IR)
  Rule maskBelowCeiling(Int x, IntConst a, IntConst c) {
    return match(and(umin(x, a), c)).when(a.not().isSubsetOf(belowLowest(c))).to(and(x, c));
  }

  /** The same for or. */
  @Fold(on = Stage.IR)
  Rule onesAboveFloor(Int x, IntConst a, IntConst c) {
    return match(or(umax(x, a), c)).when(a.isSubsetOf(belowLowest(c.not()))).to(or(x, c));
  }

  /** And for or with umin. */
  @Fold(on = Stage.IR)
  Rule onesBelowCeiling(Int x, IntConst a, IntConst c) {
    return match(or(umin(x, a), c)).when(a.not().isSubsetOf(belowLowest(c.not()))).to(or(x, c));
  }

  /** umax(x, a) shr c → x shr c, where a is shifted out. */
  @Fold(on = Stage.IR)
  Rule shiftAboveFloor(
      @AnyOf({LSHR, ASHR}) Binary<Int> shr,
      @Widths({8, 16, 32, 64}) Int x,
      IntConst a,
      IntConst c) {
    return match(shr.of(umax(x, a), c)).when(a.lshr(c).isZero()).to(shr.of(x, c));
  }

  /** x - smin(x - y, 0) → smax(x, y), and likewise smin, where the difference does not wrap. */
  @Fold(on = Stage.IR)
  Rule maximumByDifference(Extreme e, Int x, Int y) {
    return match(sub(x, oneUse(e.op.of(sub(x, y).with(NSW), lit(0)))))
        .when(e.order.isSigned())
        .to(e.opposite.of(x, y));
  }

  /** y + smin(x - y, 0) → smin(x, y), and likewise smax. */
  @Fold(on = Stage.IR)
  Rule minimumByDifference(Extreme e, Int x, Int y) {
    return match(add(y, oneUse(e.op.of(sub(x, y).with(NSW), lit(0)))))
        .when(e.order.isSigned())
        .to(e.op.of(x, y));
  }

  /** min(max(x, y), min(x, z)) → min(x, z). */
  @Fold(on = Stage.IR)
  Rule ofSharedOperand(Extreme e, Int x, Int y, Int z) {
    Int inner = e.op.of(x, z);
    return match(e.op.of(e.opposite.of(x, y), inner)).to(inner);
  }

  /** umax(x, uadd.sat(x, y)) → the sum. */
  @Fold(on = Stage.IR)
  Rule ofSaturatedSum(Int x, Int y) {
    Int sum = uaddSat(x, y);
    return match(umax(x, sum)).to(sum);
  }

  /** umin(x, usub.sat(x, y)) → the difference. */
  @Fold(on = Stage.IR)
  Rule ofSaturatedDifference(Int x, Int y) {
    Int difference = usubSat(x, y);
    return match(umin(x, difference)).to(difference);
  }

  /** smin(x, x | c) → x, where c has no sign. */
  @Fold(on = Stage.IR)
  Rule lessThanSetBits(Int x, IntConst c) {
    return match(smin(x, or(x, c))).when(c.isNegative().not()).to(x);
  }

  /** smax(x, x | c) → x | c, likewise. */
  @Fold(on = Stage.IR)
  Rule moreThanSetBits(Int x, IntConst c) {
    Int more = or(x, c);
    return match(smax(x, more)).when(c.isNegative().not()).to(more);
  }

  /** smin(x, -x) → -abs(x). */
  @Fold(on = Stage.IR)
  Rule negatedMagnitude(@AnyOf({SMIN, UMAX}) Binary<Int> op, @Widths(min = 2) Int x) {
    return match(op.of(x, oneUse(neg(x)))).to(neg(abs(x)));
  }

  /** The bits below the lowest one. */
  private static IntConst belowLowest(IntConst c) {
    return c.minus(1).andNot(c);
  }
}
