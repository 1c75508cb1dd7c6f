package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** Choices between truth values: the and and the or that do not spread poison. */
@Patterns
final class LogicalSelects {
  /** c ? true : false → c. */
  @Fold
  Rule conditionItself(Bool c) {
    return match(either(select(c, TRUE, FALSE), select(c, c, FALSE), select(c, TRUE, c))).to(c);
  }

  /** c ? false : y → ~c ? y : false. */
  @Fold
  Rule falseFirst(Bool c, Bool y) {
    return match(select(c, FALSE, y)).when(isConstant(y).not()).to(select(not(c), y, FALSE));
  }

  /** c ? x : true → ~c ? true : x. */
  @Fold
  Rule trueLast(Bool c, Bool x) {
    return match(select(c, x, TRUE)).when(isConstant(x).not()).to(select(not(c), TRUE, x));
  }

  /** c ? false : true → ~c. */
  @Fold
  Rule oppositeCondition(Bool c) {
    return match(select(c, FALSE, TRUE)).to(not(c));
  }

  /** c ? c : y → c ? true : y. */
  @Fold
  Rule conditionInTrueArm(Bool c, Bool y) {
    return match(select(c, c, y)).to(select(c, TRUE, y));
  }

  /** c ? x : c → c ? x : false. */
  @Fold
  Rule conditionInFalseArm(Bool c, Bool x) {
    return match(select(c, x, c)).to(select(c, x, FALSE));
  }

  /** c ? x : false → c and x, where x is not poison. */
  @Fold
  Rule plainAnd(Bool c, Bool x) {
    return match(select(c, x, FALSE)).when(notPoison(x)).to(and(c, x));
  }

  /** c ? true : y → c | y, where y is not poison. */
  @Fold
  Rule plainOr(Bool c, Bool y) {
    return match(select(c, TRUE, y)).when(notPoison(y)).to(or(c, y));
  }

  /** (c and x) or (~c and y) → c ? x : y. */
  @Fold
  Rule choice(Bool c, Bool x, Bool y) {
    return match(logicalOr(logicalAnd(c, x), logicalAnd(not(c), y))).to(select(c, x, y));
  }

  /** (~c and y) or (c and x) → c ? x : y. */
  @Fold
  Rule choiceFromFalse(Bool c, Bool x, Bool y) {
    return match(select(logicalAnd(not(c), y), TRUE, logicalAnd(c, x))).to(select(c, x, y));
  }

  /** (c and x) or (c and y) → c and (x or y). */
  @Fold
  Rule factorAnd(Bool c, Bool x, Bool y) {
    Bool left = logicalAnd(c, x), right = logicalAnd(c, y);
    return match(select(left, TRUE, right))
        .when(hasOneUse(left).or(hasOneUse(right)))
        .to(logicalAnd(c, logicalOr(x, y)));
  }

  /** (c or x) and (c or y) → c or (x and y). */
  @Fold
  Rule factorOr(Bool c, Bool x, Bool y) {
    Bool left = logicalOr(c, x), right = logicalOr(c, y);
    return match(select(left, right, FALSE))
        .when(hasOneUse(left).or(hasOneUse(right)))
        .to(logicalOr(c, logicalAnd(x, y)));
  }

  /** (x and c) or (y and c) → (x or y) and c. */
  @Fold
  Rule factorAndLast(Bool c, Bool x, Bool y) {
    Bool left = select(x, c, FALSE), right = select(y, c, FALSE);
    return match(select(left, TRUE, right))
        .when(hasOneUse(left).and(hasOneUse(right)), notPoison(y))
        .to(logicalAnd(logicalOr(x, y), c));
  }

  /** (a and b) or a → a, and (b and a) or a → a. */
  @Fold
  Rule absorbAnd(Bool a, Bool b) {
    return match(select(either(select(a, b, FALSE), select(b, a, FALSE), and(a, b)), TRUE, a))
        .to(a);
  }

  /** (a or b) and a → a, and (b or a) and a → a. */
  @Fold
  Rule absorbOr(Bool a, Bool b) {
    return match(select(either(select(a, TRUE, b), select(b, TRUE, a), or(a, b)), a, FALSE)).to(a);
  }

  /** ~a and ~b → ~(a or b). */
  @Fold
  Rule andOfNots(Bool a, Bool b) {
    return match(select(oneUse(not(a)), oneUse(not(b)), FALSE)).to(not(logicalOr(a, b)));
  }

  /** ~a or ~b → ~(a and b). */
  @Fold
  Rule orOfNots(Bool a, Bool b) {
    return match(select(oneUse(not(a)), TRUE, oneUse(not(b)))).to(not(logicalAnd(a, b)));
  }

  /** c ? ~x : x → c ^ x. */
  @Fold
  Rule flipIf(Bool c, Bool x) {
    return match(select(c, not(x), x)).to(xor(c, x));
  }

  /** (a or b) ? a : b → a, and (a and b) ? a : b → b. */
  @Fold
  Rule eitherOperand(Bool a, Bool b) {
    return match(either(select(or(a, b), a, b), select(and(a, b), b, a))).to(a);
  }

  /** x p c and x q d → a plain and: the second is poison only if the first is. */
  @Fold
  Rule plainAndOfBounds(Pred p, Pred q, Int x, IntConst c, IntConst d) {
    Bool first = icmp(p, x, c), second = icmp(q, x, d);
    return match(select(first, second, FALSE))
        .when(second.has(SAMESIGN).not())
        .to(and(first, second));
  }

  /** x p c or x q d → a plain or. */
  @Fold
  Rule plainOrOfBounds(Pred p, Pred q, Int x, IntConst c, IntConst d) {
    Bool first = icmp(p, x, c), second = icmp(q, x, d);
    return match(select(first, TRUE, second))
        .when(second.has(SAMESIGN).not())
        .to(or(first, second));
  }

  /** (a or x p c) or x q d → a or (x p c or x q d), where the two bounds can meet. */
  @Fold
  Rule gatherOr(Bool a, Pred p, Pred q, Int x, IntConst c, IntConst d) {
    Bool first = icmp(p, x, c), second = icmp(q, x, d);
    return match(select(oneUse(select(a, TRUE, first)), TRUE, second))
        .to(logicalOr(a, logicalOr(first, second)));
  }

  /** (a and x p c) and x q d → a and (x p c and x q d). */
  @Fold
  Rule gatherAnd(Bool a, Pred p, Pred q, Int x, IntConst c, IntConst d) {
    Bool first = icmp(p, x, c), second = icmp(q, x, d);
    return match(select(oneUse(select(a, first, FALSE)), second, FALSE))
        .to(logicalAnd(a, logicalAnd(first, second)));
  }

  /** s | (~s and t) → s or t, and its dual. */
  @Fold(on = Stage.IR)
  Rule negatedInSecond(Logic l, Bool s, Bool t) {
    return match(l.plainDual(s, l.lazy(not(s), t))).to(l.lazyDual(s, t));
  }

  /** (s ^ t) or t → s | t. */
  @Fold(on = Stage.IR)
  Rule flipBeforeUnion(Bool s, Bool t) {
    return match(either(select(xor(s, t), TRUE, t), select(t, TRUE, xor(s, t))))
        .to(select(t, TRUE, s));
  }

  /** (s ^ t) and t → t and ~s. */
  @Fold(on = Stage.IR)
  Rule flipBeforeMask(Bool s, Bool t) {
    return match(select(oneUse(xor(s, t)), t, FALSE)).to(and(not(s), t));
  }
}
