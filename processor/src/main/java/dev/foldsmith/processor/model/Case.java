package dev.foldsmith.processor.model;

import com.sun.source.util.TreePath;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One outcome of a rule, for one choice of its operations and alternatives.
 *
 * @param choice the operations chosen, as in {@code f = sin}; empty if there are none
 * @param site where the outcome is written
 * @param guardTexts the claim's guards as the author wrote them
 * @param resultText the replacement as algebra, or the fact as the author wrote it
 */
public record Case(
    Rule rule,
    String choice,
    TreePath site,
    Claim claim,
    List<String> guardTexts,
    String resultText) {

  /** What a fold puts in place of its match; null for a fact. */
  public @Nullable Expr replacement() {
    return claim.conclusion() instanceof Claim.Replaces fold ? fold.replacement() : null;
  }

  /** The values of the match, each once, the root first. */
  public List<Expr> matched() {
    return Exprs.values(claim.match());
  }

  /** The nodes that the replacement builds, operands before their users. */
  public List<Expr.Operation> built() {
    Expr replacement = replacement();
    if (replacement == null) {
      return List.of();
    }
    List<Expr> matched = matched();
    return Exprs.only(Expr.Operation.class, Exprs.postOrder(List.of(replacement))).stream()
        .filter(node -> !matched.contains(node))
        .toList();
  }

  /** Where the root is a call: the one new node that calls the same function, if there is one. */
  public Expr.@Nullable Operation rebuiltCall() {
    Expr.Operation root = claim.match();
    boolean isCall = root.op().form() == Op.Form.INTRINSIC || root.op().form() == Op.Form.LIBRARY;
    List<Expr.Operation> calls = built().stream().filter(node -> node.op() == root.op()).toList();
    return isCall && calls.size() == 1 && typesOf(calls.get(0)).equals(typesOf(root))
        ? calls.get(0)
        : null;
  }

  private static List<TypeRef> typesOf(Expr.Operation node) {
    return List.of(node.type(), node.operands().get(0).type());
  }

  /** The guards and the conclusion: all that reads the match. */
  public List<Expr> readers() {
    List<Expr> readers = new ArrayList<>(claim.guards());
    if (claim.conclusion() instanceof Claim.Replaces fold) {
      readers.add(fold.replacement());
    } else if (claim.conclusion() instanceof Claim.Answers fact) {
      readers.add(fact.answer());
    }
    return readers;
  }

  /** Every expression of the claim, each once, parts before wholes. */
  public List<Expr> expressions() {
    List<Expr> roots = new ArrayList<>(List.of(claim.match()));
    roots.addAll(readers());
    return Exprs.postOrder(roots);
  }

  /** How specific the match is: its operations and constants. */
  public int size() {
    return (int) matched().stream().filter(value -> !(value instanceof Expr.Variable)).count();
  }

  /** The rule's name and this case's choice, for messages. */
  public String title() {
    return choice.isEmpty() ? rule.name() : rule.name() + " with " + choice;
  }
}
