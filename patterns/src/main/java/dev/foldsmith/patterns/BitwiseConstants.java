package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Bitwise operations with constants, casts and shifts among their operands. */
@Patterns
final class BitwiseConstants {
  /** (x | a) ^ b → (x and ~a) ^ (a ^ b). */
  @Fold
  Rule flipAfterSetting(Int x, IntConst a, IntConst b) {
    return match(xor(oneUse(or(x, a)), b)).when(b.ne(-1)).to(xor(and(x, a.not()), a.xor(b)));
  }

  /** (x | a) ^ b → x ^ (a ^ b), where the or is disjoint. */
  @Fold
  Rule flipAfterAdding(Int x, IntConst a, IntConst b) {
    return match(xor(or(x, a).with(DISJOINT), b)).to(xor(x, a.xor(b)));
  }

  /** ~(x | a) → ~x and ~a, where ~x is free. */
  @Fold
  Rule complementAfterSetting(Int x, IntConst a) {
    return match(not(oneUse(or(x, a)))).to(and(inverted(x), a.not()));
  }

  /** (x ^ a) and b → (x and b) ^ (a and b). */
  @Fold
  Rule maskBeforeFlipping(Int x, IntConst a, IntConst b) {
    return match(and(oneUse(xor(x, a)), b))
        .when(b.isSubsetOf(a).not())
        .to(xor(and(x, b), a.and(b)));
  }

  /** (x | a) and b → (x and (b and ~a)) | (a and b). */
  @Fold
  Rule maskBeforeSetting(Int x, IntConst a, IntConst b) {
    return match(and(oneUse(or(x, a)), b)).to(or(and(x, b.andNot(a)), a.and(b)).with(DISJOINT));
  }

  /** (x ^ a) | b → (x | b) ^ (a and ~b), where the flip is of bits that are set anyway. */
  @Fold
  Rule setBeforeFlipping(Int x, IntConst a, IntConst b) {
    return match(or(xor(x, a), b)).when(a.isSubsetOf(b)).to(or(x, b));
  }

  /** (x and a) | b → x | b, where b sets all that a clears. */
  @Fold
  Rule setClearedBits(Int x, IntConst a, IntConst b) {
    return match(or(and(x, a), b)).when(a.or(b).isAllOnes()).to(or(x, b));
  }

  /** (x op c) op y → (x op y) op c, so that constants meet. */
  @Fold(on = Stage.IR)
  Rule hoistConstant(@AnyOf({AND, OR, XOR}) Binary<Int> op, Int x, Int y, IntConst c) {
    return match(op.of(oneUse(op.of(x, c)), y))
        .when(isConstant(y).not(), c.ne(-1))
        .to(op.of(op.of(x, y), c));
  }

  /** ((x and a) ^ c) | (x and b) → (x and (a | b)) ^ c, where the fields are apart. */
  @Fold
  Rule rejoinFlipped(Int x, IntConst a, IntConst b, IntConst c) {
    return match(or(oneUse(xor(and(x, a), c)), and(x, b)))
        .when(a.or(c).intersects(b).not())
        .to(xor(and(x, a.or(b)), c));
  }

  /** ((x + y) and ~c) | (x and c) → x + y, where y has none of the low bits c. */
  @Fold
  Rule rejoinSum(Int x, Int y, IntConst c, IntConst d) {
    Int sum = add(x, y);
    return match(or(and(sum, d), and(x, c)))
        .when(c.isLowMask(), d.eq(c.not()), hasZeros(y, c))
        .to(sum);
  }

  /** (x + a) ^ sign → x + (a ^ sign). */
  @Fold
  Rule flipSignOfSum(Int x, IntConst a, IntConst c) {
    return match(xor(add(x, a), c)).when(c.isSignedMin()).to(add(x, a.xor(c)));
  }

  /** (a - x) ^ sign → (a ^ sign) - x. */
  @Fold
  Rule flipSignOfDifference(Int x, IntConst a, IntConst c) {
    return match(xor(sub(a, x), c)).when(c.isSignedMin()).to(sub(a.xor(c), x));
  }

  /** (x + y) and c → x and c, where y lies above c. */
  @Fold
  Rule maskOutAddend(@AnyOf({ADD, SUB}) Binary<Int> op, Int x, Int y, IntConst c) {
    return match(and(op.of(x, y), c))
        .when(hasZeros(y, c.leadingZeros().highBits().not()))
        .to(and(x, c));
  }

  /** -x and 1 → x and 1, and likewise for abs. */
  @Fold
  Rule lowestBitOfNegation(Int x) {
    return match(either(and(neg(x), lit(1)), and(abs(x), lit(1)))).to(and(x, lit(1)));
  }

  /** x and -x → x, where x has at most one bit. */
  @Fold
  Rule lowestBitItself(Int x) {
    return match(and(x, neg(x))).when(hasAtMostOneBit(x)).to(x);
  }

  /** x and (x - 1) → 0, where x has at most one bit. */
  @Fold
  Rule belowOnlyBit(Int x) {
    return match(and(x, add(x, lit(-1)))).when(hasAtMostOneBit(x)).to(lit(0));
  }

  /** (x + a) and (~a - x) → 0. */
  @Fold
  Rule oppositeSums(Lattice l, Int x, IntConst a, IntConst b) {
    return match(l.of(add(x, a), sub(b, x))).when(b.eq(a.not())).to(l.absorbing());
  }

  /** (x + a) ^ (~a - x) → -1. */
  @Fold
  Rule oppositeSumsDiffer(Int x, IntConst a, IntConst b) {
    return match(xor(add(x, a), sub(b, x))).when(b.eq(a.not())).to(lit(-1));
  }

  /** x and sext(s) → s ? x : 0. */
  @Fold(on = Stage.IR)
  Rule maskByTruth(Bool s, Int x) {
    return match(and(x, sext(s, typeOf(x)))).to(select(s, x, lit(0)));
  }

  /** x | sext(s) → s ? -1 : x. */
  @Fold(on = Stage.IR)
  Rule setByTruth(Bool s, Int x) {
    return match(or(x, oneUse(sext(s, typeOf(x))))).to(select(s, lit(-1), x));
  }

  /** x and ~sext(s) → s ? 0 : x. */
  @Fold(on = Stage.IR)
  Rule maskByOppositeTruth(Bool s, Int x) {
    return match(and(x, not(sext(s, typeOf(x))))).to(select(s, lit(0), x));
  }

  /** y and sext(sign of x) → x below 0 ? y : 0. */
  @Fold(on = Stage.IR)
  Rule maskBySign(Int x, Int y, IntConst c) {
    return match(and(y, oneUse(sext(oneUse(ashr(x, c)), typeOf(y)))))
        .when(c.eq(widthOf(x).minus(1)))
        .to(select(icmp(SLT, x, lit(0)), y, lit(0)));
  }

  /** y and ~(sign of x) → x below 0 ? 0 : y. */
  @Fold(on = Stage.IR)
  Rule maskByOppositeSign(Int x, Int y, IntConst c) {
    return match(and(y, oneUse(not(ashr(x, c)))))
        .when(c.eq(widthOf(x).minus(1)), isConstant(y).not())
        .to(select(icmp(SLT, x, lit(0)), lit(0), y));
  }

  /** ~(sign of x) → sext(x above -1). */
  @Fold(on = Stage.IR)
  Rule complementOfSign(@Widths(min = 2) Int x, IntConst c) {
    return match(not(oneUse(ashr(x, c))))
        .when(c.eq(widthOf(x).minus(1)))
        .to(sext(icmp(SGT, x, lit(-1)), typeOf(x)));
  }

  /** sext(x) op c → sext(x op c), where c fits. */
  @Fold
  Rule constantBeforeSignExtension(
      @AnyOf({AND, OR, XOR}) Binary<Int> op, @Widths(min = 2) Int x, IntConst c, IntType wide) {
    return match(op.of(oneUse(sext(x, wide)), c))
        .when(c.fitsSigned(typeOf(x)))
        .to(sext(op.of(x, c.trunc(typeOf(x))), wide));
  }

  /** ~sext(s) → sext(~s). */
  @Fold
  Rule complementOfTruth(Bool s, IntType wide) {
    return match(not(oneUse(sext(s, wide)))).to(sext(not(s), wide));
  }

  /** shift(x, n) op shift(y, n) → shift(x op y, n). */
  @Fold
  Rule beforeShift(
      @AnyOf({AND, OR, XOR}) Binary<Int> op,
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift,
      Int x,
      Int y,
      Int n) {
    Int left = shift.of(x, n);
    Int right = shift.of(y, n);
    return match(op.of(left, right))
        .when(hasOneUse(left).and(hasOneUse(right)).or(isConstant(x).and(isConstant(y))))
        .to(shift.of(op.of(x, y), n));
  }

  /** (shift(x, n) op z) op shift(y, n) → shift(x op y, n) op z. */
  @Fold
  Rule beforeDistantShift(
      @AnyOf({AND, OR, XOR}) Binary<Int> op,
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift,
      Int x,
      Int y,
      Int z,
      Int n) {
    return match(op.of(oneUse(op.of(shift.of(x, n), z)), oneUse(shift.of(y, n))))
        .to(op.of(shift.of(op.of(x, y), n), z));
  }

  /** ashr(x, n) and ~ashr(y, n) → ashr(x and ~y, n). */
  @Fold
  Rule beforeComplementedShift(Lattice l, Int x, Int y, Int n) {
    return match(l.of(oneUse(ashr(x, n)), oneUse(not(oneUse(ashr(y, n))))))
        .to(ashr(l.of(x, not(y)), n));
  }

  /** (a shl n) and b → n == k ? b : 0, where both are single bits. */
  @Fold(on = Stage.IR)
  Rule bitOfShiftedBit(Int n, IntConst a, IntConst b) {
    return match(and(oneUse(shl(a, n)), b))
        .when(a.isPowerOfTwo(), b.isPowerOfTwo(), a.ule(b), a.ne(1), b.ne(1))
        .to(select(icmp(EQ, n, b.trailingZeros().minus(a.trailingZeros())), b, lit(0)));
  }

  /** ashr(x - y, width - 1) → sext(x below y), where the difference does not wrap. */
  @Fold(on = Stage.IR)
  Rule maskByOrder(@Widths(min = 2) Int x, Int y, IntConst c) {
    return match(ashr(oneUse(sub(x, y).with(NSW)), c))
        .when(c.eq(widthOf(x).minus(1)))
        .to(sext(icmp(SLT, x, y), typeOf(x)));
  }

  /** (x - y) lshr (width - 1) → zext(x below y), where the difference does not wrap. */
  @Fold(on = Stage.IR)
  Rule bitByOrder(@Widths(min = 2) Int x, Int y, IntConst c) {
    return match(lshr(oneUse(sub(x, y).with(NSW)), c))
        .when(c.eq(widthOf(x).minus(1)))
        .to(zext(icmp(SLT, x, y), typeOf(x)));
  }

  /** ashr(x | -x, width - 1) → sext(x != 0). */
  @Fold(on = Stage.IR)
  Rule maskOfNonZero(@Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(ashr(oneUse(or(x, neg(x))), c))
        .when(c.eq(widthOf(x).minus(1)))
        .to(sext(icmp(NE, x, lit(0)), typeOf(x)));
  }

  /** (x | -x) lshr (width - 1) → zext(x != 0). */
  @Fold(on = Stage.IR)
  Rule bitOfNonZero(@Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(lshr(oneUse(or(x, neg(x))), c))
        .when(c.eq(widthOf(x).minus(1)))
        .to(zext(icmp(NE, x, lit(0)), typeOf(x)));
  }

  /** ~x lshr (width - 1) → zext(x above -1). */
  @Fold(on = Stage.IR)
  Rule bitOfOppositeSign(@Widths(min = 2) Int x, IntConst c) {
    return match(lshr(oneUse(not(x)), c))
        .when(c.eq(widthOf(x).minus(1)))
        .to(zext(icmp(SGT, x, lit(-1)), typeOf(x)));
  }

  /** x and zext(x == c) → 0 or zext(x == c), by the lowest bit of c. */
  @Fold
  Rule maskByOwnTest(Int x, IntConst c) {
    Int test = zext(icmp(EQ, x, c), typeOf(x));
    return match(and(x, test)).when(c.intersects(lit(1)).not()).to(lit(0)).otherwise(test);
  }

  /** zext(~s) op c → zext(s) ^ (1 op c). */
  @Fold
  Rule flipExtendedTruth(@AnyOf({OR, XOR}) Binary<Int> op, Bool s, IntConst c) {
    return match(op.of(oneUse(zext(oneUse(not(s)), typeOf(c))), c))
        .when(c.intersects(lit(1)).not())
        .to(xor(zext(s, typeOf(c)), op.of(lit(1), c)));
  }
}
