package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import java.util.List;

/**
 * Stand-ins for the functions that {@link Axioms} describes, computed in {@code double}. They give
 * interpreted runs plausible values. No constant is ever folded with them.
 */
final class ApproximateMath {
  /** From here on, erf rounds to one. */
  private static final double ERF_LIMIT = 6;

  private ApproximateMath() {}

  static Bits apply(Op op, FloatFormat format, List<Bits> arguments) {
    double x = format.toDouble(arguments.get(0));
    return format.fromDouble(
        switch (op) {
          case SIN -> StrictMath.sin(x);
          case COS -> StrictMath.cos(x);
          case TAN -> StrictMath.tan(x);
          case ASIN -> StrictMath.asin(x);
          case ACOS -> StrictMath.acos(x);
          case ATAN -> StrictMath.atan(x);
          case SINH -> StrictMath.sinh(x);
          case COSH -> StrictMath.cosh(x);
          case TANH -> StrictMath.tanh(x);
          case EXP -> StrictMath.exp(x);
          case EXP2 -> power(2, x);
          case EXP10 -> power(10, x);
          case LOG -> StrictMath.log(x);
          case LOG2 -> StrictMath.log(x) / StrictMath.log(2);
          case LOG10 -> StrictMath.log10(x);
          case POW -> power(x, format.toDouble(arguments.get(1)));
          case ERF -> erfOfMagnitude(x);
          default -> throw new IllegalArgumentException(op + " is not axiomatic");
        });
  }

  /** C's {@code pow}, which gives one in some cases where Java's gives NaN. */
  private static double power(double base, double exponent) {
    boolean isOne = base == 1 || (base == -1 && Double.isInfinite(exponent));
    return isOne ? 1 : StrictMath.pow(base, exponent);
  }

  /** Sums the series whose terms are all positive, so that nothing cancels. */
  private static double erfOfMagnitude(double x) {
    if (x >= ERF_LIMIT) {
      return 1;
    }
    double sum = x;
    double term = x;
    for (int n = 3; term > Math.ulp(sum); n += 2) {
      term *= 2 * x * x / n;
      sum += term;
    }
    return Math.min(1, sum * StrictMath.exp(-x * x) * 2 / Math.sqrt(Math.PI));
  }
}
