package dev.foldsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.cli.Outcome.EVEN_FOLDED;
import static dev.foldsmith.cli.Outcome.ODD_FOLDED;
import static dev.foldsmith.cli.Outcome.SAMPLE;

import org.junit.jupiter.api.Test;

/** The options that show and steer what rules do, and the catalogue. */
final class WatcherTest {
  @Test
  void aTraceShowsRuleSourceBeforeAndAfter() {
    Outcome traced = Outcome.of(SAMPLE, "opt", "--trace");
    assertThat(traced.err().replaceAll("java:\\d+", "java:N"))
        .endsWith(
            """
            <stdin>: @even: #2 OddFunctions.dropSign (OddFunctions.java:N)
              before  %minus = fneg float %x
                      %y = call float @cosf(float %minus)
              after   %fs.5 = call float @cosf(float %x)
            """);
    assertThat(traced.out()).isEqualTo(Outcome.of(SAMPLE, "opt").out());
  }

  @Test
  void statisticsCountFirings() {
    assertThat(Outcome.of(SAMPLE, "opt", "--stats").err())
        .isEqualTo("1  OddFunctions.dropSign\n1  OddFunctions.hoistNegation\n2  in all\n");
  }

  @Test
  void aLimitStopsAfterThatManyAndNamesTheLast() {
    assertThat(Outcome.of(SAMPLE, "opt", "--limit", 0).out()).isEqualTo(SAMPLE);
    Outcome one = Outcome.of(SAMPLE, "opt", "--limit", 1);
    assertThat(one.out()).contains(ODD_FOLDED);
    assertThat(one.out()).doesNotContain(EVEN_FOLDED);
    assertThat(one.err()).contains("#1 OddFunctions.hoistNegation");
  }

  @Test
  void aRuleOrAClassCanBeDisabled() {
    String withoutRule = Outcome.of(SAMPLE, "opt", "--disable", "hoistNegation").out();
    assertThat(withoutRule).doesNotContain(ODD_FOLDED);
    assertThat(withoutRule).contains(EVEN_FOLDED);
    assertThat(Outcome.of(SAMPLE, "opt", "--disable", "OddFunctions").out()).isEqualTo(SAMPLE);
  }

  @Test
  void anExplanationNamesTheGuardThatFailed() {
    String flushing =
        SAMPLE.replace("@odd(float %x)", "@odd(float %x) denormal_fpenv(positivezero)");
    String explanation = Outcome.of(flushing, "opt", "--explain", "hoistNegation").err();
    assertThat(explanation).startsWith("<stdin>: @odd: OddFunctions.hoistNegation");
    assertThat(explanation).containsMatch("miss +.*neverFlushesToPositiveZero");
  }

  @Test
  void anExplanationSaysWhenNothingCameClose() {
    assertThat(Outcome.of("", "opt", "--explain", "dropSign").err())
        .contains("no live instruction");
  }

  @Test
  void theCatalogueIsSearchedByWord() {
    String listed = Outcome.of("", "rules", "HOISTNEGATION").out();
    assertThat(listed).contains("OddFunctions.hoistNegation (OddFunctions.java:");
    assertThat(listed).contains("neverFlushesToPositiveZero");
    assertThat(listed).doesNotContain("dropSign");
    assertThat(Outcome.of("", "rules", "no such word").status()).isEqualTo(1);
  }
}
