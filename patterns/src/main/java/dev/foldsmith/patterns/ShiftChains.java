package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Shifts of shifts, of constants and of masks. */
@Patterns
final class ShiftChains {
  /** (x shl a) shl b → 0, where no bit is left. */
  @Fold
  Rule shiftOutEverything(@AnyOf({SHL, LSHR}) Binary<Int> shift, Int x, IntConst a, IntConst b) {
    return match(shift.of(shift.of(x, a), b)).when(a.plus(b).uge(widthOf(x))).to(lit(0));
  }

  /** A truth value can only be shifted by zero. */
  @Fold
  Rule ofTruthValues(@AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift, Bool s, Bool t) {
    return match(shift.of(s, t)).to(s);
  }

  /** An amount that is 0 or -1 must be 0. */
  @Fold
  Rule byAllOnesOrZero(@AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift, Bool s, Int x) {
    return match(shift.of(x, sext(s, typeOf(x)))).to(x);
  }

  /** c shl n → c, where no bit may be lost and c has its highest. */
  @Fold
  Rule ofHighestBit(Int x, Int n) {
    return match(shl(x, n).with(NUW)).when(isNegative(x)).to(x);
  }

  /** x lshr n → x, where no bit may be lost and x has its lowest. */
  @Fold
  Rule ofLowestBit(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, Int n) {
    return match(shr.of(x, n).with(EXACT)).when(hasOnes(x, lit(1))).to(x);
  }

  /** (x shl a) lshr b → one shift, where the first loses nothing. */
  @Fold
  Rule rightAfterLossless(Int x, IntConst a, IntConst b) {
    Int outer = lshr(shl(x, a).with(NUW), b);
    return match(outer)
        .when(a.ugt(b))
        .to(shl(x, a.minus(b)).with(NUW))
        .orWhen(a.ult(b))
        .to(lshr(x, b.minus(a)).withFlagsOf(outer));
  }

  /** The same, signed. */
  @Fold
  Rule signedRightAfterLossless(Int x, IntConst a, IntConst b) {
    Int outer = ashr(shl(x, a).with(NSW), b);
    return match(outer)
        .when(a.ugt(b))
        .to(shl(x, a.minus(b)).with(NSW))
        .orWhen(a.ult(b))
        .to(ashr(x, b.minus(a)).withFlagsOf(outer));
  }

  /** (x lshr a) shl b → one shift, where the first is exact. */
  @Fold
  Rule leftAfterExact(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, IntConst a, IntConst b) {
    return match(shl(shr.of(x, a).with(EXACT), b))
        .when(a.ugt(b))
        .to(shr.of(x, a.minus(b)).with(EXACT))
        .orWhen(a.ult(b))
        .to(shl(x, b.minus(a)));
  }

  /** (x shl a) lshr b → one shift and a mask. */
  @Fold(on = Stage.IR)
  Rule rightAfterLeft(Int x, IntConst a, IntConst b) {
    Int inner = shl(x, a);
    return match(lshr(oneUse(inner), b))
        .when(a.ugt(b), inner.has(NUW).not())
        .to(and(shl(x, a.minus(b)), lit(-1).lshr(b)))
        .orWhen(a.ult(b), inner.has(NUW).not())
        .to(and(lshr(x, b.minus(a)), lit(-1).lshr(b)));
  }

  /** (x lshr a) shl b → one shift and a mask. */
  @Fold(on = Stage.IR)
  Rule leftAfterRight(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, IntConst a, IntConst b) {
    Int inner = shr.of(x, a);
    return match(shl(oneUse(inner), b))
        .when(a.ugt(b), inner.has(EXACT).not())
        .to(and(shr.of(x, a.minus(b)), lit(-1).shl(b)))
        .orWhen(a.ult(b), inner.has(EXACT).not())
        .to(and(shl(x, b.minus(a)), lit(-1).shl(b)));
  }

  /** (c shl n) lshr n → c and (-1 lshr n), which for all ones is one shift. */
  @Fold
  Rule constantThereAndBack(Int n) {
    return match(lshr(shl(lit(-1), n), n)).to(lshr(lit(-1), n));
  }

  /** (-1 lshr n) shl n → -1 shl n. */
  @Fold
  Rule constantBackAndThere(Int n) {
    return match(shl(lshr(lit(-1), n), n)).to(shl(lit(-1), n));
  }

  /** ashr(-1 shl n, n) → -1. */
  @Fold
  Rule onesThereAndBack(Int n) {
    return match(ashr(shl(lit(-1), n), n)).to(lit(-1));
  }

  /** shift(shift(a, n), b) → shift(shift(a, b), n). */
  @Fold
  Rule constantFirst(@AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift, Int n, IntConst a, IntConst b) {
    return match(shift.of(shift.of(a, n), b))
        .when(b.ult(widthOf(n)))
        .to(shift.of(shift.of(a, b), n));
  }

  /** shift(a, n + b) → shift(shift(a, b), n), where the sum does not wrap. */
  @Fold
  Rule constantByLongerAmount(
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift, Int n, IntConst a, IntConst b) {
    return match(shift.of(a, either(add(n, b).with(NUW), or(n, b).with(DISJOINT))))
        .to(shift.of(shift.of(a, b), n));
  }

  /** shift(shift(x, a - n), n + b) → shift(x, a + b). */
  @Fold
  Rule mergeVariableAmounts(
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift,
      @Widths(min = 3) Int x,
      Int n,
      IntConst a,
      IntConst b) {
    return match(
            either(
                shift.of(shift.of(x, sub(a, n)), add(n, b)),
                shift.of(shift.of(x, add(n, b)), sub(a, n))))
        .when(a.plus(b).ult(widthOf(x)))
        .to(shift.of(x, a.plus(b)));
  }

  /** shift(shift(x, a - n), n) → shift(x, a). */
  @Fold
  Rule mergeOppositeAmounts(
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift, @Widths(min = 3) Int x, Int n, IntConst a) {
    return match(either(shift.of(shift.of(x, sub(a, n)), n), shift.of(shift.of(x, n), sub(a, n))))
        .when(a.ult(widthOf(x)))
        .to(shift.of(x, a));
  }

  /** ashr(x, n) lshr (width - 1) → x lshr (width - 1). */
  @Fold
  Rule signOfSigned(Int x, Int n, IntConst c) {
    return match(lshr(ashr(x, n), c)).when(c.eq(widthOf(x).minus(1))).to(lshr(x, c));
  }

  /** shift(x op a, b) → shift(x, b) op shift(a, b). */
  @Fold(on = Stage.IR)
  Rule beforeConstant(
      @AnyOf({AND, OR, XOR}) Binary<Int> op,
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift,
      Int x,
      IntConst a,
      IntConst b) {
    return match(shift.of(oneUse(op.of(x, a)), b))
        .when(a.ne(-1), b.ult(widthOf(x)))
        .to(op.of(shift.of(x, b), shift.of(a, b)));
  }

  /** shift(shift(x, a) op y, b) → shift(x, a + b) op shift(y, b). */
  @Fold(on = Stage.IR)
  Rule throughOperation(
      @AnyOf({AND, OR, XOR}) Binary<Int> op,
      @AnyOf({SHL, LSHR}) Binary<Int> shift,
      Int x,
      Int y,
      IntConst a,
      IntConst b) {
    return match(shift.of(oneUse(op.of(oneUse(shift.of(x, a)), y)), b))
        .when(a.plus(b).ult(widthOf(x)), isConstant(y).not())
        .to(op.of(shift.of(x, a.plus(b)), shift.of(y, b)));
  }

  /** ((x shl n) op y) lshr n → x op (y lshr n), where the first loses nothing. */
  @Fold
  Rule unpack(@AnyOf({OR, XOR}) Binary<Int> op, Int x, Int y, Int n) {
    return match(lshr(oneUse(op.of(shl(x, n).with(NUW), y)), n)).to(op.of(x, lshr(y, n)));
  }

  /** ((x shl c) | y) lshr c → x, where y lies below. */
  @Fold
  Rule unpackExactly(Int x, Int y, IntConst c) {
    return match(lshr(or(shl(x, c).with(NUW), y), c)).when(hasZeros(y, lit(-1).shl(c))).to(x);
  }

  /** (x and (-1 shl n)) lshr n → x lshr n. */
  @Fold
  Rule maskOfShiftedOut(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, Int n) {
    return match(shr.of(and(x, shl(lit(-1), n)), n)).to(shr.of(x, n));
  }

  /** (x and (-1 lshr n)) shl n → x shl n. */
  @Fold
  Rule maskOfShiftedOutLeft(Int x, Int n) {
    return match(shl(and(x, lshr(lit(-1), n)), n)).to(shl(x, n));
  }

  /** (x shl n) and (-1 shl n) → x shl n. */
  @Fold
  Rule maskOfShiftedIn(@AnyOf({SHL, LSHR}) Binary<Int> shift, Int x, Int n) {
    Int shifted = shift.of(x, n);
    return match(and(shifted, shift.of(lit(-1), n))).to(shifted);
  }

  /** (1 shl n) - 1 → ~(-1 shl n). */
  @Fold(on = Stage.IR)
  Rule lowMask(Int n) {
    return match(add(oneUse(shl(lit(1), n)), lit(-1))).to(not(shl(lit(-1), n).with(NSW)));
  }

  /** (-1 shl (c - n)) | (-1 lshr n) → -1, where c is at most the width. */
  @Fold
  Rule overlappingMasks(@Widths(min = 3) Int n, IntConst c) {
    return match(
            either(
                or(shl(lit(-1), sub(c, n)), lshr(lit(-1), n)),
                or(shl(lit(-1), n), lshr(lit(-1), sub(c, n)))))
        .when(c.ule(widthOf(n)))
        .to(lit(-1));
  }

  /** zext(x) lshr c → zext(x lshr c). */
  @Fold(on = Stage.IR)
  Rule beforeExtension(Int x, IntConst c, IntType wide) {
    return match(lshr(oneUse(zext(x, wide)), c))
        .when(c.ult(widthOf(x).zext(wide)))
        .to(zext(lshr(x, c.trunc(typeOf(x))), wide));
  }

  /** ashr(sext(x), c) → sext(ashr(x, c)). */
  @Fold(on = Stage.IR)
  Rule beforeSignExtension(Int x, IntConst c, IntType wide) {
    return match(ashr(oneUse(sext(x, wide)), c))
        .to(sext(ashr(x, c.umin(widthOf(x).zext(wide).minus(1)).trunc(typeOf(x))), wide));
  }

  /** zext(s) shl c → s ? 2^c : 0. */
  @Fold(on = Stage.IR)
  Rule ofTruth(Bool s, IntConst c) {
    return match(shl(zext(s, typeOf(c)), c)).to(select(s, lit(1).shl(c), lit(0)));
  }

  /** sext(s) lshr c → s ? -1 lshr c : 0. */
  @Fold(on = Stage.IR)
  Rule ofSignedTruth(Bool s, IntConst c) {
    return match(lshr(sext(s, typeOf(c)), c)).to(select(s, lit(-1).lshr(c), lit(0)));
  }
}
