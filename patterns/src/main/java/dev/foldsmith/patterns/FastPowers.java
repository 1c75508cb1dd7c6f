package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.patterns.FastMath.REAL_ALGEBRA;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/**
 * The laws of powers, logarithms and the trigonometric functions, where fast-math flags allow them.
 */
@Patterns
final class FastPowers {

  /** exp(x) * exp(y) → exp(x + y). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule productOfExponentials(@AnyOf({EXP, EXP2, EXP10}) Unary<Fp> f, Fp x, Fp y) {
    Fp product = fmul(oneUse(f.of(x)), f.of(y)).with(REASSOC);
    return match(product).to(f.of(fadd(x, y).withFlagsOf(product)).withFlagsOf(product));
  }

  /** x / exp(y) → x * exp(-y). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideByExponential(@AnyOf({EXP, EXP2, EXP10}) Unary<Fp> f, Fp x, Fp y) {
    Fp quotient = fdiv(x, oneUse(f.of(y))).with(REASSOC, ARCP);
    return match(quotient)
        .to(
            fmul(x, f.of(fneg(y).withFlagsOf(quotient)).withFlagsOf(quotient))
                .withFlagsOf(quotient));
  }

  /** sqrt(exp(x)) → exp(x * 0.5). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule rootOfExponential(@AnyOf({EXP, EXP2, EXP10}) Unary<Fp> f, Fp x) {
    Fp root = sqrt(oneUse(f.of(x).with(REASSOC))).with(REASSOC);
    return match(root).to(f.of(fmul(x, lit(0.5)).withFlagsOf(root)).withFlagsOf(root));
  }

  /** log(exp(x)) → x, in each base. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule undoExponential(Fp x) {
    return match(
            either(
                    log(exp(x)),
                    log2(exp2(x)),
                    log10(exp10(x)),
                    log2(pow(lit(2.0), x)),
                    log10(pow(lit(10.0), x)))
                .with(REASSOC))
        .to(x);
  }

  /** exp(log(x)) → x, in each base. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule undoLogarithm(Fp x) {
    return match(either(exp(log(x)), exp2(log2(x)), exp10(log10(x))).with(REASSOC)).to(x);
  }

  /** log(pow(x, y)) → y * log(x). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule logarithmOfPower(@AnyOf({LOG, LOG2, LOG10}) Unary<Fp> f, Fp x, Fp y) {
    Fp result = f.of(oneUse(pow(x, y).with(REASSOC, AFN, NNAN))).with(REASSOC, AFN, NNAN);
    return match(result)
        .when(isNever(x, NEGATIVE))
        .to(fmul(y, f.of(x).withFlagsOf(result)).withFlagsOf(result));
  }

  /** pow(x, y) * x → pow(x, y + 1). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule oneMoreFactor(Fp x, Fp y) {
    Fp product = fmul(oneUse(pow(x, y)), x).with(REASSOC);
    return match(product).to(pow(x, fadd(y, lit(1.0)).withFlagsOf(product)).withFlagsOf(product));
  }

  /** pow(x, y) / x → pow(x, y - 1). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule oneFactorLess(Fp x, Fp y) {
    Fp quotient = fdiv(oneUse(pow(x, y)), x).with(REASSOC);
    return match(quotient)
        .to(pow(x, fadd(y, lit(-1.0)).withFlagsOf(quotient)).withFlagsOf(quotient));
  }

  /** pow(x, y) * pow(x, z) → pow(x, y + z). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule sameBase(Fp x, Fp y, Fp z) {
    Fp product = fmul(oneUse(pow(x, y)), pow(x, z)).with(REASSOC);
    return match(product).to(pow(x, fadd(y, z).withFlagsOf(product)).withFlagsOf(product));
  }

  /** pow(x, z) * pow(y, z) → pow(x * y, z). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule sameExponent(Fp x, Fp y, Fp z) {
    Fp product = fmul(oneUse(pow(x, z)), pow(y, z)).with(REASSOC);
    return match(product).to(pow(fmul(x, y).withFlagsOf(product), z).withFlagsOf(product));
  }

  /** x / pow(y, z) → x * pow(y, -z). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideByPower(Fp x, Fp y, Fp z) {
    Fp quotient = fdiv(x, oneUse(pow(y, z))).with(REASSOC, ARCP);
    return match(quotient)
        .to(
            fmul(x, pow(y, fneg(z).withFlagsOf(quotient)).withFlagsOf(quotient))
                .withFlagsOf(quotient));
  }

  /** pow(exp(x), y) → exp(x * y). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule powerOfExponential(@AnyOf({EXP, EXP2, EXP10}) Unary<Fp> f, Fp x, Fp y) {
    Fp power = pow(oneUse(f.of(x).with(REASSOC, AFN)), y).with(REASSOC, AFN);
    return match(power).to(f.of(fmul(x, y).withFlagsOf(power)).withFlagsOf(power));
  }

  /** pow(x, 2.0) → x * x. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule square(Fp x) {
    Fp power = pow(x, lit(2.0)).with(AFN);
    return match(power).to(fmul(x, x).withFlagsOf(power));
  }

  /** pow(x, -1.0) → 1.0 / x. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule reciprocal(Fp x) {
    Fp power = pow(x, lit(-1.0)).with(AFN);
    return match(power).to(fdiv(lit(1.0), x).withFlagsOf(power));
  }

  /** pow(x, 0.5) → sqrt(x), where -inf and -0.0 do not matter. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule root(Fp x) {
    Fp power = pow(x, lit(0.5)).with(AFN, NINF, NSZ);
    return match(power).to(sqrt(x).withFlagsOf(power));
  }

  /** pow(2.0, x) → exp2(x). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule powerOfTwo(Fp x) {
    Fp power = pow(lit(2.0), x).with(AFN);
    return match(power).to(exp2(x).withFlagsOf(power));
  }

  /** sin(x) / cos(x) → tan(x). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule tangent(Fp x) {
    Fp quotient = fdiv(oneUse(sin(x)), oneUse(cos(x))).with(REASSOC);
    return match(quotient).to(tan(x).withFlagsOf(quotient));
  }

  /** tan(x) * cos(x) → sin(x). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule sine(Fp x) {
    Fp product = fmul(oneUse(tan(x)), oneUse(cos(x))).with(CONTRACT);
    return match(product).to(sin(x).withFlagsOf(product));
  }
}
