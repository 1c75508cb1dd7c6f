package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Tests of one value's class, however they are spelled, merged into one. */
@Patterns
final class FpClassLogic {

  /** The ways to write a class test. */
  @SuppressWarnings("ImmutableEnumChecker") // The table is only ever read as source.
  enum Tested {
    VALUE(x -> x, x -> x),
    MAGNITUDE(Dsl::fabs, FpClassLogic::withEitherSign);
    final Unary<Fp> operand;
    final Unary<Classes> classes;

    Tested(Unary<Fp> operand, Unary<Classes> classes) {
      this.operand = operand;
      this.classes = classes;
    }

    Bool test(FpPred p, Fp x, FpConst c) {
      return oneUse(fcmp(p, operand.of(x), c));
    }

    Classes mayHold(FpPred p, Fp x, FpConst c) {
      return classes.of(classesWhere(p, x, c));
    }

    /** No class has values on both sides of the comparison. */
    Condition isClassTest(FpPred p, Fp x, FpConst c) {
      return mayHold(p, x, c).intersects(mayHold(p.inverse(), x, c)).not();
    }
  }

  /** Two comparisons that are class tests, both of which hold. */
  @Fold
  Rule bothComparisons(Tested left, Tested right, FpPred p, FpPred q, Fp x, FpConst c, FpConst d) {
    return match(logicalAnd(left.test(p, x, c), right.test(q, x, d)))
        .when(left.isClassTest(p, x, c), right.isClassTest(q, x, d))
        .to(isFpClass(x, left.mayHold(p, x, c).and(right.mayHold(q, x, d))));
  }

  /** Two comparisons that are class tests, one of which holds. */
  @Fold
  Rule eitherComparison(Tested left, Tested right, FpPred p, FpPred q, Fp x, FpConst c, FpConst d) {
    return match(logicalOr(left.test(p, x, c), right.test(q, x, d)))
        .when(left.isClassTest(p, x, c), right.isClassTest(q, x, d))
        .to(isFpClass(x, left.mayHold(p, x, c).or(right.mayHold(q, x, d))));
  }

  /** A class test and a comparison that is one. */
  @Fold
  Rule testAndComparison(Tested right, FpPred q, Fp x, Classes mask, FpConst d) {
    return match(and(oneUse(isFpClass(x, mask)), right.test(q, x, d)))
        .when(right.isClassTest(q, x, d))
        .to(isFpClass(x, mask.and(right.mayHold(q, x, d))));
  }

  /** A class test or a comparison that is one. */
  @Fold
  Rule testOrComparison(Tested right, FpPred q, Fp x, Classes mask, FpConst d) {
    return match(or(oneUse(isFpClass(x, mask)), right.test(q, x, d)))
        .when(right.isClassTest(q, x, d))
        .to(isFpClass(x, mask.or(right.mayHold(q, x, d))));
  }

  /** Two class tests that both hold. */
  @Fold
  Rule bothTests(Fp x, Classes one, Classes other) {
    return match(logicalAnd(isFpClass(x, one), isFpClass(x, other)))
        .to(isFpClass(x, one.and(other)));
  }

  /** Two class tests of which one holds. */
  @Fold
  Rule eitherTest(Fp x, Classes one, Classes other) {
    return match(logicalOr(isFpClass(x, one), isFpClass(x, other))).to(isFpClass(x, one.or(other)));
  }

  /** Two class tests that differ. */
  @Fold
  Rule differingTests(Fp x, Classes one, Classes other) {
    return match(xor(isFpClass(x, one), isFpClass(x, other)))
        .to(isFpClass(x, one.or(other).except(one.and(other))));
  }

  /** A class test that fails. */
  @Fold
  Rule invertTest(Fp x, Classes mask) {
    return match(not(oneUse(isFpClass(x, mask)))).to(isFpClass(x, mask.complement()));
  }

  /** A test of -x is the mirrored test of x. */
  @Fold
  Rule testNegation(Fp x, Classes mask) {
    return match(isFpClass(fneg(x), mask)).to(isFpClass(x, mask.negated()));
  }

  /** A test of |x| is one of x with either sign. */
  @Fold
  Rule testMagnitude(Fp x, Classes mask) {
    return match(isFpClass(fabs(x), mask)).to(isFpClass(x, withEitherSign(mask)));
  }

  /** A class test and a comparison that differ. */
  @Fold(on = Stage.IR)
  Rule differingFromComparison(Tested right, FpPred q, Fp x, FpConst d, Classes mask) {
    Classes other = right.mayHold(q, x, d);
    return match(xor(oneUse(isFpClass(x, mask)), right.test(q, x, d)))
        .when(right.isClassTest(q, x, d))
        .to(isFpClass(x, mask.or(other).except(mask.and(other))));
  }

  /** The classes whose magnitudes lie in a set. */
  private static Classes withEitherSign(Classes ofMagnitude) {
    Classes positive = ofMagnitude.and(POSITIVE.or(NAN));
    return positive.or(positive.negated());
  }
}
