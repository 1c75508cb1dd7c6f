package dev.foldsmith.benchmarks.compare;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

final class ReportTest {
  private static Result result(double theirs, double... ours) {
    List<Figures> runs =
        DoubleStream.of(ours).mapToObj(time -> Figures.ofRun(time, 2 * time, 300)).toList();
    return new Result(
        "job",
        Figures.median(runs),
        "LLVM",
        Figures.ofRun(theirs, theirs, 600),
        Result.Charted.TIME_AND_MEMORY);
  }

  @Test
  void aRowHasTheMedianAndHalfTheRange() {
    assertThat(Table.of(List.of(result(4, 0.6, 0.4, 0.5))))
        .endsWith(
            "| job | 500 ms ±20% | LLVM | 4.00 s ±0% | 8.0× as fast | 1.00 s / 4.00 s | 300 MB / 600 MB |\n");
  }

  @Test
  void aLossIsCalledOne() {
    assertThat(Units.speed(result(1, 1.25))).isEqualTo("1.25× as long");
  }

  @Test
  void programsWeighAlikeInTheMean() {
    Result mean =
        Result.combine("all", List.of(result(1, 4), result(100, 100)), Figures::geometricMean);
    assertThat(Units.speed(mean)).startsWith("2.0");
  }

  @Test
  void barsAreToScale() {
    String chart = Chart.of(List.of(result(5, 1)), 2);
    assertThat(chart)
        .containsMatch("(?s)width=\"70\".*1.00 s.*width=\"350\".*5.00 s.*width=\"175\".*300 MB");
  }
}
