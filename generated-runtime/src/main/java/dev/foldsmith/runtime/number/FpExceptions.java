package dev.foldsmith.runtime.number;

/** The bits of a set of IEEE 754 exceptions. */
public final class FpExceptions {
  /** The width of a word that holds a set of exceptions. */
  public static final int WIDTH = 5;

  public static final int INVALID = 1;
  public static final int DIVISION_BY_ZERO = 1 << 1;
  public static final int OVERFLOW = 1 << 2;

  /** A result that is inexact and, after rounding, tiny: the rule that x86 follows. */
  public static final int UNDERFLOW = 1 << 3;

  public static final int INEXACT = 1 << 4;

  private FpExceptions() {}

  /** The set {@code exceptions} where {@code condition} holds, and the empty set elsewhere. */
  public static <W extends Word<W>> W when(W condition, int exceptions) {
    return condition.pick(condition.constant(WIDTH, exceptions), condition.constant(WIDTH, 0));
  }
}
