package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Expr;
import java.util.List;
import java.util.stream.Stream;

/**
 * Refuses a replacement that takes over an inner effect's users while it reads a value that may be
 * one of them.
 */
final class Acyclicity {
  private Acyclicity() {}

  static Stream<Problem> check(Case source) {
    Expr replacement = source.replacement();
    List<Expr.Operation> displaced = source.displaced();
    if (replacement == null || displaced.isEmpty() || displaced.get(0).equals(source.entry())) {
      return Stream.empty();
    }
    List<Expr.Operation> remaining = Chains.remaining(source.claim().match(), replacement);
    if (remaining.isEmpty()) {
      return Stream.empty();
    }
    // Whatever depends on a later effect depends on the first one too.
    Expr.Operation first = displaced.get(0);
    Expr.Operation successor = remaining.get(remaining.size() - 1);
    return Exprs.only(Expr.Variable.class, Exprs.values(successor)).stream()
        .filter(variable -> !Exprs.values(first).contains(variable))
        .filter(variable -> !isGuarded(source, variable, first))
        .map(
            variable ->
                new Problem(Tag.CYCLE, source.site(), draw(source, variable, first, successor)));
  }

  private static boolean isGuarded(Case source, Expr variable, Expr.Operation effect) {
    return Exprs.only(
            Expr.Independent.class,
            source.claim().guards().stream().flatMap(guard -> guard.conjuncts().stream()).toList())
        .stream()
        .anyMatch(
            guard ->
                Chains.upTo(effect).contains(guard.effect())
                    && Exprs.values(guard.value()).contains(variable));
  }

  private static String draw(
      Case source, Expr.Variable variable, Expr.Operation old, Expr.Operation successor) {
    String name = variable.name();
    String effect = Algebra.brief(old);
    return String.join(
        "\n",
        source.title() + " could tie the DAG in a cycle",
        ".-> the new " + Algebra.of(successor) + " reads " + name,
        "|   " + name + " may depend on what follows " + effect,
        "'-- what follows " + effect + " then follows the new node",
        "add the guard: independentOf(" + name + ", " + effect + ")");
  }
}
