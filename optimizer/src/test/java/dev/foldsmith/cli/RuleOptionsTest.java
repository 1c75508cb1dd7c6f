package dev.foldsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.cli.Outcome.EVEN_FOLDED;
import static dev.foldsmith.cli.Outcome.ODD_FOLDED;
import static dev.foldsmith.cli.Outcome.SAMPLE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --rules}, on a pack that is compiled as a user would compile it. */
final class RuleOptionsTest {
  private static final String RULES =
      """
      package mine;

      import static dev.foldsmith.dsl.Dsl.*;

      import dev.foldsmith.dsl.*;

      @Patterns
      final class Mine {
        @Fold
        Rule saturates(@Widths(8) Int x) {
          return match(ushlSat(or(x, lit(-128)), lit(3))).to(lit(-1));
        }
      }
      """;

  private static final String SHIFT =
      """
      define i8 @f(i8 %x) {
        %high = or i8 %x, -128
        %y = call i8 @llvm.ushl.sat.i8(i8 %high, i8 3)
        ret i8 %y
      }
      """;

  @TempDir Path folder;

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isEqualTo(0);
  }

  private Path jar(String processing) throws IOException {
    String source = Files.writeString(folder.resolve("Mine.java"), RULES).toString();
    String classes = Files.createDirectory(folder.resolve("classes")).toString();
    String path = System.getProperty("java.class.path");
    run("javac", processing, "-cp", path, "-processorpath", path, "-d", classes, source);
    Path jar = folder.resolve("mine.jar");
    run("jar", "cf", jar.toString(), "-C", classes, ".");
    return jar;
  }

  @Test
  void aPackRunsBesideTheShippedRules() throws IOException {
    Path jar = jar("-Afoldsmith.pack=mine.MyRules");
    assertThat(Outcome.of("", "rules", "--rules", jar).out()).contains("Mine.saturates");
    Outcome outcome =
        Outcome.of(SAMPLE + SHIFT, "opt", "--rules", jar, "--stats", "--disable", "dropSign");
    assertThat(outcome.out()).contains(ODD_FOLDED);
    assertThat(outcome.out()).doesNotContain(EVEN_FOLDED);
    assertThat(outcome.err()).contains("1  Mine.saturates");
  }

  @Test
  void aJarThatTheProcessorNeverSawIsRefused() throws IOException {
    Outcome outcome = Outcome.of(SAMPLE, "opt", "--rules", jar("-proc:none"));
    assertThat(outcome.err()).contains("mine.jar: it has no generated rule pack");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
  }
}
