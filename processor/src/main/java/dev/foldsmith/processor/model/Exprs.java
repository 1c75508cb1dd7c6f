package dev.foldsmith.processor.model;

import dev.foldsmith.prover.claim.Computation;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks and combines the expressions of a claim. */
public final class Exprs {
  public static final TypeRef TRUTH = new TypeRef.Fixed(Type.I1);
  public static final Expr.Static TRUE = new Expr.IntLiteral(BigInteger.ONE, TRUTH);
  public static final Expr.Static FALSE = new Expr.IntLiteral(BigInteger.ZERO, TRUTH);

  private static final Computation AND = Computation.ofWords("and");
  private static final Computation OR = Computation.ofWords("or");
  private static final Computation NOT = Computation.ofWords("not");

  private Exprs() {}

  /** All that {@code whole} refers to directly. */
  public static List<Expr> parts(Expr whole) {
    List<Expr> parts = new ArrayList<>();
    if (whole instanceof Expr.Operation node) {
      if (node.predicate() != null) {
        parts.add(node.predicate());
      }
      parts.addAll(node.operands());
      node.flags().stream().map(Expr.FlagSetting::when).forEach(when -> addIfAny(parts, when));
    } else if (whole instanceof Expr.Nested tree) {
      parts.addAll(tree.leaves());
    } else if (whole instanceof Expr.Computed computed) {
      parts.addAll(computed.arguments());
    } else if (whole instanceof Expr.Known known) {
      parts.add(known.subject());
    } else if (whole instanceof Expr.HasFlag test) {
      parts.add(test.subject());
    } else if (whole instanceof Expr.Hint hint) {
      parts.add(hint.subject());
    } else if (whole instanceof Expr.Independent test) {
      parts.add(test.value());
      parts.add(test.effect());
    }
    return parts;
  }

  private static void addIfAny(List<Expr> parts, @Nullable Expr part) {
    if (part != null) {
      parts.add(part);
    }
  }

  /** The roots and all that they refer to, each once, parts before wholes. */
  public static List<Expr> postOrder(Collection<? extends Expr> roots) {
    Set<Expr> order = new LinkedHashSet<>();
    roots.forEach(root -> addPostOrder(root, order));
    return List.copyOf(order);
  }

  private static void addPostOrder(Expr whole, Set<Expr> order) {
    if (!order.contains(whole)) {
      parts(whole).forEach(part -> addPostOrder(part, order));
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
      operands(value).forEach(operand -> addValues(operand, order));
    }
  }

  /** A node's operands or a tree's leaves. */
  public static List<Expr> operands(Expr value) {
    if (value instanceof Expr.Operation node) {
      return node.operands();
    }
    return value instanceof Expr.Nested tree ? tree.leaves() : List.of();
  }

  /** The number of paths from {@code root} to {@code value}. */
  public static int reads(Expr root, Expr value) {
    return root.equals(value)
        ? 1
        : operands(root).stream().mapToInt(operand -> reads(operand, value)).sum();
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
        : new Expr.Computed(AND, List.of(one, other), TRUTH);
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

  /** The truths whose conjunction {@code truth} is. */
  public static List<Expr.Static> conjuncts(Expr.Static truth) {
    return truth instanceof Expr.Computed both && both.computation().equals(AND)
        ? both.arguments().stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(truth);
  }
}
