package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Conversions between integer types, and between integers and pointers. */
@Patterns
final class Casts {
  /** zext(zext(x)) → zext(x), and likewise sext. */
  @Fold
  Rule extendOnce(@AnyOf({ZEXT, SEXT}) Cast ext, Int x, IntType mid, IntType out) {
    Int inner = ext.of(x, mid);
    return match(ext.of(inner, out)).to(ext.of(x, out).withFlagsOf(inner));
  }

  /** sext(zext(x)) → zext(x). */
  @Fold
  Rule extendWithoutSign(Int x, IntType mid, IntType out) {
    Int inner = zext(x, mid);
    return match(sext(inner, out)).to(zext(x, out).withFlagsOf(inner));
  }

  /** trunc(trunc(x)) → trunc(x). */
  @Fold
  Rule truncateOnce(Int x, IntType mid, IntType out) {
    Int inner = trunc(x, mid), outer = trunc(inner, out);
    return match(outer).to(trunc(x, out).withFlagsOf(inner, outer));
  }

  /** trunc(ext(x)) → x, or one cast. */
  @Fold
  Rule truncateExtension(@AnyOf({ZEXT, SEXT}) Cast ext, Int x, IntType mid, IntType out) {
    Int wide = ext.of(x, mid);
    return match(trunc(wide, out))
        .when(out.is(typeOf(x)))
        .to(x)
        .orWhen(out.isWiderThan(typeOf(x)))
        .to(ext.of(x, out).withFlagsOf(wide))
        .otherwise(trunc(x, out));
  }

  /** zext(trunc(x)) → x, or one cast, where no bit was lost. */
  @Fold
  Rule restoreUnsigned(Int x, IntType mid, IntType out) {
    return match(zext(trunc(x, mid).with(NUW), out))
        .when(out.is(typeOf(x)))
        .to(x)
        .orWhen(out.isWiderThan(typeOf(x)))
        .to(zext(x, out))
        .otherwise(trunc(x, out).with(NUW));
  }

  /** sext(trunc(x)) → x, or one cast, where no sign was lost. */
  @Fold
  Rule restoreSigned(Int x, IntType mid, IntType out) {
    return match(
            either(
                sext(trunc(x, mid).with(NSW), out), zext(trunc(x, mid).with(NSW), out).with(NNEG)))
        .when(out.is(typeOf(x)))
        .to(x)
        .orWhen(out.isWiderThan(typeOf(x)))
        .to(sext(x, out))
        .otherwise(trunc(x, out).with(NSW));
  }

  /** zext(trunc(x)) → the low bits of x. */
  @Fold
  Rule maskInstead(Int x, IntType mid, IntType out) {
    Int low = trunc(x, mid);
    IntConst mask = zero(mid).not();
    return match(zext(low, out))
        .when(out.is(typeOf(x)))
        .to(and(x, mask.zext(typeOf(x))))
        .orWhen(hasOneUse(low), out.isWiderThan(typeOf(x)))
        .to(zext(and(x, mask.zext(typeOf(x))), out))
        .orWhen(hasOneUse(low))
        .to(and(trunc(x, out), mask.zext(out)));
  }

  /** zext(trunc(x) and c) → x and c. */
  @Fold
  Rule maskWithoutCasts(Int x, IntConst c) {
    return match(zext(and(trunc(x), c), typeOf(x))).to(and(x, c.zext(typeOf(x))));
  }

  /** sext(x) → zext(x), where there is no sign. */
  @Fold
  Rule extendNonNegative(Int x, IntType wide) {
    return match(sext(x, wide)).when(isNonNegative(x)).to(zext(x, wide).with(NNEG));
  }

  /** trunc(x) → c, where those bits are known. */
  @Fold
  Rule truncateToKnownBits(Int x, IntType narrow) {
    Int low = trunc(x, narrow);
    return match(low).when(knownZeros(low).or(knownOnes(low)).isAllOnes()).to(knownOnes(low));
  }

  /** trunc(ext(x) op y) → x op trunc(y). */
  @Fold
  Rule narrowExtendedOperand(
      @AnyOf({ADD, SUB, AND, OR, XOR}) Binary<Int> op,
      @AnyOf({ZEXT, SEXT}) Cast ext,
      Int x,
      Int y) {
    return match(trunc(oneUse(op.of(ext.of(x, typeOf(y)), y)), typeOf(x)))
        .to(op.of(x, trunc(y, typeOf(x))));
  }

  /** trunc(y - ext(x)) → trunc(y) - x. */
  @Fold
  Rule narrowSubtrahend(@AnyOf({ZEXT, SEXT}) Cast ext, Int x, Int y) {
    return match(trunc(oneUse(sub(y, ext.of(x, typeOf(y)))), typeOf(x)))
        .to(sub(trunc(y, typeOf(x)), x));
  }

  /** zext(x is negative) → the sign bit of x. */
  @Fold
  Rule signBitAsNumber(Int x) {
    return match(zext(icmp(SLT, x, lit(0)), typeOf(x))).to(lshr(x, widthOf(x).minus(1)));
  }

  /** sext(x is negative) → the sign of x in every bit. */
  @Fold
  Rule signBitAsMask(Int x) {
    return match(sext(icmp(SLT, x, lit(0)), typeOf(x))).to(ashr(x, widthOf(x).minus(1)));
  }

  /** zext(x != 0) → x, where x is 0 or 1. */
  @Fold
  Rule truthOfBit(Int x, IntType out) {
    Guard isBit = hasZeros(x, lit(-2));
    return match(zext(icmp(NE, x, lit(0)), out))
        .when(out.is(typeOf(x)), isBit)
        .to(x)
        .orWhen(out.isWiderThan(typeOf(x)), isBit)
        .to(zext(x, out))
        .orWhen(isBit)
        .to(trunc(x, out));
  }

  /** ptrtoint(inttoptr(x)) → x. */
  @Fold
  Rule addressOfInteger(@Widths(64) Int x) {
    return match(ptrtoint(inttoptr(x), I64)).to(x);
  }

  /** sext(trunc(lshr(x, n))) → ashr(x, n), where that is the top part of x. */
  @Fold
  Rule extendTopPart(Int x, IntConst n, IntType mid) {
    return match(sext(trunc(lshr(x, n), mid), typeOf(x)))
        .when(n.plus(widthOf(mid).zext(typeOf(x))).eq(widthOf(x)))
        .to(ashr(x, n));
  }

  /** trunc(x and m) → trunc(x), where the mask keeps all that is left. */
  @Fold
  Rule truncateMask(Int x, IntConst m, IntType narrow) {
    return match(trunc(and(x, m), narrow)).when(m.trunc(narrow).isAllOnes()).to(trunc(x, narrow));
  }

  /** zext((x and bit) != 0) → that bit, moved down. */
  @Fold
  Rule bitAsNumber(Int x, IntConst bit) {
    return match(zext(oneUse(icmp(NE, oneUse(and(x, bit)), lit(0))), typeOf(x)))
        .when(bit.isPowerOfTwo())
        .to(and(lshr(x, bit.trailingZeros()), lit(1)));
  }

  /** zext(x == 0) → x ^ 1, where x is 0 or 1. */
  @Fold
  Rule oppositeOfBit(Int x) {
    return match(zext(icmp(EQ, x, lit(0)), typeOf(x)))
        .when(hasZeros(x, lit(-2)))
        .to(xor(x, lit(1)));
  }

  /** sext(x != 0) → -x, where x is 0 or 1. */
  @Fold
  Rule maskOfBit(Int x) {
    return match(sext(icmp(NE, x, lit(0)), typeOf(x))).when(hasZeros(x, lit(-2))).to(neg(x));
  }

  /** The highest bit as a truth value is the sign. */
  @Fold
  Rule signAsTruth(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, IntConst n) {
    return match(truncToBool(shr.of(x, n)))
        .when(n.eq(widthOf(x).minus(1)))
        .to(icmp(SLT, x, lit(0)));
  }

  /** trunc(lshr(sext(x), n)) → ashr(x, n), where no zero comes in. */
  @Fold
  Rule shiftBeforeExtension(Int x, IntConst n) {
    IntConst narrow = widthOf(x).zext(typeOf(n));
    return match(trunc(lshr(sext(x), n), typeOf(x)))
        .when(n.ule(widthOf(n).minus(narrow)))
        .to(ashr(x, n.umin(narrow.minus(1)).trunc(typeOf(x))));
  }

  /** trunc(x op c) → trunc(x) op c. */
  @Fold
  Rule narrowConstantOperand(
      @AnyOf({ADD, AND, OR, XOR}) Binary<Int> op, Int x, IntConst c, IntType narrow) {
    return match(trunc(oneUse(op.of(x, c)), narrow))
        .when(ComparedCasts.isCommonWidth(narrow))
        .to(op.of(trunc(x, narrow), c.trunc(narrow)));
  }

  /** trunc(x) op trunc(y) → trunc(x op y). */
  @Fold
  Rule truncateAfterwards(@AnyOf({AND, OR, XOR}) Binary<Int> op, Int x, Int y, IntType narrow) {
    return match(op.of(oneUse(trunc(x, narrow)), oneUse(trunc(y, narrow))))
        .to(trunc(op.of(x, y), narrow));
  }

  /** ashr(shl(zext(x), n), n) → sext(x), where n is the number of new bits. */
  @Fold
  Rule extendByShifts(Int x, IntConst n) {
    return match(ashr(shl(zext(x), n), n))
        .when(n.plus(widthOf(x).zext(typeOf(n))).eq(widthOf(n)))
        .to(sext(x, typeOf(n)));
  }

  /** lshr(zext(x), n) → zext(lshr(x, n)). */
  @Fold
  Rule shiftBeforeZext(Int x, IntConst n) {
    return match(lshr(oneUse(zext(x)), n))
        .when(ComparedCasts.isCommonWidth(typeOf(x)), n.ult(widthOf(x).zext(typeOf(n))))
        .to(zext(lshr(x, n.trunc(typeOf(x))), typeOf(n)));
  }

  /** A truncation to a truth value that loses no bit is true unless x is zero. */
  @Fold
  Rule nonZeroAsTruth(Int x) {
    Bool low = truncToBool(x);
    return match(low).when(low.has(NUW).or(low.has(NSW)), isNonZero(x)).to(TRUE);
  }

  /** sext(trunc(x)) → ashr(shl(x, n), n), as LLVM spells it. */
  @Fold(on = Stage.IR)
  Rule extendInPlace(Int x, IntType mid) {
    IntConst n = widthOf(x).minus(widthOf(mid).zext(typeOf(x)));
    return match(sext(oneUse(trunc(x, mid)), typeOf(x))).to(ashr(shl(x, n), n));
  }

  /** An integer comes back unchanged from floating point by bitcasts. */
  @Fold
  Rule bitsRoundTrip(Int x, FpType format) {
    return match(bitcast(bitcast(x, format), typeOf(x))).to(x);
  }

  /** And so does a floating-point number from an integer. */
  @Fold
  Rule numberRoundTrip(Fp x, IntType bits) {
    return match(bitcast(bitcast(x, bits), typeOf(x))).to(x);
  }
}
