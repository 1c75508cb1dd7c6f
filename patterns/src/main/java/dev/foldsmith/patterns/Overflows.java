package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Arithmetic that reports overflow. */
@Patterns
final class Overflows {
  /** Where nothing reads the overflow bit, the plain operation serves. */
  @Fold
  Rule onlyTheResult(Checking v, Int x, Int y) {
    return match(resultOf(oneUse(v.checked(x, y)))).to(v.plain(x, y));
  }

  /** x + 0 and x - 0 are x. */
  @Fold
  Rule resultOfZero(Int x) {
    return match(
            resultOf(
                either(
                    uaddWithOverflow(x, lit(0)),
                    saddWithOverflow(x, lit(0)),
                    usubWithOverflow(x, lit(0)),
                    ssubWithOverflow(x, lit(0)))))
        .to(x);
  }

  /** Nothing overflows with an operand that changes nothing or leaves nothing. */
  @Fold
  Rule neverOverflows(Int x) {
    return match(
            overflowOf(
                either(
                    uaddWithOverflow(x, lit(0)),
                    saddWithOverflow(x, lit(0)),
                    usubWithOverflow(x, lit(0)),
                    ssubWithOverflow(x, lit(0)),
                    usubWithOverflow(x, x),
                    ssubWithOverflow(x, x),
                    umulWithOverflow(x, lit(0)),
                    smulWithOverflow(x, lit(0)),
                    umulWithOverflow(x, lit(1)))))
        .to(FALSE);
  }

  /** x - y overflows where x below y. */
  @Fold(on = Stage.IR)
  Rule onlyTheBorrow(Int x, Int y) {
    return match(overflowOf(oneUse(usubWithOverflow(x, y)))).to(icmp(ULT, x, y));
  }

  /** x + c overflows where x above ~c. */
  @Fold(on = Stage.IR)
  Rule onlyTheCarry(Int x, IntConst c) {
    return match(overflowOf(oneUse(uaddWithOverflow(x, c)))).to(icmp(UGT, x, c.not()));
  }

  /** The same, signed. */
  @Fold(on = Stage.IR)
  Rule onlySignedCarry(Int x, IntConst c) {
    return match(overflowOf(oneUse(saddWithOverflow(x, c))))
        .when(c.isNegative())
        .to(icmp(SLT, x, c.signedMin().minus(c)))
        .otherwise(icmp(SGT, x, c.signedMax().minus(c)));
  }

  /** The same for x - c. */
  @Fold(on = Stage.IR)
  Rule onlySignedBorrow(Int x, IntConst c) {
    return match(overflowOf(oneUse(ssubWithOverflow(x, c))))
        .when(c.isNegative())
        .to(icmp(SGT, x, c.signedMax().plus(c)))
        .otherwise(icmp(SLT, x, c.signedMin().plus(c)));
  }

  /** x * c overflows where x above max / c. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule onlyProductOverflow(Int x, IntConst c) {
    return match(overflowOf(oneUse(umulWithOverflow(x, c)))).to(icmp(UGT, x, lit(-1).udiv(c)));
  }

  /** The same, signed, where x lies outside a range. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule onlySignedProductOverflow(@Widths(min = 2) Int x, IntConst c) {
    IntConst least = c.isNegative().pick(c.signedMax().sdiv(c), c.signedMin().sdiv(c));
    IntConst most =
        c.isAllOnes()
            .pick(c.signedMax(), c.isNegative().pick(c.signedMin().sdiv(c), c.signedMax().sdiv(c)));
    return match(overflowOf(oneUse(smulWithOverflow(x, c))))
        .when(c.ne(0))
        .to(icmp(UGT, add(x, least.negate()), most.minus(least)));
  }

  /** Of truth values, only true * true overflows, and only with sign. */
  @Fold
  Rule productOfTruths(Bool s, Bool t) {
    return match(overflowOf(smulWithOverflow(s, t))).to(and(s, t));
  }

  /** Without sign it never does. */
  @Fold
  Rule unsignedProductOfTruths(Bool s, Bool t) {
    return match(overflowOf(umulWithOverflow(s, t))).to(FALSE);
  }

  /** x != 0 and x * y overflows → x * y overflows. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule guardedProduct(Int x, Int y) {
    Bool overflows = overflowOf(either(umulWithOverflow(x, y), smulWithOverflow(x, y)));
    return match(and(icmp(NE, x, lit(0)), overflows)).to(overflows);
  }

  /** x == 0 | x * y fits → x * y fits. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule guardedProductFits(Int x, Int y) {
    Bool fits = not(overflowOf(either(umulWithOverflow(x, y), smulWithOverflow(x, y))));
    return match(or(icmp(EQ, x, lit(0)), fits)).to(fits);
  }

  /** (zext(x) + zext(y)) lshr width → zext(~x below y). */
  @Fold(on = Stage.IR)
  Rule carryOfWideSum(@Widths({8, 16, 32, 64}) Int x, Int y, IntConst c, IntType wide) {
    return match(lshr(oneUse(add(oneUse(zext(x, wide)), oneUse(zext(y, wide)))), c))
        .when(c.eq(widthOf(x).zext(wide)))
        .to(zext(icmp(ULT, not(x), y), wide));
  }

  /** The overflow bit is known, where bounds settle it. */
  @Fold
  Rule sumNeverOverflows(Int x, Int y) {
    return match(overflowOf(uaddWithOverflow(x, y)))
        .when(unsignedMax(x).plusOverflowsUnsigned(unsignedMax(y)).not())
        .to(FALSE)
        .orWhen(unsignedMin(x).plusOverflowsUnsigned(unsignedMin(y)))
        .to(TRUE);
  }

  /** The same for a difference. */
  @Fold
  Rule differenceNeverOverflows(Int x, Int y) {
    return match(overflowOf(usubWithOverflow(x, y)))
        .when(unsignedMin(x).uge(unsignedMax(y)))
        .to(FALSE)
        .orWhen(unsignedMax(x).ult(unsignedMin(y)))
        .to(TRUE);
  }

  /** The same for a signed sum. */
  @Fold
  Rule signedSumNeverOverflows(Int x, Int y) {
    return match(overflowOf(saddWithOverflow(x, y)))
        .when(
            signedMax(x).plusOverflowsSigned(signedMax(y)).not(),
            signedMin(x).plusOverflowsSigned(signedMin(y)).not())
        .to(FALSE);
  }

  /** The same for a signed difference. */
  @Fold
  Rule signedDifferenceNeverOverflows(Int x, Int y) {
    return match(overflowOf(ssubWithOverflow(x, y)))
        .when(
            signedMax(x).minusOverflowsSigned(signedMin(y)).not(),
            signedMin(x).minusOverflowsSigned(signedMax(y)).not())
        .to(FALSE);
  }

  /** x * y overflows | x * y != 0 → x != 0 and y != 0. */
  @Fold(on = Stage.IR)
  Rule productOfNonZeros(Int x, Int y) {
    Checked product = umulWithOverflow(x, y);
    return match(
            logicalOr(oneUse(overflowOf(product)), oneUse(icmp(NE, resultOf(product), lit(0)))))
        .to(and(icmp(NE, x, lit(0)), icmp(NE, y, lit(0))));
  }

  /** x * 0 and x - x are zero. */
  @Fold(on = Stage.IR)
  Rule resultOfProductWithZero(Int x) {
    return match(
            resultOf(
                either(
                    umulWithOverflow(x, lit(0)),
                    smulWithOverflow(x, lit(0)),
                    usubWithOverflow(x, x),
                    ssubWithOverflow(x, x))))
        .to(lit(0));
  }

  /** x * 1 is x. */
  @Fold(on = Stage.IR)
  Rule resultOfUnit(@Widths(min = 2) Int x) {
    return match(resultOf(either(umulWithOverflow(x, lit(1)), smulWithOverflow(x, lit(1))))).to(x);
  }

  /** The overflow bit of a product is known, where bounds settle it. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule productNeverOverflows(Int x, Int y) {
    return match(overflowOf(umulWithOverflow(x, y)))
        .when(unsignedMax(x).timesOverflowsUnsigned(unsignedMax(y)).not())
        .to(FALSE);
  }

  /** x == 0 and x * y overflows → false. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule overflowByZero(Int x, Int y) {
    Bool overflows = overflowOf(either(umulWithOverflow(x, y), smulWithOverflow(x, y)));
    return match(
            either(
                and(overflows, icmp(EQ, x, lit(0))), select(overflows, icmp(EQ, x, lit(0)), FALSE)))
        .to(FALSE);
  }

  /** x * y overflows and x != 0 → x * y overflows, in the select form. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule lazyGuardedProduct(Int x, Int y) {
    Bool overflows = overflowOf(either(umulWithOverflow(x, y), smulWithOverflow(x, y)));
    return match(select(overflows, icmp(NE, x, lit(0)), FALSE)).to(overflows);
  }

  /** The same for its opposite. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule lazyGuardedProductFits(Int x, Int y) {
    Bool fits = not(overflowOf(either(umulWithOverflow(x, y), smulWithOverflow(x, y))));
    return match(select(fits, TRUE, icmp(EQ, x, lit(0)))).to(fits);
  }

  /** An operation that reports overflow, and the one that does not. */
  @SuppressWarnings("ImmutableEnumChecker")
  enum Checking {
    UNSIGNED_SUM(Dsl::uaddWithOverflow, Dsl::add),
    SIGNED_SUM(Dsl::saddWithOverflow, Dsl::add),
    UNSIGNED_DIFFERENCE(Dsl::usubWithOverflow, Dsl::sub),
    SIGNED_DIFFERENCE(Dsl::ssubWithOverflow, Dsl::sub),
    UNSIGNED_PRODUCT(Dsl::umulWithOverflow, Dsl::mul),
    SIGNED_PRODUCT(Dsl::smulWithOverflow, Dsl::mul);

    private final Reporting checked;
    private final Binary<Int> plain;

    Checking(Reporting checked, Binary<Int> plain) {
      this.checked = checked;
      this.plain = plain;
    }

    Checked checked(Int x, Int y) {
      return checked.of(x, y);
    }

    Int plain(Int x, Int y) {
      return plain.of(x, y);
    }
  }

  /** An operation that reports overflow. */
  interface Reporting {
    Checked of(Int x, Int y);
  }
}
