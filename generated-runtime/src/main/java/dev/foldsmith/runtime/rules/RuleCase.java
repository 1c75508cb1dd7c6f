package dev.foldsmith.runtime.rules;

import java.util.Comparator;

/**
 * One case of a rule: one of its outcomes, for one choice of its {@code @AnyOf} operations and
 * alternatives.
 *
 * @param patternClass the qualified name of the class that declares the rule
 * @param rule the method's name
 * @param cost for a selection, what its instructions cost less what they cover; otherwise zero
 * @param size the number of nodes in the match
 * @param match the match, as algebra
 * @param guards the conditions, as algebra; empty if there are none
 * @param result the replacement, or what the fact says
 * @param types the types at which it fires, in words
 * @param excuse the author's reason for a bounded or licensed proof; otherwise empty
 * @param witness a module on which it fires, found by the solver
 */
public record RuleCase(
    String patternClass,
    String rule,
    String file,
    int line,
    Kind kind,
    int cost,
    int size,
    String match,
    String guards,
    String result,
    Proof proof,
    String types,
    String excuse,
    String witness) {

  /** What a case does. */
  public enum Kind {
    /** A fold to an existing value or a constant, which {@code instsimplify} runs too. */
    SIMPLIFICATION,
    /** A fold that builds nodes. */
    COMBINATION,
    /** A fold that builds machine instructions. */
    SELECTION,
    FACT
  }

  /** How far the solver's proof goes. */
  public enum Proof {
    PROVED,
    BOUNDED,
    LICENSED
  }

  /** The order in which folds get their turn. Equal cases keep their order in the pack. */
  public static Comparator<RuleCase> priority() {
    return Comparator.comparingInt(RuleCase::cost)
        .thenComparingInt(rule -> -rule.size())
        .thenComparing(RuleCase::patternClass)
        .thenComparingInt(RuleCase::line);
  }

  /** The rule's name with its class's simple name, as in {@code Casts.truncOfZext}. */
  public String name() {
    return patternClass.substring(patternClass.lastIndexOf('.') + 1) + "." + rule;
  }
}
