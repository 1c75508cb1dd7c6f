package dev.foldsmith.patterns;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rewriting the expected output must not lose what a golden file's CHECK lines ask for. */
@Tag("llvm")
final class FileCheckTest {
  static List<Path> filesWithChecks() throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> all = Files.walk(Path.of("src/test/golden"))) {
      for (Path file : all.filter(each -> each.toString().endsWith(".ll")).sorted().toList()) {
        if (Files.readString(file).contains("; CHECK")) {
          found.add(file);
        }
      }
    }
    return found;
  }

  @ParameterizedTest
  @MethodSource("filesWithChecks")
  void expectedOutputMeetsTheChecks(Path file) throws Exception {
    String expected = file.toString().replaceFirst("\\.ll$", ".expected");
    Process check =
        new ProcessBuilder("FileCheck-22", file.toString(), "--input-file", expected)
            .redirectErrorStream(true)
            .start();
    String complaints = new String(check.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage(complaints).that(check.waitFor()).isEqualTo(0);
  }
}
