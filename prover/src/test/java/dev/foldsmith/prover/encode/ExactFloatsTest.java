package dev.foldsmith.prover.encode;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class ExactFloatsTest {
  private final ConcreteMachine machine = new ConcreteMachine();

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "X86_FP80")
  void agreesWithSoftFloat(FloatFormat format) {
    for (Bits x : samples(format)) {
      for (Rounding direction : Rounding.values()) {
        Bits code = Bits.of(Rounding.WIDTH, direction.code());
        assertWithMessage("%s rounded %s", x, direction)
            .that(ExactFloats.roundToIntegral(format, code, x))
            .isEqualTo(machine.compute(FloatOp.ROUND_TO_INTEGRAL, format, code, List.of(x)));
      }
      for (FloatFormat to : FloatFormat.values()) {
        if (ExactFloats.widens(format, to)) {
          assertWithMessage("%s as %s", x, to)
              .that(ExactFloats.widen(format, to, x))
              .isEqualTo(machine.convert(format, to, Bits.of(Rounding.WIDTH, 0), x));
        }
      }
    }
  }

  /**
   * Numbers near one and at both ends of the range, with short fractions so that ties are common.
   */
  private static List<Bits> samples(FloatFormat format) {
    Random random = new Random(1);
    int bits = format.precision() - 1;
    return Stream.generate(
            () -> {
              int near = format.bias() - 3 + random.nextInt(bits + 6);
              int exponent = random.nextBoolean() ? near : random.nextInt(4) - 2;
              BigInteger fraction =
                  new BigInteger(random.nextInt(bits + 1), random).shiftLeft(random.nextInt(bits));
              return format.pack(
                  Bits.of(random.nextBoolean()),
                  Bits.of(format.exponentBits(), exponent),
                  Bits.of(bits, fraction));
            })
        .filter(x -> !format.isNaN(x).isTrue())
        .limit(3000)
        .toList();
  }
}
