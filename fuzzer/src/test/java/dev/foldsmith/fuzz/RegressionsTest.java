package dev.foldsmith.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.fuzz.generate.Program;
import dev.foldsmith.fuzz.judge.CodeJudge;
import dev.foldsmith.fuzz.judge.FoldJudge;
import dev.foldsmith.fuzz.judge.Judge;
import dev.foldsmith.fuzz.judge.Processor;
import dev.foldsmith.fuzz.run.Environment;
import dev.foldsmith.fuzz.run.Input;
import dev.foldsmith.fuzz.run.Possible;
import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Rounding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that once failed. Each takes what it needs from the first bytes of its buffer. */
final class RegressionsTest {
  private static final int BUFFER_BYTES = 256;
  private static final int INPUTS = 16;

  static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/regressions"))) {
      return files.sorted().toList();
    }
  }

  @Test
  void noneFailsAgain(@TempDir Path folder) throws IOException {
    List<Program> programs = new ArrayList<>();
    for (Path file : files()) {
      programs.add(new Program(0, Files.readString(file), inputs(), false));
    }
    Optimizer optimizer = Optimizer.standard();
    for (Judge judge :
        List.of(
            new FoldJudge(optimizer), new CodeJudge(optimizer::compile, new Processor(folder)))) {
      assertWithMessage("faults by place in %s", files()).that(judge.judge(programs)).isEmpty();
      assertThat(judge.checks()).isEqualTo(INPUTS * programs.size());
    }
  }

  private static List<Input> inputs() {
    Random random = new Random(1);
    List<Input> inputs = new ArrayList<>();
    for (int i = 0; i < INPUTS; i++) {
      List<Possible> bytes =
          random
              .ints(BUFFER_BYTES)
              .mapToObj(each -> Possible.of(Bits.of(Byte.SIZE, each)))
              .toList();
      Input.Slot slot = new Input.Slot(0, Type.array(BUFFER_BYTES, Type.I8), bytes);
      Environment plain =
          new Environment(DenormalModes.IEEE, DenormalModes.IEEE, Rounding.NEAREST_EVEN);
      inputs.add(new Input(BUFFER_BYTES, List.of(slot), plain));
    }
    return inputs;
  }
}
