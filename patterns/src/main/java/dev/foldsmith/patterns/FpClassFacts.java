package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** The classes that floating-point operations can give. */
@Patterns
final class FpClassFacts {
  /** -x is in the mirror image of x's classes, except that nsz frees the sign of a zero. */
  @Fact
  Rule negationMirrorsClasses(Fp x) {
    Fp minus = fneg(x);
    Classes mirrored = neverClasses(x).negated();
    return match(minus)
        .when(minus.has(NSZ).not())
        .isNever(mirrored)
        .orWhen()
        .isNever(mirrored.except(ANY_ZERO));
  }

  /** |x| is never negative, and otherwise in a class of x or its mirror image. */
  @Fact
  Rule magnitudeFoldsClasses(Fp x) {
    return match(fabs(x)).isNever(NEGATIVE.or(neverClasses(x).and(neverClasses(x).negated())));
  }
}
