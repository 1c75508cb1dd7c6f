package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Negation, magnitude and copysign, which touch only the sign bit. */
@Patterns
final class FpSigns {

  /** -(-x) → x. */
  @Fold
  Rule doubleNegation(Fp x) {
    return match(fneg(fneg(x))).to(x);
  }

  /** -0.0 - x → -x, and 0.0 - x too under nsz. */
  @Fold
  Rule subtractionFromZero(Fp x, FpConst zero) {
    Fp difference = fsub(zero, x);
    return match(difference)
        .when(zero.isZero(), zero.isSignSet().or(difference.has(NSZ)), inputNeverFlushes(x))
        .to(fneg(x).withFlagsOf(difference));
  }

  /** |±x| → |x|. */
  @Fold
  Rule magnitudeIgnoresSign(Fp x, Fp sign) {
    Fp size = fabs(either(fneg(x), fabs(x), copysign(x, sign)));
    return match(size).to(fabs(x).withFlagsOf(size));
  }

  /** |x| → x where x has no sign to lose. */
  @Fold
  Rule magnitudeOfPositive(Fp x) {
    Fp size = fabs(x);
    return match(size).when(isNever(x, NEGATIVE), size.has(NNAN).or(isNever(x, NAN))).to(x);
  }

  /** copysign(±x, y) → copysign(x, y). */
  @Fold
  Rule copysignIgnoresSign(Fp x, Fp old, Fp sign) {
    Fp copy = copysign(either(fneg(x), fabs(x), copysign(x, old)), sign);
    return match(copy).to(copysign(x, sign).withFlagsOf(copy));
  }

  /** copysign(x, copysign(y, z)) → copysign(x, z). */
  @Fold
  Rule signOfCopysign(Fp x, Fp y, Fp sign) {
    return match(copysign(x, copysign(y, sign))).to(copysign(x, sign));
  }

  /** copysign(x, y) → ±|x| where the sign of y is known. */
  @Fold
  Rule copysignOfKnownSign(Fp x, Fp sign) {
    return match(copysign(x, sign))
        .when(isAlways(sign, POSITIVE))
        .to(fabs(x))
        .orWhen(isAlways(sign, NEGATIVE))
        .to(fneg(fabs(x)));
  }

  /** copysign(x, |y|) → |x|. */
  @Fold
  Rule copysignOfMagnitude(Fp x, Fp y) {
    return match(copysign(x, fabs(y))).to(fabs(x));
  }

  /** copysign(x, -|y|) → -|x|. */
  @Fold
  Rule copysignOfNegatedMagnitude(Fp x, Fp y) {
    return match(copysign(x, fneg(fabs(y)))).to(fneg(fabs(x)));
  }

  /** copysign(x, x) → x. */
  @Fold
  Rule copysignOfItself(Fp x) {
    return match(copysign(x, x)).to(x);
  }

  /** copysign(x, -x) → -x. */
  @Fold
  Rule copysignOfItsNegation(Fp x) {
    Fp minus = fneg(x);
    return match(copysign(x, minus)).when(minus.has(NSZ).not()).to(minus);
  }

  /** -copysign(x, -y) → copysign(x, y). */
  @Fold
  Rule negatedCopysign(Fp x, Fp y) {
    return match(fneg(oneUse(copysign(x, fneg(y))))).to(copysign(x, y));
  }

  /** -(x * c) → x * -c, and likewise x / c. */
  @Fold
  Rule negateConstantFactor(@AnyOf({FMUL, FDIV}) Binary<Fp> op, Fp x, FpConst c) {
    Fp result = op.of(x, c), minus = fneg(oneUse(result));
    return match(minus)
        .when(neverFlushesToPositiveZero(x))
        .to(op.of(x, c.negate()).withFlagsOf(result, minus));
  }

  /** -(c / x) → -c / x. */
  @Fold
  Rule negateConstantDividend(Fp x, FpConst c) {
    Fp quotient = fdiv(c, x), minus = fneg(oneUse(quotient));
    return match(minus)
        .when(neverFlushesToPositiveZero(x), c.isNaN().not())
        .to(fdiv(c.negate(), x).withFlagsOf(quotient, minus));
  }

  /** -(x - y) → y - x, where the sign of a zero does not matter. */
  @Fold
  Rule reverseSubtraction(Fp x, Fp y) {
    Fp difference = fsub(x, y), minus = fneg(oneUse(difference)).with(NSZ);
    return match(minus).to(fsub(y, x).withFlagsOf(difference, minus));
  }

  /** -(c ? -x : y) → c ? x : -y. */
  @Fold
  Rule negateFirstArm(Bool c, Fp x, Fp y) {
    return match(fneg(oneUse(select(c, fneg(x), y)))).to(select(c, x, fneg(y)));
  }

  /** -(c ? x : -y) → c ? -x : y. */
  @Fold
  Rule negateSecondArm(Bool c, Fp x, Fp y) {
    return match(fneg(oneUse(select(c, x, fneg(y))))).to(select(c, fneg(x), y));
  }

  /** c ? -x : -y → -(c ? x : y). */
  @Fold
  Rule hoistNegationFromSelect(Bool c, Fp x, Fp y) {
    return match(select(c, oneUse(fneg(x)), oneUse(fneg(y)))).to(fneg(select(c, x, y)));
  }

  /** |c ? x : -x| → |x|. */
  @Fold
  Rule magnitudeOfEitherSign(Bool c, Fp x) {
    return match(fabs(either(select(c, x, fneg(x)), select(c, fneg(x), x)))).to(fabs(x));
  }

  /**
   * x > 0 ? x : -x → |x|, and x < 0 ? x : -x → -|x|, where NaN and the sign of zero do not matter.
   */
  @Fold
  Rule selectMagnitude(FpPred p, Fp x, FpConst zero) {
    Fp choice = select(fcmp(p, x, zero), x, fneg(x)).with(NNAN, NSZ);
    Condition applies =
        zero.isZero().and(inputNeverFlushes(x)).and(p.holdsIfGreater().xor(p.holdsIfLess()));
    return match(choice)
        .when(applies, p.holdsIfGreater())
        .to(fabs(x).withFlagsOf(choice))
        .orWhen(applies)
        .to(fneg(fabs(x)).withFlagsOf(choice));
  }

  /** x < 0 ? -x : x → |x|, and x > 0 ? -x : x → -|x|, likewise. */
  @Fold
  Rule selectMagnitudeMirrored(FpPred p, Fp x, FpConst zero) {
    Fp choice = select(fcmp(p, x, zero), fneg(x), x).with(NNAN, NSZ);
    Condition applies =
        zero.isZero().and(inputNeverFlushes(x)).and(p.holdsIfGreater().xor(p.holdsIfLess()));
    return match(choice)
        .when(applies, p.holdsIfLess())
        .to(fabs(x).withFlagsOf(choice))
        .orWhen(applies)
        .to(fneg(fabs(x)).withFlagsOf(choice));
  }

  /** -(x + c) → -c - x, where the sign of a zero does not matter. */
  @Fold(on = Stage.IR)
  Rule negateConstantAddend(Fp x, FpConst c) {
    Fp sum = fadd(x, c), minus = fneg(oneUse(sum)).with(NSZ);
    return match(minus).when(neverFlushes(x)).to(fsub(c.negate(), x).withFlagsOf(sum, minus));
  }

  /** -(-x * y) → x * y. */
  @Fold(on = Stage.IR)
  Rule negateFreely(Fp x, Fp y) {
    Fp product = fmul(fneg(x), y), minus = fneg(oneUse(product));
    return match(minus)
        .when(neverFlushesToPositiveZero(x))
        .to(fmul(x, y).withFlagsOf(product, minus));
  }

  /** |x| → -x where x is negative. */
  @Fold(on = Stage.IR)
  Rule magnitudeOfNegative(Fp x) {
    return match(fabs(x)).when(isAlways(x, NEGATIVE)).to(fneg(x));
  }

  /** copysign(c, x) → copysign(|c|, x). */
  @Fold(on = Stage.IR)
  Rule copysignOfConstant(Fp x, FpConst c) {
    Fp copy = copysign(c, x);
    return match(copy).when(c.isSignSet()).to(copysign(c.magnitude(), x).withFlagsOf(copy));
  }

  /** -(-x / y) → x / y. */
  @Fold(on = Stage.IR)
  Rule negateNegatedDividend(Fp x, Fp y) {
    Fp quotient = either(fdiv(fneg(x), y), fdiv(x, fneg(y))), minus = fneg(oneUse(quotient));
    return match(minus)
        .when(neverFlushesToPositiveZero(x))
        .to(fdiv(x, y).withFlagsOf(quotient, minus));
  }
}
