package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** And, or and xor. */
@Patterns
final class Bitwise {
  /** (x op a) op b → x op (a op b). */
  @Fold
  Rule mergeMasks(Int x, IntConst a, IntConst b) {
    return match(and(and(x, a), b)).to(and(x, a.and(b)));
  }

  /** (x | a) | b → x | (a | b). */
  @Fold
  Rule mergeSetBits(Int x, IntConst a, IntConst b) {
    Int inner = or(x, a), outer = or(inner, b);
    return match(outer).to(or(x, a.or(b)).withFlagsOf(inner, outer));
  }

  /** (x ^ a) ^ b → x ^ (a ^ b). */
  @Fold
  Rule mergeFlips(Int x, IntConst a, IntConst b) {
    return match(xor(xor(x, a), b)).to(xor(x, a.xor(b)));
  }

  /** (x ^ y) ^ y → x. */
  @Fold
  Rule flipBack(Int x, Int y) {
    return match(xor(xor(x, y), y)).to(x);
  }

  /** (x op y) op y → x op y. */
  @Fold
  Rule repeatOperand(@AnyOf({AND, OR}) Binary<Int> op, Int x, Int y) {
    Int inner = op.of(x, y);
    return match(op.of(inner, y)).to(inner);
  }

  /** (x | y) and x → x. */
  @Fold
  Rule absorbOr(Int x, Int y) {
    return match(and(or(x, y), x)).to(x);
  }

  /** (x and y) | x → x. */
  @Fold
  Rule absorbAnd(Int x, Int y) {
    return match(or(and(x, y), x)).to(x);
  }

  /** x and y → x, where y can clear no bit of x. */
  @Fold
  Rule clearNothing(Int x, Int y) {
    return match(and(x, y)).when(knownZeros(x).or(knownOnes(y)).isAllOnes()).to(x);
  }

  /** x | y → x, where y can set no bit of x. */
  @Fold
  Rule setNothing(Int x, Int y) {
    return match(or(x, y)).when(knownOnes(x).or(knownZeros(y)).isAllOnes()).to(x);
  }

  /** x ^ y → x | y, where no bit is set in both. */
  @Fold
  Rule flipOnlyZeros(Int x, Int y) {
    return match(xor(x, y)).when(haveNoCommonBits(x, y)).to(or(x, y).with(DISJOINT));
  }

  /** (x op y) and c → x and c, where y has no bit in c. */
  @Fold
  Rule maskOutOperand(@AnyOf({OR, XOR}) Binary<Int> op, Int x, Int y, IntConst c) {
    return match(and(op.of(x, y), c)).when(hasZeros(y, c)).to(and(x, c));
  }

  /** (x and a) | (x and b) → x and (a | b). */
  @Fold
  Rule joinMasks(Int x, IntConst a, IntConst b) {
    return match(or(and(x, a), and(x, b))).to(and(x, a.or(b)));
  }

  /** ~(x p y) → x !p y. */
  @Fold
  Rule invertComparison(Pred p, Int x, Int y) {
    Bool test = icmp(p, x, y);
    return match(not(oneUse(test))).to(icmp(p.inverse(), x, y).withFlagsOf(test));
  }

  /** ~(x p y) → x !p y, for pointers. */
  @Fold
  Rule invertPointerComparison(Pred p, Ptr x, Ptr y) {
    return match(not(oneUse(icmp(p, x, y)))).to(icmp(p.inverse(), x, y));
  }

  /** ~(x + c) → ~c - x. */
  @Fold
  Rule complementSum(Int x, IntConst c) {
    return match(not(add(x, c))).to(sub(c.not(), x));
  }

  /** ~(c - x) → x + ~c. */
  @Fold
  Rule complementDifference(Int x, IntConst c) {
    return match(not(sub(c, x))).to(add(x, c.not()));
  }

  /** ~x and ~y → ~(x | y). */
  @Fold
  Rule andOfComplements(Int x, Int y) {
    return match(and(oneUse(not(x)), oneUse(not(y)))).to(not(or(x, y)));
  }

  /** ~x | ~y → ~(x and y). */
  @Fold
  Rule orOfComplements(Int x, Int y) {
    return match(or(oneUse(not(x)), oneUse(not(y)))).to(not(and(x, y)));
  }

  /** ext(x) op ext(y) → ext(x op y). */
  @Fold
  Rule beforeExtension(
      @AnyOf({AND, OR, XOR}) Binary<Int> op,
      @AnyOf({ZEXT, SEXT}) Cast ext,
      Int x,
      Int y,
      IntType wide) {
    Int left = ext.of(x, wide), right = ext.of(y, wide);
    return match(op.of(left, right))
        .when(hasOneUse(left).or(hasOneUse(right)))
        .to(ext.of(op.of(x, y), wide));
  }

  /** zext(x) and c → zext(x and c). */
  @Fold
  Rule maskBeforeExtension(Int x, IntType wide, IntConst c) {
    return match(and(oneUse(zext(x, wide)), c)).to(zext(and(x, c.trunc(typeOf(x))), wide));
  }

  /** zext(x) op c → zext(x op c), where c fits. */
  @Fold
  Rule constantBeforeExtension(@AnyOf({OR, XOR}) Binary<Int> op, Int x, IntType wide, IntConst c) {
    return match(op.of(oneUse(zext(x, wide)), c))
        .when(c.fitsUnsigned(typeOf(x)))
        .to(zext(op.of(x, c.trunc(typeOf(x))), wide));
  }

  /** (x ^ c) and x → x and ~c. */
  @Fold(on = Stage.IR)
  Rule flippedWithOwn(Int x, IntConst c) {
    return match(and(xor(x, c), x)).to(and(x, c.not()));
  }

  /** (x | c) ^ x → ~x and c, where a constant follows. */
  @Fold(on = Stage.IR)
  Rule setWithOwn(Int x, IntConst c, IntConst d) {
    return match(xor(oneUse(xor(oneUse(or(x, c)), x)), d)).to(xor(and(x, c), c.xor(d)));
  }
}
