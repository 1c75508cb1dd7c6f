package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.dag.inspect.DagChecker;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import dev.foldsmith.runtime.semantics.Interpreter;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The shipped rules on seeded random DAGs: each DAG is checked at every rewrite, and its code must
 * compute what the interpreter does.
 */
final class RandomDagsTest {
  private static final int FUNCTIONS = Integer.getInteger("randomDags", 150);
  private static final int CALLS = 6;

  private static final class Checker implements RuleObserver {
    int rewrites;

    @Override
    public void fired(RuleCase rule, Node root, Node replacement, List<Node> built) {
      rewrites++;
      DagChecker.check(requireNonNull(root.block()).function());
    }

    @Override
    public void finished(Function function) {
      DagChecker.check(function);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void stayWellFormedAndComputeWhatTheyShould(boolean optimises, @TempDir Path folder)
      throws IOException {
    Random random = new Random(optimises ? 1 : 2);
    StringBuilder module = new StringBuilder();
    StringBuilder driver = new StringBuilder("#include <stdio.h>\nint main(void) {\n");
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < FUNCTIONS; i++) {
      String name = "f" + i;
      RandomFunction function = new RandomFunction(random);
      module.append(function.withEffects(name));
      Function model = IrReader.read(Source.of(name, function.withoutEffects(name))).function(name);
      driver.append("long " + name + "(long, long);\n");
      for (int call = 0; call < CALLS; call++) {
        long a = random.nextLong() >> random.nextInt(Long.SIZE);
        long b = random.nextLong() >> random.nextInt(Long.SIZE);
        driver.append("printf(\"%s %%ld\\n\", %s(0x%x, 0x%x));\n".formatted(name, name, a, b));
        expected.add(name + " " + interpret(model, a, b));
      }
    }
    Checker checker = new Checker();
    Optimizer.standard()
        .withObserver(checker)
        .compile(
            Source.of("random.ll", module.toString()),
            new CodeOptions(optimises, true, "", null),
            folder.resolve("random.s"));
    assertThat(checker.rewrites).isGreaterThan(10 * FUNCTIONS);
    Workshop workshop = new Workshop(folder);
    String main = workshop.write("main.c", driver + "}\n");
    assertThat(workshop.linkAndRun("gcc", main, "random.s").lines().toList())
        .containsExactlyElementsIn(expected)
        .inOrder();
  }

  private static long interpret(Function function, long a, long b) {
    Interpreter.Outcome<Bits> outcome =
        Interpreter.run(new ConcreteMachine(), function, List.of(argument(a), argument(b)));
    Value<Bits> result = requireNonNull(outcome.result());
    assertThat(outcome.undefined().or(Values.anyPoison(result, Bits.TRUE)).isTrue()).isFalse();
    return Values.bits(result).signedLong();
  }

  private static Argument<Bits> argument(long value) {
    return Argument.of(new Value.Number<>(Bits.of(Long.SIZE, value), Bits.FALSE));
  }
}
