package dev.foldsmith.runtime.number;

/** The IEEE 754 operations whose operands and result share one format. */
public enum FloatOp {
  ADD,
  MULTIPLY,
  DIVIDE,
  /** C's {@code fmod}, which is exact. */
  REMAINDER,
  SQUARE_ROOT,
  FUSED_MULTIPLY_ADD,
  ROUND_TO_INTEGRAL
}
