package dev.foldsmith.runtime.number;

import java.math.BigInteger;

/**
 * A binary floating-point format, and the questions that need only a value's bit pattern.
 *
 * <p>{@link #X86_FP80} stores the significand's leading bit. As on the x87, a pattern with a
 * non-zero exponent and that bit clear is a NaN.
 */
public enum FloatFormat {
  HALF(5, 11, 16),
  BFLOAT(8, 8, 16),
  FLOAT(8, 24, 32),
  DOUBLE(11, 53, 64),
  X86_FP80(15, 64, 80),
  FP128(15, 113, 128);

  private final int exponentBits;
  private final int precision;
  private final int width;

  FloatFormat(int exponentBits, int precision, int width) {
    this.exponentBits = exponentBits;
    this.precision = precision;
    this.width = width;
  }

  public int exponentBits() {
    return exponentBits;
  }

  /** The significand's bits, the leading one included. */
  public int precision() {
    return precision;
  }

  public int width() {
    return width;
  }

  /** The exponent's bias, which is also the largest exponent of a finite number. */
  public int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  public boolean storesLeadingBit() {
    return exponentBits + precision < width;
  }

  /** The nearest number to {@code value}. A NaN keeps its sign and the top of its payload. */
  public Bits fromDouble(double value) {
    return SoftFloat.convert(DOUBLE, this, Bits.of(Long.SIZE, Double.doubleToRawLongBits(value)));
  }

  /** The nearest {@code double}. */
  public double toDouble(Bits x) {
    return Double.longBitsToDouble(SoftFloat.convert(this, DOUBLE, x).unsignedLong());
  }

  public Bits zero() {
    return Bits.of(width, 0);
  }

  public Bits one() {
    return powerOfTwo(0);
  }

  /** Two to a power that is in the normal range. */
  public Bits powerOfTwo(int exponent) {
    return positive(exponent + bias(), BigInteger.ZERO);
  }

  public Bits smallestNormal() {
    return positive(1, BigInteger.ZERO);
  }

  public Bits largest() {
    return positive(2 * bias(), BigInteger.ONE.negate());
  }

  public Bits infinity() {
    return positive(-1, BigInteger.ZERO);
  }

  /** The positive quiet NaN that has no payload. */
  public Bits quietNaN() {
    return positive(-1, BigInteger.ONE.shiftLeft(precision - 2));
  }

  private Bits positive(int exponent, BigInteger fraction) {
    return pack(Bits.FALSE, Bits.of(exponentBits, exponent), Bits.of(precision - 1, fraction));
  }

  /** The canonical pattern that has these fields. */
  public <W extends Word<W>> W pack(W sign, W exponent, W fraction) {
    W head = sign.concat(exponent);
    return (storesLeadingBit() ? head.concat(exponent.isZero().not()) : head).concat(fraction);
  }

  public <W extends Word<W>> W exponentField(W x) {
    return x.extract(width - 2, width - 1 - exponentBits);
  }

  /** The significand without its leading bit. */
  public <W extends Word<W>> W fractionField(W x) {
    return x.extract(precision - 2, 0);
  }

  /** Whether a stored leading bit agrees with the exponent, as in all that arithmetic gives. */
  public <W extends Word<W>> W isCanonical(W x) {
    return storesLeadingBit()
        ? x.bit(precision - 1).xor(exponentField(x).isZero())
        : x.constant(1, 1);
  }

  public <W extends Word<W>> W isSignSet(W x) {
    return x.bit(width - 1);
  }

  public <W extends Word<W>> W withSign(W x, W sign) {
    return sign.concat(x.extract(width - 2, 0));
  }

  public <W extends Word<W>> W negate(W x) {
    return withSign(x, isSignSet(x).not());
  }

  public <W extends Word<W>> W magnitude(W x) {
    return withSign(x, x.constant(1, 0));
  }

  public <W extends Word<W>> W isZero(W x) {
    return x.extract(width - 2, 0).isZero();
  }

  public <W extends Word<W>> W isDenormal(W x) {
    return x.extract(width - 2, precision - 1).isZero().and(fractionField(x).isZero().not());
  }

  public <W extends Word<W>> W isInfinite(W x) {
    return x.extract(width - 2, precision - 1).isAllOnes().and(fractionField(x).isZero());
  }

  public <W extends Word<W>> W isNaN(W x) {
    W exponent = exponentField(x);
    W nan = exponent.isAllOnes().and(fractionField(x).isZero().not());
    return storesLeadingBit() ? nan.or(exponent.isZero().or(x.bit(precision - 1)).not()) : nan;
  }

  public <W extends Word<W>> W isSignalling(W x) {
    return isNaN(x).andNot(x.bit(precision - 2));
  }

  public <W extends Word<W>> W isFinite(W x) {
    return isNaN(x).or(isInfinite(x)).not();
  }

  public <W extends Word<W>> W isNormal(W x) {
    return isFinite(x).andNot(isZero(x).or(isDenormal(x)));
  }

  /** The one of the {@link FpClasses} to which {@code x} belongs. */
  public <W extends Word<W>> W classOf(W x) {
    W result = bySign(x, FpClasses.NEGATIVE_NORMAL, FpClasses.POSITIVE_NORMAL);
    result = isZero(x).pick(bySign(x, FpClasses.NEGATIVE_ZERO, FpClasses.POSITIVE_ZERO), result);
    W denormal = bySign(x, FpClasses.NEGATIVE_DENORMAL, FpClasses.POSITIVE_DENORMAL);
    W infinite = bySign(x, FpClasses.NEGATIVE_INFINITY, FpClasses.POSITIVE_INFINITY);
    result = isInfinite(x).pick(infinite, isDenormal(x).pick(denormal, result));
    W quiet = result.constant(FpClasses.QUIET_NAN);
    W nan = x.bit(precision - 2).pick(quiet, result.constant(FpClasses.SIGNALLING_NAN));
    return isNaN(x).pick(nan, result);
  }

  private <W extends Word<W>> W bySign(W x, int negative, int positive) {
    return isSignSet(x)
        .pick(x.constant(FpClasses.WIDTH, negative), x.constant(FpClasses.WIDTH, positive));
  }

  /** The quiet NaN with the sign and payload of {@code nan}. */
  public <W extends Word<W>> W quieted(W nan) {
    W ones = nan.constant(width - precision + 1, -1);
    return isSignSet(nan).concat(ones).concat(nan.extract(precision - 3, 0));
  }

  /**
   * A NaN of another format in this one. It keeps its sign, its quiet bit and the top of its
   * payload, but becomes quiet if nothing else would tell it from an infinity.
   */
  public <W extends Word<W>> W convertNaN(FloatFormat from, W nan) {
    int padding = precision - from.precision;
    W fraction =
        padding > 0
            ? from.fractionField(nan).concat(nan.constant(padding, 0))
            : nan.extract(from.precision - 2, -padding);
    W result = pack(from.isSignSet(nan), nan.constant(exponentBits, -1), fraction);
    return fraction.isZero().pick(quieted(result), result);
  }

  /** Orders canonical numbers, with -0.0 below +0.0. Neither may be NaN. */
  public <W extends Word<W>> W precedes(W a, W b) {
    return isSignSet(a).and(isSignSet(b)).pick(b.slt(a), a.slt(b));
  }

  /** IEEE 754's {@code <} on canonical patterns. */
  public <W extends Word<W>> W isLess(W a, W b) {
    return precedes(a, b).andNot(isZero(a).and(isZero(b))).andNot(isUnordered(a, b));
  }

  /** IEEE 754's {@code ==} on canonical patterns. */
  public <W extends Word<W>> W isEqual(W a, W b) {
    return a.eq(b).andNot(isNaN(a)).or(isZero(a).and(isZero(b)));
  }

  public <W extends Word<W>> W isUnordered(W a, W b) {
    return isNaN(a).or(isNaN(b));
  }
}
