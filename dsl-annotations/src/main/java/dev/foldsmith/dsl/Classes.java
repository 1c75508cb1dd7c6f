package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.number.FpClasses;

/** A set of floating-point classes, as {@code llvm.is.fpclass} takes it. */
public interface Classes extends Value {
  /** The union. */
  @Computes
  Classes or(Classes other);

  /** The intersection. */
  @Computes
  Classes and(Classes other);

  /** The difference. */
  @Computes("andNot")
  Classes except(Classes other);

  /** The other has every class that this has. */
  @Computes
  Condition isSubsetOf(Classes other);

  /** Some class is in both. */
  @Computes
  Condition intersects(Classes other);

  /** The two are the same set. */
  @Computes("eq")
  Condition is(Classes other);

  /** The classes of the negations of its values. */
  @Computes(host = FpClasses.class)
  Classes negated();

  /** The classes that are not in this set. */
  default Classes complement() {
    return Dsl.ALL_CLASSES.except(this);
  }
}
