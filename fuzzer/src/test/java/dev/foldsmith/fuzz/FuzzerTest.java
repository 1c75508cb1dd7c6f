package dev.foldsmith.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.fuzz.generate.Generator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A quick run of every check. {@code fuzzer/run} makes a long one. */
final class FuzzerTest {
  private static final Optimizer OPTIMIZER = Optimizer.standard();

  @ParameterizedTest
  @CsvSource({
    "COMBINE, 1000, 3000",
    "SIMPLIFY, 800, 300",
    "VERIFY, 400, 5",
    "COMPILE, 600, 800",
    "COMPILE_PLAINLY, 600, 200",
    "COMBINE_AND_COMPILE, 800, 200"
  })
  void findsNoFault(Check check, int seeds, int fewestChecks, @TempDir Path folder)
      throws IOException {
    try (Fuzzer fuzzer = new Fuzzer(OPTIMIZER, List.of(check), folder)) {
      List<Failure> failures = new ArrayList<>();
      fuzzer.run(0, seeds, 1, failures::add);
      assertThat(failures).isEmpty();
      assertThat(fuzzer.checks(check)).isAtLeast(fewestChecks);
    }
  }

  @Test
  void aSeedGivesOneProgram() {
    Generator used = new Generator(OPTIMIZER.rules());
    Generator fresh = new Generator(OPTIMIZER.rules());
    LongStream.range(0, 20).forEach(used::write);
    assertThat(used.write(20).toString()).isEqualTo(fresh.write(20).toString());
  }
}
