package dev.foldsmith.prover.claim;

import dev.foldsmith.runtime.analysis.Analysis;
import java.util.List;

/**
 * One case of a rule: wherever {@code match} matches and all {@code guards} hold, so does the
 * conclusion.
 *
 * <p>It is claimed for every choice of types under which each operation is well typed, those of the
 * replacement included: an extension widens, a truncation narrows and a bitcast keeps the size.
 */
public record Claim(
    Expr.Operation match,
    List<Expr.Static> guards,
    Conclusion conclusion,
    Standard standard,
    boolean allowsUndef) {

  /** A claim about IR, where a variable may be undef. The DAG has none. */
  public Claim(
      Expr.Operation match, List<Expr.Static> guards, Conclusion conclusion, Standard standard) {
    this(match, guards, conclusion, standard, true);
  }

  /** The same claim under other guards. */
  public Claim withGuards(List<Expr.Static> others) {
    return new Claim(match, others, conclusion, standard, allowsUndef);
  }

  /** What is claimed of the matched value. */
  public sealed interface Conclusion {}

  /** The {@code replacement} refines it. */
  public record Replaces(Expr replacement) implements Conclusion {}

  /** The {@code answer} is a true answer of the analysis about it. */
  public record Answers(Analysis analysis, Expr.Static answer) implements Conclusion {}

  /** How much of the claim the solver must prove. */
  public sealed interface Standard {}

  /** All of it. */
  public record Exact() implements Standard {}

  /** It is proved for integers up to {@code width} bits, and tested on wider ones. */
  public record Bounded(int width) implements Standard {}

  /** It is proved over the real numbers, as the match's fast-math licences allow. */
  public record Licensed() implements Standard {}
}
