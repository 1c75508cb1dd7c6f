package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.number.Word;

/** The constants by which a multiplication stands in for a division, at up to 64 bits. */
public final class Reciprocals {
  /** Each step doubles the three bits that are right at the start. */
  private static final int NEWTON_STEPS = 5;

  private Reciprocals() {}

  /**
   * 2^(width + shift) / divisor, rounded down, plus one, wrapping. The shift is at most the width.
   */
  public static <W extends Word<W>> W reciprocal(W divisor, W shift) {
    W one = divisor.constant(2 * Long.SIZE + 1, 1);
    W width = divisor.bitWidth().zextOrTrunc(one);
    // The mask changes nothing for a shift of up to the width, but spares the solver a wide
    // divider.
    W power = one.shl(shift.zextOrTrunc(one)).and(width.plus(one).lowBits()).shl(width);
    return power.udiv(divisor.zextOrTrunc(one)).plus(one).zextOrTrunc(divisor);
  }

  /** The number whose wrapping product with an odd one is 1. */
  public static <W extends Word<W>> W modularInverse(W odd) {
    W inverse = odd;
    for (int i = 0; i < NEWTON_STEPS; i++) {
      inverse = inverse.times(odd.constant(2).minus(odd.times(inverse)));
    }
    return inverse;
  }
}
