package dev.foldsmith.api;

import dev.foldsmith.runtime.rules.RuleCase;
import java.util.List;
import java.util.Locale;

/** The ways to name rules: {@code rule}, {@code Class.rule} or a whole {@code Class}. */
public final class RuleNames {
  private RuleNames() {}

  /** Whether the name stands for this case. The class may be qualified. */
  public static boolean matches(String name, RuleCase rule) {
    String qualified = "." + rule.patternClass();
    return qualified.endsWith("." + name) || (qualified + "." + rule.rule()).endsWith("." + name);
  }

  /**
   * Checks that the name stands for at least one fold.
   *
   * @throws IllegalArgumentException if it does not, saying what may have been meant
   */
  public static void requireFold(String name, List<RuleCase> cases) {
    String word = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String problem = "no rule is named '" + name + "'";
    String hint = "'foldsmith rules' lists them";
    for (RuleCase rule : cases) {
      if (matches(name, rule)) {
        if (rule.kind() != RuleCase.Kind.FACT) {
          return;
        }
        problem = "'" + name + "' names facts, which never fire; name a fold that asks for them";
      } else if (rule.rule().toLowerCase(Locale.ROOT).contains(word)) {
        hint = "did you mean " + rule.name() + "?";
      }
    }
    throw new IllegalArgumentException(problem + " (" + hint + ")");
  }
}
