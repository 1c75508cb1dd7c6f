package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Means;
import dev.foldsmith.runtime.ir.Op;

/** Operations that choose, address and move values. */
public abstract class DataOps extends CastOps {
  DataOps() {}

  /** {@code select} of any scalars. */
  @Means(Op.SELECT)
  public static native Value select(Bool condition, Value ifTrue, Value ifFalse);

  /** {@code select} of integers. */
  @Means(Op.SELECT)
  public static native Int select(Bool condition, Int ifTrue, Int ifFalse);

  /** {@code select} of truth values. */
  @Means(Op.SELECT)
  public static native Bool select(Bool condition, Bool ifTrue, Bool ifFalse);

  /** {@code select} of floating-point numbers. */
  @Means(Op.SELECT)
  public static native Fp select(Bool condition, Fp ifTrue, Fp ifFalse);

  /** {@code select} of pointers. */
  @Means(Op.SELECT)
  public static native Ptr select(Bool condition, Ptr ifTrue, Ptr ifFalse);

  /**
   * Both hold: a {@code select}, which ignores the second where the first is false and so does not
   * commute, or a plain {@code and}.
   */
  public static Bool logicalAnd(Bool first, Bool second) {
    return either(select(first, second, FALSE), and(first, second));
  }

  /**
   * One holds: a {@code select}, which ignores the second where the first is true and so does not
   * commute, or a plain {@code or}.
   */
  public static Bool logicalOr(Bool first, Bool second) {
    return either(select(first, TRUE, second), or(first, second));
  }

  /** {@code freeze}. */
  @Means(Op.FREEZE)
  public static native <T extends Value> T freeze(T x);

  /**
   * A {@code getelementptr} seen as a byte offset: one whose indices are all constant, or one over
   * single bytes.
   */
  @Means(Op.PTR_ADD)
  public static native Ptr ptrAdd(Ptr base, Int bytes);

  /** A {@code getelementptr} with one variable index and no other offset. */
  @Means(Op.PTR_INDEX)
  public static native Ptr ptrIndex(Ptr base, Int index, IntConst elementSize);

  /** {@code extractvalue} with one index. */
  @Means(Op.EXTRACT_VALUE)
  public static native Value extractValue(Aggregate from, IntConst index);

  /** {@code insertvalue} with one index. */
  @Means(Op.INSERT_VALUE)
  public static native Aggregate insertValue(Aggregate into, Value field, IntConst index);
}
