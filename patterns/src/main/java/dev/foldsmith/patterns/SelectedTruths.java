package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Choices that a comparison, or the logic of truth values, makes simpler. */
@Patterns
final class SelectedTruths {

  /** x == 0 ? 1 : x → umax(x, 1), and its like at the other ends of the orders. */
  @Fold(on = Stage.IR)
  Rule oneForZero(@Widths(min = 2) Int x, IntConst c, IntConst k) {
    Condition isUp = k.eq(c.plus(1)), isDown = k.eq(c.minus(1));
    return match(select(icmp(EQ, x, c), k, x))
        .when(isUp, c.isZero())
        .to(umax(x, k))
        .orWhen(isDown, c.isAllOnes())
        .to(umin(x, k))
        .orWhen(isUp, c.isSignedMin())
        .to(smax(x, k))
        .orWhen(isDown, c.isSignedMax())
        .to(smin(x, k));
  }

  /** s or x above c ? c : x → s ? c : min(x, c), and likewise max. */
  @Fold(on = Stage.IR)
  Rule boundInCondition(Extreme e, Bool s, Int x, IntConst c) {
    return match(select(oneUse(or(s, oneUse(icmp(e.order.swapped(), x, c)))), c, x))
        .to(select(s, c, e.op.of(x, c)));
  }

  /** (x | y) == 0 ? x : z → (x | y) == 0 ? 0 : z. */
  @Fold(on = Stage.IR)
  Rule zeroOfUnion(Arm arm, Pred p, Int x, Int y, Int z) {
    Bool test = icmp(p, or(x, y), lit(0));
    return match(arm.of(test, x, z))
        .when(arm.given(p).is(EQ), isConstant(x).not())
        .to(arm.of(test, lit(0), z));
  }

  /** (x and y) == -1 ? x : z → (x and y) == -1 ? -1 : z. */
  @Fold(on = Stage.IR)
  Rule onesOfCommon(Arm arm, Pred p, Int x, Int y, Int z) {
    Bool test = icmp(p, and(x, y), lit(-1));
    return match(arm.of(test, x, z))
        .when(arm.given(p).is(EQ), isConstant(x).not())
        .to(arm.of(test, lit(-1), z));
  }

  /** x p c ? ext(x q d) : 0 → ext(x q d), where the second test implies the first. */
  @Fold(on = Stage.IR)
  Rule extensionOfImplied(
      @AnyOf({ZEXT, SEXT}) Cast ext, Pred p, Pred q, Int x, IntConst c, IntConst d, IntType wide) {
    Int truth = ext.of(icmp(q, x, d), wide);
    return match(select(icmp(p, x, c), truth, lit(0)))
        .when(Regions.implies(q, d, p, c))
        .to(ext.of(icmp(q, x, d), wide));
  }

  /** s ? ext(t) : 0 → ext(s and t). */
  @Fold(on = Stage.IR)
  Rule truthOrZero(@AnyOf({ZEXT, SEXT}) Cast ext, Bool s, Bool t, IntType wide) {
    return match(select(s, oneUse(ext.of(t, wide)), lit(0))).to(ext.of(select(s, t, FALSE), wide));
  }

  /** s ? ext(true) : ext(t) → ext(s or t). */
  @Fold(on = Stage.IR)
  Rule truthOrTrue(Widening widening, Bool s, Bool t, IntConst k) {
    return match(select(s, k, oneUse(widening.cast.of(t, typeOf(k)))))
        .when(k.eq(widening.truth(k)))
        .to(widening.cast.of(select(s, TRUE, t), typeOf(k)));
  }

  /** (s ? x : c) op ext(~s) → s ? x op 0 : c op ext(true). */
  @Fold(on = Stage.IR)
  Rule extendedOpposite(
      @AnyOf({ADD, SUB, MUL}) Binary<Int> op,
      @AnyOf({ZEXT, SEXT}) Cast ext,
      Bool s,
      Int x,
      IntConst c) {
    return match(op.of(oneUse(select(s, x, c)), ext.of(not(s), typeOf(x))))
        .to(select(s, op.of(x, lit(0)), op.of(c, ext.of(TRUE, typeOf(x)))));
  }

  /** f(s ? a : b) → s ? f(a) : f(b). */
  @Fold(on = Stage.IR)
  Rule magnitudeOfConstants(
      @AnyOf({ABS, CTPOP, CTLZ, CTTZ, BSWAP, BITREVERSE}) Unary<Int> f,
      Bool s,
      @Widths({8, 16, 32, 64}) IntConst a,
      IntConst b) {
    return match(f.of(select(s, a, b))).to(select(s, f.of(a), f.of(b)));
  }

  /** (s ? a : b) op k → s ? a op k : b op k. */
  @Fold(on = Stage.IR)
  Rule saturatedConstants(
      @AnyOf({UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT}) Binary<Int> op,
      Bool s,
      IntConst a,
      IntConst b,
      IntConst k) {
    return match(op.of(select(s, a, b), k)).to(select(s, op.of(a, k), op.of(b, k)));
  }

  /** s ? y / c : z / c → (s ? y : z) / c. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 4, because = "wide products and quotients of variables")
  Rule signedDivisor(@AnyOf({SDIV, SREM}) Binary<Int> op, Bool s, Int y, Int z, IntConst c) {
    Int first = op.of(y, c), second = op.of(z, c);
    return match(select(s, oneUse(first), oneUse(second)))
        .when(c.ne(-1))
        .to(op.of(select(s, y, z), c).withFlagsOf(first, second));
  }

  /** x % 2 is negative ? 1 : x % 2 → x and 1. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule parityOfRemainder(Int x) {
    Int rest = srem(x, lit(2));
    return match(select(either(icmp(EQ, rest, lit(-1)), icmp(SLT, rest, lit(0))), lit(1), rest))
        .to(and(x, lit(1)));
  }

  /** x above y ? x - y : y - x → abs(x - y), where each wraps in at most one way. */
  @Fold(on = Stage.IR)
  Rule distanceWithoutSign(Pred p, @Widths(min = 2) Int x, Int y) {
    Int first = sub(x, y), second = sub(y, x);
    return match(select(icmp(p, x, y), first, second))
        .when(
            p.strict().is(SGT),
            first.has(NSW).or(first.has(NUW)),
            second.has(NSW).or(second.has(NUW)))
        .to(abs(sub(x, y)).with(MIN_POISON));
  }

  /** (t and ~s) or (s and u) → s ? u : t, where one of the two reads s at once. */
  @Fold(on = Stage.IR)
  Rule choiceOfNegatedLast(Bool s, Bool t, Bool u) {
    return match(
            either(
                select(select(t, not(s), FALSE), TRUE, and(s, u)),
                select(select(u, s, FALSE), TRUE, and(not(s), t)),
                select(and(s, u), TRUE, select(t, not(s), FALSE)),
                select(and(not(s), t), TRUE, select(u, s, FALSE)),
                select(select(not(s), t, FALSE), TRUE, select(u, s, FALSE)),
                select(select(s, u, FALSE), TRUE, select(t, not(s), FALSE))))
        .to(select(s, u, t));
  }

  /** (s or u) and (~s or t) → s ? t : u. */
  @Fold(on = Stage.IR)
  Rule choiceFromUnions(Bool s, Bool t, Bool u) {
    return match(logicalAnd(logicalOr(s, u), logicalOr(not(s), t))).to(select(s, t, u));
  }

  /** (s and t) or (~s and t) → t, and its dual. */
  @Fold(on = Stage.IR)
  Rule bothWays(Logic l, Bool s, Bool t) {
    return match(
            l.lazyDual(
                either(l.any(s, t), l.lazy(t, s)), either(l.any(not(s), t), l.lazy(t, not(s)))))
        .to(t);
  }

  /** ~(s or t) and s → false, and its dual. */
  @Fold(on = Stage.IR)
  Rule neverWithOwnPart(Logic l, Bool s, Bool t) {
    Bool neither = not(either(l.anyDual(s, t), l.lazyDual(t, s)));
    return match(l.unordered(neither, s)).to(l.never);
  }

  /** (t and s) | s → s, and its dual. */
  @Fold(on = Stage.IR)
  Rule absorbLazy(Logic l, Bool s, Bool t) {
    return match(l.plainDual(l.lazy(t, s), s)).to(s);
  }

  /** (s and t) or ~s → ~s or t, and its dual. */
  @Fold(on = Stage.IR)
  Rule dropComplementLater(Logic l, Bool s, Bool t) {
    Bool opposite = not(s);
    return match(l.anyDual(oneUse(l.lazy(s, t)), opposite)).to(l.lazyDual(opposite, t));
  }

  /** ~(s and t) and (s or t) → s ^ t. */
  @Fold(on = Stage.IR)
  Rule differenceFromLogic(Bool s, Bool t) {
    return match(
            either(
                select(
                    not(select(s, t, FALSE)),
                    either(select(s, TRUE, t), select(t, TRUE, s)),
                    FALSE),
                select(select(t, TRUE, s), not(select(s, t, FALSE)), FALSE)))
        .to(xor(s, t));
  }

  /** (t and ~s) | ~(s | t) → ~s. */
  @Fold(on = Stage.IR)
  Rule restOfUnion(Bool s, Bool t) {
    Bool opposite = not(s);
    return match(or(select(t, opposite, FALSE), not(or(s, t)))).to(opposite);
  }

  /** (~s or t) ? x : y → (s and ~t) ? y : x, where ~t is free. */
  @Fold(on = Stage.IR)
  Rule negatedInCondition(Logic l, Pred p, Bool s, @Widths(min = 2) Int x, Int y, Int z, Int w) {
    return match(select(oneUse(l.any(oneUse(not(s)), oneUse(icmp(p, z, w)))), x, y))
        .to(select(l.lazyDual(s, icmp(p.inverse(), z, w)), y, x));
  }

  /** (s or t) ? s : t → s, in the select forms, and its dual. */
  @Fold(on = Stage.IR)
  Rule unionOrOperand(Bool s, Bool t) {
    return match(
            either(
                select(select(s, TRUE, t), s, t),
                select(select(t, TRUE, s), s, t),
                select(select(s, t, FALSE), t, s),
                select(select(t, s, FALSE), t, s)))
        .to(s);
  }

  /** s ? t : ~t → ~(s ^ t), where that is at hand. */
  @Fold(on = Stage.IR)
  Rule flipUnless(Bool s, Bool t) {
    Bool opposite = not(t);
    return match(select(s, t, opposite)).to(xor(s, opposite));
  }
}
