package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/**
 * Comparisons of bit counts, rotations, saturating sums and extremes, solved for their operands.
 */
@Patterns
final class ComparedCounts {
  /** ctlz(x) below c → x ≥ 2^(width - c). */
  @Fold(on = Stage.IR)
  Rule boundOfLeadingZeros(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    return match(icmp(p, ctlz(x), c))
        .when(p.is(ULT).or(p.is(UGT)), bound.ne(0), bound.ule(widthOf(x)))
        .to(icmp(p.is(ULT).pick(UGT, ULE), x, lit(-1).lshr(bound)));
  }

  /** cttz(x) below c → one of the lowest c bits is set. */
  @Fold(on = Stage.IR)
  Rule boundOfTrailingZeros(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    return match(icmp(p, oneUse(cttz(x)), c))
        .when(p.is(ULT).or(p.is(UGT)), bound.ne(0), bound.ule(widthOf(x)))
        .to(icmp(p.is(ULT).pick(NE, EQ), and(x, bound.lowBits()), lit(0)));
  }

  /** ctlz(x) == c → the highest c + 1 bits are c zeros and a one. */
  @Fold(on = Stage.IR)
  Rule leadingZerosWithConstant(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(icmp(p, oneUse(ctlz(x)), c))
        .when(p.isEquality(), c.ult(widthOf(x)))
        .to(icmp(p, and(x, c.plus(1).highBits()), c.signedMin().lshr(c)));
  }

  /** cttz(x) == c → the lowest c + 1 bits are c zeros and a one. */
  @Fold(on = Stage.IR)
  Rule trailingZerosWithConstant(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(icmp(p, oneUse(cttz(x)), c))
        .when(p.isEquality(), c.ult(widthOf(x)))
        .to(icmp(p, and(x, c.plus(1).lowBits()), lit(1).shl(c)));
  }

  /** ctpop(x) == width → x == -1. */
  @Fold(on = Stage.IR)
  Rule allOnes(Pred p, @Widths(max = 32) Int x, IntConst c) {
    return match(icmp(p, ctpop(x), c))
        .when(p.isEquality(), c.eq(widthOf(x)))
        .to(icmp(p, x, lit(-1)));
  }

  /** rotate(x, n) == c → x == c, rotated back. */
  @Fold(on = Stage.IR)
  Rule rotatedWithConstant(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst n, IntConst c) {
    return match(icmp(p, fshl(x, x, n), c)).when(p.isEquality()).to(icmp(p, x, fshr(c, c, n)));
  }

  /** The same for the other direction. */
  @Fold(on = Stage.IR)
  Rule rotatedRightWithConstant(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst n, IntConst c) {
    return match(icmp(p, fshr(x, x, n), c)).when(p.isEquality()).to(icmp(p, x, fshl(c, c, n)));
  }

  /** abs(x) == c → x == c, for the lowest integer. */
  @Fold(on = Stage.IR)
  Rule magnitudeOfLowest(Pred p, Int x, IntConst c) {
    return match(icmp(p, abs(x), c))
        .when(p.isEquality(), c.isSignedMin())
        .to(icmp(p, x, c))
        .orWhen(Orders.testsSign(p, c))
        .to(icmp(p.is(SLT).pick(EQ, NE), x, c.signedMin()));
  }

  /** -abs(x) is never positive. */
  @Fold(on = Stage.IR)
  Rule negatedMagnitude(Pred p, @Widths(min = 2) Int x, IntConst c) {
    return match(icmp(p, neg(abs(x)), c))
        .when(p.isUnsigned().not(), c.sgt(lit(0)).or(c.isZero().and(p.is(SGT))))
        .to(p.holdsIfLess());
  }

  /** ssub.sat(x, y) p 0 → x p y. */
  @Fold(on = Stage.IR)
  Rule signOfSaturatedDifference(Pred p, @Widths(min = 2) Int x, Int y, IntConst c) {
    return match(icmp(p, ssubSat(x, y), c))
        .when(p.isUnsigned().not(), c.isZero())
        .to(icmp(p, x, y))
        .orWhen(p.is(SGT).and(c.isAllOnes()).or(p.is(SLT).and(c.eq(1))))
        .to(icmp(p.nonStrict(), x, y));
  }

  /** uadd.sat(x, a) p c → x p c - a, where c is short of the top. */
  @Fold(on = Stage.IR)
  Rule saturatedSum(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, uaddSat(x, a), c))
        .when(p.isSigned().not(), c.uge(a), c.ne(-1))
        .to(icmp(p, x, c.minus(a)))
        .orWhen(p.isEquality(), c.isAllOnes())
        .to(icmp(p.is(EQ).pick(UGE, ULT), x, a.not()));
  }

  /** usub.sat(x, a) p c → x p c + a, where c is not zero. */
  @Fold(on = Stage.IR)
  Rule saturatedDifference(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, usubSat(x, a), c))
        .when(p.isSigned().not(), c.ne(0), c.plusOverflowsUnsigned(a).not())
        .to(icmp(p, x, c.plus(a)));
  }

  /** uadd.sat(x, y) == 0 → (x | y) == 0, and likewise umax. */
  @Fold(on = Stage.IR)
  Rule zeroOnlyIfBoth(@AnyOf({UADD_SAT, UMAX}) Binary<Int> op, Pred p, Int x, Int y) {
    return match(icmp(p, oneUse(op.of(x, y)), lit(0)))
        .when(p.isEquality())
        .to(icmp(p, or(x, y), lit(0)));
  }

  /** uadd.sat(x, y) is never below x + y. */
  @Fold(on = Stage.IR)
  Rule saturatedWithWrapped(Pred p, Int x, Int y) {
    return match(either(icmp(p, uaddSat(x, y), add(x, y)), icmp(p, sub(x, y), usubSat(x, y))))
        .when(p.is(UGE).or(p.is(ULT)))
        .to(p.is(UGE));
  }

  /** min(x, y) p z → x p z, where y is known to lie beyond z; and likewise max. */
  @Fold(on = Stage.IR)
  Rule extremeBeyond(Extreme m, Pred p, Int x, Int y, IntConst c) {
    IntConst nearest =
        m.order
            .holdsIfLess()
            .pick(
                m.order.isSigned().pick(signedMin(y), unsignedMin(y)),
                m.order.isSigned().pick(signedMax(y), unsignedMax(y)));
    return match(icmp(p, m.op.of(x, y), c))
        .when(Orders.agree(p, m.order), m.order.holds(c, nearest))
        .to(icmp(p, x, c));
  }

  /** min(x, y) == max(x, y) → x == y. */
  @Fold(on = Stage.IR)
  Rule extremesOfSameOperands(Extreme m, Pred p, Int x, Int y) {
    return match(icmp(p, m.op.of(x, y), m.opposite.of(x, y)))
        .when(p.isEquality())
        .to(icmp(p, x, y));
  }
}
