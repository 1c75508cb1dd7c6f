package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every operation at many types, on edge and random values, beside the code of LLVM's llc. */
@Tag("llvm")
final class OperationsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "i1",
        "i5",
        "i8",
        "i16",
        "i24",
        "i32",
        "i48",
        "i64",
        "i65",
        "i128",
        "i256",
        "half",
        "float",
        "double",
        "x86_fp80",
        "fp128",
        "<3 x i8>",
        "<4 x i32>",
        "<2 x double>"
      })
  void agreeWithLlvm(String type, @TempDir Path folder) throws IOException {
    Workshop workshop = new Workshop(folder);
    workshop.write("operations.ll", OperationModule.of(type));
    String driver = workshop.fetch("operations.c");
    workshop.run("llc-22", "-O1", "-relocation-model=pic", "operations.ll", "-o", "peer.s");
    List<String> expected = workshop.linkAndRun("gcc", driver, "peer.s").lines().toList();
    assertThat(expected.size()).isGreaterThan(40);
    for (boolean optimises : new boolean[] {true, false}) {
      String code = workshop.compile("operations.ll", new CodeOptions(optimises, true, "", null));
      assertThat(workshop.linkAndRun("gcc", driver, code).lines().toList())
          .containsExactlyElementsIn(expected);
    }
  }
}
