package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** What is known of -x * x, alone and inside a fused multiply-add. */
@Patterns
final class NegatedSquare {
  private static final Classes ABOVE_ZERO = POSITIVE.except(POSITIVE_ZERO);

  /** -x * x is never above zero. */
  @Fact
  Rule isNeverAboveZero(Fp x) {
    return match(fmul(fneg(x), x)).isNever(ABOVE_ZERO);
  }

  /** -x * x is not +0.0, unless something is flushed to it or nsz frees a zero's sign. */
  @Fact
  Rule keepsSignOfZero(Fp x) {
    Fp minus = fneg(x), square = fmul(minus, x);
    return match(square)
        .when(neverFlushesToPositiveZero(x), minus.has(NSZ).or(square.has(NSZ)).not())
        .isNever(POSITIVE_ZERO);
  }

  /** -x * x is NaN only if x is: it is never zero times infinity. */
  @Fact
  Rule makesNoNan(Fp x) {
    return match(fmul(fneg(x), x)).when(isNever(x, NAN)).isNever(NAN);
  }

  /** -x * x + y is never above zero where y is not. */
  @Fact
  Rule sumIsNeverAboveZero(@AnyOf({FMA, FMULADD}) Ternary<Fp> fused, Fp x, Fp y) {
    return match(fused.of(fneg(x), x, y)).when(isNever(y, ABOVE_ZERO)).isNever(ABOVE_ZERO);
  }

  /** -x * x + y is NaN only if an operand is, or if y is +inf and cancels the product. */
  @Fact
  Rule sumMakesNoNan(@AnyOf({FMA, FMULADD}) Ternary<Fp> fused, Fp x, Fp y) {
    return match(fused.of(fneg(x), x, y))
        .when(isNever(x, NAN), isNever(y, NAN.or(POSITIVE_INFINITY)))
        .isNever(NAN);
  }

  /** An unrounded product of finite numbers is finite, so nothing cancels it. */
  @Fact
  Rule finiteSumMakesNoNan(Fp x, Fp y) {
    return match(fma(fneg(x), x, y)).when(isAlways(x, FINITE), isNever(y, NAN)).isNever(NAN);
  }
}
