package dev.foldsmith.processor.model;

import dev.foldsmith.prover.claim.Computation;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Walks and combines the expressions of a claim. */
public final class Exprs {
  public static final TypeRef TRUTH = new TypeRef.Fixed(Type.I1);
  public static final Expr.Static TRUE = new Expr.IntLiteral(BigInteger.ONE, TRUTH);
  public static final Expr.Static FALSE = new Expr.IntLiteral(BigInteger.ZERO, TRUTH);

  private static final Computation OR = Computation.ofWords("or");
  private static final Computation NOT = Computation.ofWords("not");

  private Exprs() {}

  /** The roots and all that they refer to, each once, parts before wholes. */
  public static List<Expr> postOrder(Collection<? extends Expr> roots) {
    Set<Expr> order = new LinkedHashSet<>();
    roots.forEach(root -> addPostOrder(root, order));
    return List.copyOf(order);
  }

  private static void addPostOrder(Expr whole, Set<Expr> order) {
    if (!order.contains(whole)) {
      whole.parts().forEach(part -> addPostOrder(part, order));
      order.add(whole);
    }
  }

  /** A value and, through operands alone, those that flow into it; each once, users first. */
  public static List<Expr> values(Expr root) {
    Set<Expr> order = new LinkedHashSet<>();
    addValues(root, order);
    return List.copyOf(order);
  }

  private static void addValues(Expr value, Set<Expr> order) {
    if (order.add(value)) {
      value.operands().forEach(operand -> addValues(operand, order));
    }
  }

  /** The number of paths from {@code root} to {@code value}. */
  public static int reads(Expr root, Expr value) {
    return root.equals(value)
        ? 1
        : root.operands().stream().mapToInt(operand -> reads(operand, value)).sum();
  }

  /** Whether the value is a constant once the nodes in it have been folded. */
  public static boolean isConstant(Expr value) {
    if (value instanceof Expr.Operation node) {
      return !node.op().isAxiomatic()
          && node.op().form() != Op.Form.DAG
          && node.operands().stream().allMatch(Exprs::isConstant);
    }
    return !(value instanceof Expr.Variable || value instanceof Expr.Nested);
  }

  /** Whether an operation's signature allows this first operand and result. */
  public static boolean converts(Op op, Type from, Type to) {
    return switch (op.signature()) {
      case INT_WIDEN, FP_WIDEN -> from.width() < to.width();
      case INT_NARROW, FP_NARROW -> from.width() > to.width();
      case REINTERPRET -> from.width() == to.width();
      default -> true;
    };
  }

  /** Whether a node becomes no instruction of its own. */
  public static boolean isFree(Expr.Operation node) {
    return switch (node.op()) {
      case AFTER, ADDRESS, TRUNC, ANYEXT, FREEZE -> true;
      default -> false;
    };
  }

  public static <T extends Expr> List<T> only(Class<T> kind, Collection<? extends Expr> all) {
    return all.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The flags that a node always has. */
  public static int fixedFlags(Expr.Operation node) {
    return node.flags().stream()
        .filter(setting -> setting.when() == null)
        .mapToInt(Expr.FlagSetting::flag)
        .reduce(0, (one, other) -> one | other);
  }

  public static Expr.Static and(Expr.Static one, Expr.Static other) {
    if (one.equals(FALSE) || other.equals(TRUE)) {
      return one;
    }
    return one.equals(TRUE) || other.equals(FALSE)
        ? other
        : new Expr.Computed(Computation.AND, List.of(one, other), TRUTH);
  }

  public static Expr.Static or(Expr.Static one, Expr.Static other) {
    if (one.equals(TRUE) || other.equals(FALSE) || one.equals(other)) {
      return one;
    }
    return one.equals(FALSE) || other.equals(TRUE)
        ? other
        : new Expr.Computed(OR, List.of(one, other), TRUTH);
  }

  public static Expr.Static not(Expr.Static truth) {
    return new Expr.Computed(NOT, List.of(truth), TRUTH);
  }
}
