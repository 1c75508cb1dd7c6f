package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.semantics.Predicates;

/** A predicate of {@code fcmp}. As a parameter it is a variable. */
public enum FpPred {
  F_FALSE,
  F_OEQ,
  F_OGT,
  F_OGE,
  F_OLT,
  F_OLE,
  F_ONE,
  F_ORD,
  F_UNO,
  F_UEQ,
  F_UGT,
  F_UGE,
  F_ULT,
  F_ULE,
  F_UNE,
  F_TRUE;

  /** The predicate that gives the same answer when the operands change places. */
  @Computes(host = Predicates.class)
  public native FpPred swapped();

  /** The two are the same predicate. */
  @Computes("eq")
  public native Condition is(FpPred other);

  /** It holds where the left operand is less than the right. */
  @Computes(host = Predicates.class)
  public native Condition holdsIfLess();

  /** It holds where the left operand is equal to the right. */
  @Computes(host = Predicates.class)
  public native Condition holdsIfEqual();

  /** It holds where the left operand is greater than the right. */
  @Computes(host = Predicates.class)
  public native Condition holdsIfGreater();

  /** The predicate that gives the opposite answer. */
  @Computes(value = "inverseFloat", host = Predicates.class)
  public native FpPred inverse();

  /** It holds where an operand is NaN. */
  @Computes(host = Predicates.class)
  public native Condition holdsIfUnordered();

  /** The predicate that holds where both do. */
  @Computes
  public native FpPred and(FpPred other);

  /** The predicate that holds where either does. */
  @Computes
  public native FpPred or(FpPred other);
}
