package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Term;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** What is known of products and quotients while their circuits are hidden. */
final class IntegerLemmas {
  private static final List<Lemma> TIMES =
      List.of(
          Lemma.eager("zero", r -> hasZero(r).implies(r.isZero())),
          byPowerOfTwo(1, (r, k) -> r.eq(r.operand(0).shl(k))),
          byPowerOfTwo(0, (r, k) -> r.eq(r.operand(1).shl(k))));

  private static final List<Lemma> OVERFLOWS =
      List.of(
          Lemma.eager("zero", r -> hasZero(r).implies(r.not())),
          byPowerOfTwo(1, (r, k) -> r.eq(r.operand(0).intersects(k.highBits()))),
          byPowerOfTwo(0, (r, k) -> r.eq(r.operand(1).intersects(k.highBits()))));

  private static final List<Lemma> UDIV =
      List.of(
          Lemma.eager("bounds", IntegerLemmas::quotientBounds),
          byPowerOfTwo(1, (r, k) -> r.eq(r.operand(0).lshr(k))));

  private static final List<Lemma> UREM =
      List.of(
          Lemma.eager("bounds", IntegerLemmas::remainderBounds),
          byPowerOfTwo(1, (r, k) -> r.eq(r.operand(0).and(r.operand(1).minus(r.constant(1))))));

  private IntegerLemmas() {}

  static List<Lemma> of(Term call) {
    return switch (call.kind()) {
      case TIMES -> TIMES;
      case TIMES_OVERFLOWS -> OVERFLOWS;
      case UDIV -> UDIV;
      case UREM -> UREM;
      default -> List.of();
    };
  }

  private static Term hasZero(Term call) {
    return call.operand(0).isZero().or(call.operand(1).isZero());
  }

  private static Term quotientBounds(Term q) {
    Term a = q.operand(0);
    Term b = q.operand(1);
    Term isOnce = a.uge(b).and(a.minus(b).ult(b));
    return b.isZero().or(q.ule(a).and(q.isZero().eq(a.ult(b))).and(q.eq(q.constant(1)).eq(isOnce)));
  }

  private static Term remainderBounds(Term r) {
    Term a = r.operand(0);
    Term b = r.operand(1);
    Term isOnce = a.uge(b).and(a.minus(b).ult(b));
    return b.isZero()
        .or(
            r.ult(b)
                .and(r.ule(a))
                .and(a.ult(b).implies(r.eq(a)))
                .and(isOnce.implies(r.eq(a.minus(b)))));
  }

  /** What holds of a call and {@code k} where an operand is two to the {@code k}. */
  private static Lemma byPowerOfTwo(int operand, BiFunction<Term, Term, Term> statement) {
    return Lemma.lazy(
            "power of two " + operand,
            call -> {
              Term power = call.operand(operand);
              Term exponent = Circuits.trailingZeros(power).zextOrTrunc(power);
              return power.isPowerOfTwo().implies(statement.apply(call, exponent));
            })
        .by(call -> powersOfTwo(call.operand(operand)));
  }

  private static List<Lemma.Case> powersOfTwo(Term word) {
    return IntStream.range(0, word.width().max())
        .mapToObj(k -> new Lemma.Case(word, word.constant(1).shl(word.constant(k))))
        .toList();
  }
}
