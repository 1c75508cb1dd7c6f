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

  /**
   * x p y ? x : m(x, y) → m(x, y) where the test picks x only if m does, and x where it always
   * does.
   */
  @Fold
  Rule operandOrExtreme(Extreme m, Pred p, Int x, Int y) {
    Int extreme = m.op.of(x, y);
    return match(select(icmp(p, x, y), x, extreme))
        .when(Orders.atMost(p, m.order))
        .to(extreme)
        .orWhen(Orders.atMost(p.inverse(), m.order))
        .to(x);
  }

  /** The same with the arms swapped. */
  @Fold
  Rule extremeOrOperand(Extreme m, Pred p, Int x, Int y) {
    Int extreme = m.op.of(x, y);
    return match(select(icmp(p, x, y), extreme, x))
        .when(Orders.atMost(p.inverse(), m.order))
        .to(extreme)
        .orWhen(Orders.atMost(p, m.order))
        .to(x);
  }

  /** x above k ? k : min(x, a) → min(x, k), where a is no lower; and likewise max. */
  @Fold
  Rule tighterBound(Extreme m, Pred p, Int x, IntConst a, IntConst k) {
    return match(select(icmp(p, x, k), k, m.op.of(x, a)))
        .when(p.is(m.order.swapped()), m.order.nonStrict().holds(k, a))
        .to(m.op.of(x, k));
  }

  /** x below k ? k : min(x, a) → max(min(x, a), k), where a is higher; and likewise max. */
  @Fold
  Rule clampBothSides(Extreme m, Pred p, Int x, IntConst a, IntConst k) {
    Int inner = m.op.of(x, a);
    return match(select(icmp(p, x, k), k, inner))
        .when(p.is(m.order), m.order.holds(k, a))
        .to(m.opposite.of(inner, k));
  }

  /** x p y ? ext(x) : ext(y) → ext(x p y ? x : y), however many use the extensions. */
  @Fold
  Rule beforeExtension(@AnyOf({ZEXT, SEXT}) Cast ext, Pred p, Int x, Int y, IntType wide) {
    Bool test = icmp(p, x, y);
    return match(select(test, ext.of(x, wide), ext.of(y, wide)))
        .to(ext.of(select(test, x, y), wide));
  }

  /** x p c ? sext(x) : k → sext(x p c ? x : k), where k fits. */
  @Fold
  Rule boundBeforeSext(Pred p, Int x, IntConst c, IntConst k) {
    Bool test = icmp(p, x, c);
    return match(select(test, oneUse(sext(x)), k))
        .when(k.fitsSigned(typeOf(x)))
        .to(sext(select(test, x, k.trunc(typeOf(x))), typeOf(k)));
  }

  /** x p c ? zext(x) : k → zext(x p c ? x : k), where k fits. */
  @Fold
  Rule boundBeforeZext(Pred p, Int x, IntConst c, IntConst k) {
    Bool test = icmp(p, x, c);
    return match(select(test, oneUse(zext(x)), k))
        .when(k.fitsUnsigned(typeOf(x)))
        .to(zext(select(test, x, k.trunc(typeOf(x))), typeOf(k)));
  }

  /** x below c ? x + a : c + a → min(x, c) + a, and likewise max. */
  @Fold
  Rule boundBeforeSum(Extreme m, Int x, IntConst c, IntConst a, IntConst k) {
    return match(select(oneUse(icmp(m.order, x, c)), oneUse(add(x, a)), k))
        .when(k.eq(c.plus(a)))
        .to(add(m.op.of(x, c), a));
  }

  /** x above c ? c + a : x + a → min(x, c) + a, and likewise max. */
  @Fold
  Rule boundBeforeSumInFalseArm(Extreme m, Int x, IntConst c, IntConst a, IntConst k) {
    return match(select(oneUse(icmp(m.order, x, c)), k, oneUse(add(x, a))))
        .when(k.eq(c.plus(a)))
        .to(add(m.opposite.of(x, c), a));
  }

  /** x below y ? x : y - 1 → min(x, y - 1). */
  @Fold
  Rule lastIndex(@Widths(min = 2) Int x, Int y) {
    Int last = add(y, lit(-1)).with(NSW);
    return match(select(icmp(SLT, x, y), x, last))
        .when(notPoison(y))
        .to(smin(x, add(y, lit(-1)).with(NSW)));
  }

  /** x % 2^n, plus 2^n if that is negative → the low n bits of x. */
  @Fold
  Rule positiveRemainder(Int x, IntConst c) {
    Int rest = srem(x, c);
    return match(select(icmp(SLT, rest, lit(0)), add(rest, c), rest))
        .when(c.isPowerOfTwo())
        .to(and(x, c.minus(1)));
  }

  /** x above -1 ? zext(x != 0) : -1 → scmp(x, 0). */
  @Fold
  Rule signum(Int x, IntType out) {
    return match(select(icmp(SGT, x, lit(-1)), zext(icmp(NE, x, lit(0)), out), lit(-1)))
        .to(scmp(x, lit(0)));
  }

  /** x - y is negative ? y - x : x - y → abs(x - y). */
  @Fold
  Rule magnitudeOfDifference(@Widths(min = 2) Int x, Int y) {
    Int difference = sub(x, y);
    return match(
            either(
                select(icmp(SLT, difference, lit(0)), sub(y, x), difference),
                select(icmp(SGT, difference, lit(-1)), difference, sub(y, x))))
        .to(abs(difference));
  }
}
