package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.runtime.semantics.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The lemmas that let a proof take a tree of any depth for a value that absorbs its leaves: a node
 * absorbs its operand, and a node absorbs whatever its operand absorbs.
 */
public final class Induction {
  private Induction() {}

  public static List<Obligation<Term>> obligations(Anatomy anatomy, Typing typing) {
    List<Obligation<Term>> obligations = new ArrayList<>();
    for (Expr.Nested tree : anatomy.all(Expr.Nested.class)) {
      obligations.add(obligation(anatomy, typing, tree, true));
      obligations.add(obligation(anatomy, typing, tree, false));
    }
    return obligations;
  }

  private static Obligation<Term> obligation(
      Anatomy anatomy, Typing typing, Expr.Nested tree, boolean isBase) {
    Run<Term> run = new Run<>(anatomy, typing, Reading.PLAIN, new SymbolicWorld());
    Value<Term> leaf = run.another(tree, "leaf");
    Value<Term> below = isBase ? leaf : run.another(tree, "subtree");
    Term premise = run.conditions();
    if (!isBase) {
      premise = premise.and(run.absorbs(tree, below, leaf, run.given()));
    }
    Statics<Term> statics = run.statics();
    Term flags = statics.optional("node", tree.op(), tree).and(statics.flagsOf(tree));
    Value<Term> node = run.join(tree, flags, below, run.another(tree, "other"), run.given());
    return new Obligation<>(
        premise.and(run.assumed()),
        run.absorbs(tree, node, leaf, run.picked()).not(),
        run.picked().choices(),
        run.given().choices(),
        List.of(node));
  }
}
