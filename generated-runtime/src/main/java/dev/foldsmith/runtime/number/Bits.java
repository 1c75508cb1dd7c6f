package dev.foldsmith.runtime.number;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A concrete bit vector of any width. Up to 64 bits it computes on a {@code long}.
 *
 * <p>The overrides of {@link Word}'s default methods only save allocations, and are tested against
 * the defaults.
 */
public final class Bits implements Word<Bits> {
  private static final int SHARED_PER_WIDTH = 3;

  /** Minus one, zero and one at each narrow width. */
  private static final Bits[] SHARED = new Bits[(Long.SIZE + 1) * SHARED_PER_WIDTH];

  private static final Bits[] SIGNED_MINIMA = new Bits[Long.SIZE + 1];
  private static final Bits[] SIGNED_MAXIMA = new Bits[Long.SIZE + 1];

  public static final Bits FALSE = new Bits(1, 0, null);
  public static final Bits TRUE = new Bits(1, 1, null);

  static {
    for (int width = 1; width <= Long.SIZE; width++) {
      int at = width * SHARED_PER_WIDTH;
      SHARED[at] = width == 1 ? TRUE : new Bits(width, mask(width), null);
      SHARED[at + 1] = width == 1 ? FALSE : new Bits(width, 0, null);
      SHARED[at + 2] = width == 1 ? TRUE : new Bits(width, 1, null);
      SIGNED_MINIMA[width] = narrow(width, 1L << (width - 1));
      SIGNED_MAXIMA[width] = narrow(width, mask(width) >>> 1);
    }
  }

  private final int width;

  /** The lowest 64 bits, zero above the width. */
  private final long low;

  /** The unsigned value, exactly when the width is over 64. */
  private final @Nullable BigInteger wide;

  private final boolean isTrue;

  private Bits(int width, long low, @Nullable BigInteger wide) {
    this.isTrue = wide == null ? low != 0 : wide.signum() != 0;
    this.width = width;
    this.low = low;
    this.wide = wide;
  }

  /** The word that holds {@code value}, sign-extended or truncated. */
  public static Bits of(int width, long value) {
    return width <= Long.SIZE ? narrow(width, value) : of(width, BigInteger.valueOf(value));
  }

  /** The word that holds {@code value} modulo two to the width. */
  public static Bits of(int width, BigInteger value) {
    if (width <= Long.SIZE) {
      return narrow(width, value.longValue());
    }
    boolean fits = value.signum() >= 0 && value.bitLength() <= width;
    BigInteger wrapped = fits ? value : value.subtract(value.shiftRight(width).shiftLeft(width));
    return new Bits(width, wrapped.longValue(), wrapped);
  }

  public static Bits of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  private static Bits narrow(int width, long value) {
    long mask = mask(width);
    long successor = (value + 1) & mask;
    return successor >= 0 && successor < SHARED_PER_WIDTH
        ? SHARED[width * SHARED_PER_WIDTH + (int) successor]
        : new Bits(width, value & mask, null);
  }

  /** A narrow word of this width. Most results equal an operand, and then nothing is allocated. */
  private Bits with(long value, Bits other) {
    return value == low ? this : value == other.low ? other : narrow(width, value);
  }

  private static long mask(int width) {
    return -1L >>> -width;
  }

  public int width() {
    return width;
  }

  /** Whether any bit is set. */
  public boolean isTrue() {
    return isTrue;
  }

  public boolean testBit(int index) {
    return wide == null ? (low >>> index & 1) != 0 : wide.testBit(index);
  }

  /** The lowest 64 bits of the unsigned value. */
  public long unsignedLong() {
    return low;
  }

  /** The lowest 64 bits of the signed value. */
  public long signedLong() {
    return wide == null ? low << -width >> -width : low;
  }

  public BigInteger unsignedValue() {
    if (wide != null) {
      return wide;
    }
    return low >= 0 ? BigInteger.valueOf(low) : BigInteger.valueOf(low & Long.MAX_VALUE).setBit(63);
  }

  public BigInteger signedValue() {
    if (wide == null) {
      return BigInteger.valueOf(signedLong());
    }
    return testBit(width - 1) ? wide.subtract(BigInteger.ONE.shiftLeft(width)) : wide;
  }

  /** This constant in the algebra of {@code any}, whose own value and width do not matter. */
  public <W extends Word<W>> W asWord(W any) {
    return wide == null
        ? any.constant(width, low)
        : extract(width - 1, Long.SIZE).asWord(any).concat(any.constant(Long.SIZE, low));
  }

  @Override
  public Bits constant(long value) {
    return of(width, value);
  }

  @Override
  public Bits constant(int width, long value) {
    return of(width, value);
  }

  @Override
  public Bits bitWidth() {
    return of(width, width);
  }

  @Override
  public Bits isWiderThan(Bits like) {
    return of(width > like.width);
  }

  @Override
  public Bits plus(Bits other) {
    return wide == null ? with(low + other.low, other) : of(width, wide.add(other.unsignedValue()));
  }

  @Override
  public Bits minus(Bits other) {
    return wide == null
        ? narrow(width, low - other.low)
        : of(width, wide.subtract(other.unsignedValue()));
  }

  @Override
  public Bits times(Bits other) {
    return wide == null
        ? narrow(width, low * other.low)
        : of(width, wide.multiply(other.unsignedValue()));
  }

  @Override
  public Bits udiv(Bits divisor) {
    if (!divisor.isTrue()) {
      return allOnes();
    }
    return wide == null
        ? narrow(width, Long.divideUnsigned(low, divisor.low))
        : of(width, wide.divide(divisor.unsignedValue()));
  }

  @Override
  public Bits urem(Bits divisor) {
    if (!divisor.isTrue()) {
      return this;
    }
    return wide == null
        ? narrow(width, Long.remainderUnsigned(low, divisor.low))
        : of(width, wide.remainder(divisor.unsignedValue()));
  }

  @Override
  public Bits sdiv(Bits divisor) {
    if (!divisor.isTrue()) {
      return constant(testBit(width - 1) ? 1 : -1);
    }
    return wide == null
        ? narrow(width, signedLong() / divisor.signedLong())
        : of(width, signedValue().divide(divisor.signedValue()));
  }

  @Override
  public Bits srem(Bits divisor) {
    if (!divisor.isTrue()) {
      return this;
    }
    return wide == null
        ? narrow(width, signedLong() % divisor.signedLong())
        : of(width, signedValue().remainder(divisor.signedValue()));
  }

  @Override
  public Bits and(Bits other) {
    return wide == null ? with(low & other.low, other) : of(width, wide.and(other.unsignedValue()));
  }

  @Override
  public Bits or(Bits other) {
    return wide == null ? with(low | other.low, other) : of(width, wide.or(other.unsignedValue()));
  }

  @Override
  public Bits xor(Bits other) {
    return wide == null
        ? narrow(width, low ^ other.low)
        : of(width, wide.xor(other.unsignedValue()));
  }

  @Override
  public Bits not() {
    return wide == null ? narrow(width, ~low) : of(width, wide.not());
  }

  @Override
  public Bits shl(Bits amount) {
    int by = amount.atMost(width);
    if (wide != null) {
      return of(width, wide.shiftLeft(by));
    }
    return narrow(width, by == width ? 0 : low << by);
  }

  @Override
  public Bits lshr(Bits amount) {
    int by = amount.atMost(width);
    if (wide != null) {
      return of(width, wide.shiftRight(by));
    }
    return narrow(width, by == width ? 0 : low >>> by);
  }

  @Override
  public Bits ashr(Bits amount) {
    int by = amount.atMost(width - 1);
    return wide == null
        ? narrow(width, signedLong() >> by)
        : of(width, signedValue().shiftRight(by));
  }

  /** The unsigned value, or {@code limit} if that is smaller. */
  public int atMost(int limit) {
    boolean huge = low < 0 || (wide != null && wide.bitLength() >= Long.SIZE);
    return huge || low > limit ? limit : (int) low;
  }

  @Override
  public Bits eq(Bits other) {
    return of(low == other.low && (wide == null || wide.equals(other.wide)));
  }

  @Override
  public Bits ult(Bits other) {
    return of(
        wide == null
            ? low + Long.MIN_VALUE < other.low + Long.MIN_VALUE
            : wide.compareTo(other.unsignedValue()) < 0);
  }

  @Override
  public Bits slt(Bits other) {
    return of(
        wide == null
            ? low << -width < other.low << -width
            : signedValue().compareTo(other.signedValue()) < 0);
  }

  @Override
  public Bits pick(Bits ifTrue, Bits ifFalse) {
    return low != 0 ? ifTrue : ifFalse;
  }

  @Override
  public Bits zextOrTrunc(Bits like) {
    return zextOrTrunc(like.width);
  }

  public Bits zextOrTrunc(int to) {
    if (to == width) {
      return this;
    }
    return to <= Long.SIZE ? narrow(to, low) : of(to, unsignedValue());
  }

  @Override
  public Bits sextOrTrunc(Bits like) {
    return sextOrTrunc(like.width);
  }

  public Bits sextOrTrunc(int to) {
    if (to == width) {
      return this;
    }
    return to <= Long.SIZE ? narrow(to, signedLong()) : of(to, signedValue());
  }

  @Override
  public Bits extract(int high, int from) {
    int size = high - from + 1;
    return wide == null ? narrow(size, low >>> from) : of(size, wide.shiftRight(from));
  }

  @Override
  public Bits concat(Bits below) {
    int size = width + below.width;
    return size <= Long.SIZE
        ? narrow(size, low << below.width | below.low)
        : of(size, unsignedValue().shiftLeft(below.width).or(below.unsignedValue()));
  }

  @Override
  public Bits countOnes() {
    return constant(wide == null ? Long.bitCount(low) : wide.bitCount());
  }

  @Override
  public Bits leadingZeros() {
    int used = wide == null ? Long.SIZE - Long.numberOfLeadingZeros(low) : wide.bitLength();
    return constant(width - used);
  }

  @Override
  public Bits trailingZeros() {
    if (!isTrue()) {
      return bitWidth();
    }
    return constant(wide == null ? Long.numberOfTrailingZeros(low) : wide.getLowestSetBit());
  }

  @Override
  public Bits reverseBits() {
    if (wide == null) {
      return narrow(width, Long.reverse(low) >>> -width);
    }
    int half = width / 2;
    return extract(half - 1, 0).reverseBits().concat(extract(width - 1, half).reverseBits());
  }

  @Override
  public Bits reverseBytes() {
    if (wide == null) {
      return narrow(width, Long.reverseBytes(low) >>> -width);
    }
    int half = width / 2 & -Byte.SIZE;
    return extract(half - 1, 0).reverseBytes().concat(extract(width - 1, half).reverseBytes());
  }

  @Override
  public Bits timesOverflowsUnsigned(Bits other) {
    if (wide != null) {
      return of(wide.multiply(other.unsignedValue()).bitLength() > width);
    }
    long high =
        Math.multiplyHigh(low, other.low) + (low >> 63 & other.low) + (other.low >> 63 & low);
    return of(high != 0 || (low * other.low & ~mask(width)) != 0);
  }

  @Override
  public Bits timesOverflowsSigned(Bits other) {
    if (wide != null) {
      return of(signedValue().multiply(other.signedValue()).bitLength() >= width);
    }
    long product = signedLong() * other.signedLong();
    long high = Math.multiplyHigh(signedLong(), other.signedLong());
    return of(high != product >> 63 || product << -width >> -width != product);
  }

  @Override
  public Bits signedMax() {
    return wide == null ? SIGNED_MAXIMA[width] : Word.super.signedMax();
  }

  @Override
  public Bits signedMin() {
    return wide == null ? SIGNED_MINIMA[width] : Word.super.signedMin();
  }

  @Override
  public Bits signBits() {
    long signed = signedLong();
    return wide == null
        ? narrow(width, Long.numberOfLeadingZeros(signed ^ signed >> 63) - Long.SIZE + width)
        : Word.super.signBits();
  }

  @Override
  public Bits highBits() {
    return wide == null
        ? narrow(width, low < 0 || low >= width ? -1 : ~(mask(width) >>> low))
        : Word.super.highBits();
  }

  @Override
  public Bits isAllOnes() {
    return wide == null ? of(low == mask(width)) : Word.super.isAllOnes();
  }

  @Override
  public Bits isPowerOfTwo() {
    return of(wide == null ? isTrue && (low & (low - 1)) == 0 : wide.bitCount() == 1);
  }

  @Override
  public Bits isZero() {
    return of(!isTrue());
  }

  @Override
  public Bits isNegative() {
    return of(wide == null ? low >>> (width - 1) != 0 : wide.testBit(width - 1));
  }

  @Override
  public Bits bit(int index) {
    return of(testBit(index));
  }

  @Override
  public Bits andNot(Bits other) {
    return wide == null ? with(low & ~other.low, other) : and(other.not());
  }

  @Override
  public Bits isSubsetOf(Bits other) {
    return wide == null ? of((low & ~other.low) == 0) : andNot(other).isZero();
  }

  @Override
  public Bits intersects(Bits other) {
    return of(wide == null ? (low & other.low) != 0 : and(other).isTrue());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bits bits
        && low == bits.low
        && width == bits.width
        && (wide == null || wide.equals(bits.wide));
  }

  @Override
  public int hashCode() {
    // Long.hashCode would be zero for every word whose halves are equal.
    int value =
        wide == null ? (int) ((low * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) : wide.hashCode();
    return 31 * value + width;
  }

  /** The word as IR spells an integer constant, such as {@code i8 -1}. */
  @Override
  public String toString() {
    return "i" + width + " " + (width == 1 ? Boolean.toString(isTrue()) : signedValue().toString());
  }
}
