package dev.foldsmith.prover.claim;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a claim. Equal expressions are the same value, so a replacement reuses a matched node
 * by containing it.
 */
public sealed interface Expr {
  TypeRef type();

  /** A node's operands or a tree's leaves: the values that flow into it. */
  default List<Expr> operands() {
    return this instanceof Nested tree ? tree.leaves() : List.of();
  }

  /** All that it refers to directly, operands first. */
  default List<Expr> parts() {
    List<Expr> parts = new ArrayList<>(operands());
    if (this instanceof Operation node) {
      if (node.predicate() != null) {
        parts.add(node.predicate());
      }
      for (FlagSetting setting : node.flags()) {
        if (setting.when() != null) {
          parts.add(setting.when());
        }
      }
    } else if (this instanceof Computed computed) {
      parts.addAll(computed.arguments());
    } else if (this instanceof Known known) {
      parts.add(known.subject());
    } else if (this instanceof HasFlag test) {
      parts.add(test.subject());
    } else if (this instanceof Hint hint) {
      parts.add(hint.subject());
    } else if (this instanceof Independent test) {
      parts.addAll(List.of(test.value(), test.effect()));
    }
    return parts;
  }

  /**
   * A word that is known when the rule fires. It is never poison or undef, and as an operand it is
   * a constant. In a match, all but a {@link Constant} ask for a constant of that value.
   */
  sealed interface Static extends Expr {
    /** The truths whose conjunction it is. */
    default List<Static> conjuncts() {
      return this instanceof Computed both && both.computation().equals(Computation.AND)
          ? both.arguments().stream().flatMap(part -> part.conjuncts().stream()).toList()
          : List.of(this);
    }
  }

  /** Any value at all, poison and undef included. */
  record Variable(String name, TypeRef type) implements Expr {}

  /** The constant {@code poison}. */
  record Poison(TypeRef type) implements Expr {}

  /** The constant {@code undef}. */
  record Undef(TypeRef type) implements Expr {}

  /**
   * A node. The {@code id} tells apart nodes that are written alike. One that has a place in the
   * chain takes its {@link Chains input chain} as an extra, last operand.
   *
   * @param name what the author calls it, if anything
   * @param flags in a match, the flags that it must have, while others may be set or not; in a
   *     replacement, all that it has
   */
  record Operation(
      int id,
      @Nullable String name,
      Op op,
      List<Expr> operands,
      @Nullable Static predicate,
      List<FlagSetting> flags,
      TypeRef type)
      implements Expr {
    /** The id all but tells nodes apart, and spares a walk of the whole graph. */
    @Override
    public int hashCode() {
      return id;
    }
  }

  /** One bit of {@code Flags}, set always or only where {@code when} holds. */
  record FlagSetting(int flag, @Nullable Static when) {}

  /** A tree of one or more {@code op} nodes, of any depth, that has each leaf as an operand. */
  record Nested(int id, @Nullable String name, Op op, List<Expr> leaves, TypeRef type)
      implements Expr {}

  /** Any constant, or any predicate that the comparison which binds it can have. */
  record Constant(String name, TypeRef type) implements Static {}

  /**
   * An integer, truncated to its type; zero is also the null pointer. A zero of any type stands for
   * that type where a {@link Computed} takes a {@code like}.
   */
  record IntLiteral(BigInteger value, TypeRef type) implements Static {}

  /** A floating-point number, rounded to its type. */
  record FloatLiteral(double value, TypeRef type) implements Static {}

  /** A predicate's code. */
  record PredicateLiteral(Predicate predicate) implements Static {
    @Override
    public TypeRef type() {
      return new TypeRef.Fixed(Type.integer(Predicate.WIDTH));
    }
  }

  /** The result of a computation. */
  record Computed(Computation computation, List<Static> arguments, TypeRef type) implements Static {
    /** Looks only two levels down: shared parts make a whole walk exponential. */
    @Override
    public int hashCode() {
      int hash = computation.hashCode();
      for (Static argument : arguments) {
        hash =
            31 * hash
                + (argument instanceof Computed inner ? inner.computation : argument).hashCode();
      }
      return hash;
    }
  }

  /** Any true answer of an analysis about a matched value. */
  record Known(Analysis analysis, Expr subject, TypeRef type) implements Static {}

  /** The denormal modes that the function declares for a type, as {@code Denormals} codes them. */
  record DeclaredModes(TypeRef of) implements Static {
    @Override
    public TypeRef type() {
      return new TypeRef.Fixed(Type.integer(4));
    }
  }

  /** A truth value that is known when the rule fires. */
  sealed interface Test extends Static {
    @Override
    default TypeRef type() {
      return new TypeRef.Fixed(Type.I1);
    }
  }

  /**
   * Whether a matched {@link Operation} has a flag. Of a {@link Nested}: whether any node between
   * its top and one of its leaves has it.
   */
  record HasFlag(Expr subject, int flag) implements Test {}

  /** A question about the shape of the code around a matched value. A proof allows any answer. */
  record Hint(Kind kind, Expr subject) implements Test {
    /** What is asked. */
    public enum Kind {
      ONE_USE,
      CONSTANT,
      FRAME_SLOT,
      /** It is a stack slot that only the match uses. As a guard, this makes its memory private. */
      ONLY_USED_HERE
    }
  }

  /** Whether a value is known not to depend on a matched effect. A proof allows any answer. */
  record Independent(Expr value, Expr effect) implements Test {}

  /** Whether the target has an operation at a type. A proof allows any answer. */
  record Legal(Op op, TypeRef at) implements Test {}
}
