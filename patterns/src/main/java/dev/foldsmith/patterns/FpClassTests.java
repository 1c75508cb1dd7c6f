package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Class tests and comparisons that the known classes of their operands decide. */
@Patterns
final class FpClassTests {
  /**
   * is.fpclass(x, mask) → false or true, where all of x's classes lie outside or inside the mask.
   */
  @Fold
  Rule decideClassTest(Fp x, Classes mask) {
    return match(isFpClass(x, mask))
        .when(isNever(x, mask.and(ALL_CLASSES)))
        .to(FALSE)
        .orWhen(isAlways(x, mask))
        .to(TRUE);
  }

  /** fcmp x, y → false or true, where the signs and NaNs that they may be leave one answer. */
  @Fold
  Rule decideComparison(FpPred p, Fp x, Fp y) {
    return match(fcmp(p, x, y))
        .when(neverHolds(p, x, y))
        .to(FALSE)
        .orWhen(neverHolds(p.inverse(), x, y))
        .to(TRUE);
  }

  private static Guard neverHolds(FpPred p, Fp x, Fp y) {
    return p.holdsIfUnordered()
        .not()
        .or(isNever(x, NAN).and(isNever(y, NAN)))
        .and(p.holdsIfLess().not().or(neverAbove(y, x)))
        .and(p.holdsIfGreater().not().or(neverAbove(x, y)))
        .and(p.holdsIfEqual().not().or(neverEqual(x, y)));
  }

  private static Guard neverAbove(Fp x, Fp y) {
    return isNever(x, POSITIVE.except(POSITIVE_ZERO))
        .and(isNever(y, NEGATIVE.except(NEGATIVE_ZERO)))
        .or(isAlways(x, NAN.or(NEGATIVE_INFINITY)))
        .or(isAlways(y, NAN.or(POSITIVE_INFINITY)));
  }

  /** A denormal counts as zero, which it may be flushed to. */
  private static Guard neverEqual(Fp x, Fp y) {
    Classes tiny = ANY_ZERO.or(DENORMAL);
    return neverClasses(x)
        .or(neverClasses(y))
        .or(NAN)
        .is(ALL_CLASSES)
        .and(isNever(x, tiny).or(isNever(y, tiny)));
  }
}
