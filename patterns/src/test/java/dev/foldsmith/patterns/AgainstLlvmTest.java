package dev.foldsmith.patterns;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.runtime.rules.RuleCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("llvm")
final class AgainstLlvmTest {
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

  /** Rewriting the expected output must not lose what a golden file's CHECK lines ask for. */
  @ParameterizedTest
  @MethodSource("filesWithChecks")
  void expectedOutputMeetsTheChecks(Path file) throws Exception {
    String expected = file.toString().replaceFirst("\\.ll$", ".expected");
    assertSucceeds("FileCheck-22", file.toString(), "--input-file", expected);
  }

  @Test
  void everyWitnessIsValidIr(@TempDir Path folder) throws Exception {
    List<String> lines = new ArrayList<>();
    Set<String> declared = new HashSet<>();
    for (RuleCase rule : new StandardRules().cases()) {
      rule.witness()
          .replace("@witness", "@" + rule.name() + "." + lines.size())
          .lines()
          .filter(line -> !line.startsWith("declare") || declared.add(line))
          .forEach(lines::add);
    }
    assertThat(lines).isNotEmpty();
    assertSucceeds(
        "opt-22",
        "-passes=verify",
        "-disable-output",
        Files.write(folder.resolve("all.ll"), lines).toString());
  }

  private static void assertSucceeds(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String complaints = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage(complaints).that(process.waitFor()).isEqualTo(0);
  }
}
