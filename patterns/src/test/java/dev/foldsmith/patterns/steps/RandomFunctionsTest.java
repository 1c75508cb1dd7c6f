package dev.foldsmith.patterns.steps;

import static com.google.common.truth.Truth.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** All steps and rules together, on functions that mix what each of them looks for. */
final class RandomFunctionsTest {
  private static final int FUNCTIONS = Integer.getInteger("functions", 300);

  @ParameterizedTest
  @EnumSource(RandomFunction.Topic.class)
  void foldingRefinesAndReachesAFixedPoint(RandomFunction.Topic topic) {
    Random random = new Random(topic.name().hashCode());
    int defined = 0;
    for (int i = 0; i < FUNCTIONS; i++) {
      String text = RandomFunction.write(random, topic);
      defined += StepCheck.assertCombines(text, random.nextLong()) ? 1 : 0;
    }
    assertThat(defined).isAtLeast(FUNCTIONS / 4);
  }
}
