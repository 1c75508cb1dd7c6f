package dev.foldsmith.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.RulePack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class GoldenTestsTest {
  private static final String INPUT =
      """
      ; A comment.
      define i8 @f(i8 %x) {
        %r = add i8 %x, %x
        ret i8 %r
      }
      """;

  private static final List<RulePack> DOUBLING =
      List.of(
          FakePack.fold(
              "",
              (root, rewriter) ->
                  root.op() == Op.ADD && rewriter.mayBuild()
                      ? rewriter.build(
                          Op.SHL, Type.I8, 0, root.operand(0), Constants.of(Type.I8, 1))
                      : null));

  @TempDir Path folder;

  private void run(boolean rewrites) throws Throwable {
    for (DynamicTest test : new GoldenTests(DOUBLING, rewrites).tests(folder).toList()) {
      test.getExecutable().execute();
    }
  }

  private String failure() {
    return assertThrows(AssertionError.class, () -> run(false)).getMessage();
  }

  @Test
  void failsUntilTheExpectedOutputIsWrittenAndAgainWhenItChanges() throws Throwable {
    Files.writeString(folder.resolve("a.ll"), INPUT);
    assertThat(failure())
        .contains(
            "a.expected is missing. If the output is right, run the tests with -Dfoldsmith.rewrite");

    run(true);
    assertThat(Files.readString(folder.resolve("a.expected")))
        .isEqualTo("define i8 @f(i8 %x) {\n  %r = shl i8 %x, 1\n  ret i8 %r\n}\n");
    run(false);

    Files.writeString(folder.resolve("a.ll"), "; -passes=instsimplify\n" + INPUT);
    assertThat(failure()).contains("differs at line 2, which is now '  %r = add i8 %x, %x'");
  }

  @Test
  void ignoresHowLinesEnd() throws Throwable {
    Files.writeString(folder.resolve("a.ll"), INPUT);
    run(true);
    Path expected = folder.resolve("a.expected");
    Files.writeString(expected, "\uFEFF" + Files.readString(expected).replace("\n", "\r\n"));
    run(false);
  }

  @Test
  void failsWithoutFilesOrRules() {
    assertThat(failure()).contains("has no .ll files");
    assertThat(assertThrows(AssertionError.class, () -> GoldenTests.in(folder)))
        .hasMessageThat()
        .contains("no rules were generated");
  }
}
