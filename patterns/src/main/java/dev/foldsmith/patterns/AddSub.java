package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Sums and differences. */
@Patterns
final class AddSub {
  /** (x + a) + b → x + (a + b). */
  @Fold
  Rule mergeAddends(Int x, IntConst a, IntConst b) {
    Int inner = add(x, a), outer = add(inner, b);
    return match(outer)
        .to(
            add(x, a.plus(b))
                .with(NSW, allHave(NSW, inner, outer).and(a.plusOverflowsSigned(b).not()))
                .with(NUW, allHave(NUW, inner, outer)));
  }

  /** (x | a) + b → x + (a + b), where the or is disjoint. */
  @Fold
  Rule mergeDisjointAddend(Int x, IntConst a, IntConst b) {
    Int outer = add(or(x, a).with(DISJOINT), b);
    return match(outer)
        .to(
            add(x, a.plus(b))
                .with(NSW, outer.has(NSW).and(a.plusOverflowsSigned(b).not()))
                .with(NUW, outer.has(NUW)));
  }

  /** x - c → x + -c. */
  @Fold
  Rule addNegatedConstant(Int x, IntConst c) {
    Int difference = sub(x, c);
    return match(difference)
        .to(add(x, c.negate()).with(NSW, difference.has(NSW).and(c.isSignedMin().not())));
  }

  /** (a - x) + b → (a + b) - x. */
  @Fold
  Rule addToMinuend(Int x, IntConst a, IntConst b) {
    return match(add(sub(a, x), b)).to(sub(a.plus(b), x));
  }

  /** a - (x + b) → (a - b) - x. */
  @Fold
  Rule subtractSumFromConstant(Int x, IntConst a, IntConst b) {
    return match(sub(a, add(x, b))).to(sub(a.minus(b), x));
  }

  /** a - (b - x) → x + (a - b). */
  @Fold
  Rule subtractDifferenceFromConstant(Int x, IntConst a, IntConst b) {
    return match(sub(a, sub(b, x))).to(add(x, a.minus(b)));
  }

  /** ~x + c → (c - 1) - x. */
  @Fold
  Rule addToComplement(Int x, IntConst c) {
    return match(add(not(x), c)).to(sub(c.minus(1), x));
  }

  /** c - ~x → x + (c + 1). */
  @Fold
  Rule subtractComplement(Int x, IntConst c) {
    return match(sub(c, not(x))).to(add(x, c.plus(1)));
  }

  /** -1 - x → ~x. */
  @Fold
  Rule subtractFromAllOnes(Int x) {
    return match(sub(lit(-1), x)).to(not(x));
  }

  /** (x - y) + y → x. */
  @Fold
  Rule addBack(Int x, Int y) {
    return match(add(sub(x, y), y)).to(x);
  }

  /** (x + y) - y → x. */
  @Fold
  Rule takeBack(Int x, Int y) {
    return match(sub(add(x, y), y)).to(x);
  }

  /** x - (x - y) → y. */
  @Fold
  Rule subtractDifference(Int x, Int y) {
    return match(sub(x, sub(x, y))).to(y);
  }

  /** x - (x + y) → -y. */
  @Fold
  Rule subtractOwnSum(Int x, Int y) {
    return match(sub(x, add(x, y))).to(neg(y));
  }

  /** (x - y) - x → -y. */
  @Fold
  Rule subtractMinuend(Int x, Int y) {
    return match(sub(sub(x, y), x)).to(neg(y));
  }

  /** (x + y) - (x + z) → y - z. */
  @Fold
  Rule cancelCommonAddend(Int x, Int y, Int z) {
    return match(sub(add(x, y), add(x, z))).to(sub(y, z));
  }

  /** x + -y → x - y. */
  @Fold
  Rule addNegation(Int x, Int y) {
    Int minus = neg(y), sum = add(x, minus);
    return match(sum).to(sub(x, y).with(NSW, allHave(NSW, minus, sum)));
  }

  /** x - -y → x + y. */
  @Fold
  Rule subtractNegation(Int x, Int y) {
    Int minus = neg(y), difference = sub(x, minus);
    return match(difference).to(add(x, y).with(NSW, allHave(NSW, minus, difference)));
  }

  /** -(x - y) → y - x. */
  @Fold
  Rule negateDifference(Int x, Int y) {
    Int inner = sub(x, y), outer = neg(oneUse(inner));
    return match(outer).to(sub(y, x).with(NSW, allHave(NSW, inner, outer)));
  }

  /** x + x → shl(x, 1). */
  @Fold
  Rule doubleByShift(@Widths(min = 2) Int x) {
    Int sum = add(x, x);
    return match(sum).to(shl(x, lit(1)).withFlagsOf(sum));
  }

  /** Truth values add and subtract without carries. */
  @Fold
  Rule ofTruthValues(@AnyOf({ADD, SUB}) Binary<Int> op, Bool x, Bool y) {
    return match(op.of(x, y)).to(xor(x, y));
  }

  /** x + y → x | y, where no bit is set in both. */
  @Fold(on = Stage.IR)
  Rule addWithoutCarries(Int x, Int y) {
    return match(add(x, y)).when(haveNoCommonBits(x, y)).to(or(x, y).with(DISJOINT));
  }

  /** -zext(b) → sext(b). */
  @Fold
  Rule negateZeroOrOne(Bool b, IntType wide) {
    return match(neg(zext(b, wide))).to(sext(b, wide));
  }

  /** -sext(b) → zext(b). */
  @Fold
  Rule negateZeroOrAllOnes(Bool b, IntType wide) {
    return match(neg(sext(b, wide))).to(zext(b, wide));
  }

  /** zext(b) + c → b ? c + 1 : c. */
  @Fold
  Rule addToZeroOrOne(Bool b, IntConst c) {
    return match(add(zext(b), c)).to(select(b, c.plus(1), c));
  }

  /** sext(b) + c → b ? c - 1 : c. */
  @Fold
  Rule addToZeroOrAllOnes(Bool b, IntConst c) {
    return match(add(sext(b), c)).to(select(b, c.minus(1), c));
  }

  /** x - (x and c) → x and ~c. */
  @Fold
  Rule subtractOwnBits(Int x, IntConst c) {
    return match(sub(x, and(x, c))).to(and(x, c.not()));
  }

  /** mask - x → x ^ mask, where x has no other bits. */
  @Fold
  Rule subtractFromMask(Int x, IntConst mask) {
    return match(sub(mask, x)).when(mask.isLowMask(), hasZeros(x, mask.not())).to(xor(x, mask));
  }
}
