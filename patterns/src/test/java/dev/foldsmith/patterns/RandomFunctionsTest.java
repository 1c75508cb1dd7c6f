package dev.foldsmith.patterns;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.runtime.combine.Combiner;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The combiner's steps are not proved, so they run here with all rules on random functions. */
final class RandomFunctionsTest {
  private static final int FUNCTIONS = Integer.getInteger("functions", 300);
  private static final int RUNS = 24;
  private static final long[] EDGES = {0, 1, -1, 2, 7, 8, 15, 16, 127, 128, 255, 1 << 15, 1L << 31};
  private static final RuleSet RULES = new RuleSet(List.of(new StandardRules()));

  @ParameterizedTest
  @EnumSource(RandomFunction.Topic.class)
  void foldingRefinesAndReachesAFixedPoint(RandomFunction.Topic topic) throws IOException {
    Random random = new Random(topic.name().hashCode());
    int definedRuns = 0;
    for (int i = 0; i < FUNCTIONS; i++) {
      String text = RandomFunction.write(random, topic);
      String folded = fold(text);
      assertWithMessage("folding again:\n%s", text).that(fold(folded)).isEqualTo(folded);
      Function before = read(text).function("f");
      Function after = read(folded).function("f");
      for (int run = 0; run < RUNS; run++) {
        long[] arguments = new long[before.arguments().size()];
        Arrays.setAll(
            arguments,
            k -> random.nextBoolean() ? random.nextLong() : EDGES[random.nextInt(EDGES.length)]);
        List<Node> expected = Execution.run(before, arguments);
        definedRuns += expected.isEmpty() ? 0 : 1;
        assertWithMessage("on %s\n%s\nbecame\n%s", Arrays.toString(arguments), text, folded)
            .that(expected.isEmpty() || refines(Execution.run(after, arguments), expected))
            .isTrue();
      }
    }
    assertThat(definedRuns).isAtLeast(FUNCTIONS);
  }

  private static boolean refines(List<Node> actual, List<Node> expected) {
    boolean refines = !actual.isEmpty();
    for (int i = 0; refines && i < expected.size(); i++) {
      refines = expected.get(i).op() == Op.POISON || Node.same(actual.get(i), expected.get(i));
    }
    return refines;
  }

  private static Module read(String text) {
    return IrReader.read(Source.of("random.ll", text));
  }

  private static String fold(String text) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> looping = new ArrayList<>();
    IrWriter.write(
        read(text),
        () -> function -> looping.addAll(Combiner.run(function, Pass.INSTCOMBINE, RULES, null)),
        1,
        out);
    assertWithMessage("rules that never end on\n%s", text).that(looping).isEmpty();
    return out.toString(UTF_8);
  }
}
