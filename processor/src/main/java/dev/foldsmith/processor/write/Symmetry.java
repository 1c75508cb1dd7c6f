package dev.foldsmith.processor.write;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.prover.claim.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the commutative nodes for which trying the other operand order could change nothing. */
final class Symmetry {
  private static final Set<String> COMMUTATIVE =
      Set.of("plus", "times", "and", "or", "xor", "eq", "ne", "umin", "umax", "smin", "smax");

  private Symmetry() {}

  static boolean needsBothOrders(Case source, Expr.Operation node) {
    if (!node.op().isCommutative()) {
      return false;
    } else if (!commutesPlainly(node)) {
      return true;
    }
    Expr left = node.operands().get(0);
    Expr right = node.operands().get(1);
    if (!(left instanceof Expr.Variable && right instanceof Expr.Variable)) {
      return !left.equals(right);
    }
    // Where two variables may change places, that settles the order of just one node over them.
    boolean isFirst =
        Exprs.only(Expr.Operation.class, source.matched()).stream()
            .filter(other -> other.operands().contains(left) && other.operands().contains(right))
            .findFirst()
            .filter(node::equals)
            .isPresent();
    if (!isFirst && !left.equals(right)) {
      return true;
    }
    List<Expr> all = new ArrayList<>(source.readers());
    all.add(source.claim().match());
    Map<Expr, Expr> swap = left.equals(right) ? Map.of() : Map.of(left, right, right, left);
    return !all.stream().allMatch(part -> normal(part, Map.of()).equals(normal(part, swap)));
  }

  private static boolean commutesPlainly(Expr.Operation node) {
    return node.op().isCommutative()
        && (node.predicate() == null
            || (node.predicate() instanceof Expr.PredicateLiteral literal
                && literal.predicate().swapped() == literal.predicate()));
  }

  /** A text that is the same for expressions that differ only in commutative operands' order. */
  private static String normal(Expr expr, Map<Expr, Expr> swap) {
    List<String> parts = new ArrayList<>();
    expr.parts().forEach(part -> parts.add(normal(part, swap)));
    String head;
    if (expr instanceof Expr.Operation node) {
      head = "node " + node.id();
      if (commutesPlainly(node)) {
        Collections.sort(parts.subList(0, 2));
      }
    } else if (expr instanceof Expr.Computed computed) {
      head = computed.computation() + " " + computed.type();
      if (COMMUTATIVE.contains(computed.computation().name())) {
        Collections.sort(parts);
      }
    } else if (expr instanceof Expr.Known known) {
      head = known.analysis().name();
    } else if (expr instanceof Expr.Variable variable) {
      head = ((Expr.Variable) swap.getOrDefault(variable, variable)).name();
    } else {
      head = expr.toString();
    }
    return head + parts;
  }
}
