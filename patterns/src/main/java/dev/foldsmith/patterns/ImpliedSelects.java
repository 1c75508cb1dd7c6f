package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Choices inside an arm that the outer condition has made already. */
@Patterns
final class ImpliedSelects {
  /** x p c ? (x q d ? a : b) : z → x p c ? a : z, where the outer test settles the inner one. */
  @Fold(on = Stage.IR)
  Rule byRange(
      Arm outer,
      Arm inner,
      Pred p,
      Pred q,
      Int x,
      IntConst c,
      IntConst d,
      Value a,
      Value b,
      Value z) {
    Bool test = icmp(p, x, c);
    return match(outer.of(test, inner.of(icmp(q, x, d), a, b), z))
        .when(Regions.implies(outer.given(p), c, inner.given(q), d))
        .to(outer.of(test, a, z));
  }

  /** The same for two comparisons of x and y. */
  @Fold(on = Stage.IR)
  Rule byOrder(Arm outer, Arm inner, Pred p, Pred q, Int x, Int y, Value a, Value b, Value z) {
    Bool test = icmp(p, x, y);
    return match(outer.of(test, inner.of(icmp(q, x, y), a, b), z))
        .when(Regions.implies(outer.given(p), inner.given(q)))
        .to(outer.of(test, a, z));
  }

  /** x p c and (x q d ? a : b) → x p c ? a : false, where the first test settles the second. */
  @Fold(on = Stage.IR)
  Rule byRangeInAnd(Arm inner, Pred p, Pred q, Int x, IntConst c, IntConst d, Bool a, Bool b) {
    Bool test = icmp(p, x, c);
    return match(and(test, select(icmp(q, x, d), a, b)))
        .when(Regions.implies(p, c, inner.given(q), d))
        .to(select(test, select(inner.truth, a, b), FALSE));
  }

  /** The same for or. */
  @Fold(on = Stage.IR)
  Rule byRangeInOr(Arm inner, Pred p, Pred q, Int x, IntConst c, IntConst d, Bool a, Bool b) {
    Bool test = icmp(p, x, c);
    return match(or(test, select(icmp(q, x, d), a, b)))
        .when(Regions.implies(p.inverse(), c, inner.given(q), d))
        .to(select(test, TRUE, select(inner.truth, a, b)));
  }

  /** s and (s ? a : b) → s ? a : false. */
  @Fold(on = Stage.IR)
  Rule repeatedInAnd(Bool s, Bool a, Bool b) {
    return match(and(s, select(s, a, b))).to(select(s, a, FALSE));
  }

  /** s | (s ? a : b) → s ? true : b. */
  @Fold(on = Stage.IR)
  Rule repeatedInOr(Bool s, Bool a, Bool b) {
    return match(or(s, select(s, a, b))).to(select(s, TRUE, b));
  }

  /** s and t ? (s ? a : b) : z → s and t ? a : z. */
  @Fold(on = Stage.IR)
  Rule partOfCondition(Arm arm, Bool s, Bool t, Value a, Value b, Value z) {
    Bool both = arm.all.of(s, t);
    return match(arm.of(both, arm.of(s, a, b), z)).to(arm.of(both, a, z));
  }

  /** s ? (s or t ? a : b) : z → s ? a : z. */
  @Fold(on = Stage.IR)
  Rule weakerCondition(Arm arm, Bool s, Bool t, Value a, Value b, Value z) {
    return match(arm.of(s, arm.of(arm.any.of(s, t), a, b), z)).to(arm.of(s, a, z));
  }

  /** s ? (s and t ? a : b) : z → s ? (t ? a : b) : z. */
  @Fold(on = Stage.IR)
  Rule strongerCondition(Arm arm, Bool s, Bool t, Value a, Value b, Value z) {
    return match(arm.of(s, oneUse(arm.of(arm.all.of(s, t), a, b)), z))
        .to(arm.of(s, arm.of(t, a, b), z));
  }

  /** s and t ? z : (s ? a : b) → s ? (t ? z : a) : b. */
  @Fold(on = Stage.IR)
  Rule splitCondition(Arm arm, Bool s, Bool t, Value a, Value b, Value z) {
    Bool both = arm.all.of(s, t);
    Value inner = arm.of(s, a, b);
    return match(arm.of(both, z, inner))
        .when(hasOneUse(both).or(hasOneUse(inner)))
        .to(arm.of(s, arm.of(t, z, a), b));
  }

  /** ~s and t ? z : (s ? b : a) → s ? b : (t ? z : a). */
  @Fold(on = Stage.IR)
  Rule splitNegatedCondition(Arm arm, Bool s, Bool t, Value a, Value b, Value z) {
    return match(arm.of(oneUse(arm.all.of(not(s), t)), z, arm.of(s, b, a)))
        .to(arm.of(s, b, arm.of(t, z, a)));
  }

  /** s ? (t ? (s ? a : b) : y) : z → s ? (t ? a : y) : z. */
  @Fold(on = Stage.IR)
  Rule repeatedFurtherIn(Arm arm, Arm middle, Bool s, Bool t, Value a, Value b, Value y, Value z) {
    return match(arm.of(s, oneUse(middle.of(t, arm.of(s, a, b), y)), z))
        .to(arm.of(s, middle.of(t, a, y), z));
  }

  /** s ? (s and t) : z → s ? t : z. */
  @Fold(on = Stage.IR)
  Rule conditionAsOperand(Arm arm, Bool s, Bool t, Bool z) {
    return match(arm.of(s, either(arm.all.of(s, t), arm.any.of(not(s), t)), z))
        .when(isConstant(z).not())
        .to(arm.of(s, t, z));
  }

  /** s ? (s or t) : z → s ? true : z. */
  @Fold(on = Stage.IR)
  Rule conditionDecidesArm(Arm arm, Bool s, Bool t, Bool z) {
    return match(arm.of(s, arm.any.of(s, t), z)).to(arm.of(s, arm.truth, z));
  }

  /** s ? ~s : z → s ? false : z. */
  @Fold(on = Stage.IR)
  Rule negatedConditionAsArm(Arm arm, Bool s, Bool z) {
    return match(arm.of(s, not(s), z)).to(arm.of(s, arm.truth.not(), z));
  }

  /** s and t ? s : z → s and t ? true : z. */
  @Fold(on = Stage.IR)
  Rule partAsArm(Arm arm, Bool s, Bool t, Bool z) {
    Bool both = arm.all.of(s, t);
    return match(arm.of(both, s, z))
        .when(isConstant(s).not(), isConstant(z).not())
        .to(arm.of(both, arm.truth, z));
  }

  /** s ? ext(s) : z → s ? ext(true) : z. */
  @Fold(on = Stage.IR)
  Rule extendedCondition(Arm arm, @AnyOf({ZEXT, SEXT}) Cast ext, Bool s, Int z) {
    return match(arm.of(s, ext.of(s, typeOf(z)), z)).to(arm.of(s, ext.of(arm.truth, typeOf(z)), z));
  }

  /** x p c ? x q d : z → x p c ? true or false : z, where the first test settles the second. */
  @Fold(on = Stage.IR)
  Rule settledTest(Arm arm, Pred p, Pred q, Int x, IntConst c, IntConst d, Bool z) {
    Bool test = icmp(p, x, c);
    Condition holds = Regions.implies(arm.given(p), c, q, d);
    return match(arm.of(test, icmp(q, x, d), z))
        .when(isConstant(z).not(), holds.or(Regions.implies(arm.given(p), c, q.inverse(), d)))
        .to(arm.of(test, holds, z));
  }

  /**
   * x != y and s ? x : y → s ? x : y, and x == y or s ? x : y likewise: between equals the choice
   * is idle.
   */
  @Fold(on = Stage.IR)
  Rule idleInequality(Arm arm, Pred p, Bool s, Int x, Int y) {
    Bool test = icmp(p, x, y);
    return match(either(arm.of(and(test, s), x, y), arm.of(select(s, test, FALSE), x, y)))
        .when(p.is(NE))
        .to(arm.of(s, x, y));
  }

  /** The same for or. */
  @Fold(on = Stage.IR)
  Rule idleEquality(Arm arm, Pred p, Bool s, Int x, Int y) {
    Bool test = icmp(p, x, y);
    return match(either(arm.of(or(test, s), x, y), arm.of(select(s, TRUE, test), x, y)))
        .when(p.is(EQ))
        .to(arm.of(s, x, y));
  }

  /** x == z ? y == z : (y != z and x == y) → x == y. */
  @Fold(on = Stage.IR)
  Rule equalThroughThird(Int x, Int y, Int z) {
    Bool second = icmp(EQ, y, z);
    Bool rest = either(icmp(EQ, x, y), select(not(second), icmp(EQ, x, y), FALSE));
    return match(select(icmp(EQ, x, z), second, rest)).to(icmp(EQ, x, y));
  }

  /** x p y ? ext(true) : ext(x q y) → ext(x q y), where the first test implies the second. */
  @Fold(on = Stage.IR)
  Rule impliedExtension(Arm arm, Widening w, Pred p, Pred q, Int x, Int y, IntConst k) {
    Int truth = w.cast.of(icmp(q, x, y), typeOf(k));
    return match(arm.of(icmp(p, x, y), k, truth))
        .when(Regions.implies(arm.given(p), q), k.eq(w.truth(k)))
        .to(w.cast.of(icmp(q, x, y), typeOf(k)));
  }

  /**
   * s ? x p y : x q z → x p (s ? y : z), where the orders differ only in a sign that both operands
   * share.
   */
  @Fold(on = Stage.IR)
  Rule commonComparand(Arm arm, Pred p, Pred q, Bool s, Int x, Int y, Int z) {
    return match(arm.of(s, oneUse(icmp(p, x, y)), oneUse(icmp(q, x, z).with(SAMESIGN))))
        .when(p.isSigned(), q.is(p.unsigned()))
        .to(icmp(p, x, arm.ofInts(s, y, z)));
  }

  /** s ? x p c : x q d → s ^ (x q d), where the tests are opposite. */
  @Fold(on = Stage.IR)
  Rule oppositeBounds(Pred p, Pred q, Bool s, Int x, IntConst c, IntConst d) {
    return match(select(s, icmp(p, x, c), oneUse(icmp(q, x, d))))
        .when(Regions.implies(p, c, q.inverse(), d), Regions.implies(q.inverse(), d, p, c))
        .to(xor(s, icmp(q, x, d)));
  }
}
