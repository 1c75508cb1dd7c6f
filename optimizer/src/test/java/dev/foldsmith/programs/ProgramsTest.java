package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hand-written IR, linked with C that gcc compiles and that checks what the IR does. */
final class ProgramsTest {
  private static final CodeOptions UNOPTIMISED = new CodeOptions(false, true, "", null);

  @ParameterizedTest
  @ValueSource(
      strings = {"abi", "control", "memory", "assembly", "attributes", "fpenv", "idioms", "stack"})
  void runs(String name, @TempDir Path folder) throws IOException {
    Workshop workshop = new Workshop(folder);
    workshop.fetch(name + ".ll");
    for (CodeOptions options : List.of(CodeOptions.DEFAULT, UNOPTIMISED)) {
      String code = workshop.compile(name + ".ll", options);
      assertThat(workshop.linkAndRun("gcc", code, workshop.fetch(name + ".c"))).isEqualTo("ok\n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"abi", "control"})
  void unwindsFromEveryInstruction(String name, @TempDir Path folder) throws IOException {
    Workshop workshop = new Workshop(folder);
    String code = workshop.compile(workshop.fetch(name + ".ll"), CodeOptions.DEFAULT);
    String checks = workshop.fetch(name + ".c");
    assertThat(
            workshop.linkAndRun(
                "gcc", code, checks, workshop.fetch("stepper.c"), "-Wl,--wrap=main"))
        .isEqualTo("ok\n");
  }

  @Test
  void runsFromASharedLibrary(@TempDir Path folder) throws IOException {
    Workshop workshop = new Workshop(folder);
    String code = workshop.compile(workshop.fetch("memory.ll"), CodeOptions.DEFAULT);
    String library = folder.resolve("libmemory.so").toString();
    workshop.run("gcc", "-shared", "-Wl,-z,text", code, "-latomic", "-lm", "-o", library);
    assertThat(workshop.linkAndRun("gcc", workshop.fetch("memory.c"), library)).isEqualTo("ok\n");
  }
}
