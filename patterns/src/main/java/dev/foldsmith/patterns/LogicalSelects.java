package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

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
}
