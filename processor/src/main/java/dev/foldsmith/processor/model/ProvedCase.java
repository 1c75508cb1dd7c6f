package dev.foldsmith.processor.model;

import dev.foldsmith.prover.Verdict;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.Stages;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A case that the solver has proved. Only these reach the writers.
 *
 * @param witness a module on which it fires
 */
public record ProvedCase(Case source, Verdict.Proved proof, String witness) {

  /** Its entry in the catalogue. */
  public RuleCase describe() {
    Rule rule = source.rule();
    return new RuleCase(
        rule.patternClass().canonicalName(),
        rule.name(),
        rule.file(),
        rule.line(),
        kind(),
        source.cost(),
        source.size(),
        Algebra.of(source.claim().match()),
        String.join(", ", source.guardTexts()),
        source.resultText(),
        standard(),
        types(),
        rule.excuse(),
        witness);
  }

  public RuleCase.Kind kind() {
    if (source.replacement() == null) {
      return RuleCase.Kind.FACT;
    } else if (source.stages() == Stages.SELECT) {
      return RuleCase.Kind.SELECTION;
    }
    return source.built().stream().allMatch(Exprs::isConstant)
        ? RuleCase.Kind.SIMPLIFICATION
        : RuleCase.Kind.COMBINATION;
  }

  private RuleCase.Proof standard() {
    Claim.Standard standard = source.claim().standard();
    if (standard instanceof Claim.Bounded) {
      return RuleCase.Proof.BOUNDED;
    }
    return standard instanceof Claim.Licensed ? RuleCase.Proof.LICENSED : RuleCase.Proof.PROVED;
  }

  private String types() {
    List<TypeRef> types =
        source.matched().stream()
            .filter(value -> !Chains.isChain(value))
            .map(Expr::type)
            .distinct()
            .toList();
    List<TypeRef> variables = types.stream().filter(TypeRef.Variable.class::isInstance).toList();
    return (variables.isEmpty() ? types : variables)
        .stream().map(TypeSets::describe).distinct().collect(Collectors.joining("; "));
  }
}
