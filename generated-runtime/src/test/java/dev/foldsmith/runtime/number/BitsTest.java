package dev.foldsmith.runtime.number;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

final class BitsTest {
  private static final int[] WIDTHS = {1, 2, 3, 8, 24, 31, 32, 33, 63, 64, 65, 72, 80, 128, 200};

  private Bits left = Bits.FALSE;
  private Bits right = Bits.FALSE;

  private void forPairs(BiConsumer<Bits, Bits> check) {
    Random random = new Random(1);
    for (int width : WIDTHS) {
      for (int i = 0; i < 400; i++) {
        left = Samples.random(width, random);
        right = Samples.random(width, random);
        check.accept(left, right);
      }
    }
  }

  private void expect(Bits actual, int width, BigInteger value) {
    assertThat(actual.width()).isEqualTo(width);
    assertWithMessage("on %s and %s", left, right)
        .that(actual.unsignedValue())
        .isEqualTo(value.mod(ONE.shiftLeft(width)));
  }

  private void expect(Bits actual, BigInteger value) {
    expect(actual, left.width(), value);
  }

  private void expect(Bits actual, long value) {
    expect(actual, BigInteger.valueOf(value));
  }

  private void expect(Bits actual, boolean truth) {
    assertWithMessage("on %s and %s", left, right).that(actual).isSameInstanceAs(Bits.of(truth));
  }

  private static boolean overflowsSigned(BigInteger exact, int width) {
    return exact.bitLength() >= width;
  }

  @Test
  void wrapsWhatItIsGiven() {
    assertThat(Bits.of(8, 0x1fe).signedLong()).isEqualTo(-2);
    assertThat(Bits.of(64, Long.MAX_VALUE).unsignedLong()).isEqualTo(Long.MAX_VALUE);
    assertThat(Bits.of(64, -2).unsignedValue()).isEqualTo(new BigInteger("18446744073709551614"));
    assertThat(Bits.of(100, -1).unsignedValue()).isEqualTo(ONE.shiftLeft(100).subtract(ONE));
    assertThat(Bits.of(100, -7).signedValue()).isEqualTo(BigInteger.valueOf(-7));
    assertThat(Bits.of(8, 1)).isNotEqualTo(Bits.of(9, 1));
    assertThat(Bits.of(8, 255).toString()).isEqualTo("i8 -1");
  }

  @Test
  void arithmeticAgreesWithBigInteger() {
    forPairs(
        (a, b) -> {
          BigInteger x = a.unsignedValue();
          BigInteger y = b.unsignedValue();
          expect(a.plus(b), x.add(y));
          expect(a.minus(b), x.subtract(y));
          expect(a.times(b), x.multiply(y));
          expect(a.negate(), x.negate());
          expect(a.abs(), a.signedValue().abs());
          if (b.isTrue()) {
            expect(a.udiv(b), x.divide(y));
            expect(a.urem(b), x.remainder(y));
            expect(a.sdiv(b), a.signedValue().divide(b.signedValue()));
            expect(a.srem(b), a.signedValue().remainder(b.signedValue()));
          }
        });
  }

  @Test
  void divisionByZeroIsAsInSmtLib() {
    forPairs(
        (a, b) -> {
          expect(a.udiv(a.zero()), -1);
          expect(a.sdiv(a.zero()), a.signedValue().signum() < 0 ? 1 : -1);
          expect(a.urem(a.zero()), a.unsignedValue());
          expect(a.srem(a.zero()), a.unsignedValue());
        });
  }

  @Test
  void overflowAgreesWithBigInteger() {
    forPairs(
        (a, b) -> {
          int width = a.width();
          BigInteger x = a.unsignedValue();
          BigInteger y = b.unsignedValue();
          BigInteger p = a.signedValue();
          BigInteger q = b.signedValue();
          expect(a.plusOverflowsUnsigned(b), x.add(y).bitLength() > width);
          expect(a.minusOverflowsUnsigned(b), x.subtract(y).signum() < 0);
          expect(a.timesOverflowsUnsigned(b), x.multiply(y).bitLength() > width);
          expect(a.plusOverflowsSigned(b), overflowsSigned(p.add(q), width));
          expect(a.minusOverflowsSigned(b), overflowsSigned(p.subtract(q), width));
          expect(a.timesOverflowsSigned(b), overflowsSigned(p.multiply(q), width));
        });
  }

  @Test
  void logicAndOrderAgreeWithBigInteger() {
    forPairs(
        (a, b) -> {
          BigInteger x = a.unsignedValue();
          BigInteger y = b.unsignedValue();
          int amount = y.min(BigInteger.valueOf(a.width())).intValue();
          expect(a.and(b), x.and(y));
          expect(a.or(b), x.or(y));
          expect(a.xor(b), x.xor(y));
          expect(a.not(), x.not());
          expect(a.shl(b), x.shiftLeft(amount));
          expect(a.lshr(b), x.shiftRight(amount));
          expect(a.ashr(b), a.signedValue().shiftRight(amount));
          expect(a.eq(b), x.equals(y));
          expect(a.ult(b), x.compareTo(y) < 0);
          expect(a.slt(b), a.signedValue().compareTo(b.signedValue()) < 0);
          expect(a.isPowerOfTwo(), x.bitCount() == 1);
          assertThat(a.equals(b)).isEqualTo(x.equals(y));
          assertThat(a.hashCode()).isEqualTo(a.not().not().hashCode());
        });
  }

  @Test
  void countsAndReversalsAgreeWithBigInteger() {
    forPairs(
        (a, b) -> {
          int width = a.width();
          BigInteger x = a.unsignedValue();
          expect(a.countOnes(), x.bitCount());
          expect(a.leadingZeros(), width - x.bitLength());
          expect(a.trailingZeros(), x.signum() == 0 ? width : x.getLowestSetBit());
          expect(a.signBits(), width - a.signedValue().bitLength());
          for (int i = 0; i < width; i += 5) {
            expect(a.reverseBits().bit(i), x.testBit(width - 1 - i));
            if (width % 8 == 0) {
              expect(a.reverseBytes().bit(i), x.testBit(width - 8 - i / 8 * 8 + i % 8));
            }
          }
        });
  }

  @Test
  void resizingAgreesWithBigInteger() {
    Random random = new Random(2);
    forPairs(
        (a, b) -> {
          int width = a.width();
          BigInteger x = a.unsignedValue();
          Bits other = Samples.random(WIDTHS[random.nextInt(WIDTHS.length)], random);
          int to = other.width();
          expect(a.zextOrTrunc(other), to, x);
          expect(a.sextOrTrunc(other), to, a.signedValue());
          expect(a.fitsUnsigned(other), x.bitLength() <= to);
          expect(a.fitsSigned(other), !overflowsSigned(a.signedValue(), to));
          expect(a.concat(other), width + to, x.shiftLeft(to).add(other.unsignedValue()));
          int high = random.nextInt(width);
          int low = random.nextInt(high + 1);
          expect(a.extract(high, low), high - low + 1, x.shiftRight(low));
          expect(a.asWord(other), x);
        });
  }

  @Test
  void overridesAgreeWithTheDefaultDefinitions() {
    forPairs(
        (a, b) -> {
          int top = a.width() - 1;
          assertThat(a.isZero()).isEqualTo(a.eq(a.zero()));
          assertThat(a.isNegative()).isEqualTo(a.slt(a.zero()));
          assertThat(a.bit(top / 2)).isEqualTo(a.extract(top / 2, top / 2));
          assertThat(a.andNot(b)).isEqualTo(a.and(b.not()));
          assertThat(a.isSubsetOf(b)).isEqualTo(a.and(b.not()).eq(a.zero()));
          assertThat(a.intersects(b)).isEqualTo(a.and(b).ne(a.zero()));
        });
  }
}
