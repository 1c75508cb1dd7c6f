package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Constrained arithmetic, which must keep its exceptions and its place in the chain. */
@Patterns
final class StrictArithmetic {
  /**
   * a + b → a - (-b), where -b is cheaper than b. With a = -0.0, a denormal b flushed to +0.0 would
   * change the sign of the result.
   */
  @Fold
  Rule subtractInstead(Chain in, Fp a, Fp b) {
    Fp sum = strictFadd(in, a, b);
    return match(sum)
        .when(inputNeverFlushesToPositiveZero(b), isLegal(STRICT_FSUB, a))
        .to(strictFsub(in, a, negated(b)).withFlagsOf(sum));
  }

  /**
   * x + -0.0 → x, unless it rounds down, and x + 0.0 too where the sign of zero does not matter.
   */
  @Fold(on = Stage.IR)
  Rule addZero(Chain in, Fp x, FpConst c) {
    Fp sum = strictFadd(in, x, c);
    return match(sum)
        .when(
            c.isZero(),
            isSilent(sum, x),
            sum.has(NSZ)
                .or(c.isSignSet().and(neverRoundsDown(sum)))
                .or(neverRoundsDown(sum).and(isNever(x, NEGATIVE_ZERO))))
        .to(x);
  }

  /** The same for x - 0.0. */
  @Fold(on = Stage.IR)
  Rule subtractZero(Chain in, Fp x, FpConst c) {
    Fp difference = strictFsub(in, x, c);
    return match(difference)
        .when(
            c.isZero(),
            isSilent(difference, x),
            difference
                .has(NSZ)
                .or(c.isSignSet().not().and(neverRoundsDown(difference)))
                .or(c.isSignSet().and(isNever(x, NEGATIVE_ZERO))))
        .to(x);
  }

  /** -0.0 - -x → x, likewise. */
  @Fold(on = Stage.IR)
  Rule subtractNegationFromZero(Chain in, Fp x, FpConst c) {
    Fp difference = strictFsub(in, c, fneg(x));
    return match(difference)
        .when(
            c.isZero(),
            isSilent(difference, x),
            difference.has(NSZ).or(c.isSignSet().and(neverRoundsDown(difference))))
        .to(x);
  }

  /** x * 1.0 → x, and likewise for a quotient. */
  @Fold(on = Stage.IR)
  Rule scaleByOne(Chain in, Fp x) {
    Fp result = either(strictFmul(in, x, lit(1.0)), strictFdiv(in, x, lit(1.0)));
    return match(result).when(isSilent(result, x)).to(x);
  }

  /** An operation on NaN gives that NaN. */
  @Fold(on = Stage.IR)
  Rule nanOperand(Chain in, Fp x, FpConst c) {
    Fp result =
        either(
            strictFadd(in, x, c),
            strictFmul(in, x, c),
            strictFsub(in, x, c),
            strictFsub(in, c, x),
            strictFdiv(in, x, c),
            strictFdiv(in, c, x));
    return match(result).when(c.isNaN(), mayDropExceptions(result)).to(c.quieted());
  }

  /** An integer converts to a whole number, never to -0.0. */
  @Fact
  Rule convertedInteger(Chain in, @Widths({8, 16, 32, 64}) Int i, FpType to) {
    return match(either(strictSitofp(in, i, to), strictUitofp(in, i, to)))
        .isNever(NAN.or(DENORMAL).or(NEGATIVE_ZERO));
  }

  /** A root is negative only as the root of -0.0. */
  @Fact
  Rule root(Chain in, Fp x) {
    Fp root = strictSqrt(in, x);
    return match(root)
        .when(root.has(NSZ).not(), isNever(x, NEGATIVE_ZERO.or(NEGATIVE_DENORMAL)))
        .isNever(NEGATIVE.or(SIGNALLING_NAN));
  }

  /** Whether an operation that leaves x as it is would neither flush it nor have to signal. */
  private static Guard isSilent(Fp strict, Fp x) {
    return inputNeverFlushes(x)
        .and(isNever(x, SIGNALLING_NAN).or(strict.has(NNAN)).and(mayDropExceptions(strict)));
  }
}
