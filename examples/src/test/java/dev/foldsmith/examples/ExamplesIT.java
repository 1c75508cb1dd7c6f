package dev.foldsmith.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The sample IR, and each refused class beside its diagnostic and its repair. */
final class ExamplesIT {
  private static final Path UNSAFE = Path.of("unsafe");

  private static void assertIsKeptIn(Path file, String actual) throws IOException {
    if (!System.getProperty("foldsmith.rewrite", "false").equals("false")) {
      Files.writeString(file, actual);
    }
    assertWithMessage("%s, which -Dfoldsmith.rewrite writes afresh", file)
        .that(actual)
        .isEqualTo(Files.readString(file));
  }

  @Test
  void oddFunctionsFoldExceptWhereASignCouldBeLost() throws Exception {
    assertIsKeptIn(
        Path.of("odd-functions.expected"),
        new Shell(Shell.CHECKOUT)
            .output("./foldsmith opt -S -passes=instcombine examples/odd-functions.ll"));
  }

  static List<String> refusedClasses() throws IOException {
    try (Stream<Path> files = Files.list(UNSAFE)) {
      return files
          .map(file -> file.getFileName().toString().replaceFirst("(Repaired)?\\.\\w+$", ""))
          .distinct()
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("refusedClasses")
  void isRefusedAsItsDiagnosticSays(String name) throws Exception {
    Shell.Result result = new Shell(UNSAFE).run("foldsmith check " + name + ".java");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.output()).containsMatch("^" + name + "\\.java:\\d+: error: \\[");
    assertThat(result.output()).doesNotContain("[internal]");
    assertIsKeptIn(UNSAFE.resolve(name + ".txt"), result.output());
  }

  @Test
  void everyRepairIsAccepted() throws Exception {
    String repairs =
        refusedClasses().stream().map(name -> name + "Repaired.java").collect(joining(" "));
    assertThat(new Shell(UNSAFE).output("foldsmith check " + repairs))
        .containsMatch("^\\d+ rules proved");
  }
}
