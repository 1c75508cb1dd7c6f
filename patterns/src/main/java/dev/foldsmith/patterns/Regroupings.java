package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Sums whose constants or multiples meet once the terms are regrouped. */
@Patterns
final class Regroupings {

  /** ((a - x) + y) + b → (y - x) + (a + b). */
  @Fold(on = Stage.IR)
  Rule minuendInSum(Int x, Int y, IntConst a, IntConst b) {
    return match(add(oneUse(add(oneUse(sub(a, x)), y)), b))
        .when(isConstant(y).not())
        .to(add(sub(y, x), a.plus(b)));
  }

  /** ((x + a) - y) + b → (x - y) + (a + b). */
  @Fold(on = Stage.IR)
  Rule addendInMinuend(Int x, Int y, IntConst a, IntConst b) {
    return match(add(oneUse(sub(oneUse(add(x, a)), y)), b)).to(add(sub(x, y), a.plus(b)));
  }

  /** (y - (x + a)) + b → (y - x) + (b - a). */
  @Fold(on = Stage.IR)
  Rule addendInSubtrahend(Int x, Int y, IntConst a, IntConst b) {
    return match(add(oneUse(sub(y, oneUse(add(x, a)))), b)).to(add(sub(y, x), b.minus(a)));
  }

  /** (x + a) - (b - y) → (x + y) + (a - b). */
  @Fold(on = Stage.IR)
  Rule sumAndDifference(Int x, Int y, IntConst a, IntConst b) {
    return match(sub(oneUse(add(x, a)), oneUse(sub(b, y)))).to(add(add(x, y), a.minus(b)));
  }

  /** (a - x) - (y + b) → (a - b) - (x + y). */
  @Fold(on = Stage.IR)
  Rule differenceAndSum(Int x, Int y, IntConst a, IntConst b) {
    return match(sub(oneUse(sub(a, x)), oneUse(add(y, b)))).to(sub(a.minus(b), add(x, y)));
  }

  /** (x | a) + -a → x and ~a. */
  @Fold(on = Stage.IR)
  Rule takeBackSetBits(Int x, IntConst a, IntConst b) {
    return match(add(or(x, a), b)).when(b.eq(a.negate())).to(and(x, a.not()));
  }

  /** c - (x and a) → (x and a) ^ c, where c has every bit of a: no borrow occurs. */
  @Fold(on = Stage.IR)
  Rule subtractFromOwnBits(Int x, IntConst a, IntConst c) {
    Int masked = and(x, a);
    return match(sub(c, masked)).when(c.eq(a)).to(xor(masked, c));
  }

  /** c - (x ^ sign) → (c ^ sign) - x. */
  @Fold(on = Stage.IR)
  Rule flippedSubtrahend(Int x, IntConst a, IntConst c) {
    return match(sub(c, xor(x, a))).when(a.isSignedMin()).to(sub(c.xor(a), x));
  }

  /** (-x shl n) + y → y - (x shl n). */
  @Fold(on = Stage.IR)
  Rule negatedShift(Int x, Int y, Int n) {
    return match(add(oneUse(shl(oneUse(neg(x)), n)), y)).to(sub(y, shl(x, n)));
  }

  /** x - (x shl a) → x * (1 - 2^a). */
  @Fold(on = Stage.IR)
  Rule subtractShifted(@Widths({8, 16, 32, 64}) Int x, IntConst a) {
    return match(sub(x, oneUse(shl(x, a)))).to(mul(x, lit(1).minus(lit(1).shl(a))));
  }

  /** (x shl a) + (x shl b) → x * (2^a + 2^b). */
  @Fold(on = Stage.IR)
  Rule twoShifts(
      @AnyOf({ADD, SUB}) Binary<Int> op, @Widths({8, 16, 32, 64}) Int x, IntConst a, IntConst b) {
    return match(op.of(oneUse(shl(x, a)), oneUse(shl(x, b))))
        .to(mul(x, op.of(lit(1).shl(a), lit(1).shl(b))));
  }

  /** x * a - (x shl b) → x * (a - 2^b). */
  @Fold(on = Stage.IR)
  Rule productLessShift(Int x, IntConst a, IntConst b) {
    return match(sub(mul(x, a), shl(x, b))).to(mul(x, a.minus(lit(1).shl(b))));
  }

  /** (x shl b) - x * a → x * (2^b - a). */
  @Fold(on = Stage.IR)
  Rule shiftLessProduct(Int x, IntConst a, IntConst b) {
    return match(sub(shl(x, b), mul(x, a))).to(mul(x, lit(1).shl(b).minus(a)));
  }

  /** (x shl n) + ((y shl n) + z) → ((x + y) shl n) + z. */
  @Fold(on = Stage.IR)
  Rule distantShifts(Int x, Int y, Int z, Int n) {
    return match(add(oneUse(shl(x, n)), oneUse(add(oneUse(shl(y, n)), z))))
        .to(add(shl(add(x, y), n), z));
  }

  /** (x * y + z) + x * w → x * (y + w) + z. */
  @Fold(on = Stage.IR)
  Rule productAndFactor(Int x, Int y, Int z, Int w) {
    return match(add(oneUse(add(oneUse(mul(x, y)), z)), oneUse(mul(x, w))))
        .to(add(mul(x, add(y, w)), z));
  }

  /** x - ((x + y) + z) → -(y + z). */
  @Fold(on = Stage.IR)
  Rule cancelFromMinuend(Int x, Int y, Int z) {
    return match(sub(x, oneUse(add(oneUse(add(x, y)), z)))).to(neg(add(y, z)));
  }

  /** ((x + y) + z) - (x + w) → (y + z) - w. */
  @Fold(on = Stage.IR)
  Rule cancelInBoth(Int x, Int y, Int z, Int w) {
    return match(sub(oneUse(add(oneUse(add(x, y)), z)), oneUse(add(x, w)))).to(sub(add(y, z), w));
  }

  /** x - ((x - y) + z) → y - z. */
  @Fold(on = Stage.IR)
  Rule cancelNested(Int x, Int y, Int z) {
    return match(sub(x, oneUse(add(sub(x, y), z)))).to(sub(y, z));
  }

  /** x - ((x - y) - z) → y + z. */
  @Fold(on = Stage.IR)
  Rule cancelNestedDifference(Int x, Int y, Int z) {
    return match(sub(x, oneUse(sub(sub(x, y), z)))).to(add(y, z));
  }

  /** x - ~y → (x + y) + 1, where the constant meets another. */
  @Fold(on = Stage.IR)
  Rule ofComplement(Int x, Int y, IntConst c) {
    return match(add(oneUse(sub(x, oneUse(not(y)))), c)).to(add(add(x, y), c.plus(1)));
  }

  /** (x and y) + ~(x | y) → ~(x ^ y). */
  @Fold(on = Stage.IR)
  Rule equalBits(Int x, Int y) {
    return match(add(and(x, y), not(or(x, y)))).to(not(xor(x, y)));
  }

  /** (x and m) + (y and ~m) → their or. */
  @Fold(on = Stage.IR)
  Rule maskedHalves(@AnyOf({ADD, XOR}) Binary<Int> op, Int x, Int y, Int m) {
    Int first = and(x, m), second = and(y, not(m));
    return match(op.of(first, second)).when(notUndef(m)).to(or(first, second).with(DISJOINT));
  }

  /** (x and y) + (x and ~y) → x. */
  @Fold(on = Stage.IR)
  Rule bothParts(Int x, Int y) {
    return match(add(and(x, y), and(x, not(y)))).to(x);
  }

  /** (x and ~y) + (~x and y) → x ^ y. */
  @Fold(on = Stage.IR)
  Rule unequalParts(Int x, Int y) {
    return match(add(and(x, not(y)), and(not(x), y))).to(xor(x, y));
  }

  /** (x and ~y) - (~x and y) → x - y. */
  @Fold(on = Stage.IR)
  Rule differenceOfParts(Int x, Int y) {
    return match(sub(and(x, not(y)), and(not(x), y))).to(sub(x, y));
  }

  /** (x ^ y) + ((x and y) shl 1) → x + y. */
  @Fold(on = Stage.IR)
  Rule halvesOfSum(Int x, Int y) {
    return match(
            either(add(xor(x, y), shl(and(x, y), lit(1))), sub(shl(or(x, y), lit(1)), xor(x, y))))
        .to(add(x, y));
  }

  /** sign - (x ^ sign) → -abs(x). */
  @Fold(on = Stage.IR)
  Rule negatedMagnitudeBySign(@Widths(min = 2) Int x, IntConst c) {
    Int sign = ashr(x, c);
    return match(sub(sign, oneUse(xor(x, sign)))).when(c.eq(widthOf(x).minus(1))).to(neg(abs(x)));
  }

  /** (x ^ sext(s)) - sext(s) → s ? -x : x. */
  @Fold(on = Stage.IR)
  Rule negateByMask(Bool s, Int x) {
    Int mask = sext(s, typeOf(x));
    return match(sub(oneUse(xor(x, mask)), mask)).to(select(s, neg(x), x));
  }

  /** sext(s) - (x ^ sext(s)) → s ? x : -x. */
  @Fold(on = Stage.IR)
  Rule keepByMask(Bool s, Int x) {
    Int mask = sext(s, typeOf(x));
    return match(sub(mask, oneUse(xor(x, mask)))).to(select(s, x, neg(x)));
  }

  /** (sign and a) + sign → x is negative ? a - 1 : 0. */
  @Fold(on = Stage.IR)
  Rule bySign(@Widths(min = 2) Int x, IntConst a, IntConst c) {
    Int sign = ashr(x, c);
    return match(add(oneUse(and(sign, a)), sign))
        .when(c.eq(widthOf(x).minus(1)))
        .to(select(icmp(SLT, x, lit(0)), a.minus(1), lit(0)));
  }

  /** x + zext(x == 0) → umax(x, 1). */
  @Fold(on = Stage.IR)
  Rule atLeastOne(Int x) {
    return match(
            either(
                add(x, zext(icmp(EQ, x, lit(0)))), add(add(x, sext(icmp(NE, x, lit(0)))), lit(1))))
        .to(umax(x, lit(1)));
  }

  /** zext(x - 1) + 1 → zext(x), where x is not zero. */
  @Fold(on = Stage.IR)
  Rule predecessorInside(Int x, IntType wide) {
    return match(add(zext(add(x, lit(-1)), wide), lit(1))).when(isNonZero(x)).to(zext(x, wide));
  }

  /** zext(x + y) - zext(x) → zext(y), where the sum does not wrap. */
  @Fold(on = Stage.IR)
  Rule cancelInsideZext(Int x, Int y, IntType wide) {
    return match(sub(zext(add(x, y).with(NUW), wide), zext(x, wide))).to(zext(y, wide));
  }

  /** The same where both are known to have no sign. */
  @Fold(on = Stage.IR)
  Rule cancelInsideNonNegative(Int x, Int y, IntType wide) {
    return match(
            sub(
                zext(add(x, y).with(NSW), wide).with(NNEG),
                either(zext(x, wide).with(NNEG), sext(x, wide))))
        .to(sext(y, wide));
  }

  /** zext(x + y) - zext(x + z) → zext(y) - zext(z), where neither sum wraps. */
  @Fold(on = Stage.IR)
  Rule cancelInsideZexts(Int x, Int y, Int z, IntType wide) {
    return match(
            sub(oneUse(zext(add(x, y).with(NUW), wide)), oneUse(zext(add(x, z).with(NUW), wide))))
        .to(sub(zext(y, wide), zext(z, wide)).with(NSW));
  }

  /** (s ? x : y) - x → s ? 0 : y - x, where y is a constant or a sum with x. */
  @Fold(on = Stage.IR)
  Rule ofChoiceWithItself(Arm arm, Bool s, Int x, Int y) {
    return match(sub(oneUse(arm.ofInts(s, x, oneUse(add(x, y)))), x)).to(arm.of(s, lit(0), y));
  }

  /** (x and a) - (x and b) → x and (a ^ b), where a has every bit of b. */
  @Fold(on = Stage.IR)
  Rule nestedMasks(Int x, IntConst a, IntConst b) {
    return match(sub(and(x, a), and(x, b))).when(b.isSubsetOf(a)).to(and(x, a.xor(b)));
  }

  /** -(x and sign) → x and sign. */
  @Fold(on = Stage.IR)
  Rule negateSignBit(Int x, IntConst c) {
    Int masked = and(x, c);
    return match(neg(masked)).when(c.isSignedMin()).to(masked);
  }

  /** a - (x ^ the highest integer) → x + (a - that). */
  @Fold(on = Stage.IR)
  Rule negateFlipped(Int x, IntConst a, IntConst c) {
    return match(sub(a, xor(x, c))).when(c.isSignedMax()).to(add(x, a.minus(c)));
  }

  /** -x shl c → x * -2^c. */
  @Fold(on = Stage.IR)
  Rule negateShifted(@Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(shl(oneUse(neg(x)), c))
        .when(c.ult(widthOf(x).minus(1)))
        .to(mul(x, lit(-1).shl(c)));
  }

  /** (a - x) shl (width - 1) → x shl (width - 1), where a is even. */
  @Fold(on = Stage.IR)
  Rule lowestBitToTop(@Widths(min = 2) Int x, IntConst a, IntConst c) {
    return match(shl(sub(a, x), c))
        .when(c.eq(widthOf(x).minus(1)), a.intersects(lit(1)).not())
        .to(shl(x, c));
  }

  /** The lowest bit in every place, plus one → ~x and 1. */
  @Fold(on = Stage.IR)
  Rule lowestBitAsMaskPlusOne(@Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(add(oneUse(ashr(shl(x, c), c)), lit(1)))
        .when(c.eq(widthOf(x).minus(1)))
        .to(xor(and(x, lit(1)), lit(1)));
  }
}
