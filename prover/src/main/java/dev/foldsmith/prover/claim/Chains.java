package dev.foldsmith.prover.claim;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the order of effects out of a claim. */
public final class Chains {
  /** The type of a chain. */
  public static final TypeRef TYPE = new TypeRef.Fixed(Type.TOKEN);

  private Chains() {}

  public static boolean isChain(Expr expr) {
    return expr.type().equals(TYPE);
  }

  /** The chain that an effect takes; null if {@code expr} is no effect. */
  public static @Nullable Expr input(Expr expr) {
    if (expr instanceof Expr.Operation node
        && node.op() != Op.AFTER
        && !node.operands().isEmpty()) {
      Expr last = node.operands().get(node.operands().size() - 1);
      return isChain(last) ? last : null;
    }
    return null;
  }

  /** A node's operands without its chain. */
  public static List<Expr> values(Expr.Operation node) {
    return node.operands().subList(0, node.operands().size() - (input(node) == null ? 0 : 1));
  }

  /** The effect whose output a chain is, or the variable that it is. */
  public static Expr producer(Expr chain) {
    return chain instanceof Expr.Operation node && node.op() == Op.AFTER
        ? node.operands().get(0)
        : chain;
  }

  /** The effects that lead up to a chain or an effect, first to last. */
  public static List<Expr.Operation> upTo(Expr end) {
    Expr last = producer(end);
    Expr input = input(last);
    List<Expr.Operation> run = input == null ? new ArrayList<>() : upTo(input);
    if (input != null) {
      run.add((Expr.Operation) last);
    }
    return run;
  }

  /** The longest run of effects that {@code value} depends on. */
  public static List<Expr.Operation> within(Expr value) {
    List<Expr.Operation> longest = upTo(value);
    if (value instanceof Expr.Operation node) {
      for (Expr operand : node.operands()) {
        List<Expr.Operation> run = within(operand);
        longest = run.size() > longest.size() ? run : longest;
      }
    }
    return longest;
  }

  /**
   * The effects that remain once {@code replacement} has taken the place of {@code match}. One that
   * builds no effect leaves all but the root in place.
   */
  public static List<Expr.Operation> remaining(Expr.Operation match, Expr replacement) {
    List<Expr.Operation> matched = within(match);
    List<Expr.Operation> own = within(replacement);
    if (isChain(replacement) || !matched.containsAll(own)) {
      return own;
    }
    return matched.stream().filter(effect -> !effect.equals(match)).toList();
  }
}
