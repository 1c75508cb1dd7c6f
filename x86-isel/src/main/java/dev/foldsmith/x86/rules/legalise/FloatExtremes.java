package dev.foldsmith.x86.rules.legalise;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.NNAN;
import static dev.foldsmith.dsl.Flag.NSZ;
import static dev.foldsmith.dsl.FpPred.F_OEQ;
import static dev.foldsmith.dsl.FpPred.F_OGT;
import static dev.foldsmith.dsl.FpPred.F_OLT;
import static dev.foldsmith.dsl.FpPred.F_UNO;
import static dev.foldsmith.dsl.Stage.LEGALISE;

import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpPred;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Ternary;
import dev.foldsmith.x86.rules.instructions.SseBits.Precision;

/**
 * The six minima and maxima as comparisons and choices. All of them order -0.0 below +0.0, which
 * SSE2's own do not, and they differ in whether a NaN wins.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class FloatExtremes {
  /** An operation, the predicate by which its first operand wins, and how it settles a tie. */
  enum Kind {
    MIN_NUMBER(
        (x, y) -> either(minnum(x, y), minimumnum(x, y)),
        F_OLT,
        Dsl::or,
        FloatExtremes::numberWins),
    MAX_NUMBER(
        (x, y) -> either(maxnum(x, y), maximumnum(x, y)),
        F_OGT,
        Dsl::and,
        FloatExtremes::numberWins),
    LEAST(Dsl::minimum, F_OLT, Dsl::or, FloatExtremes::nanWins),
    GREATEST(Dsl::maximum, F_OGT, Dsl::and, FloatExtremes::nanWins);

    final Binary<Fp> op;
    final FpPred wins;
    final Binary<Int> tie;
    final Ternary<Fp> unlessNan;

    Kind(Binary<Fp> op, FpPred wins, Binary<Int> tie, Ternary<Fp> unlessNan) {
      this.op = op;
      this.wins = wins;
      this.tie = tie;
      this.unlessNan = unlessNan;
    }

    Fp winner(Fp x, Fp y) {
      return select(fcmp(wins, x, y), x, y);
    }

    /** Equal numbers differ at most in the sign of a zero. */
    Fp exactly(Precision p, Fp x, Fp y) {
      Fp settled = p.number(tie.of(p.bits(x), p.bits(y)));
      return unlessNan.of(x, y, select(fcmp(F_OEQ, x, y), settled, winner(x, y)));
    }
  }

  /** min(x, y) → x < y ? x : y, with as much care for NaNs, zeros and flushing as is needed */
  @Fold(on = LEGALISE)
  Rule byComparison(Kind k, Precision p, Fp x, Fp y) {
    Fp extreme = k.op.of(as(p.format, x), y);
    return match(extreme)
        .when(inputNeverFlushes(x), root().has(NSZ), root().has(NNAN))
        .to(k.winner(x, y))
        .orWhen(inputNeverFlushes(x), root().has(NSZ))
        .to(k.unlessNan.of(x, y, k.winner(x, y)))
        .orWhen(inputNeverFlushes(x))
        .to(k.exactly(p, x, y))
        .otherwise(k.exactly(p, asRead(x), asRead(y)));
  }

  /** A denormal that is read as zero becomes that zero. */
  private static Fp asRead(Fp x) {
    return select(fcmp(F_OEQ, x, lit(0.0)), canonicalize(x), x);
  }

  /** Where x is NaN the comparison has already chosen y. */
  private static Fp numberWins(Fp x, Fp y, Fp chosen) {
    return select(fcmp(F_UNO, y, y), x, chosen);
  }

  private static Fp nanWins(Fp x, Fp y, Fp chosen) {
    return select(fcmp(F_UNO, x, x), x, chosen);
  }
}
