package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.FpPred.*;

import dev.foldsmith.dsl.*;

/** Floating-point comparisons, alone and in pairs. */
@Patterns
final class FpComparisons {

  /** x p x depends only on whether x is NaN. */
  @Fold
  Rule compareWithItself(FpPred p, Fp x) {
    return match(fcmp(p, x, x))
        .when(p.holdsIfEqual(), p.holdsIfUnordered())
        .to(TRUE)
        .orWhen(p.holdsIfEqual())
        .to(fcmp(F_ORD, x, lit(0.0)))
        .orWhen(p.holdsIfUnordered())
        .to(fcmp(F_UNO, x, lit(0.0)))
        .otherwise(FALSE);
  }

  /** A comparison with undef may be one with NaN. */
  @Fold
  Rule compareWithUndef(FpPred p, Fp x) {
    return match(fcmp(p, x, undef())).to(p.holdsIfUnordered());
  }

  /** x p c → false or true, where x is in no class that could give the other answer. */
  @Fold
  Rule decideAgainstConstant(FpPred p, Fp x, FpConst c) {
    Bool test = fcmp(p, x, c);
    return match(test)
        .when(isNever(x, classesWhere(p, x, c).except(forbidden(test))))
        .to(FALSE)
        .orWhen(isNever(x, classesWhere(p.inverse(), x, c).except(forbidden(test))))
        .to(TRUE);
  }

  /** Under nnan, nothing is unordered. */
  @Fold
  Rule orderedByFlag(FpPred p, Fp x, Fp y) {
    return match(fcmp(p, x, y).with(NNAN)).when(p.is(F_ORD)).to(TRUE).orWhen(p.is(F_UNO)).to(FALSE);
  }

  /** x p -0.0 → x p 0.0. */
  @Fold
  Rule compareWithPositiveZero(FpPred p, Fp x) {
    Bool test = fcmp(p, x, lit(-0.0));
    return match(test).to(fcmp(p, x, lit(0.0)).withFlagsOf(test));
  }

  /** -x p -y → y p x. */
  @Fold
  Rule compareNegations(FpPred p, Fp x, Fp y) {
    Bool test = fcmp(p, fneg(x), fneg(y));
    return match(test).to(fcmp(p.swapped(), x, y).withFlagsOf(test));
  }

  /** -x p c → -c p x. */
  @Fold
  Rule compareNegation(FpPred p, Fp x, FpConst c) {
    Bool test = fcmp(p, fneg(x), c);
    return match(test).to(fcmp(p.swapped(), x, c.negate()).withFlagsOf(test));
  }

  /** |x| p 0.0 → a test of x itself. */
  @Fold
  Rule compareMagnitudeWithZero(FpPred p, Fp x) {
    Bool test = fcmp(p, fabs(x), lit(0.0));
    return match(test)
        .when(p.holdsIfGreater())
        .to(fcmp(p.or(F_OLT), x, lit(0.0)).withFlagsOf(test))
        .otherwise(fcmp(p.and(F_UEQ), x, lit(0.0)).withFlagsOf(test));
  }

  /** Widening both sides changes no order. */
  @Fold
  Rule compareWidened(FpPred p, Fp x, Fp y, FpType wide) {
    Bool test = fcmp(p, fpext(x, wide), fpext(y, wide));
    return match(test).when(neverFlushes(x)).to(fcmp(p, x, y).withFlagsOf(test));
  }

  /** !(x p y) → x p′ y for the inverse p′. */
  @Fold
  Rule invertComparison(FpPred p, Fp x, Fp y) {
    Bool test = fcmp(p, x, y);
    return match(not(oneUse(test)))
        .to(fcmp(p.inverse(), x, y).withFlagsOf(test).without(REASSOC, CONTRACT, ARCP, AFN));
  }

  /** x p y and x q y → one comparison. */
  @Fold
  Rule bothOrders(FpPred p, FpPred q, Fp x, Fp y) {
    return match(logicalAnd(fcmp(p, x, y), fcmp(q, x, y))).to(fcmp(p.and(q), x, y));
  }

  /** x p y or x q y → one comparison. */
  @Fold
  Rule eitherOrder(FpPred p, FpPred q, Fp x, Fp y) {
    return match(logicalOr(fcmp(p, x, y), fcmp(q, x, y))).to(fcmp(p.or(q), x, y));
  }

  /** Neither is NaN: one test does for two. */
  @Fold
  Rule bothOrdered(Fp x, Fp y) {
    return match(and(fcmp(F_ORD, x, lit(0.0)), fcmp(F_ORD, y, lit(0.0)))).to(fcmp(F_ORD, x, y));
  }

  /** Either is NaN: one test does for two. */
  @Fold
  Rule eitherUnordered(Fp x, Fp y) {
    return match(or(fcmp(F_UNO, x, lit(0.0)), fcmp(F_UNO, y, lit(0.0)))).to(fcmp(F_UNO, x, y));
  }

  /** x is not NaN and x p c → the ordered form of p. */
  @Fold
  Rule orderedAndCompared(FpPred p, Fp x, FpConst c) {
    return match(
            either(
                logicalAnd(fcmp(F_ORD, x, lit(0.0)), fcmp(p, x, c)),
                select(fcmp(p, x, c), fcmp(F_ORD, x, lit(0.0)), FALSE)))
        .when(c.isNaN().not())
        .to(fcmp(p.and(F_ORD), x, c));
  }

  /** x is NaN or x p c → the unordered form of p. */
  @Fold
  Rule unorderedOrCompared(FpPred p, Fp x, FpConst c) {
    return match(
            either(
                logicalOr(fcmp(F_UNO, x, lit(0.0)), fcmp(p, x, c)),
                select(fcmp(p, x, c), TRUE, fcmp(F_UNO, x, lit(0.0)))))
        .when(c.isNaN().not())
        .to(fcmp(p.or(F_UNO), x, c));
  }

  /** x < c and x > -c → |x| < c. */
  @Fold
  Rule withinBounds(FpPred p, Fp x, FpConst c) {
    Bool below = oneUse(fcmp(p, x, c)), above = oneUse(fcmp(p.swapped(), x, c.negate()));
    return match(either(logicalAnd(below, above), select(above, below, FALSE)))
        .when(p.holdsIfLess(), p.holdsIfGreater().not())
        .to(fcmp(p, fabs(x), c));
  }

  /** x > c or x < -c → |x| > c. */
  @Fold
  Rule beyondBounds(FpPred p, Fp x, FpConst c) {
    Bool above = oneUse(fcmp(p, x, c)), below = oneUse(fcmp(p.swapped(), x, c.negate()));
    return match(either(logicalOr(above, below), select(below, TRUE, above)))
        .when(p.holdsIfGreater(), p.holdsIfLess().not())
        .to(fcmp(p, fabs(x), c));
  }

  /** x == c ? x : c → c, and x == c ? c : x → x, where only one value equals c. */
  @Fold
  Rule selectEqualConstant(FpPred p, Fp x, FpConst c) {
    Fp choice = select(fcmp(p, x, c), x, c);
    return match(choice)
        .when(p.is(F_OEQ), isUnique(c, choice))
        .to(c)
        .orWhen(p.is(F_UNE), isUnique(c, choice))
        .to(x);
  }

  /** The same with the arms the other way round. */
  @Fold
  Rule selectEqualConstantMirrored(FpPred p, Fp x, FpConst c) {
    Fp choice = select(fcmp(p, x, c), c, x);
    return match(choice)
        .when(p.is(F_OEQ), isUnique(c, choice))
        .to(x)
        .orWhen(p.is(F_UNE), isUnique(c, choice))
        .to(c);
  }

  /** x == y ? x : y → y, where the sign of zero does not matter. */
  @Fold
  Rule selectEqual(FpPred p, Fp x, Fp y) {
    return match(select(fcmp(p, x, y), x, y).with(NSZ))
        .when(p.is(F_OEQ), inputNeverFlushes(x))
        .to(y)
        .orWhen(p.is(F_UNE), inputNeverFlushes(x))
        .to(x);
  }

  private static Condition isUnique(FpConst c, Fp choice) {
    return c.isZero().or(c.isDenormal()).implies(choice.has(NSZ).and(inputNeverFlushes(c)));
  }

  /** The classes of operand that make a comparison poison. */
  private static Classes forbidden(Bool test) {
    return test.has(NNAN).pick(NAN, NO_CLASS).or(test.has(NINF).pick(INFINITY, NO_CLASS));
  }
}
