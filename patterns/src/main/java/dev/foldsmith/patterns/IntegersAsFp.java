package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;
import dev.foldsmith.runtime.number.FloatFormat;

/** Integers that were converted to floating point. */
@Patterns
final class IntegersAsFp {

  /** An integer that converts exactly comes back as it was. Other folds merge the casts. */
  @Fold(on = Stage.IR)
  Rule roundTrip(
      @Widths({8, 16, 32, 64}) Int i,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to,
      @Widths({8, 16, 32, 64}) IntType out,
      Conversion back) {
    return match(back.toInteger(uitofp(i, to), out))
        .when(Conversion.UNSIGNED.isExact(i, to))
        .to(trunc(zext(i, I128), out));
  }

  /** The same, signed, for the types that always convert exactly. */
  @Fold(on = Stage.IR)
  Rule shortRoundTrip(
      @Widths({8, 16}) Int i,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to,
      @Widths({8, 16, 32}) IntType out) {
    return match(fptosi(sitofp(i, to), out)).to(trunc(sext(i, I64), out));
  }

  /** fpext(sitofp(i)) → sitofp(i), where the first conversion is exact. */
  @Fold(on = Stage.IR)
  Rule widened(
      Conversion from,
      @Widths({8, 16, 32, 64}) Int i,
      @Formats(FloatFormat.FLOAT) FpType narrow,
      @Formats(FloatFormat.DOUBLE) FpType wide) {
    return match(fpext(from.toFp(i, narrow), wide))
        .when(from.isExact(i, narrow))
        .to(from.toFp(i, wide));
  }

  /** The same for fptrunc. */
  @Fold(on = Stage.IR)
  Rule narrowed(
      Conversion from,
      @Widths({8, 16, 32, 64}) Int i,
      @Formats(FloatFormat.FLOAT) FpType narrow,
      @Formats(FloatFormat.DOUBLE) FpType wide) {
    return match(fptrunc(from.toFp(i, wide), narrow))
        .when(from.isExact(i, wide))
        .to(from.toFp(i, narrow));
  }

  /** uitofp(i) p c → a comparison of integers, where c lies among exact ones. */
  @Fold(on = Stage.IR)
  Rule unsignedWithConstant(
      FpPred p,
      @Widths({8, 16, 32, 64}) Int i,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpConst c) {
    Bool test = fcmp(p, uitofp(i), c);
    return compared(
        test,
        p,
        i,
        c,
        c.fitsUnsigned(typeOf(i)).and(c.isSignSet().not()),
        fptoui(floor(c), typeOf(i)),
        ULT);
  }

  /** A constant beyond the range of the integer decides a comparison. */
  @Fold(on = Stage.IR)
  Rule withDistantConstant(
      Conversion from,
      FpPred p,
      @Widths({8, 16, 32, 64}) Int i,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpConst c) {
    return match(fcmp(p, from.toFp(i, typeOf(c)), c))
        .when(c.isNaN().not(), from.isBeyond(i, c))
        .to(c.isSignSet().and(p.holdsIfGreater()).or(c.isSignSet().not().and(p.holdsIfLess())));
  }

  /** A converted truth value is a choice of constants. */
  @Fold(on = Stage.IR)
  Rule truthValue(Bool s, Fp x) {
    return match(fmul(x, oneUse(uitofp(s, typeOf(x)))).with(NNAN, NSZ))
        .when(inputNeverFlushes(x))
        .to(select(s, x, lit(0.0)));
  }

  /** No common integer overflows a float. */
  @Fact
  Rule finite(
      Conversion from,
      @Widths({8, 16, 32, 64}) Int i,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to) {
    return match(from.toFp(i, to)).isNever(INFINITY);
  }

  /** Nor does a small one overflow a half. */
  @Fact
  Rule finiteHalf(@Widths({8, 16, 32}) Int i) {
    return match(uitofp(i, HALF)).when(unsignedMax(i).zext(I32).ule(lit(65504))).isNever(INFINITY);
  }

  /** Only zero converts to zero. */
  @Fact
  Rule nonZero(Conversion from, @Widths({8, 16, 32, 64}) Int i, FpType to) {
    return match(from.toFp(i, to)).when(isNonZero(i)).isNever(ANY_ZERO);
  }

  /** A number below one converts to zero, or to poison. */
  @Fold(on = Stage.IR)
  Rule tooSmall(Fp x, @Widths({8, 16, 32, 64}) IntType out) {
    return match(fptosi(x, out)).when(isNever(x, NORMAL)).to(lit(0));
  }

  /** So does a negative one, without sign. */
  @Fold(on = Stage.IR)
  Rule notPositive(Fp x, @Widths({8, 16, 32, 64}) IntType out) {
    return match(fptoui(x, out)).when(isNever(x, POSITIVE_NORMAL)).to(lit(0));
  }

  /** No integer converts to a number with a fraction. */
  @Fold(on = Stage.IR)
  Rule withFraction(
      FpPred p,
      @Widths({8, 16, 32}) Int i,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpConst c) {
    return match(fcmp(p, sitofp(i), c))
        .when(p.is(p.swapped()), c.isWhole().not(), c.isAmongExactIntegers(), c.isDenormal().not())
        .to(p.holdsIfLess());
  }

  /** The outcomes for a comparison with c, whose floor is {@code below} where it {@code fits}. */
  private static Rule compared(
      Bool test, FpPred p, Int i, FpConst c, Condition fits, Int below, Pred less) {
    Condition applies = fits.and(c.isAmongExactIntegers()).and(c.isDenormal().not());
    Condition ifEqual =
        c.isWhole().and(p.holdsIfEqual()).or(c.isWhole().not().and(p.holdsIfLess()));
    Pred order = p.holdsIfLess().pick(less, less.swapped());
    Condition isOrder = p.holdsIfLess().xor(p.holdsIfGreater());
    return match(test)
        .when(applies, isOrder.or(p.holdsIfLess().xor(ifEqual)))
        .to(
            icmp(
                isOrder.pick(ifEqual.pick(order.nonStrict(), order), ifEqual.pick(EQ, NE)),
                i,
                below))
        .orWhen(applies)
        .to(ifEqual);
  }
}
