package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Comparisons of products, quotients and remainders, solved for their operands. */
@Patterns
final class ComparedProducts {
  /** x * a p c → x p c / a, rounded as p needs, where the product does not wrap. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it relates a product to a quotient")
  Rule unsignedFactor(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, mul(x, a).with(NUW), c))
        .when(p.isSigned().not(), a.ne(0), c.urem(a).isZero())
        .to(icmp(p, x, c.udiv(a)))
        .orWhen(p.isUnsigned(), a.ne(0))
        .to(icmp(p.holdsIfLess().pick(ULE, UGT), x, c.udiv(a)))
        .orWhen(p.isEquality(), a.ne(0))
        .to(p.is(NE));
  }

  /** The same, signed. A negative factor turns the order round. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it relates a product to a quotient")
  Rule signedFactor(Pred p, Int x, IntConst a, IntConst c) {
    Pred q = a.isNegative().pick(p.swapped(), p);
    IntConst floor = a.xor(c).isNegative().pick(c.sdiv(a).minus(1), c.sdiv(a));
    Condition divides = a.ne(0).and(a.ne(-1));
    return match(icmp(p, mul(x, a).with(NSW), c))
        .when(p.isUnsigned().not(), divides, c.srem(a).isZero())
        .to(icmp(q, x, c.sdiv(a)))
        .orWhen(p.isSigned(), divides)
        .to(icmp(q.holdsIfLess().pick(SLE, SGT), x, floor))
        .orWhen(p.isEquality(), divides)
        .to(p.is(NE));
  }

  /** x * a == c → x == c / a, where a is odd and divides c. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it inverts a product")
  Rule oddFactor(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, mul(x, a), c))
        .when(p.isEquality(), a.intersects(lit(1)), c.srem(a).isZero())
        .to(icmp(p, x, c.sdiv(a)));
  }

  /** x * y == 0 → x == 0, where y is odd. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it inverts a product")
  Rule oddFactorOfZero(Pred p, Int x, Int y) {
    return match(icmp(p, mul(x, y), lit(0)))
        .when(p.isEquality(), hasOnes(y, lit(1)))
        .to(icmp(p, x, lit(0)));
  }

  /** x * x == 0 → x == 0, where the square does not wrap. */
  @Fold(on = Stage.IR)
  Rule squareWithZero(Pred p, Int x) {
    Int square = mul(x, x);
    return match(icmp(p, square, lit(0)))
        .when(p.isEquality(), square.has(NUW).or(square.has(NSW)))
        .to(icmp(p, x, lit(0)));
  }

  /**
   * x * z p y * z → x p y, where multiplying by z keeps that order, or y p x where it reverses it.
   */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "it relates two products")
  Rule cancelFactor(Pred p, Int x, Int y, Int z) {
    Int left = mul(x, z), right = mul(y, z);
    Condition signed = allHave(NSW, left, right), unsigned = allHave(NUW, left, right);
    return match(icmp(p, left, right))
        .when(p.isSigned(), signed, isNegative(z))
        .to(icmp(p, y, x))
        .orWhen(p.isSigned(), signed, isNonNegative(z), isNonZero(z))
        .to(icmp(p, x, y))
        .orWhen(p.isSigned().not().and(unsigned).or(p.isEquality().and(signed)), isNonZero(z))
        .to(icmp(p, x, y))
        .orWhen(p.isEquality(), hasOnes(z, lit(1)))
        .to(icmp(p, x, y));
  }

  /** (x * a and m) == 0 → x is even, where m ends at the lowest one of a. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it follows a bit through a product")
  Rule lowestBitOfProduct(Pred p, Int x, IntConst a, IntConst m) {
    IntConst lowest = a.and(a.negate());
    return match(icmp(p, oneUse(and(mul(x, a), m)), lit(0)))
        .when(p.isEquality(), a.ne(0), m.and(lowest.negate()).eq(lowest))
        .to(icmp(p, and(x, lit(1)), lit(0)));
  }

  /** a / y below c → y above a / c, and a / y above c → y ≤ a / (c + 1). */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it relates two quotients")
  Rule boundOfDivisor(Pred p, IntConst a, Int y, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    return match(icmp(p, udiv(a, y), c))
        .when(p.is(ULT).or(p.is(UGT)), bound.ne(0))
        .to(icmp(p.is(ULT).pick(UGT, ULE), y, a.udiv(bound)));
  }

  /** x / d == c → x lies in the run of d numbers from c * d. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it relates a quotient to a product")
  Rule unsignedQuotient(Pred p, Int x, IntConst d, IntConst c) {
    Int quotient = udiv(x, d);
    IntConst from = c.times(d);
    Condition fits = p.isEquality().and(d.ne(0)).and(c.timesOverflowsUnsigned(d).not());
    return match(icmp(p, quotient, c))
        .when(fits, quotient.has(EXACT))
        .to(icmp(p, x, from))
        .orWhen(fits, from.plusOverflowsUnsigned(d))
        .to(icmp(p.is(EQ).pick(UGE, ULT), x, from))
        .orWhen(fits, hasOneUse(quotient))
        .to(inRun(p, x, from, d));
  }

  /** x / d == c → x lies in a run, signed: that of zero reaches to both sides. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it relates a quotient to a product")
  Rule signedQuotient(Pred p, @Widths(min = 2) Int x, IntConst d, IntConst c) {
    Int quotient = sdiv(x, d);
    IntConst near = c.times(d), slack = d.abs().minus(1);
    Condition fits = p.isEquality().and(d.abs().sgt(lit(1))).and(c.timesOverflowsSigned(d).not());
    return match(icmp(p, quotient, c))
        .when(fits, near.sgt(lit(0)), near.plusOverflowsSigned(slack))
        .to(icmp(p.is(EQ).pick(SGE, SLT), x, near))
        .orWhen(fits, near.isNegative(), near.minusOverflowsSigned(slack))
        .to(icmp(p.is(EQ).pick(SLE, SGT), x, near))
        .orWhen(fits, hasOneUse(quotient), quotient.has(EXACT).not())
        .to(
            inRun(
                p,
                x,
                near.sgt(lit(0)).pick(near, near.minus(slack)),
                c.isZero().pick(slack.plus(d.abs()), d.abs())));
  }

  /**
   * x / d below c → x is below the first number whose quotient is c, or above it if d is negative.
   */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it relates a quotient to a product")
  Rule boundOfSignedQuotient(Pred p, @Widths(min = 2) Int x, IntConst d, IntConst c) {
    IntConst cut = Regions.cut(p, c), size = d.abs();
    IntConst least = d.isNegative().pick(lit(1).minus(cut), cut);
    IntConst steps = least.sgt(lit(0)).pick(least, least.minus(1));
    IntConst bound = least.sgt(lit(0)).pick(steps.times(size), steps.times(size).plus(1));
    return match(icmp(p, sdiv(x, d), c))
        .when(
            p.is(SLT).or(p.is(SGT)),
            size.sgt(lit(1)),
            cut.isSignedMin().not(),
            steps.timesOverflowsSigned(size).not())
        .to(icmp(p.is(SLT).xor(d.isNegative()).pick(SLT, SGE), x, bound));
  }

  /** x / d p x → 0 p x, where d is above one. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it orders a quotient")
  Rule quotientWithDividend(Pred p, Int x, IntConst d) {
    return match(icmp(p, udiv(x, d), x)).when(d.ugt(lit(1))).to(icmp(p.swapped(), x, lit(0)));
  }

  /** The same, signed. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it orders a quotient")
  Rule signedQuotientWithDividend(Pred p, @Widths(min = 2) Int x, IntConst d) {
    return match(icmp(p, sdiv(x, d), x))
        .when(p.isUnsigned().not(), d.sgt(lit(1)))
        .to(icmp(p.swapped(), x, lit(0)));
  }

  /** x / z p y / z → x p y, where both are exact. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "it relates two quotients")
  Rule cancelDivisor(Pred p, Int x, Int y, Int z) {
    return match(icmp(p, udiv(x, z).with(EXACT), udiv(y, z).with(EXACT)))
        .when(p.isSigned().not())
        .to(icmp(p, x, y));
  }

  /** The same, signed, for equality. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "it relates two quotients")
  Rule cancelSignedDivisor(Pred p, Int x, Int y, Int z) {
    return match(icmp(p, sdiv(x, z).with(EXACT), sdiv(y, z).with(EXACT)))
        .when(p.isEquality())
        .to(icmp(p, x, y));
  }

  /** x % y p y → 0 p y, signed: a remainder is nearer zero than its divisor. */
  @Fold(on = Stage.IR)
  Rule signedRemainderWithDivisor(Pred p, @Widths({8, 16, 32, 64}) Int x, Int y) {
    return match(icmp(p, srem(x, y), y))
        .when(p.isUnsigned().not())
        .to(icmp(p.swapped(), y, lit(0)));
  }

  /** x % y == x → x below y. */
  @Fold(on = Stage.IR)
  Rule remainderWithDividend(Pred p, @Widths({8, 16, 32, 64}) Int x, Int y) {
    return match(icmp(p, urem(x, y), x))
        .when(p.isEquality())
        .to(icmp(p.is(EQ).pick(ULT, UGE), x, y));
  }

  /** (x * y) / x != y → the product wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "it relates a quotient to a product")
  Rule productUndone(Pred p, Int x, Int y) {
    return match(icmp(p, oneUse(udiv(oneUse(mul(x, y)), x)), y))
        .when(p.isEquality())
        .to(xor(overflowOf(umulWithOverflow(x, y)), p.is(EQ)));
  }

  /** The same, signed. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "it relates a quotient to a product")
  Rule signedProductUndone(Pred p, Int x, Int y) {
    return match(icmp(p, oneUse(sdiv(oneUse(mul(x, y)), x)), y))
        .when(p.isEquality())
        .to(xor(overflowOf(smulWithOverflow(x, y)), p.is(EQ)));
  }

  /** zext(x) * zext(y) above the greatest x → the narrow product wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 8, because = "it relates products of two widths")
  Rule wideProductTooLarge(Int x, Int y, IntConst c) {
    return match(icmp(UGT, oneUse(mul(zext(x), zext(y)).with(NUW)), c))
        .when(c.eq(zero(typeOf(x)).not().zext(typeOf(c))))
        .to(overflowOf(umulWithOverflow(x, y)));
  }

  /** x * a == x * b → x == 0, where neither wraps. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule twoMultiples(Pred p, Int x, IntConst a, IntConst b) {
    Int left = mul(x, a), right = mul(x, b);
    return match(icmp(p, left, right))
        .when(p.isEquality(), a.ne(b), allHave(NUW, left, right).or(allHave(NSW, left, right)))
        .to(icmp(p, x, lit(0)));
  }

  /** x * a == c → x == c times the inverse of a, where a is odd. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule oddFactorOfAny(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, oneUse(mul(x, a)), c))
        .when(p.isEquality(), a.intersects(lit(1)))
        .to(icmp(p, x, c.times(a.modularInverse())));
  }

  /** x is among the numbers that start at from if p is EQ, and its opposite if p is NE. */
  private static Bool inRun(Pred p, Int x, IntConst from, IntConst count) {
    return icmp(p.is(EQ).pick(ULT, UGE), add(x, from.negate()), count);
  }
}
