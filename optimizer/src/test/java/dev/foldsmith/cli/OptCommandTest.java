package dev.foldsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.cli.Outcome.EVEN_FOLDED;
import static dev.foldsmith.cli.Outcome.ODD_FOLDED;
import static dev.foldsmith.cli.Outcome.SAMPLE;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Options, pipelines and the standard streams. */
final class OptCommandTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "opt",
        "opt -S -passes=instcombine",
        "opt --passes instcombine - -o -",
        "opt -passes=instcombine<no-verify-fixpoint;max-iterations=2>",
        "opt --passes=verify,module(function(instsimplify,instcombine)),verify -threads=1"
      })
  void foldsInEverySpelling(String line) {
    Outcome outcome = Outcome.of(SAMPLE, (Object[]) line.split(" "));
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains(ODD_FOLDED);
    assertThat(outcome.status()).isEqualTo(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"verify", "instsimplify"})
  void otherPassesBuildNothing(String pass) {
    assertThat(Outcome.of(SAMPLE, "opt", "-passes=" + pass)).isEqualTo(new Outcome(0, SAMPLE, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "opt -passes=gvn | unknown pass 'gvn'",
        "opt -passes=function(instcombine | brackets",
        "opt -passes=instcombine< | brackets",
        "opt -O2 | unknown option '-O2'",
        "opt -o | -o lacks its FILE",
        "opt -o a -o b | more than once",
        "opt a.ll b.ll | need --out-dir",
        "opt --limit many | whole number",
        "opt --threads 0 | from 1 up",
        "opt --disable dropRepeatedOp | did you mean NestedMinMax.dropRepeatedOperand?",
        "opt --explain absent | no rule is named 'absent'",
        "optimise | unknown command"
      })
  void refusesBadUsage(String line, String message) {
    Outcome outcome = Outcome.of(SAMPLE, (Object[]) line.split(" "));
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void locatesBadInputAndWritesNothing() {
    Outcome outcome = Outcome.of(SAMPLE + "define i8 @bad() {\n  ret i8 %nothing\n}\n", "opt");
    assertThat(outcome.err()).startsWith("<stdin>:14:10: error: ");
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void theOutputDoesNotDependOnThreads() {
    StringBuilder module = new StringBuilder(SAMPLE);
    for (int i = 0; i < 3000; i++) {
      module.append(SAMPLE, 0, 13).append("@f" + i).append(SAMPLE, 17, SAMPLE.indexOf('}') + 2);
    }
    Outcome alone = Outcome.of(module.toString(), "opt", "--threads", 1);
    assertThat(alone.out()).doesNotContain("%minus");
    assertThat(alone.out()).contains(EVEN_FOLDED);
    assertThat(Outcome.of(module.toString(), "opt", "--threads", 5)).isEqualTo(alone);
  }

  @Test
  void describesItself() {
    assertThat(Outcome.of("", "--help").out()).contains("  opt ");
    assertThat(Outcome.of("", "opt", "--help").out()).contains("--out-dir FOLDER");
    assertThat(Outcome.of("", "opt", "--version").out()).matches("foldsmith \\d+\\.\\d+.*\n");
  }
}
