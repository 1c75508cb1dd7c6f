package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** What a command did, run in this process. */
record Outcome(int status, String out, String err) {
  /** Two folds apply to it, first {@code hoistNegation} and then {@code dropSign}. */
  static final String SAMPLE =
      """
      define float @odd(float %x) {
        %minus = fneg float %x
        %y = call float @sinf(float %minus)
        ret float %y
      }
      define float @even(float %x) {
        %minus = fneg float %x
        %y = call float @cosf(float %minus)
        ret float %y
      }
      declare float @sinf(float)
      declare float @cosf(float)
      """;

  static final String ODD_FOLDED = "@sinf(float %x)";
  static final String EVEN_FOLDED = "@cosf(float %x)";

  static Outcome of(String input, Object... words) {
    return of(false, input, words);
  }

  static Outcome of(boolean isInteractive, String input, Object... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, isInteractive);
    int status =
        Main.run(Arrays.stream(words).map(Object::toString).toArray(String[]::new), terminal);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
