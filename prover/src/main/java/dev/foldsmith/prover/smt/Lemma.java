package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Term;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A property of a costly function, which stands in for its definition. It is used only after the
 * solver has proved it from that definition.
 *
 * @param eager whether it is stated from the start, or only once a model has broken it
 * @param statement what it says of one call
 * @param cases the parts in which it is proved, where the whole is too hard. They need not be
 *     exhaustive: the rest is a case too.
 */
record Lemma(
    String name, boolean eager, UnaryOperator<Term> statement, Function<Term, List<Case>> cases) {

  /** The calls whose {@code operand} has this constant {@code value}. */
  record Case(Term operand, Term value) {}

  static Lemma eager(String name, UnaryOperator<Term> statement) {
    return new Lemma(name, true, statement, call -> List.of());
  }

  static Lemma lazy(String name, UnaryOperator<Term> statement) {
    return new Lemma(name, false, statement, call -> List.of());
  }

  Lemma by(Function<Term, List<Case>> parts) {
    return new Lemma(name, eager, statement, parts);
  }
}
