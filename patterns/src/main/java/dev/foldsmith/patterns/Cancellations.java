package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Sums and differences in which a term cancels, or that spell a bitwise operation. */
@Patterns
final class Cancellations {
  /** (x - y) + (z - x) → z - y. */
  @Fold
  Rule chainDifferences(Int x, Int y, Int z) {
    return match(add(sub(x, y), sub(z, x))).to(sub(z, y));
  }

  /** (x + y) + (z - x) → y + z, and its other spellings. */
  @Fold
  Rule cancelAcross(Int x, Int y, Int z) {
    return match(either(add(add(x, y), sub(z, x)), sub(add(x, y), sub(x, z)))).to(add(y, z));
  }

  /** (x - y) - (x - z) → z - y. */
  @Fold
  Rule cancelMinuends(Int x, Int y, Int z) {
    return match(sub(sub(x, y), sub(x, z))).to(sub(z, y));
  }

  /** (x - z) - (y - z) → x - y. */
  @Fold
  Rule cancelSubtrahends(Int x, Int y, Int z) {
    return match(sub(sub(x, z), sub(y, z))).to(sub(x, y));
  }

  /** ((x + y) + z) - x → y + z. */
  @Fold
  Rule cancelInSum(Int x, Int y, Int z) {
    return match(sub(oneUse(add(add(x, y), z)), x)).to(add(y, z));
  }

  /** ((x + y) - z) - x → y - z, and its other spellings. */
  @Fold
  Rule cancelInDifference(Int x, Int y, Int z) {
    return match(either(sub(oneUse(sub(add(x, y), z)), x), add(oneUse(sub(sub(y, x), z)), x)))
        .to(sub(y, z));
  }

  /** ((y - x) + z) + x → y + z. */
  @Fold
  Rule cancelDeepSubtrahend(Int x, Int y, Int z) {
    return match(add(oneUse(add(sub(y, x), z)), x)).to(add(y, z));
  }

  /** (x - y) - (x + z) → -(y + z), and its other spellings. */
  @Fold
  Rule cancelMinuendOfSum(Int x, Int y, Int z) {
    return match(
            either(
                sub(oneUse(sub(x, y)), oneUse(add(x, z))),
                sub(oneUse(sub(oneUse(sub(x, y)), z)), x)))
        .to(neg(add(y, z)));
  }

  /** (x + 1) + ~y → x - y, and its other spellings. */
  @Fold
  Rule addComplementAndOne(Int x, Int y) {
    return match(either(add(add(x, lit(1)), not(y)), add(add(not(y), x), lit(1)))).to(sub(x, y));
  }

  /** (~y + x) + c → (x - y) + (c - 1). */
  @Fold
  Rule addComplementsConstant(Int x, Int y, IntConst c) {
    return match(add(oneUse(add(oneUse(not(y)), x)), c))
        .when(c.ne(1))
        .to(add(sub(x, y), c.minus(1)));
  }

  /** (x - y) - 1 → ~y + x. */
  @Fold
  Rule subtractAndDecrement(Int x, Int y) {
    return match(add(oneUse(sub(x, y)), lit(-1))).when(isConstant(x).not()).to(add(not(y), x));
  }

  /** ~x + ~y → -2 - (x + y). */
  @Fold
  Rule addComplements(Int x, Int y) {
    return match(add(oneUse(not(x)), oneUse(not(y)))).to(sub(lit(-2), add(x, y)));
  }

  /** ~x - y → ~(x + y). */
  @Fold
  Rule subtractFromComplement(Int x, Int y) {
    return match(sub(oneUse(not(x)), y)).when(isConstant(y).not()).to(not(add(x, y)));
  }

  /** -x - y → -(x + y). */
  @Fold
  Rule subtractFromNegation(Int x, Int y) {
    return match(sub(oneUse(neg(x)), y)).when(isConstant(y).not()).to(neg(add(x, y)));
  }

  /** (x + c) + y → (x + y) + c, so that constants meet. */
  @Fold(on = Stage.IR)
  Rule hoistAddend(Int x, Int y, IntConst c) {
    Int inner = add(x, c);
    Int outer = add(oneUse(inner), y);
    return match(outer)
        .when(isConstant(y).not())
        .to(
            add(add(x, y).with(NUW, allHave(NUW, inner, outer)), c)
                .with(NUW, allHave(NUW, inner, outer)));
  }

  /** (x + a) - (y + b) → (x - y) + (a - b). */
  @Fold
  Rule subtractSums(Int x, Int y, IntConst a, IntConst b) {
    return match(sub(oneUse(add(x, a)), oneUse(add(y, b)))).to(add(sub(x, y), a.minus(b)));
  }

  /** (a - x) + (b - y) → (a + b) - (x + y). */
  @Fold
  Rule addDifferences(Int x, Int y, IntConst a, IntConst b) {
    return match(add(oneUse(sub(a, x)), oneUse(sub(b, y)))).to(sub(a.plus(b), add(x, y)));
  }

  /** (a - x) - y + b → (a + b) - (x + y). */
  @Fold
  Rule subtractTwice(Int x, Int y, IntConst a, IntConst b) {
    return match(add(oneUse(sub(oneUse(sub(a, x)), y)), b)).to(sub(a.plus(b), add(x, y)));
  }

  /** a - (x | b) → (a - b) - x, where the or is disjoint. */
  @Fold
  Rule subtractDisjoint(Int x, IntConst a, IntConst b) {
    return match(sub(a, or(x, b).with(DISJOINT))).to(sub(a.minus(b), x));
  }

  /** (x | y) - x → y, where the or is disjoint. */
  @Fold
  Rule takeBackDisjoint(Int x, Int y) {
    return match(sub(or(x, y).with(DISJOINT), x)).to(y);
  }

  /** 0 - x → 0, where it does not wrap without sign. */
  @Fold
  Rule negateUnsigned(Int x) {
    return match(neg(x).with(NUW)).to(lit(0));
  }

  /** x + -1 → -1, where it does not wrap without sign. */
  @Fold
  Rule addToAllOnes(Int x) {
    return match(add(x, lit(-1)).with(NUW)).to(lit(-1));
  }

  /** x + sign → x ^ sign, or x | sign where it does not wrap. */
  @Fold
  Rule addSign(@Widths(min = 2) Int x, IntConst c) {
    Int sum = add(x, c);
    return match(sum)
        .when(c.isSignedMin(), sum.has(NSW).or(sum.has(NUW)))
        .to(or(x, c))
        .orWhen(c.isSignedMin())
        .to(xor(x, c));
  }

  /** (x ^ sign) + c → x + (c ^ sign). */
  @Fold
  Rule addToFlippedSign(Int x, IntConst a, IntConst c) {
    return match(add(xor(x, a), c)).when(a.isSignedMin()).to(add(x, a.xor(c)));
  }

  /** (x ^ mask) + c → (mask + c) - x, where x has no other bits. */
  @Fold
  Rule addToFlippedMask(Int x, IntConst a, IntConst c) {
    return match(add(xor(x, a), c))
        .when(a.isLowMask(), c.ne(0), hasZeros(x, a.not()))
        .to(sub(a.plus(c), x));
  }

  /** (x | y) + (x and y) → x + y. */
  @Fold
  Rule sumFromBits(Int x, Int y) {
    Int sum = add(or(x, y), and(x, y));
    return match(sum).to(add(x, y).withFlagsOf(sum));
  }

  /** (x ^ y) + (x and y) → x | y, and its other spellings. */
  @Fold
  Rule orFromBits(Int x, Int y) {
    return match(
            either(add(xor(x, y), and(x, y)), sub(add(x, y), and(x, y)), add(and(x, not(y)), y)))
        .to(or(x, y));
  }

  /** (x + y) - (x | y) → x and y, and its other spellings. */
  @Fold
  Rule andFromBits(Int x, Int y) {
    return match(either(sub(add(x, y), or(x, y)), sub(or(x, y), xor(x, y)), sub(x, and(x, not(y)))))
        .to(and(x, y));
  }

  /** (x | y) - (x and y) → x ^ y. */
  @Fold
  Rule xorFromBits(Int x, Int y) {
    return match(sub(or(x, y), and(x, y))).to(xor(x, y));
  }

  /** (x and y) - (x | y) → -(x ^ y). */
  @Fold
  Rule negatedXorFromBits(Int x, Int y) {
    return match(sub(oneUse(and(x, y)), or(x, y))).to(neg(xor(x, y)));
  }

  /** (x ^ y) - (x | y) → -(x and y). */
  @Fold
  Rule negatedAndFromBits(Int x, Int y) {
    return match(sub(oneUse(xor(x, y)), or(x, y))).to(neg(and(x, y)));
  }

  /** (x | y) - y → x and ~y, and its other spellings. */
  @Fold
  Rule andNotFromBits(Int x, Int y) {
    return match(either(sub(oneUse(or(x, y)), y), sub(x, oneUse(and(x, y))))).to(and(x, not(y)));
  }

  /** (x and c) - x → -(x and ~c). */
  @Fold
  Rule clearedBits(Int x, IntConst c) {
    return match(sub(oneUse(and(x, c)), x)).to(neg(and(x, c.not())));
  }

  /** (x and -x) - 1 → (x - 1) and ~x. */
  @Fold
  Rule belowLowestBit(Int x) {
    return match(add(oneUse(and(x, oneUse(neg(x)))), lit(-1)))
        .when(notUndef(x))
        .to(and(add(x, lit(-1)), not(x)));
  }

  /** x + (x | -x) → (x - 1) and x. */
  @Fold
  Rule aboveLowestBit(Int x) {
    return match(add(x, oneUse(or(x, neg(x))))).to(and(add(x, lit(-1)), x));
  }

  /** (zext(x ^ sign)) - sign → sext(x). */
  @Fold
  Rule extendSignByXor(Int x, IntConst a, IntConst c, IntType wide) {
    return match(add(zext(xor(x, a), wide), c))
        .when(a.isSignedMin(), c.eq(a.sext(wide)))
        .to(sext(x, wide));
  }

  /** zext(x + a) + c → zext(x) + (a + c), where the inner sum does not wrap. */
  @Fold
  Rule addInsideExtension(Int x, IntConst a, IntConst c, IntType wide) {
    return match(add(oneUse(zext(add(x, a).with(NUW), wide)), c))
        .to(add(zext(x, wide), a.zext(wide).plus(c)));
  }

  /** The same, signed. */
  @Fold
  Rule addInsideSignExtension(Int x, IntConst a, IntConst c, IntType wide) {
    return match(add(oneUse(sext(add(x, a).with(NSW), wide)), c))
        .to(add(sext(x, wide), a.sext(wide).plus(c)));
  }

  /** sext(x + y) - sext(x) → sext(y), where the sum does not wrap. */
  @Fold
  Rule cancelInsideExtension(Int x, Int y, IntType wide) {
    return match(sub(sext(add(x, y).with(NSW), wide), sext(x, wide))).to(sext(y, wide));
  }

  /** sext(x + y) - sext(x + z) → sext(y) - sext(z), where neither sum wraps. */
  @Fold
  Rule cancelInsideExtensions(Int x, Int y, Int z, IntType wide) {
    Int left = sext(add(x, y).with(NSW), wide);
    Int right = sext(add(x, z).with(NSW), wide);
    return match(sub(left, right))
        .when(hasOneUse(left).and(hasOneUse(right)).or(isConstant(y).and(isConstant(z))))
        .to(sub(sext(y, wide), sext(z, wide)).with(NSW));
  }

  /** x - sext(s) → x + zext(s). */
  @Fold
  Rule subtractTruth(Bool s, Int x) {
    return match(sub(x, oneUse(sext(s, typeOf(x))))).to(add(x, zext(s, typeOf(x))));
  }

  /** c - zext(s) → s ? c - 1 : c. */
  @Fold(on = Stage.IR)
  Rule subtractTruthFromConstant(Bool s, IntConst c) {
    return match(sub(c, zext(s, typeOf(c)))).when(c.ne(0)).to(select(s, c.minus(1), c));
  }

  /** zext(s) + sext(s) → 0. */
  @Fold
  Rule oppositeTruths(Bool s, IntType wide) {
    return match(add(zext(s, wide), sext(s, wide))).to(lit(0));
  }

  /** zext(x above y) - zext(x below y) → a three-way comparison. */
  @Fold(on = Stage.IR)
  Rule threeWay(Pred p, Pred q, Int x, Int y, @Widths(min = 2) IntType wide) {
    Bool above = icmp(p, x, y);
    Bool below = icmp(q, x, y);
    return match(
            either(
                sub(zext(above, wide), zext(below, wide)),
                add(zext(above, wide), sext(below, wide))))
        .when(p.is(SGT), q.is(SLT))
        .to(scmp(x, y))
        .orWhen(p.is(UGT), q.is(ULT))
        .to(ucmp(x, y));
  }

  /** (x ^ sign) - sign → abs(x), where sign is that of x in every bit. */
  @Fold(on = Stage.IR)
  Rule magnitudeBySign(@Widths(min = 2) Int x, IntConst c) {
    Int sign = ashr(x, c);
    return match(either(sub(oneUse(xor(x, sign)), sign), xor(oneUse(add(x, sign)), sign)))
        .when(c.eq(widthOf(x).minus(1)))
        .to(abs(x));
  }

  /** (x ^ sext(s)) - sext(s) → s ? -x : x. */
  @Fold(on = Stage.IR)
  Rule negateByTruth(Bool s, Int x) {
    return match(add(oneUse(xor(x, sext(s, typeOf(x)))), zext(s, typeOf(x))))
        .to(select(s, neg(x), x));
  }

  /** (x ^ bit) - bit → that bit copied upward, where x has none above it. */
  @Fold(on = Stage.IR)
  Rule extendFieldByXor(@Widths({8, 16, 32, 64}) Int x, IntConst a, IntConst c) {
    IntConst spare = a.leadingZeros();
    return match(add(oneUse(xor(x, a)), c))
        .when(c.eq(a.negate()), a.isPowerOfTwo(), hasZeros(x, spare.highBits()))
        .to(ashr(shl(x, spare), spare));
  }

  /** The same for (x ^ -bit) + bit. */
  @Fold(on = Stage.IR)
  Rule extendFieldByNegatedXor(@Widths({8, 16, 32, 64}) Int x, IntConst a, IntConst c) {
    IntConst spare = c.leadingZeros();
    return match(add(oneUse(xor(x, a)), c))
        .when(a.eq(c.negate()), c.isPowerOfTwo(), hasZeros(x, spare.highBits()))
        .to(ashr(shl(x, spare), spare));
  }
}
