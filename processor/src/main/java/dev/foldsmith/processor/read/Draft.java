package dev.foldsmith.processor.read;

import com.sun.source.util.TreePath;
import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression as it was read, before a case settles its alternatives and types. Each instance is
 * a different value.
 */
abstract sealed class Draft implements Meta {
  /** Two sorts that must agree wherever a draft takes part. */
  record Equation(Sort left, Sort right) {}

  final TreePath site;
  final Sort sort;
  final List<Equation> equations = new ArrayList<>();

  /** The parameter or first local variable that holds it. */
  @Nullable String name;

  private Draft(TreePath site, Sort sort) {
    this.site = site;
    this.sort = sort;
  }

  final void equate(Sort left, Sort right) {
    equations.add(new Equation(left, right));
  }

  /** A parameter of the rule. */
  static final class Variable extends Draft {
    final boolean isConstant;

    Variable(TreePath site, Sort sort, String name, boolean isConstant) {
      super(site, sort);
      this.name = name;
      this.isConstant = isConstant;
    }
  }

  /** A flag that a node is given, always or under a condition. */
  record FlagDraft(int bit, @Nullable Draft when) {}

  /** An operation. */
  static final class Node extends Draft {
    final Op op;
    final List<Draft> operands;
    final @Nullable Draft predicate;
    final List<FlagDraft> flags;

    Node(
        TreePath site,
        Sort sort,
        Op op,
        List<Draft> operands,
        @Nullable Draft predicate,
        List<FlagDraft> flags) {
      super(site, sort);
      this.op = op;
      this.operands = operands;
      this.predicate = predicate;
      this.flags = flags;
    }
  }

  /** A tree of one operation. */
  static final class Tree extends Draft {
    final Op op;
    final List<Draft> leaves;

    Tree(TreePath site, Op op, List<Draft> leaves) {
      super(site, leaves.get(0).sort);
      this.op = op;
      this.leaves = leaves;
      leaves.forEach(leaf -> equate(sort, leaf.sort));
    }
  }

  /** A pattern that brings its own guards. */
  static final class Guarded extends Draft {
    final Draft pattern;
    final List<Draft> guards;

    Guarded(TreePath site, Draft pattern, List<Draft> guards) {
      super(site, pattern.sort);
      this.pattern = pattern;
      this.guards = guards;
    }
  }

  /** Several forms of one value. */
  static final class Alternatives extends Draft {
    final List<Draft> options;

    Alternatives(TreePath site, Sort sort, List<Draft> options) {
      super(site, sort);
      this.options = options;
    }
  }

  /** A call of an instruction or of a {@code @Free} helper. The chain, if any, comes last. */
  static final class Call extends Draft {
    final Callee callee;
    final List<Draft> operands;
    final Draft meaning;

    Call(TreePath site, Callee callee, List<Draft> operands, Draft meaning) {
      super(site, meaning.sort);
      this.callee = callee;
      this.operands = operands;
      this.meaning = meaning;
    }
  }

  /** The root of the match, whatever that turns out to be. */
  static final class Root extends Draft {
    Root(TreePath site) {
      super(site, Sort.scalar());
    }
  }

  /** Makes a {@link Derived} expression from its finished parts. */
  interface Maker {
    Expr make(List<Expr> parts, TypeRef type);
  }

  /** A literal, or something that is worked out as the rule fires. */
  static final class Derived extends Draft {
    final List<Draft> parts;

    /** Whether its parts are values of the match that it asks about, rather than constants. */
    final boolean asks;

    final Maker maker;

    Derived(TreePath site, Sort sort, List<Draft> parts, boolean asks, Maker maker) {
      super(site, sort);
      this.parts = parts;
      this.asks = asks;
      this.maker = maker;
    }
  }
}
