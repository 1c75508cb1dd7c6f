package dev.foldsmith.x86;

import org.jspecify.annotations.Nullable;

/**
 * How to compile.
 *
 * @param optimises whether folds run on the DAG, and calls become jumps where they may
 * @param forProgram whether the code never goes into a shared library. A module's {@code PIE Level}
 *     flag says so too
 * @param triple the target to assume in the place of the module's own; or empty
 */
public record CodeOptions(
    boolean optimises, boolean forProgram, String triple, @Nullable Inspector inspector) {
  /** Optimised code that suits a program or a shared library. */
  public static final CodeOptions DEFAULT = new CodeOptions(true, false, "", null);

  /**
   * Checks the triple.
   *
   * @throws IllegalArgumentException if it is not x86-64 Linux
   */
  public CodeOptions {
    if (!isSupported(triple)) {
      throw new IllegalArgumentException(refusal(triple));
    }
  }

  /** Whether a triple leaves the target open, or names x86-64 with the ABI of Linux. */
  static boolean isSupported(String triple) {
    int dash = triple.indexOf('-');
    String architecture = dash < 0 ? triple : triple.substring(0, dash);
    String rest = triple.substring(architecture.length());
    boolean isOpen = rest.replace("unknown", "").replace("pc", "").replace("-", "").isEmpty();
    return triple.isEmpty()
        || ((architecture.equals("x86_64") || architecture.equals("amd64"))
            && (isOpen || (rest.contains("-linux") && !rest.endsWith("x32"))));
  }

  static String refusal(String triple) {
    return "cannot compile for " + triple + ": the only target is x86_64-unknown-linux-gnu";
  }
}
