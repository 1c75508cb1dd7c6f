package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;

/**
 * A truth that is decided as the rule fires. It serves as a guard and as an {@code i1} constant.
 */
public interface Condition extends Guard, Bool {
  /** Both hold. */
  @Computes
  Condition and(Condition other);

  /** At least one holds. */
  @Computes
  Condition or(Condition other);

  /** Exactly one holds. */
  @Computes
  Condition xor(Condition other);

  /** This does not hold, or the other does. */
  @Computes
  Condition implies(Condition other);

  /** This does not hold. */
  @Computes
  Condition not();

  /** Chooses between predicates. */
  @Computes
  Pred pick(Pred ifTrue, Pred ifFalse);

  /** Chooses between floating-point predicates. */
  @Computes
  FpPred pick(FpPred ifTrue, FpPred ifFalse);
}
