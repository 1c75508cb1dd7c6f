package dev.foldsmith.runtime.number;

import static dev.foldsmith.runtime.number.FpExceptions.DIVISION_BY_ZERO;
import static dev.foldsmith.runtime.number.FpExceptions.INEXACT;
import static dev.foldsmith.runtime.number.FpExceptions.INVALID;
import static dev.foldsmith.runtime.number.FpExceptions.OVERFLOW;
import static dev.foldsmith.runtime.number.FpExceptions.UNDERFLOW;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * IEEE 754 arithmetic for every format: it computes exactly, then rounds once. An instance gives
 * results in one format and rounding direction, and gathers the exceptions that they raise.
 */
public final class SoftFloat {
  /** Ten to this power overflows every format, and its reciprocal rounds to zero in all. */
  private static final int DECIMAL_RANGE = 5000;

  private final FloatFormat format;
  private final Rounding rounding;
  private int exceptions;

  /** A finite number: {@code significand} times two to the {@code exponent}, with a sign. */
  private record Exact(boolean negative, BigInteger significand, int exponent) {
    static Exact of(FloatFormat format, Bits x) {
      int field = (int) format.exponentField(x).unsignedLong();
      int top = format.precision() - 1;
      BigInteger fraction = format.fractionField(x).unsignedValue();
      boolean leading = format.storesLeadingBit() ? x.testBit(top) : field != 0;
      return new Exact(
          format.isSignSet(x).isTrue(),
          leading ? fraction.setBit(top) : fraction,
          Math.max(field, 1) - format.bias() - top);
    }

    Exact times(Exact other) {
      return new Exact(
          negative != other.negative,
          significand.multiply(other.significand),
          exponent + other.exponent);
    }

    /** The signed value in units of two to the {@code unit}, which is at most the exponent. */
    BigInteger inUnits(int unit) {
      return (negative ? significand.negate() : significand).shiftLeft(exponent - unit);
    }
  }

  public SoftFloat(FloatFormat format, Rounding rounding) {
    this.format = format;
    this.rounding = rounding;
  }

  /** The nearest number to a decimal, whose zero is positive. */
  public static Bits fromDecimal(FloatFormat format, BigDecimal value) {
    boolean negative = value.signum() < 0;
    SoftFloat nearest = new SoftFloat(format, Rounding.NEAREST_EVEN);
    long digits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || digits < -DECIMAL_RANGE) {
      return nearest.signed(negative, format.zero());
    }
    if (digits > DECIMAL_RANGE) {
      return nearest.signed(negative, format.infinity());
    }
    Exact unscaled = new Exact(negative, value.unscaledValue().abs(), 0);
    Exact scale = new Exact(false, BigInteger.TEN.pow(Math.abs(value.scale())), 0);
    return value.scale() > 0
        ? nearest.quotient(unscaled, scale)
        : nearest.round(unscaled.times(scale));
  }

  /** The nearest number in another format. As in a literal, a signalling NaN stays signalling. */
  public static Bits convert(FloatFormat from, FloatFormat to, Bits value) {
    if (from == to) {
      return value;
    }
    return from.isNaN(value).isTrue()
        ? to.convertNaN(from, value)
        : new SoftFloat(to, Rounding.NEAREST_EVEN).fromFloat(from, value);
  }

  /** The value rounded toward zero, or null if it is not finite. */
  public static @Nullable BigInteger toInteger(FloatFormat from, Bits value) {
    if (!from.isFinite(value).isTrue()) {
      return null;
    }
    Exact x = Exact.of(from, value);
    BigInteger magnitude = x.significand.shiftLeft(x.exponent);
    return x.negative ? magnitude.negate() : magnitude;
  }

  /** The {@link FpExceptions} raised so far. */
  public int exceptions() {
    return exceptions;
  }

  public Bits fromInteger(BigInteger value) {
    return round(new Exact(value.signum() < 0, value.abs(), 0));
  }

  public Bits fromFloat(FloatFormat from, Bits value) {
    if (from.isNaN(value).isTrue()) {
      exceptions |= from.isSignalling(value).isTrue() ? INVALID : 0;
      return format.quieted(format.convertNaN(from, value));
    }
    return from.isInfinite(value).isTrue()
        ? signed(from.isSignSet(value).isTrue(), format.infinity())
        : round(Exact.of(from, value));
  }

  /** Applies an operation. If any operand is NaN, the result is the first such, made quiet. */
  public Bits compute(FloatOp op, List<Bits> operands) {
    Bits nan = null;
    for (Bits operand : operands) {
      exceptions |= format.isSignalling(operand).isTrue() ? INVALID : 0;
      nan = nan == null && format.isNaN(operand).isTrue() ? operand : nan;
    }
    if (nan != null) {
      return format.quieted(nan);
    }
    Bits a = operands.get(0);
    return switch (op) {
      case ADD -> multiplyAdd(a, format.one(), operands.get(1));
      case MULTIPLY -> multiply(a, operands.get(1));
      case DIVIDE -> divide(a, operands.get(1));
      case REMAINDER -> remainder(a, operands.get(1));
      case SQUARE_ROOT -> squareRoot(a);
      case FUSED_MULTIPLY_ADD -> multiplyAdd(a, operands.get(1), operands.get(2));
      case ROUND_TO_INTEGRAL -> roundToIntegral(a);
    };
  }

  private Bits multiply(Bits a, Bits b) {
    if (isInfinite(a) || isInfinite(b)) {
      return isZero(a) || isZero(b)
          ? invalid()
          : signed(isNegative(a) != isNegative(b), format.infinity());
    }
    return round(exact(a).times(exact(b)));
  }

  private Bits multiplyAdd(Bits a, Bits b, Bits c) {
    if (isInfinite(a) || isInfinite(b)) {
      Bits product = multiply(a, b);
      return product.equals(format.negate(c)) ? invalid() : product;
    }
    if (isInfinite(c)) {
      return c;
    }
    Exact x = exact(a).times(exact(b));
    Exact y = exact(c);
    int unit = Math.min(x.exponent, y.exponent);
    BigInteger sum = x.inUnits(unit).add(y.inUnits(unit));
    boolean zeroIsNegative = x.negative == y.negative ? x.negative : rounding == Rounding.DOWNWARD;
    return round(new Exact(sum.signum() == 0 ? zeroIsNegative : sum.signum() < 0, sum.abs(), unit));
  }

  private Bits divide(Bits a, Bits b) {
    boolean negative = isNegative(a) != isNegative(b);
    if (isInfinite(b)) {
      return isInfinite(a) ? invalid() : signed(negative, format.zero());
    }
    if (isInfinite(a)) {
      return signed(negative, format.infinity());
    }
    if (!isZero(b)) {
      return quotient(exact(a), exact(b));
    }
    if (isZero(a)) {
      return invalid();
    }
    exceptions |= DIVISION_BY_ZERO;
    return signed(negative, format.infinity());
  }

  private Bits quotient(Exact x, Exact y) {
    int extra = format.precision() + 2 + y.significand.bitLength();
    BigInteger[] division = x.significand.shiftLeft(extra).divideAndRemainder(y.significand);
    return roundTruncated(x.negative != y.negative, division, x.exponent - y.exponent - extra);
  }

  private Bits remainder(Bits a, Bits b) {
    if (isInfinite(a) || isZero(b)) {
      return invalid();
    }
    if (isInfinite(b)) {
      return a;
    }
    Exact x = exact(a);
    Exact y = exact(b);
    int unit = Math.min(x.exponent, y.exponent);
    return round(new Exact(x.negative, x.inUnits(unit).remainder(y.inUnits(unit)).abs(), unit));
  }

  private Bits squareRoot(Bits a) {
    if (isZero(a) || a.equals(format.infinity())) {
      return a;
    }
    if (isNegative(a)) {
      return invalid();
    }
    Exact x = exact(a);
    int extra = 2 * (format.precision() + 2) + (x.exponent & 1);
    BigInteger[] root = x.significand.shiftLeft(extra).sqrtAndRemainder();
    return roundTruncated(false, root, (x.exponent - extra) / 2);
  }

  /** Raises no inexact exception, like C's {@code nearbyint}. */
  private Bits roundToIntegral(Bits a) {
    if (isInfinite(a)) {
      return a;
    }
    Exact x = exact(a);
    return x.exponent >= 0 ? a : round(new Exact(x.negative, roundToUnits(x, 0), 0));
  }

  /** Rounds a result that has bits to spare, given with the remainder that it left. */
  private Bits roundTruncated(boolean negative, BigInteger[] resultAndRest, int exponent) {
    BigInteger doubled = resultAndRest[0].shiftLeft(1);
    boolean exact = resultAndRest[1].signum() == 0;
    return round(new Exact(negative, exact ? doubled : doubled.setBit(0), exponent - 1));
  }

  private Bits round(Exact x) {
    if (x.significand.signum() == 0) {
      return signed(x.negative, format.zero());
    }
    int precision = format.precision();
    int finestUnit = 2 - format.bias() - precision;
    int unboundedUnit = x.exponent + x.significand.bitLength() - precision;
    int unit = Math.max(unboundedUnit, finestUnit);
    if (x.exponent + x.significand.getLowestSetBit() < unit) {
      boolean tiny =
          unboundedUnit + roundToUnits(x, unboundedUnit).bitLength() < finestUnit + precision;
      exceptions |= tiny ? INEXACT | UNDERFLOW : INEXACT;
    }
    BigInteger units = roundToUnits(x, unit);
    // The leading bit adds one to the exponent field, and a carry out of the significand one more.
    int field = unit - finestUnit + units.shiftRight(precision - 1).intValue();
    if (field > 2 * format.bias()) {
      exceptions |= OVERFLOW | INEXACT;
      return signed(x.negative, truncates(x.negative) ? format.largest() : format.infinity());
    }
    return format.pack(
        Bits.of(x.negative), Bits.of(format.exponentBits(), field), Bits.of(precision - 1, units));
  }

  /** The magnitude as a whole number of units of two to the {@code unit}. */
  private BigInteger roundToUnits(Exact x, int unit) {
    int dropped = unit - x.exponent;
    BigInteger kept = x.significand.shiftRight(dropped);
    int lowest = x.significand.getLowestSetBit();
    if (lowest < 0 || lowest >= dropped) {
      return kept;
    }
    boolean half = x.significand.testBit(dropped - 1);
    boolean up =
        switch (rounding) {
          case NEAREST_EVEN -> half && (lowest < dropped - 1 || kept.testBit(0));
          case NEAREST_AWAY -> half;
          case DOWNWARD, UPWARD, TOWARD_ZERO -> !truncates(x.negative);
        };
    return up ? kept.add(BigInteger.ONE) : kept;
  }

  private boolean truncates(boolean negative) {
    return rounding == Rounding.TOWARD_ZERO
        || rounding == (negative ? Rounding.UPWARD : Rounding.DOWNWARD);
  }

  private Bits invalid() {
    exceptions |= INVALID;
    return format.quietNaN();
  }

  private Bits signed(boolean negative, Bits magnitude) {
    return format.withSign(magnitude, Bits.of(negative));
  }

  private Exact exact(Bits x) {
    return Exact.of(format, x);
  }

  private boolean isNegative(Bits x) {
    return format.isSignSet(x).isTrue();
  }

  private boolean isZero(Bits x) {
    return format.isZero(x).isTrue();
  }

  private boolean isInfinite(Bits x) {
    return format.isInfinite(x).isTrue();
  }
}
