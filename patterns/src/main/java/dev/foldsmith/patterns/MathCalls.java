package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** What the axioms of the math functions settle exactly. */
@Patterns
final class MathCalls {

  /** pow(x, 0.0) → 1.0. */
  @Fold(on = Stage.IR)
  Rule powerOfZero(Fp x, FpConst c) {
    return match(pow(x, c)).when(c.isZero()).to(lit(1.0));
  }

  /** pow(1.0, x) → 1.0. */
  @Fold(on = Stage.IR)
  Rule powerOfOne(Fp x) {
    return match(pow(lit(1.0), x)).to(lit(1.0));
  }

  /** pow(x, 1.0) → x. */
  @Fold(on = Stage.IR)
  Rule firstPower(Fp x) {
    return match(pow(x, lit(1.0))).when(inputNeverFlushes(x)).to(x);
  }

  /** These take zero to one. */
  @Fold(on = Stage.IR)
  Rule oneAtZero(@AnyOf({EXP, EXP2, EXP10, COS, COSH}) Unary<Fp> f, FpConst c) {
    return match(f.of(c)).when(c.isZero()).to(lit(1.0));
  }

  /** These leave a zero as it is. */
  @Fold(on = Stage.IR)
  Rule zeroAtZero(@AnyOf({SIN, TAN, ASIN, ATAN, SINH, TANH}) Unary<Fp> f, FpConst c) {
    return match(f.of(c)).when(c.isZero()).to(c);
  }

  /** These take one to zero. */
  @Fold(on = Stage.IR)
  Rule zeroAtOne(@AnyOf({LOG, LOG2, LOG10, ACOS}) Unary<Fp> f) {
    return match(f.of(lit(1.0))).to(lit(0.0));
  }

  /** An exponential of what is not finite is known. */
  @Fold(on = Stage.IR)
  Rule exponentialOfExtreme(@AnyOf({EXP, EXP2, EXP10}) Unary<Fp> f, FpConst c) {
    return match(f.of(c))
        .when(c.isNaN())
        .to(c.quieted())
        .orWhen(c.isInfinite(), c.isSignSet())
        .to(lit(0.0))
        .orWhen(c.isInfinite())
        .to(c);
  }
}
