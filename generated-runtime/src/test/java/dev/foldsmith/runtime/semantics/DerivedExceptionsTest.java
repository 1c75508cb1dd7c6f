package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.foldsmith.runtime.number.FloatFormat.FLOAT;
import static dev.foldsmith.runtime.number.FloatFormat.HALF;

import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Samples;
import dev.foldsmith.runtime.number.SoftFloat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One choice of the unknown function must make the derived exceptions those of the soft-float. */
final class DerivedExceptionsTest {
  private final Random random = new Random(4);
  private final ConcreteMachine exact = new ConcreteMachine();
  private final Map<List<Object>, Boolean> answers = new HashMap<>();

  private static final class Answering extends ConcreteMachine {
    private final boolean answer;
    private List<Object> question = List.of();

    Answering(boolean answer) {
      this.answer = answer;
    }

    @Override
    public Bits unknown(String function, Bits like, List<Bits> arguments) {
      question = List.of(function, arguments);
      return Bits.of(answer);
    }
  }

  private void check(Bits expected, Function<Machine<Bits>, Bits> derive, Object... inputs) {
    Answering yes = new Answering(true);
    boolean byYes = derive.apply(yes).equals(expected);
    boolean byNo = derive.apply(new Answering(false)).equals(expected);
    assertWithMessage("%s", List.of(inputs)).that(byYes || byNo).isTrue();
    if (byYes != byNo) {
      assertThat(answers.computeIfAbsent(yes.question, unused -> byYes)).isEqualTo(byYes);
    }
  }

  private Bits anyRounding() {
    return Bits.of(Rounding.WIDTH, Samples.pick(List.of(Rounding.values()), random).code());
  }

  @Test
  void arithmetic() {
    for (int i = 0; i < 20_000; i++) {
      FloatOp op = Samples.pick(List.of(FloatOp.values()), random);
      int arity =
          switch (op) {
            case SQUARE_ROOT, ROUND_TO_INTEGRAL -> 1;
            case FUSED_MULTIPLY_ADD -> 3;
            default -> 2;
          };
      List<Bits> operands =
          new ArrayList<>(
              Stream.generate(() -> Samples.random(HALF, random)).limit(arity).toList());
      for (int signs = 0; signs < 2; signs++) {
        Bits rounding = anyRounding();
        operands.replaceAll(x -> HALF.withSign(x, Bits.of(random.nextBoolean())));
        check(
            exact.computeExceptions(op, HALF, rounding, operands),
            machine -> DerivedExceptions.ofCompute(machine, op, HALF, rounding, operands),
            op,
            rounding,
            operands);
      }
    }
    assertThat(answers.values()).containsAtLeast(true, false);
  }

  @Test
  void conversions() {
    for (int i = 0; i < 10_000; i++) {
      Bits rounding = anyRounding();
      Bits near = SoftFloat.convert(HALF, FLOAT, Samples.random(HALF, random));
      Bits x = near.plus(near.constant(random.nextInt(1 << 14)));
      check(
          exact.convertExceptions(FLOAT, HALF, rounding, x),
          machine -> DerivedExceptions.ofConvert(machine, FLOAT, HALF, rounding, x),
          rounding,
          x);

      Bits whole = Samples.random(18, random);
      boolean signed = random.nextBoolean();
      SoftFloat arithmetic = new SoftFloat(HALF, Rounding.of(rounding));
      arithmetic.fromInteger(signed ? whole.signedValue() : whole.unsignedValue());
      assertThat(exact.fromIntegerExceptions(HALF, signed, rounding, whole).unsignedLong())
          .isEqualTo(arithmetic.exceptions());
    }
  }
}
