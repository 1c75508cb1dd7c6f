package dev.foldsmith.x86.rules.legalise;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.EQ;
import static dev.foldsmith.dsl.Pred.SGT;
import static dev.foldsmith.dsl.Pred.SLT;
import static dev.foldsmith.dsl.Pred.UGT;
import static dev.foldsmith.dsl.Pred.ULT;
import static dev.foldsmith.dsl.Stage.LEGALISE;

import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Pred;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Widths;

/** The integer intrinsics that are a comparison and a choice, at any width. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class IntegerExpansions {
  /** An operation that gives the operand for which a predicate holds. */
  enum Winner {
    LEAST(Dsl::smin, SLT),
    GREATEST(Dsl::smax, SGT),
    LOWEST(Dsl::umin, ULT),
    HIGHEST(Dsl::umax, UGT);

    final Binary<Int> op;
    final Pred wins;

    Winner(Binary<Int> op, Pred wins) {
      this.op = op;
      this.wins = wins;
    }
  }

  /** A three-way comparison, and its order. */
  enum ThreeWay {
    SIGNED(Dsl::scmp, SLT),
    UNSIGNED(Dsl::ucmp, ULT);

    final Binary<Int> op;
    final Pred less;

    ThreeWay(Binary<Int> op, Pred less) {
      this.op = op;
      this.less = less;
    }
  }

  /** min(x, y) → x < y ? x : y */
  @Fold(on = LEGALISE)
  Rule extreme(Winner w, @Widths(max = 64) Int x, Int y) {
    return match(w.op.of(x, y)).to(select(icmp(w.wins, x, y), x, y));
  }

  /** |x| → x < 0 ? -x : x */
  @Fold(on = LEGALISE)
  Rule magnitude(@Widths(max = 64) Int x) {
    return match(abs(x)).to(select(isBelowZero(x), neg(x), x));
  }

  /** x <=> y → (x > y) - (x < y) */
  @Fold(on = LEGALISE)
  Rule threeWay(ThreeWay t, @Widths(max = 64) Int x, Int y) {
    return match(t.op.of(x, y)).to(sub(zext(icmp(t.less, y, x)), zext(icmp(t.less, x, y))));
  }

  /** uadd.sat(x, y) → all ones if the sum wraps */
  @Fold(on = LEGALISE)
  Rule saturatedUnsignedSum(@Widths(max = 64) Int x, Int y) {
    Int sum = add(x, y);
    return match(uaddSat(x, y)).to(select(icmp(ULT, sum, x), lit(-1), sum));
  }

  /** usub.sat(x, y) → x < y ? 0 : x - y */
  @Fold(on = LEGALISE)
  Rule saturatedUnsignedDifference(@Widths(max = 64) Int x, Int y) {
    return match(usubSat(x, y)).to(select(icmp(ULT, x, y), lit(0), sub(x, y)));
  }

  /** sadd.sat(x, y) → x's limit if the sum's sign is neither operand's */
  @Fold(on = LEGALISE)
  Rule saturatedSum(@Widths(max = 64) Int x, Int y) {
    Int sum = add(x, y);
    return match(saddSat(x, y))
        .to(select(isBelowZero(and(xor(sum, x), xor(sum, y))), limitOnSideOf(x), sum));
  }

  /** ssub.sat(x, y) → x's limit if its sign is neither y's nor the difference's */
  @Fold(on = LEGALISE)
  Rule saturatedDifference(@Widths(max = 64) Int x, Int y) {
    Int difference = sub(x, y);
    return match(ssubSat(x, y))
        .to(select(isBelowZero(and(xor(x, y), xor(x, difference))), limitOnSideOf(x), difference));
  }

  /** ushl.sat(x, n) → all ones unless shifting back gives x */
  @Fold(on = LEGALISE)
  Rule saturatedUnsignedShift(@Widths(max = 64) Int x, Int n) {
    Int shifted = shl(x, n);
    return match(ushlSat(x, n)).to(select(icmp(EQ, lshr(shifted, n), x), shifted, lit(-1)));
  }

  /** sshl.sat(x, n) → x's limit unless shifting back gives x */
  @Fold(on = LEGALISE)
  Rule saturatedShift(@Widths(max = 64) Int x, Int n) {
    Int shifted = shl(x, n);
    return match(sshlSat(x, n))
        .to(select(icmp(EQ, ashr(shifted, n), x), shifted, limitOnSideOf(x)));
  }

  private static Bool isBelowZero(Int x) {
    return icmp(SLT, x, lit(0));
  }

  private static Int limitOnSideOf(Int x) {
    return xor(ashr(x, widthOf(x).minus(1)), zero(typeOf(x)).signedMax());
  }
}
