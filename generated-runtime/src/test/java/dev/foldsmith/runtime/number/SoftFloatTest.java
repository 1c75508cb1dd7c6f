package dev.foldsmith.runtime.number;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.foldsmith.runtime.number.FloatFormat.DOUBLE;
import static dev.foldsmith.runtime.number.FloatFormat.FLOAT;
import static dev.foldsmith.runtime.number.FloatFormat.HALF;
import static dev.foldsmith.runtime.number.FloatFormat.X86_FP80;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The JVM judges rounding to nearest. The processor judges the rest, in the tests with LLVM. */
final class SoftFloatTest {
  private static final int ROUNDS = 5000;

  private final Random random = new Random(3);

  private static double asDouble(Bits bits) {
    return Double.longBitsToDouble(bits.unsignedLong());
  }

  private static float asFloat(Bits bits) {
    return Float.intBitsToFloat((int) bits.unsignedLong());
  }

  private static void check(double expected, FloatOp op, Rounding rounding, Bits... operands) {
    FloatFormat format = operands[0].width() == Long.SIZE ? DOUBLE : FLOAT;
    Bits result = new SoftFloat(format, rounding).compute(op, List.of(operands));
    assertWithMessage("%s of %s", op, List.of(operands))
        .that(format == DOUBLE ? asDouble(result) : (double) asFloat(result))
        .isEqualTo(expected);
  }

  private static void check(double expected, FloatOp op, Bits... operands) {
    check(expected, op, Rounding.NEAREST_EVEN, operands);
  }

  @Test
  void doubleAgreesWithTheJvm() {
    for (int i = 0; i < ROUNDS; i++) {
      Bits a = Samples.random(DOUBLE, random);
      Bits b = Samples.random(DOUBLE, random);
      Bits c = Samples.random(DOUBLE, random);
      double x = asDouble(a);
      double y = asDouble(b);
      check(x + y, FloatOp.ADD, a, b);
      check(x * y, FloatOp.MULTIPLY, a, b);
      check(x / y, FloatOp.DIVIDE, a, b);
      check(x % y, FloatOp.REMAINDER, a, b);
      check(Math.sqrt(x), FloatOp.SQUARE_ROOT, a);
      check(Math.fma(x, y, asDouble(c)), FloatOp.FUSED_MULTIPLY_ADD, a, b, c);
      check(Math.rint(x), FloatOp.ROUND_TO_INTEGRAL, a);
      check(Math.floor(x), FloatOp.ROUND_TO_INTEGRAL, Rounding.DOWNWARD, a);
      check(Math.ceil(x), FloatOp.ROUND_TO_INTEGRAL, Rounding.UPWARD, a);
      assertThat(DOUBLE.isLess(a, b).isTrue()).isEqualTo(x < y);
      assertThat(DOUBLE.isEqual(a, b).isTrue()).isEqualTo(x == y);
    }
  }

  @Test
  void floatAgreesWithTheJvm() {
    for (int i = 0; i < ROUNDS; i++) {
      Bits a = Samples.random(FLOAT, random);
      Bits b = Samples.random(FLOAT, random);
      float x = asFloat(a);
      float y = asFloat(b);
      check(x + y, FloatOp.ADD, a, b);
      check(x * y, FloatOp.MULTIPLY, a, b);
      check(x / y, FloatOp.DIVIDE, a, b);
      check(x % y, FloatOp.REMAINDER, a, b);
      check((float) Math.sqrt(x), FloatOp.SQUARE_ROOT, a);
    }
  }

  @Test
  void conversionsAgreeWithTheJvm() {
    SoftFloat toFloat = new SoftFloat(FLOAT, Rounding.NEAREST_EVEN);
    for (int i = 0; i < ROUNDS; i++) {
      Bits narrow = Samples.random(FLOAT, random);
      double wide = asDouble(Samples.random(DOUBLE, random)) * asFloat(narrow);
      long whole = Samples.random(Long.SIZE, random).signedLong();
      assertThat(FLOAT.toDouble(narrow)).isEqualTo((double) asFloat(narrow));
      assertThat(asFloat(FLOAT.fromDouble(wide))).isEqualTo((float) wide);
      assertThat(X86_FP80.toDouble(X86_FP80.fromDouble(wide))).isEqualTo(wide);
      assertThat(asFloat(toFloat.fromInteger(BigInteger.valueOf(whole)))).isEqualTo((float) whole);
      assertThat(SoftFloat.toInteger(DOUBLE, DOUBLE.fromDouble(wide)))
          .isEqualTo(Double.isFinite(wide) ? new BigDecimal(wide).toBigInteger() : null);
    }
  }

  @Test
  void decimalsAgreeWithTheJvm() {
    for (int i = 0; i < ROUNDS; i++) {
      String text = (random.nextLong() | 1) + "e" + (random.nextInt(700) - 370) / (1 + i % 8);
      BigDecimal decimal = new BigDecimal(text);
      assertThat(asDouble(SoftFloat.fromDecimal(DOUBLE, decimal)))
          .isEqualTo(Double.parseDouble(text));
      assertThat(asFloat(SoftFloat.fromDecimal(FLOAT, decimal))).isEqualTo(Float.parseFloat(text));
    }
  }

  @Test
  void absurdExponentsCostNothing() {
    assertThat(SoftFloat.fromDecimal(HALF, new BigDecimal("1e999999999")))
        .isEqualTo(HALF.infinity());
    assertThat(SoftFloat.fromDecimal(HALF, new BigDecimal("-1e-999999999")))
        .isEqualTo(HALF.negate(HALF.zero()));
  }

  @Test
  void tiesRoundAwayWhenAsked() {
    SoftFloat away = new SoftFloat(HALF, Rounding.NEAREST_AWAY);
    assertThat(away.fromInteger(BigInteger.valueOf(-2049))).isEqualTo(HALF.fromDouble(-2050));
    assertThat(away.exceptions()).isEqualTo(FpExceptions.INEXACT);
  }

  @Test
  void aLiteralStaysSignallingAndArithmeticQuietsIt() {
    Bits signalling = Bits.of(64, 0x7ff4_0000_0000_0000L);
    assertThat(SoftFloat.convert(DOUBLE, FLOAT, signalling)).isEqualTo(Bits.of(32, 0x7fa0_0000));
    SoftFloat arithmetic = new SoftFloat(FLOAT, Rounding.NEAREST_EVEN);
    assertThat(arithmetic.fromFloat(DOUBLE, signalling)).isEqualTo(Bits.of(32, 0x7fe0_0000));
    assertThat(arithmetic.exceptions()).isEqualTo(FpExceptions.INVALID);
  }

  @Test
  void anX87PatternWithoutItsLeadingBitIsNaN() {
    Bits leading = Bits.of(80, BigInteger.ONE.shiftLeft(63));
    assertThat(X86_FP80.one().unsignedValue().toString(16)).isEqualTo("3fff8000000000000000");
    assertThat(X86_FP80.isNaN(X86_FP80.one().xor(leading))).isEqualTo(Bits.TRUE);
    assertThat(X86_FP80.isNaN(X86_FP80.infinity().xor(leading))).isEqualTo(Bits.TRUE);
    assertThat(X86_FP80.isCanonical(leading)).isEqualTo(Bits.FALSE);
  }
}
