package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Exact identities of floating-point arithmetic. */
@Patterns
final class FpArithmetic {

  /** x + -0.0 → x, and x + 0.0 too where x is not -0.0 or that does not matter. */
  @Fold
  Rule addZero(Fp x, FpConst zero) {
    Fp sum = fadd(x, zero);
    return match(sum)
        .when(
            zero.isZero(),
            keepsDenormal(x),
            zero.isSignSet().or(sum.has(NSZ)).or(isNever(x, NEGATIVE_ZERO)))
        .to(x);
  }

  /** x - c → x + -c. */
  @Fold
  Rule subtractConstant(Fp x, FpConst c) {
    Fp difference = fsub(x, c);
    return match(difference)
        .when(c.isDenormal().implies(inputNeverFlushesToPositiveZero(x)))
        .to(fadd(x, c.negate()).withFlagsOf(difference));
  }

  /** x + -y → x - y. */
  @Fold
  Rule addNegation(Fp x, Fp y) {
    Fp sum = fadd(x, y);
    return match(sum)
        .when(inputNeverFlushesToPositiveZero(y))
        .to(fsub(x, negated(y)).withFlagsOf(sum));
  }

  /** x - -y → x + y. */
  @Fold
  Rule subtractNegation(Fp x, Fp y) {
    Fp difference = fsub(x, y);
    return match(difference)
        .when(inputNeverFlushesToPositiveZero(y))
        .to(fadd(x, negated(y)).withFlagsOf(difference));
  }

  /** x - x → 0.0, unless it is NaN. */
  @Fold
  Rule subtractItself(Fp x) {
    Fp difference = fsub(x, x);
    return match(difference).when(difference.has(NNAN).or(isAlways(x, FINITE))).to(lit(0.0));
  }

  /** x * 1.0 → x and x * -1.0 → -x, and likewise for a quotient. */
  @Fold
  Rule scaleByOne(@AnyOf({FMUL, FDIV}) Binary<Fp> op, Fp x, FpConst c) {
    Fp result = op.of(x, c);
    return match(result)
        .when(c.is(lit(1.0)), keepsDenormal(x))
        .to(x)
        .orWhen(c.is(lit(-1.0)), keepsDenormal(x))
        .to(fneg(x).withFlagsOf(result));
  }

  /** x * 0.0 → 0.0, where x is finite and its sign is known or does not matter. */
  @Fold
  Rule multiplyByZero(Fp x, FpConst zero) {
    Fp product = fmul(x, zero);
    return match(product)
        .when(
            zero.isZero(),
            product.has(NNAN).or(isAlways(x, FINITE)),
            product.has(NSZ).or(isNever(x, NEGATIVE)))
        .to(zero);
  }

  /** 0.0 / x → 0.0, where neither NaN nor the sign matters. */
  @Fold
  Rule divideZero(Fp x, FpConst zero) {
    return match(fdiv(zero, x).with(NNAN, NSZ)).when(zero.isZero()).to(zero);
  }

  /** x / x → 1.0, unless it is NaN. */
  @Fold
  Rule divideByItself(Fp x) {
    return match(fdiv(x, x).with(NNAN)).to(lit(1.0));
  }

  /** -x * -y → x * y, and likewise for a quotient. */
  @Fold
  Rule cancelNegations(@AnyOf({FMUL, FDIV}) Binary<Fp> op, Fp x, Fp y) {
    Fp result = op.of(fneg(x), fneg(y));
    return match(result)
        .when(inputNeverFlushesToPositiveZero(x))
        .to(op.of(x, y).withFlagsOf(result));
  }

  /** -x * c → x * -c, and likewise for a quotient. */
  @Fold
  Rule moveNegationToConstant(@AnyOf({FMUL, FDIV}) Binary<Fp> op, Fp x, FpConst c) {
    Fp result = op.of(fneg(x), c);
    return match(result)
        .when(inputNeverFlushesToPositiveZero(x))
        .to(op.of(x, c.negate()).withFlagsOf(result));
  }

  /** c / -x → -c / x. */
  @Fold
  Rule moveNegationToDividend(Fp x, FpConst c) {
    Fp quotient = fdiv(c, fneg(x));
    return match(quotient)
        .when(inputNeverFlushesToPositiveZero(x))
        .to(fdiv(c.negate(), x).withFlagsOf(quotient));
  }

  /** |x| * |x| → x * x. */
  @Fold
  Rule squareOfMagnitude(Fp x) {
    Fp size = fabs(x), square = fmul(size, size);
    return match(square)
        .when(inputNeverFlushesToPositiveZero(x), notUndef(x))
        .to(fmul(x, x).withFlagsOf(square));
  }

  /** fma(-x, -y, z) → fma(x, y, z). */
  @Fold
  Rule cancelFusedNegations(@AnyOf({FMA, FMULADD}) Ternary<Fp> fused, Fp x, Fp y, Fp z) {
    Fp result = fused.of(fneg(x), fneg(y), z);
    return match(result)
        .when(inputNeverFlushesToPositiveZero(x))
        .to(fused.of(x, y, z).withFlagsOf(result));
  }

  /** fma(x, 0.0, z) → z, where neither NaN nor the sign of zero matters. */
  @Fold
  Rule fusedZeroProduct(@AnyOf({FMA, FMULADD}) Ternary<Fp> fused, Fp x, FpConst zero, Fp z) {
    return match(fused.of(x, zero, z).with(NNAN, NSZ))
        .when(zero.isZero(), inputNeverFlushes(x))
        .to(z);
  }

  /** An operation on NaN gives that NaN. */
  @Fold
  Rule nanOperand(@AnyOf({FADD, FMUL, FDIV}) Binary<Fp> op, Fp x, FpConst nan) {
    return match(op.of(x, nan)).when(nan.isNaN()).to(nan.quieted());
  }

  /** So does one whose first operand is NaN. */
  @Fold
  Rule nanFirstOperand(@AnyOf({FSUB, FDIV}) Binary<Fp> op, Fp x, FpConst nan) {
    return match(op.of(nan, x)).when(nan.isNaN()).to(nan.quieted());
  }

  /** And a fused one. */
  @Fold
  Rule nanFusedOperand(@AnyOf({FMA, FMULADD}) Ternary<Fp> fused, Fp x, Fp y, FpConst nan) {
    return match(either(fused.of(x, nan, y), fused.of(x, y, nan)))
        .when(nan.isNaN())
        .to(nan.quieted());
  }

  /** An undef operand may be NaN. */
  @Fold
  Rule undefOperand(@AnyOf({FADD, FSUB, FMUL, FDIV}) Binary<Fp> op, Fp x) {
    return match(either(op.of(x, undef()), op.of(undef(), x))).to(lit(Double.NaN));
  }

  /** x + ±inf → ±inf, unless it is NaN. */
  @Fold
  Rule addInfinity(Fp x, FpConst infinity) {
    return match(fadd(x, infinity).with(NNAN)).when(infinity.isInfinite()).to(infinity);
  }

  /** Rounding a whole number changes nothing. */
  @Fold
  Rule roundTwice(
      @AnyOf({FLOOR, CEIL, FTRUNC, ROUND, ROUNDEVEN, RINT, NEARBYINT}) Unary<Fp> round, Fp x) {
    Fp whole = round.of(x);
    return match(round.of(whole)).to(whole);
  }

  /** Arithmetic that leaves x as it is would still flush a denormal. */
  private static Guard keepsDenormal(Fp x) {
    return inputNeverFlushes(x).or(isNever(x, DENORMAL));
  }
}
