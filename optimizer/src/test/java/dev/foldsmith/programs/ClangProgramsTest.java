package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** C and C++ that clang turns into IR. Each program must print what clang's own build prints. */
@Tag("llvm")
final class ClangProgramsTest {
  @ParameterizedTest
  @CsvSource({
    "features.c, -O0",
    "features.c, -O2 -g",
    "features.c, -O3 -fPIC -fstack-protector-strong",
    "features.c, -O1 -ffp-model=strict",
    "exceptions.cpp, -O0 -g",
    "exceptions.cpp, -O2",
    "frames.cpp, -O0 -std=c++14",
    "frames.cpp, -O2 -std=c++14"
  })
  void printsWhatClangsBuildPrints(String name, String flags, @TempDir Path folder)
      throws IOException {
    Workshop workshop = new Workshop(folder);
    String code =
        workshop.compile(toIr(workshop, workshop.fetch(name), flags), CodeOptions.DEFAULT);
    String expected = workshop.linkAndRun("clang++-22", "front.ll");
    assertThat(expected).endsWith("done\n");
    assertThat(workshop.linkAndRun("g++", code)).isEqualTo(expected);
  }

  /** One file is built as the callers and as the callees, and gcc builds one of the two. */
  @ParameterizedTest
  @CsvSource({
    "CALLERS, CALLEES, -O0",
    "CALLERS, CALLEES, -O2",
    "CALLEES, CALLERS, -O0",
    "CALLEES, CALLERS, -O2"
  })
  void agreesWithGccOnTheAbi(String ours, String theirs, String level, @TempDir Path folder)
      throws IOException {
    Workshop workshop = new Workshop(folder);
    String source = workshop.fetch("signatures.c");
    String code =
        workshop.compile(toIr(workshop, source, level + " -D" + ours), CodeOptions.DEFAULT);
    assertThat(workshop.linkAndRun("gcc", "-D" + theirs, source, code)).isEqualTo("ok\n");
  }

  private static String toIr(Workshop workshop, String source, String flags) throws IOException {
    workshop.run(("clang-22 -w -S -emit-llvm -o front.ll " + flags + " " + source).split(" "));
    return "front.ll";
  }
}
