package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Samples;
import java.math.BigInteger;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The operations that only the back end makes have no IR for LLVM to judge. */
final class DagMeaningsTest {
  private final Random random = new Random(11);

  private static Bits apply(Op op, Bits... operands) {
    Type type = Type.integer(operands[0].width());
    return Values.bits(
        Meanings.apply(new ConcreteMachine(), Steps.of(op, 0, type, type, operands)));
  }

  @Test
  void eachIsTestedHere() {
    assertThat(
            Stream.of(Op.values())
                .filter(op -> op.form() == Op.Form.DAG && Meanings.isDefined(op))
                .toList())
        .containsExactly(
            Op.ANYEXT, Op.MUL_HIGH_UNSIGNED, Op.MUL_HIGH_SIGNED, Op.ADDRESS, Op.TAKEN, Op.PACKED);
  }

  @Test
  void highProductsAgreeWithBigInteger() {
    for (int i = 0; i < 500; i++) {
      int width = 8 << (i % 4);
      Bits a = Samples.random(width, random);
      Bits b = Samples.random(width, random);
      BigInteger unsigned = a.unsignedValue().multiply(b.unsignedValue());
      BigInteger signed = a.signedValue().multiply(b.signedValue());
      assertThat(apply(Op.MUL_HIGH_UNSIGNED, a, b).unsignedValue())
          .isEqualTo(unsigned.shiftRight(width));
      assertThat(apply(Op.MUL_HIGH_SIGNED, a, b).signedValue()).isEqualTo(signed.shiftRight(width));
    }
  }

  @Test
  void anAddressIsAScaledSum() {
    Bits[] parts = Stream.of(1000, -3, 8, 5).map(x -> Bits.of(64, x)).toArray(Bits[]::new);
    assertThat(apply(Op.ADDRESS, parts).signedLong()).isEqualTo(981);
  }

  @Test
  void takenIsItsCondition() {
    assertThat(apply(Op.TAKEN, Bits.TRUE)).isEqualTo(Bits.TRUE);
    assertThat(apply(Op.TAKEN, Bits.FALSE)).isEqualTo(Bits.FALSE);
  }

  @Test
  void anyextLeavesOnlyTheUpperBitsOpen() {
    Step<Bits> step = Steps.of(Op.ANYEXT, 0, Type.integer(2), Type.integer(4), Bits.of(2, 1));
    Set<Long> results =
        EveryChoice.results(machine -> Values.bits(Meanings.apply(machine, step)).unsignedLong());
    assertThat(results).containsExactly(1L, 5L, 9L, 13L);
  }
}
