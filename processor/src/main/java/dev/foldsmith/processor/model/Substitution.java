package dev.foldsmith.processor.model;

import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts other expressions and types in place of some. */
public record Substitution(Map<Expr, Expr> exprs, Map<TypeRef, TypeRef> types) {

  public Claim apply(Claim claim) {
    Claim.Conclusion conclusion = claim.conclusion();
    if (conclusion instanceof Claim.Replaces fold) {
      conclusion = new Claim.Replaces(apply(fold.replacement()));
    } else if (conclusion instanceof Claim.Answers fact) {
      conclusion = new Claim.Answers(fact.analysis(), word(fact.answer()));
    }
    return new Claim(
        (Expr.Operation) apply(claim.match()),
        words(claim.guards()),
        conclusion,
        claim.standard(),
        claim.allowsUndef());
  }

  public List<Expr.Static> words(List<Expr.Static> words) {
    return words.stream().map(this::word).toList();
  }

  private Expr.Static word(Expr.Static word) {
    return (Expr.Static) apply(word);
  }

  private Expr.@Nullable Static wordIfAny(Expr.@Nullable Static word) {
    return word == null ? null : word(word);
  }

  private Expr apply(Expr expr) {
    TypeRef type = type(expr.type());
    if (exprs.containsKey(expr)) {
      return exprs.get(expr);
    } else if (expr instanceof Expr.Operation node) {
      return new Expr.Operation(
          node.id(),
          node.name(),
          node.op(),
          node.operands().stream().map(this::apply).toList(),
          wordIfAny(node.predicate()),
          node.flags().stream()
              .map(each -> new Expr.FlagSetting(each.flag(), wordIfAny(each.when())))
              .toList(),
          type);
    } else if (expr instanceof Expr.Nested tree) {
      return new Expr.Nested(
          tree.id(),
          tree.name(),
          tree.op(),
          tree.leaves().stream().map(this::apply).toList(),
          type);
    } else if (expr instanceof Expr.Computed computed) {
      return new Expr.Computed(computed.computation(), words(computed.arguments()), type);
    } else if (expr instanceof Expr.Known known) {
      return new Expr.Known(known.analysis(), apply(known.subject()), type);
    } else if (expr instanceof Expr.HasFlag test) {
      return new Expr.HasFlag(apply(test.subject()), test.flag());
    } else if (expr instanceof Expr.Hint hint) {
      return new Expr.Hint(hint.kind(), apply(hint.subject()));
    } else if (expr instanceof Expr.Independent test) {
      return new Expr.Independent(apply(test.value()), apply(test.effect()));
    } else if (expr instanceof Expr.Legal test) {
      return new Expr.Legal(test.op(), type(test.at()));
    } else if (expr instanceof Expr.DeclaredModes modes) {
      return new Expr.DeclaredModes(type(modes.of()));
    } else if (expr instanceof Expr.IntLiteral literal) {
      return new Expr.IntLiteral(literal.value(), type);
    } else if (expr instanceof Expr.FloatLiteral literal) {
      return new Expr.FloatLiteral(literal.value(), type);
    }
    return expr;
  }

  private TypeRef type(TypeRef type) {
    return types.getOrDefault(type, type);
  }
}
