package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Choices that spell a minimum, a maximum or a magnitude. */
@Patterns
final class SelectIdioms {
  /** x p y ? x : y → min(x, y) or max(x, y). */
  @Fold
  Rule minOrMax(Pred p, Int x, Int y) {
    return match(select(icmp(p, x, y), x, y))
        .when(p.strict().is(SLT))
        .to(smin(x, y))
        .orWhen(p.strict().is(SGT))
        .to(smax(x, y))
        .orWhen(p.strict().is(ULT))
        .to(umin(x, y))
        .orWhen(p.strict().is(UGT))
        .to(umax(x, y));
  }

  /** x is negative ? -x : x → abs(x). */
  @Fold
  Rule magnitude(@Widths(min = 2) Int x, IntConst c) {
    Int minus = neg(x);
    return match(select(icmp(SLT, x, c), minus, x))
        .when(c.isZero().or(c.eq(1)))
        .to(abs(x).with(MIN_POISON, minus.has(NSW)));
  }

  /** x is positive ? x : -x → abs(x). */
  @Fold
  Rule magnitudeFromPositive(Int x, IntConst c) {
    Int minus = neg(x);
    return match(select(icmp(SGT, x, c), x, minus))
        .when(c.isZero().or(c.isAllOnes()))
        .to(abs(x).with(MIN_POISON, minus.has(NSW)));
  }

  /** x below c ? x : c - 1 → min(x, c - 1), and the other bounds that are off by one. */
  @Fold
  Rule clampFirst(Pred p, Int x, IntConst c, IntConst k) {
    return match(select(icmp(p, x, c), x, k))
        .when(isNextTo(p, c, k), p.is(SLT))
        .to(smin(x, k))
        .orWhen(isNextTo(p, c, k), p.is(SGT))
        .to(smax(x, k))
        .orWhen(isNextTo(p, c, k), p.is(ULT))
        .to(umin(x, k))
        .orWhen(isNextTo(p, c, k), p.is(UGT))
        .to(umax(x, k));
  }

  /** x below c ? c - 1 : x → max(x, c - 1), and its like. */
  @Fold
  Rule clampSecond(Pred p, Int x, IntConst c, IntConst k) {
    return match(select(icmp(p, x, c), k, x))
        .when(isNextTo(p, c, k), p.is(SLT))
        .to(smax(x, k))
        .orWhen(isNextTo(p, c, k), p.is(SGT))
        .to(smin(x, k))
        .orWhen(isNextTo(p, c, k), p.is(ULT))
        .to(umax(x, k))
        .orWhen(isNextTo(p, c, k), p.is(UGT))
        .to(umin(x, k));
  }

  /** x is negative ? x : -x → -abs(x). */
  @Fold
  Rule negatedMagnitude(@Widths(min = 2) Int x, IntConst c) {
    return match(select(oneUse(icmp(SLT, x, c)), x, neg(x)))
        .when(c.isZero().or(c.eq(1)))
        .to(neg(abs(x)));
  }

  /** x is positive ? -x : x → -abs(x). */
  @Fold
  Rule negatedMagnitudeFromPositive(Int x, IntConst c) {
    return match(select(oneUse(icmp(SGT, x, c)), neg(x), x))
        .when(c.isZero().or(c.isAllOnes()))
        .to(neg(abs(x)));
  }

  /** x above y ? x - y : y - x → abs(x - y), where neither wraps. */
  @Fold
  Rule distance(Pred p, Int x, Int y) {
    Int difference = sub(x, y).with(NSW);
    return match(select(icmp(p, x, y), difference, sub(y, x).with(NSW)))
        .when(p.strict().is(SGT))
        .to(abs(sub(x, y).with(NSW)).with(MIN_POISON));
  }

  /** x above y ? x - y : 0 → usub.sat(x, y). */
  @Fold
  Rule saturatedDifference(Pred p, Int x, Int y) {
    return match(select(icmp(p, x, y), sub(x, y), lit(0)))
        .when(p.strict().is(UGT))
        .to(usubSat(x, y));
  }

  /** x below y ? 0 : x - y → usub.sat(x, y). */
  @Fold
  Rule saturatedDifferenceInFalseArm(Pred p, Int x, Int y) {
    return match(select(icmp(p, x, y), lit(0), sub(x, y)))
        .when(p.strict().is(ULT))
        .to(usubSat(x, y));
  }

  /** x below y ? -1 : zext(x != y) → a three-way comparison. */
  @Fold
  Rule threeWayFromBelow(Pred p, Pred q, Int x, Int y, IntType out) {
    Condition fits = q.is(NE).or(q.is(p.swapped()));
    return match(select(icmp(p, x, y), lit(-1), zext(icmp(q, x, y), out)))
        .when(p.is(ULT), fits)
        .to(ucmp(x, y))
        .orWhen(p.is(SLT), fits)
        .to(scmp(x, y));
  }

  /** x above y ? 1 : sext(x != y) → a three-way comparison. */
  @Fold
  Rule threeWayFromAbove(Pred p, Pred q, Int x, Int y, IntType out) {
    Condition fits = q.is(NE).or(q.is(p.swapped()));
    return match(select(icmp(p, x, y), lit(1), sext(icmp(q, x, y), out)))
        .when(p.is(UGT), fits)
        .to(ucmp(x, y))
        .orWhen(p.is(SGT), fits)
        .to(scmp(x, y));
  }

  /** x == y ? 0 : (x below y ? -1 : 1) → a three-way comparison. */
  @Fold
  Rule threeWayFromEqual(Pred p, Int x, Int y, @Widths(min = 2) IntConst a, IntConst b) {
    Condition fits = a.eq(p.holdsIfLess().pick(lit(-1), lit(1))).and(b.eq(a.negate()));
    return match(select(icmp(EQ, x, y), lit(0), select(icmp(p, x, y), a, b)))
        .when(p.isUnsigned(), fits)
        .to(ucmp(x, y))
        .orWhen(p.isSigned(), fits)
        .to(scmp(x, y));
  }

  /** Whether k is the last value for which x p c holds, for a strict order p. */
  private static Condition isNextTo(Pred p, IntConst c, IntConst k) {
    return p.holds(k, c).and(k.eq(p.holdsIfLess().pick(c.minus(1), c.plus(1))));
  }
}
