package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.FpPred.F_FALSE;
import static dev.foldsmith.dsl.FpPred.F_OGE;
import static dev.foldsmith.dsl.FpPred.F_OGT;
import static dev.foldsmith.dsl.FpPred.F_ONE;
import static dev.foldsmith.dsl.FpPred.F_ORD;
import static dev.foldsmith.dsl.FpPred.F_TRUE;
import static dev.foldsmith.dsl.FpPred.F_UEQ;
import static dev.foldsmith.dsl.FpPred.F_ULE;
import static dev.foldsmith.dsl.FpPred.F_ULT;
import static dev.foldsmith.dsl.FpPred.F_UNO;
import static dev.foldsmith.x86.rules.instructions.Sse.ucomi;
import static dev.foldsmith.x86.rules.instructions.X87.fcmovne;
import static dev.foldsmith.x86.rules.instructions.X87.fucomi;
import static dev.foldsmith.x86.rules.select.Conditions.lowestBit;

import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpPred;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.x86.rules.instructions.Comparisons.Compare;
import dev.foldsmith.x86.rules.instructions.Eflags.Code;
import dev.foldsmith.x86.rules.instructions.Sse.Extreme;
import dev.foldsmith.x86.rules.instructions.SseBits.Mask;
import dev.foldsmith.x86.rules.instructions.SseBits.Precision;
import dev.foldsmith.x86.rules.select.Conditions.Unswapped;
import dev.foldsmith.x86.rules.select.Conditions.Use;

/** Floating-point comparisons, and choices between floating-point values. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class FloatConditions {
  /**
   * The predicates that one code answers after an unordered comparison. With operands swapped they
   * are all but {@code oeq} and {@code une}, which need two flags.
   */
  enum Relation {
    ABOVE(F_OGT, Code.A),
    NOT_BELOW(F_OGE, Code.AE),
    BELOW(F_ULT, Code.B),
    NOT_ABOVE(F_ULE, Code.BE),
    EQUAL(F_UEQ, Code.E),
    UNEQUAL(F_ONE, Code.NZ),
    UNORDERED(F_UNO, Code.P),
    ORDERED(F_ORD, Code.NP);

    final FpPred predicate;
    final Code code;

    Relation(FpPred predicate, Code code) {
      this.predicate = predicate;
      this.code = code;
    }
  }

  /** The predicates that need two flags, and how two that need one make them up. */
  enum Equality {
    EQUAL(Mask.EQUAL, (x, y) -> and(fcmp(F_UEQ, x, y), fcmp(F_ORD, x, y))),
    UNEQUAL(Mask.UNEQUAL, (x, y) -> or(fcmp(F_ONE, x, y), fcmp(F_UNO, x, y)));

    final Mask mask;
    final Comparing inTwo;

    Equality(Mask mask, Comparing inTwo) {
      this.mask = mask;
      this.inTwo = inTwo;
    }
  }

  /** Code that compares two values. */
  interface Comparing {
    Int of(Fp x, Fp y);
  }

  /** The unordered comparison of each unit. */
  enum Unit {
    SSE((x, y) -> ucomi(x, y)),
    X87((x, y) -> fucomi(x, y));

    final Comparing flags;

    Unit(Comparing flags) {
      this.flags = flags;
    }
  }

  /** x < y, fused with its reader */
  @Select
  Rule fused(Unit u, Use use, Relation r, Fp x, Fp y, Int a, Int b) {
    return match(use.of.of(fcmp(r.predicate, x, y), a, b))
        .to(use.by.of(r.code, u.flags.of(x, y), a, b));
  }

  /** x < y, as a value */
  @Select
  Rule asValue(Unit u, Relation r, Fp x, Fp y) {
    return match(fcmp(r.predicate, x, y)).to(truncToBool(r.code.set(u.flags.of(x, y))));
  }

  /** x == y → a bit of the mask */
  @Select
  Rule equality(Precision p, Equality e, Fp x, Fp y) {
    return match(fcmp(e.mask.predicate, x, y))
        .to(truncToBool(p.toGeneral(p.masking.of(e.mask, x, y))));
  }

  /** x == y of x86_fp80 → two comparisons */
  @Select
  Rule extendedEquality(Equality e, @Formats(FloatFormat.X86_FP80) Fp x, Fp y) {
    return match(fcmp(e.mask.predicate, x, y)).to(e.inTwo.of(x, y));
  }

  /** fcmp false → false */
  @Select
  Rule never(@Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE, FloatFormat.X86_FP80}) Fp x, Fp y) {
    return match(fcmp(F_FALSE, x, y)).to(FALSE);
  }

  /** fcmp true → true */
  @Select
  Rule always(@Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE, FloatFormat.X86_FP80}) Fp x, Fp y) {
    return match(fcmp(F_TRUE, x, y)).to(TRUE);
  }

  /** x < y ? x : y → min. A choice keeps a denormal that the instruction would flush. */
  @Select
  Rule extreme(Extreme i, Fp x, Fp y) {
    return match(
            either(select(fcmp(i.wins, x, y), x, y), select(fcmp(i.wins.inverse(), x, y), y, x)))
        .when(inputNeverFlushes(x))
        .to(i.choose(x, y));
  }

  /** x < y ? a : b → (mask & a) | (~mask & b) */
  @Select
  Rule blend(Precision p, Mask m, Fp x, Fp y, Fp a, Fp b) {
    Fp mask = p.masking.of(m, x, y);
    return match(select(fcmp(m.predicate, x, y), a, b))
        .to(p.orps(p.andps(freeze(a), mask), p.andnps(mask, freeze(b))));
  }

  /** x < y ? a : b, by integers → a jump, which is quicker than a trip through their registers */
  @Select
  Rule chooseByIntegers(Unswapped u, Int x, Int y, Fp a, Fp b) {
    return match(select(icmp(u.order.predicate.inverse(), x, y), a, b))
        .to(u.order.code.moveUnless(b, a, Compare.CMP.rr(x, y)));
  }

  /** x < y ? a : b, where no mask fits → a jump on the comparison's own flags */
  @Select
  Rule chooseByReals(Unit u, Relation r, Fp x, Fp y, Fp a, Fp b) {
    return match(select(fcmp(r.predicate.inverse(), x, y), a, b))
        .to(r.code.moveUnless(b, a, u.flags.of(x, y)));
  }

  /** Any other choice jumps on the lowest bit. */
  @Select
  Rule chooseOnBit(Bool c, Fp a, Fp b) {
    return match(select(c, a, b)).to(Code.E.moveUnless(b, a, lowestBit(c)));
  }

  /** A choice between x86_fp80 values → fcmov */
  @Select
  Rule chooseExtended(Bool c, Fp a, Fp b) {
    return match(select(c, a, b)).to(fcmovne(b, a, lowestBit(c)));
  }
}
