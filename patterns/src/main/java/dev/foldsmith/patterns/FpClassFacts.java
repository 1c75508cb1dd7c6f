package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** The classes that floating-point operations can give. */
@Patterns
final class FpClassFacts {

  private static final Classes BELOW_ZERO = NEGATIVE.except(NEGATIVE_ZERO);

  /** -x is in the mirror image of x's classes, except that nsz frees the sign of a zero. */
  @Fact
  Rule negationMirrorsClasses(Fp x) {
    Fp minus = fneg(x);
    return match(minus)
        .isNever(neverClasses(x).negated().except(minus.has(NSZ).pick(ANY_ZERO, NO_CLASS)));
  }

  /** |x| is never negative, and otherwise in a class of x or its mirror image. */
  @Fact
  Rule magnitudeFoldsClasses(Fp x) {
    return match(fabs(x)).isNever(NEGATIVE.or(withEitherSign(x)));
  }

  /** copysign(x, y) has the size of x and the sign of y. */
  @Fact
  Rule copysignMixesClasses(Fp x, Fp y) {
    Fp copy = copysign(x, y);
    return match(copy)
        .isNever(
            withEitherSign(x)
                .or(copy.has(NSZ).not().and(isAlways(y, POSITIVE)).pick(NEGATIVE, NO_CLASS)));
  }

  /** A select is in a class of one of its arms. */
  @Fact
  Rule selectJoinsClasses(Bool c, Fp x, Fp y) {
    Fp choice = select(c, x, y);
    return match(choice)
        .isNever(
            neverClasses(x).and(neverClasses(y)).except(choice.has(NSZ).pick(ANY_ZERO, NO_CLASS)));
  }

  /** An integer converts to a whole number, never to -0.0, and below zero only if it is signed. */
  @Fact
  Rule unsignedIsWhole(Int x, FpType to) {
    return match(uitofp(x, to)).isNever(NAN.or(DENORMAL).or(NEGATIVE));
  }

  /** Likewise with a sign. */
  @Fact
  Rule signedIsWhole(Int x, FpType to) {
    return match(sitofp(x, to)).isNever(NAN.or(DENORMAL).or(NEGATIVE_ZERO));
  }

  /** These give NaN, an infinity or a number below zero only for one. */
  @Fact
  Rule keepsKind(
      @AnyOf({FLOOR, CEIL, FTRUNC, ROUND, ROUNDEVEN, RINT, NEARBYINT, CANONICALIZE}) Unary<Fp> f,
      Fp x) {
    return match(f.of(x))
        .isNever(ifNever(x, NAN).or(ifNever(x, INFINITY)).or(ifNever(x, BELOW_ZERO)));
  }

  /** So does widening. */
  @Fact
  Rule wideningKeepsKind(Fp x, FpType wide) {
    return match(fpext(x, wide))
        .isNever(ifNever(x, NAN).or(ifNever(x, INFINITY)).or(ifNever(x, BELOW_ZERO)));
  }

  /** Narrowing may overflow. */
  @Fact
  Rule narrowingKeepsSign(Fp x, FpType narrow) {
    return match(fptrunc(x, narrow)).isNever(ifNever(x, NAN).or(ifNever(x, BELOW_ZERO)));
  }

  /** A square root is never below zero, and NaN only for NaN or below zero. */
  @Fact
  Rule rootIsNotBelowZero(Fp x) {
    return match(sqrt(x))
        .isNever(BELOW_ZERO.or(isNever(x, NAN.or(BELOW_ZERO)).pick(NAN, NO_CLASS)));
  }

  /** An exponential is never below zero, and NaN only for NaN. */
  @Fact
  Rule exponentialIsNotBelowZero(@AnyOf({EXP, EXP2, EXP10}) Unary<Fp> f, Fp x) {
    return match(f.of(x)).isNever(BELOW_ZERO.or(ifNever(x, NAN)));
  }

  /** x * x is never below zero, and NaN only for NaN. */
  @Fact
  Rule squareIsNotBelowZero(Fp x) {
    return match(fmul(x, x)).isNever(BELOW_ZERO.or(ifNever(x, NAN)));
  }

  /**
   * A sum or product is below zero only if an operand is negative, and NaN only from NaN or an
   * infinity.
   */
  @Fact
  Rule arithmeticKeepsKind(@AnyOf({FADD, FMUL}) Binary<Fp> op, Fp x, Fp y) {
    Fp result = op.of(x, y);
    return match(result)
        .isNever(
            isAlways(x, FINITE)
                .and(isAlways(y, FINITE))
                .pick(NAN, NO_CLASS)
                .or(isNever(x, BELOW_ZERO).and(isNever(y, BELOW_ZERO)).pick(BELOW_ZERO, NO_CLASS)));
  }

  /** A minimum or maximum is NaN or below zero only if an operand is. */
  @Fact
  Rule extremumKeepsKind(
      @AnyOf({MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM}) Binary<Fp> m, Fp x, Fp y) {
    return match(m.of(x, y))
        .isNever(
            ifNever(x, NAN)
                .and(ifNever(y, NAN))
                .or(ifNever(x, BELOW_ZERO).and(ifNever(y, BELOW_ZERO)))
                .or(ifNever(x, INFINITY).and(ifNever(y, INFINITY))));
  }

  /** A sum is -0.0 only if both operands are. */
  @Fact
  Rule sumAvoidsNegativeZero(Fp x, Fp y) {
    Fp sum = fadd(x, y);
    return match(sum)
        .when(
            sum.has(NSZ).not(),
            neverFlushes(x),
            isNever(x, NEGATIVE_ZERO).or(isNever(y, NEGATIVE_ZERO)))
        .isNever(NEGATIVE_ZERO);
  }

  /** A sum is NaN only from NaN, or from opposite infinities. */
  @Fact
  Rule sumAvoidsNan(Fp x, Fp y) {
    return match(fadd(x, y))
        .when(
            isNever(x, NAN),
            isNever(y, NAN),
            isNever(x, INFINITY)
                .or(isNever(y, INFINITY))
                .or(isNever(x, NEGATIVE_INFINITY).and(isNever(y, NEGATIVE_INFINITY))))
        .isNever(NAN);
  }

  /** So is a difference. */
  @Fact
  Rule differenceAvoidsNan(Fp x, Fp y) {
    return match(fsub(x, y))
        .when(isNever(x, NAN), isNever(y, NAN), isNever(x, INFINITY).or(isNever(y, INFINITY)))
        .isNever(NAN);
  }

  /** A product or quotient has the sign that its operands give it. */
  @Fact
  Rule scalingKeepsSign(@AnyOf({FMUL, FDIV}) Binary<Fp> op, Fp x, Fp y) {
    Fp result = op.of(x, y);
    Guard
        agree =
            isNever(x, NEGATIVE)
                .and(isNever(y, NEGATIVE))
                .or(isNever(x, POSITIVE).and(isNever(y, POSITIVE))),
        differ =
            isNever(x, NEGATIVE)
                .and(isNever(y, POSITIVE))
                .or(isNever(x, POSITIVE).and(isNever(y, NEGATIVE)));
    return match(result)
        .when(result.has(NSZ).not(), neverFlushesToPositiveZero(x))
        .isNever(agree.pick(NEGATIVE, NO_CLASS).or(differ.pick(POSITIVE, NO_CLASS)));
  }

  /** A quotient by a normal number is NaN only from NaN. */
  @Fact
  Rule quotientAvoidsNan(Fp x, Fp y) {
    return match(fdiv(x, y)).when(isNever(x, NAN), isAlways(y, NORMAL)).isNever(NAN);
  }

  /** x * x is not -0.0 either. */
  @Fact
  Rule squareIsNotNegative(Fp x) {
    Fp square = fmul(x, x);
    return match(square).when(square.has(NSZ).not()).isNever(NEGATIVE);
  }

  /** x * x + y is never below zero where y is not. */
  @Fact
  Rule fusedSquare(@AnyOf({FMA, FMULADD}) Ternary<Fp> fused, Fp x, Fp y) {
    return match(fused.of(x, x, y)).when(isNever(y, BELOW_ZERO)).isNever(BELOW_ZERO);
  }

  /** A root is -0.0 or infinite only for that, and never denormal. */
  @Fact
  Rule rootOfPositive(Fp x) {
    Fp root = sqrt(x);
    return match(root)
        .isNever(
            DENORMAL
                .or(ifNever(x, POSITIVE_INFINITY))
                .or(
                    root.has(NSZ)
                        .not()
                        .and(isNever(x, NEGATIVE_ZERO.or(NEGATIVE_DENORMAL)))
                        .pick(NEGATIVE_ZERO, NO_CLASS)));
  }

  /** An exponential is not -0.0 either. */
  @Fact
  Rule exponentialIsPositive(@AnyOf({EXP, EXP2, EXP10}) Unary<Fp> f, Fp x) {
    return match(f.of(x)).isNever(NEGATIVE);
  }

  /** A sine is finite, and NaN only for NaN or an infinity. */
  @Fact
  Rule boundedWave(@AnyOf({SIN, COS}) Unary<Fp> f, Fp x) {
    return match(f.of(x)).isNever(INFINITY.or(isAlways(x, FINITE).pick(NAN, NO_CLASS)));
  }

  /** A logarithm is infinite only at the ends of its domain, and NaN only outside it. */
  @Fact
  Rule logarithm(@AnyOf({LOG, LOG2, LOG10}) Unary<Fp> f, Fp x) {
    return match(f.of(x))
        .isNever(
            ifNever(x, POSITIVE_INFINITY)
                .or(isNever(x, ANY_ZERO.or(DENORMAL)).pick(NEGATIVE_INFINITY, NO_CLASS))
                .or(isNever(x, NAN.or(BELOW_ZERO)).pick(NAN, NO_CLASS)));
  }

  /** A power of a number without sign has none. */
  @Fact
  Rule powerOfPositive(Fp x, Fp y) {
    Fp power = pow(x, y);
    return match(power).when(power.has(NSZ).not(), isAlways(x, POSITIVE)).isNever(NEGATIVE);
  }

  /** Widening makes no -0.0 of anything else. */
  @Fact
  Rule wideningKeepsZeros(Fp x, FpType wide) {
    Fp widened = fpext(x, wide);
    return match(widened).when(widened.has(NSZ).not(), isNever(x, NEGATIVE)).isNever(NEGATIVE);
  }

  /** A maximum is not below an operand that is a number. */
  @Fact
  Rule greaterOfTwo(@AnyOf({MAXNUM, MAXIMUM, MAXIMUMNUM}) Binary<Fp> m, Fp x, Fp y) {
    return match(m.of(x, y))
        .when(isNever(y, NAN.or(BELOW_ZERO)))
        .isNever(BELOW_ZERO.or(isAlways(y, POSITIVE_NORMAL).pick(ANY_ZERO.or(DENORMAL), NO_CLASS)));
  }

  /** Nor is a minimum above one. */
  @Fact
  Rule lesserOfTwo(@AnyOf({MINNUM, MINIMUM, MINIMUMNUM}) Binary<Fp> m, Fp x, Fp y) {
    return match(m.of(x, y))
        .when(isNever(y, NAN.or(BELOW_ZERO.negated())))
        .isNever(BELOW_ZERO.negated());
  }

  /** These are NaN only if both operands are. */
  @Fact
  Rule prefersNumber(@AnyOf({MINNUM, MAXNUM, MINIMUMNUM, MAXIMUMNUM}) Binary<Fp> m, Fp x, Fp y) {
    return match(m.of(x, y)).when(isNever(y, NAN)).isNever(NAN);
  }

  /** The classes, if x is in none of them. */
  private static Classes ifNever(Fp x, Classes classes) {
    return isNever(x, classes).pick(classes, NO_CLASS);
  }

  private static Classes withEitherSign(Fp x) {
    return neverClasses(x).and(neverClasses(x).negated());
  }
}
