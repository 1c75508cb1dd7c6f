package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.FpPred.*;

import dev.foldsmith.dsl.*;
import dev.foldsmith.runtime.number.FloatFormat;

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

  /** Whether x and c are ordered depends on x alone. */
  @Fold(on = Stage.IR)
  Rule orderedWithConstant(FpPred p, Fp x, FpConst c) {
    Bool test = fcmp(p, x, c);
    return match(test)
        .when(p.is(F_ORD).or(p.is(F_UNO)), c.isNaN().or(c.isZero()).not())
        .to(fcmp(p, x, lit(0.0)).withFlagsOf(test));
  }

  /** The same for any y that is not NaN. */
  @Fold(on = Stage.IR)
  Rule orderedWithNumber(FpPred p, Fp x, Fp y) {
    return match(fcmp(p, x, y))
        .when(
            p.is(F_ORD).or(p.is(F_UNO)), isConstant(y).not(), isConstant(x).not(), isNever(y, NAN))
        .to(fcmp(p, x, lit(0.0)));
  }

  /** x p -x → x p 0.0. */
  @Fold(on = Stage.IR)
  Rule withOwnNegation(FpPred p, Fp x) {
    return match(fcmp(p, x, fneg(x))).to(fcmp(p, x, lit(0.0)));
  }

  /** x - y p 0.0 → x p y, where the difference cannot be inf - inf. */
  @Fold(on = Stage.IR)
  Rule differenceWithZero(FpPred p, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Fp y) {
    Fp difference = fsub(x, y);
    return match(fcmp(p, oneUse(difference), lit(0.0)))
        .when(
            neverFlushes(x),
            difference
                .has(NNAN)
                .or(difference.has(NINF))
                .or(p.holdsIfEqual().xor(p.holdsIfUnordered()).not()))
        .to(fcmp(p, x, y));
  }

  /** sqrt(x) p 0.0 → a test of x itself: below zero, the root is NaN. */
  @Fold(on = Stage.IR)
  Rule rootWithZero(FpPred p, Fp x) {
    FpPred above = p.and(F_UGE);
    return match(fcmp(p, sqrt(x), lit(0.0)))
        .when(neverFlushes(x))
        .to(fcmp(p.holdsIfUnordered().pick(above.or(F_OLT), above), x, lit(0.0)));
  }

  /** canonicalize(x) p y → x p y. */
  @Fold(on = Stage.IR)
  Rule canonicalOperand(FpPred p, Fp x, Fp y) {
    return match(fcmp(p, canonicalize(x), y)).when(neverFlushes(x)).to(fcmp(p, x, y));
  }

  /** copysign(c, x) == 0.0 is decided by c. */
  @Fold(on = Stage.IR)
  Rule copiedSignWithZero(FpPred p, Fp x, Fp y) {
    return match(fcmp(p, copysign(x, y), lit(0.0)))
        .when(p.is(p.swapped()))
        .to(fcmp(p, x, lit(0.0)));
  }

  /** The opposite of a comparison costs nothing. */
  @Fold(on = Stage.IR)
  Rule invertFreely(FpPred p, Fp x, Fp y) {
    Bool test = fcmp(p, x, y);
    return match(inverted(oneUse(test)))
        .to(fcmp(p.inverse(), x, y).withFlagsOf(test).without(REASSOC, CONTRACT, ARCP, AFN));
  }

  /** (x p y and s) and x q y → one comparison and s. */
  @Fold(on = Stage.IR)
  Rule bothOrdersApart(Logic l, FpPred p, FpPred q, Bool s, Fp x, Fp y) {
    return match(l.plain(oneUse(l.plain(oneUse(fcmp(p, x, y)), s)), fcmp(q, x, y)))
        .to(l.plain(fcmp(l.never.pick(p.or(q), p.and(q)), x, y), s));
  }

  /** (x is not NaN and s) and y is not NaN → one test and s. */
  @Fold(on = Stage.IR)
  Rule bothOrderedApart(Logic l, Bool s, Fp x, Fp y) {
    FpPred ordered = l.never.pick(F_UNO, F_ORD);
    return match(
            l.plain(oneUse(l.plain(fcmp(ordered, x, lit(0.0)), s)), fcmp(ordered, y, lit(0.0))))
        .to(l.plain(fcmp(ordered, x, y), s));
  }

  /** x is not NaN and |x| p c → the ordered form of p. */
  @Fold(on = Stage.IR)
  Rule orderedAndMagnitude(Logic l, FpPred p, Fp x, FpConst c) {
    Fp size = fabs(x);
    return match(l.unordered(fcmp(l.never.pick(F_UNO, F_ORD), x, lit(0.0)), fcmp(p, size, c)))
        .when(c.isNaN().not())
        .to(fcmp(l.never.pick(p.or(F_UNO), p.and(F_ORD)), fabs(x), c));
  }

  /** x is not NaN and x p y → x p y, where p says so already. */
  @Fold(on = Stage.IR)
  Rule orderedAndOrdered(Logic l, FpPred p, Fp x, Fp y) {
    Bool test = fcmp(p, x, y);
    return match(l.plain(fcmp(l.never.pick(F_UNO, F_ORD), x, lit(0.0)), test))
        .when(p.holdsIfUnordered().xor(l.never).not())
        .to(test);
  }

  /** x p y and x is NaN → false, where p is ordered. */
  @Fold(on = Stage.IR)
  Rule orderedAndUnordered(Logic l, FpPred p, Fp x, Fp y) {
    return match(l.unordered(fcmp(l.never.pick(F_ORD, F_UNO), x, lit(0.0)), fcmp(p, x, y)))
        .when(p.holdsIfUnordered().xor(l.never).not())
        .to(l.never);
  }

  /** x p c and x q d → a plain and: the second is poison only if the first is. */
  @Fold(on = Stage.IR)
  Rule boundsEagerly(Logic l, FpPred p, FpPred q, Fp x, FpConst c, FpConst d) {
    Bool first = fcmp(p, x, c), second = fcmp(q, x, d);
    return match(l.lazy(first, second))
        .when(second.has(NNAN).or(second.has(NINF)).not())
        .to(l.plain(first, second));
  }

  /** x + 0.0 p y → x p y. */
  @Fold(on = Stage.IR)
  Rule sumWithZero(FpPred p, Fp x, Fp y) {
    return match(fcmp(p, fadd(x, lit(0.0)), y)).when(neverFlushes(x)).to(fcmp(p, x, y));
  }

  /** x p c and x p d → the test that implies the other. */
  @Fold(on = Stage.IR)
  Rule tighterBound(Logic l, FpPred p, Fp x, FpConst c, FpConst d) {
    Bool first = fcmp(p, x, c);
    FpPred sense = l.never.pick(p.inverse(), p);
    return match(l.plain(first, fcmp(p, x, d)))
        .when(
            inputNeverFlushes(x),
            sense.holdsIfLess().xor(sense.holdsIfGreater()),
            sense.holdsIfLess().and(c.isLess(d)).or(sense.holdsIfGreater().and(d.isLess(c))))
        .to(first);
  }

  /**
   * |x| p c tests only for NaN, where c is below zero, or is an infinity that p does not tell from
   * the rest.
   */
  @Fold(on = Stage.IR)
  Rule magnitudeAtItsEnds(FpPred p, Fp x, FpConst c) {
    Condition isBelow = c.isLess(lit(0.0)).and(c.isDenormal().not()),
        isTop =
            c.isInfinite()
                .and(c.isSignSet().not())
                .and(p.holdsIfLess().xor(p.holdsIfEqual()).not());
    Condition ifNumber = isBelow.and(p.holdsIfGreater()).or(isTop.and(p.holdsIfLess()));
    return match(fcmp(p, fabs(x), c))
        .when(isBelow.or(isTop), ifNumber.xor(p.holdsIfUnordered()))
        .to(fcmp(ifNumber.pick(F_ORD, F_UNO), x, lit(0.0)));
  }

  /** Whether |x| or -x is NaN depends on x alone. */
  @Fold(on = Stage.IR)
  Rule orderedWithoutSign(FpPred p, Fp x, Fp y) {
    return match(fcmp(p, either(fabs(x), fneg(x)), y))
        .when(p.is(F_ORD).or(p.is(F_UNO)))
        .to(fcmp(p, x, y));
  }

  private static Condition isUnique(FpConst c, Fp choice) {
    return c.isZero().or(c.isDenormal()).implies(choice.has(NSZ).and(inputNeverFlushes(c)));
  }

  /** The classes of operand that make a comparison poison. */
  private static Classes forbidden(Bool test) {
    return test.has(NNAN).pick(NAN, NO_CLASS).or(test.has(NINF).pick(INFINITY, NO_CLASS));
  }
}
