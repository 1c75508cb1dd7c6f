package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.semantics.Predicates;

/** A predicate of {@code icmp}. As a parameter it is a variable. */
public enum Pred {
  EQ,
  NE,
  UGT,
  UGE,
  ULT,
  ULE,
  SGT,
  SGE,
  SLT,
  SLE;

  /** The predicate that gives the same answer when the operands change places. */
  @Computes(host = Predicates.class)
  public native Pred swapped();

  /** The two are the same predicate. */
  @Computes("eq")
  public native Condition is(Pred other);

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
  @Computes(host = Predicates.class)
  public native Pred inverse();

  /** The same order, unsigned. An equality stays as it is. */
  @Computes(host = Predicates.class)
  public native Pred unsigned();

  /** The same order, signed. An equality stays as it is. */
  @Computes(host = Predicates.class)
  public native Pred signed();

  /** The same order without equality. */
  @Computes(host = Predicates.class)
  public native Pred strict();

  /** The same order with equality. */
  @Computes(host = Predicates.class)
  public native Pred nonStrict();

  /** It is {@link #EQ} or {@link #NE}. */
  @Computes(host = Predicates.class)
  public native Condition isEquality();

  /** It orders by sign. */
  @Computes(host = Predicates.class)
  public native Condition isSigned();

  /** It orders without sign. */
  @Computes(host = Predicates.class)
  public native Condition isUnsigned();

  /** One of the two is an equality, or both are signed, or neither is. */
  @Computes(host = Predicates.class)
  public native Condition sharesOrderWith(Pred other);

  /** No ordering satisfies both, given that they {@link #sharesOrderWith share an order}. */
  @Computes(host = Predicates.class)
  public native Condition excludes(Pred other);

  /** The predicate that holds where both do, if they share an order and there is one. */
  @Computes(value = "both", host = Predicates.class)
  public native Pred and(Pred other);

  /** The predicate that holds where just one does, if they share an order and there is one. */
  @Computes(value = "justOne", host = Predicates.class)
  public native Pred xor(Pred other);

  /** Its answer for two constants. */
  @Computes(host = Predicates.class)
  public native Condition holds(IntConst left, IntConst right);
}
