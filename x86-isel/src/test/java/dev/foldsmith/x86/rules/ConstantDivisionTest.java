package dev.foldsmith.x86.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.dag.stages.Dag;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import dev.foldsmith.runtime.semantics.Interpreter;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.lower.legalise.X86Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The reciprocal rules are proved at eight bits. This tries them wide, where a wrong multiplier
 * first shows: at the largest multiples of the divisor, and just beside them.
 */
final class ConstantDivisionTest {
  private static final RuleSet RULES = new RuleSet(List.of(new X86Rules()));
  private static final List<String> OPERATIONS =
      List.of("udiv", "urem", "sdiv", "srem", "udiv exact", "sdiv exact");

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {16, 24, 32, 48, 64})
  void multipliesToTheSameResult(int width) {
    for (Bits divisor : divisors(width)) {
      for (String operation : OPERATIONS) {
        String text =
            "define T @f(T %x) { %r = OP T %x, D\n ret T %r }"
                .replace("T", "i" + width)
                .replace("D", divisor.signedValue().toString())
                .replace("OP", operation);
        Function original = read(text);
        Function legalised = read(text);
        Dag dag = Dag.build(legalised, X86Target.INSTANCE, RULES, null);
        dag.legalise();
        if (!divisor.equals(divisor.signedMin())) {
          assertThat(dag.toText()).doesNotContainMatch("[su](div|rem)");
        }
        for (Bits x : dividends(divisor)) {
          Interpreter.Outcome<Bits> expected = run(original, x);
          if (!expected.undefined().isTrue()
              && !((Value.Number<Bits>) expected.result()).poison().isTrue()) {
            assertWithMessage("%s at %s", text, x)
                .that(run(legalised, x).result())
                .isEqualTo(expected.result());
          }
        }
      }
    }
  }

  private List<Bits> divisors(int width) {
    List<Bits> all = new ArrayList<>();
    for (int small = 2; small <= 30; small++) {
      all.addAll(List.of(Bits.of(width, small), Bits.of(width, -small)));
    }
    for (int bit = 2; bit < width; bit++) {
      long power = 1L << bit;
      for (long near :
          new long[] {power - 1, power, power + 1, power | (random.nextLong() & (power - 1))}) {
        all.add(Bits.of(width, near));
      }
    }
    return all;
  }

  private List<Bits> dividends(Bits divisor) {
    Bits top = divisor.allOnes();
    Bits high = divisor.signedMax();
    Bits low = divisor.signedMin();
    List<Bits> all = new ArrayList<>(List.of(top, high, low, divisor.constant(random.nextLong())));
    for (Bits multiple :
        List.of(
            divisor.zero(),
            top.minus(top.urem(divisor)),
            high.minus(high.srem(divisor)),
            low.minus(low.srem(divisor)))) {
      all.addAll(List.of(multiple.plus(top), multiple, multiple.minus(top)));
    }
    return all;
  }

  private static Function read(String text) {
    return IrReader.read(Source.of("division", text)).function("f");
  }

  private static Interpreter.Outcome<Bits> run(Function function, Bits x) {
    return Interpreter.run(
        new ConcreteMachine(), function, List.of(Argument.of(new Value.Number<>(x, Bits.FALSE))));
  }
}
