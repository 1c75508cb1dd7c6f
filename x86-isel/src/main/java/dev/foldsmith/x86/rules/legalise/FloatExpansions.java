package dev.foldsmith.x86.rules.legalise;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.EQ;
import static dev.foldsmith.dsl.Pred.NE;
import static dev.foldsmith.dsl.Pred.SLT;
import static dev.foldsmith.dsl.Pred.UGE;
import static dev.foldsmith.dsl.Pred.UGT;
import static dev.foldsmith.dsl.Pred.ULE;
import static dev.foldsmith.dsl.Pred.ULT;
import static dev.foldsmith.dsl.Stage.LEGALISE;

import dev.foldsmith.dsl.Classes;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Pred;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.x86.rules.instructions.SseBits.Precision;

/** What SSE2 lacks for {@code float} and {@code double}, apart from conversions. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class FloatExpansions {
  /** fmuladd(x, y, z) → x * y + z */
  @Fold(on = LEGALISE)
  Rule unfuse(@Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Fp y, Fp z) {
    return match(fmuladd(x, y, z)).to(fadd(fmul(x, y), z));
  }

  /** The sets of classes that one comparison of |x| with infinity tests for. */
  enum Beyond {
    NOT_A_NUMBER(NAN, UGT),
    A_NUMBER(NAN.complement(), ULE),
    INFINITE(INFINITY, EQ),
    NOT_INFINITE(INFINITY.complement(), NE),
    BOUNDED(FINITE, ULT),
    UNBOUNDED(FINITE.complement(), UGE);

    final Classes classes;
    final Pred predicate;

    Beyond(Classes classes, Pred predicate) {
      this.classes = classes;
      this.predicate = predicate;
    }
  }

  /** is.fpclass, for NaNs and infinities → a comparison of |x|'s bits with infinity's */
  @Fold(on = LEGALISE)
  Rule classifyLarge(Beyond b, Precision p, Fp x) {
    return match(isFpClass(x, b.classes)).to(icmp(b.predicate, size(p, x), infinity(p)));
  }

  /** is.fpclass → the classes that |x|'s bits reach in turn, then the half for x's sign */
  @Fold(on = LEGALISE)
  Rule classify(Precision p, Fp x, Classes wanted) {
    Int bits = p.bits(x);
    Int size = size(p, x);
    Int infinity = infinity(p);
    Int leastNormal = and(infinity, neg(infinity));
    Int quiet = or(infinity, lshr(leastNormal, lit(1)));
    Int small = select(icmp(EQ, size, lit(0)), bySign(wanted, ANY_ZERO), bySign(wanted, DENORMAL));
    Int finite = select(icmp(ULT, size, leastNormal), small, bySign(wanted, NORMAL));
    Int number = select(icmp(ULT, size, infinity), finite, bySign(wanted, INFINITY));
    Int nan =
        select(icmp(ULT, size, quiet), bySign(wanted, SIGNALLING_NAN), bySign(wanted, QUIET_NAN));
    Int answers = select(icmp(UGT, size, infinity), nan, number);
    return match(isFpClass(x, wanted))
        .to(truncToBool(lshr(answers, zext(icmp(SLT, bits, lit(0)), I32))));
  }

  private static Int size(Precision p, Fp x) {
    return and(p.bits(x), zero(p.integer).signedMax());
  }

  private static Int infinity(Precision p) {
    return p.bits(lit(Double.POSITIVE_INFINITY));
  }

  /** Two bits: whether a positive, and above it a negative, value of a kind is wanted. */
  private static IntConst bySign(Classes wanted, Classes kind) {
    IntConst none = zero(I32);
    IntConst positive = wanted.intersects(kind.except(NEGATIVE)).pick(lit(1), none);
    return positive.or(wanted.intersects(kind.except(POSITIVE)).pick(lit(2), none));
  }
}
