package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Choices that spell a saturating operation or a three-way comparison. */
@Patterns
final class SaturatingSelects {
  /** x + y wraps ? -1 : x + y → uadd.sat(x, y), where the sum is compared with an addend. */
  @Fold(on = Stage.IR)
  Rule sumBelowAddend(Arm arm, Pred p, Int x, Int y) {
    Int sum = add(x, y);
    return match(arm.of(icmp(p, sum, x), lit(-1), sum))
        .when(arm.given(p).is(ULT))
        .to(uaddSat(x, y));
  }

  /** ~x below y ? -1 : x + y → uadd.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule noRoomLeft(Arm arm, Pred p, Int x, Int y) {
    return match(arm.of(icmp(p, not(x), y), lit(-1), add(x, y)))
        .when(arm.given(p).strict().is(ULT))
        .to(uaddSat(x, y));
  }

  /** x below y ? -1 : ~x + y → uadd.sat(~x, y). */
  @Fold(on = Stage.IR)
  Rule noRoomInComplement(Arm arm, Pred p, Int x, Int y) {
    Int other = not(x);
    return match(arm.of(icmp(p, x, y), lit(-1), add(other, y)))
        .when(arm.given(p).strict().is(ULT))
        .to(uaddSat(other, y));
  }

  /** x above ~a ? -1 : x + a → uadd.sat(x, a). */
  @Fold(on = Stage.IR)
  Rule noRoomForConstant(Arm arm, Pred p, Int x, IntConst c, IntConst a) {
    Pred q = arm.given(p);
    return match(arm.of(icmp(p, x, c), lit(-1), add(x, a)))
        .when(Regions.implies(q, c, UGE, a.not()), Regions.implies(q.inverse(), c, ULE, a.not()))
        .to(uaddSat(x, a));
  }

  /** x below a ? 0 : x - a → usub.sat(x, a). */
  @Fold(on = Stage.IR)
  Rule lessThanConstant(Arm arm, Pred p, Int x, IntConst c, IntConst minus) {
    Pred q = arm.given(p);
    IntConst a = minus.negate();
    return match(arm.of(icmp(p, x, c), lit(0), add(x, minus)))
        .when(Regions.implies(q, c, ULE, a), Regions.implies(q.inverse(), c, UGE, a))
        .to(usubSat(x, a));
  }

  /** x above a ? 0 : a - x → usub.sat(a, x). */
  @Fold(on = Stage.IR)
  Rule moreThanConstant(Arm arm, Pred p, Int x, IntConst c, IntConst a) {
    Pred q = arm.given(p);
    return match(arm.of(icmp(p, x, c), lit(0), sub(a, x)))
        .when(Regions.implies(q, c, UGE, a), Regions.implies(q.inverse(), c, ULE, a))
        .to(usubSat(a, x));
  }

  /** x above y ? y - x : 0 → -usub.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule negatedDifference(Arm arm, Pred p, Int x, Int y) {
    Bool test = icmp(p, x, y);
    Int difference = sub(y, x);
    return match(arm.of(test, difference, lit(0)))
        .when(arm.given(p).strict().is(UGT), hasOneUse(test).or(hasOneUse(difference)))
        .to(neg(usubSat(x, y)));
  }

  /** The sum wraps ? -1 : the sum → uadd.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule checkedSum(Int x, Int y) {
    Checked sum = uaddWithOverflow(x, y);
    return match(select(overflowOf(sum), lit(-1), resultOf(sum))).to(uaddSat(x, y));
  }

  /** The difference wraps ? 0 : the difference → usub.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule checkedDifference(Int x, Int y) {
    Checked difference = usubWithOverflow(x, y);
    return match(select(overflowOf(difference), lit(0), resultOf(difference))).to(usubSat(x, y));
  }

  /** The sum wraps ? the end on the side of an addend : the sum → sadd.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule checkedSignedSum(
      Arm arm,
      Pred p,
      @Widths({8, 16, 32, 64}) Int x,
      Int y,
      IntConst c,
      IntConst low,
      IntConst high) {
    Checked sum = saddWithOverflow(x, y);
    return match(select(overflowOf(sum), arm.of(icmp(p, x, c), low, high), resultOf(sum)))
        .when(
            low.isSignedMin(),
            high.isSignedMax(),
            p.is(arm.truth.pick(SLT, SGT)),
            Regions.cut(p, c).ule(lit(1)))
        .to(saddSat(x, y));
  }

  /** The difference wraps ? the end on the side of x : the difference → ssub.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule checkedSignedDifference(
      Arm arm,
      Pred p,
      @Widths({8, 16, 32, 64}) Int x,
      Int y,
      IntConst c,
      IntConst low,
      IntConst high) {
    Checked difference = ssubWithOverflow(x, y);
    return match(
            select(overflowOf(difference), arm.of(icmp(p, x, c), low, high), resultOf(difference)))
        .when(
            low.isSignedMin(),
            high.isSignedMax(),
            p.is(arm.truth.pick(SLT, SGT)),
            Regions.cut(p, c).plus(1).ule(lit(1)))
        .to(ssubSat(x, y));
  }

  /** The same, where the end is on the side away from y. */
  @Fold(on = Stage.IR)
  Rule checkedBySubtrahend(
      Arm arm,
      Pred p,
      @Widths({8, 16, 32, 64}) Int x,
      Int y,
      IntConst c,
      IntConst low,
      IntConst high) {
    Checked difference = ssubWithOverflow(x, y);
    return match(
            select(overflowOf(difference), arm.of(icmp(p, y, c), high, low), resultOf(difference)))
        .when(
            low.isSignedMin(),
            high.isSignedMax(),
            p.is(arm.truth.pick(SLT, SGT)),
            Regions.cut(p, c).ule(lit(1)))
        .to(ssubSat(x, y));
  }

  /** x p y ? k : ext(x q y) → a three-way comparison, where it takes the values -1, 0 and 1. */
  @Fold(on = Stage.IR)
  Rule threeWayByExtension(
      Arm arm, Widening w, Pred p, Pred q, Int x, Int y, @Widths(min = 2) IntConst k) {
    return threeWay(
        match(arm.of(icmp(p, x, y), k, w.cast.of(icmp(q, x, y), typeOf(k)))),
        TRUE,
        x,
        y,
        arm.given(p),
        k,
        q,
        w.truth(k),
        lit(0));
  }

  /** The same with a second select. */
  @Fold(on = Stage.IR)
  Rule threeWayBySelect(
      Arm arm, Pred p, Pred q, Int x, Int y, @Widths(min = 2) IntConst k, IntConst a, IntConst b) {
    return threeWay(
        match(arm.of(icmp(p, x, y), k, select(icmp(q, x, y), a, b))),
        TRUE,
        x,
        y,
        arm.given(p),
        k,
        q,
        a,
        b);
  }

  /** The same against a constant, where the first test was made strict. */
  @Fold(on = Stage.IR)
  Rule threeWayWithConstant(
      Arm arm,
      Widening w,
      Pred p,
      Pred q,
      Int x,
      IntConst c,
      IntConst d,
      @Widths(min = 2) IntConst k) {
    return threeWay(
        match(arm.of(icmp(p, x, c), k, w.cast.of(icmp(q, x, d), typeOf(k)))),
        isOneShort(p, c, d),
        x,
        d,
        arm.given(p.nonStrict()),
        k,
        q,
        w.truth(k),
        lit(0));
  }

  /** The same, where the second test was made strict. */
  @Fold(on = Stage.IR)
  Rule threeWayWithConstantInside(
      Pred q, Int x, IntConst c, IntConst d, @Widths(min = 2) IntConst a, IntConst b) {
    return threeWay(
        match(select(icmp(EQ, x, c), lit(0), select(icmp(q, x, d), a, b))),
        isOneShort(q, d, c),
        x,
        c,
        EQ,
        zero(typeOf(a)),
        q.nonStrict(),
        a,
        b);
  }

  /** x == y ? 0 : cmp(x, y) → cmp(x, y). */
  @Fold(on = Stage.IR)
  Rule threeWayEitherWay(Int x, Int y, IntType out) {
    Int order = as(out, either(scmp(x, y), ucmp(x, y)));
    return match(select(icmp(EQ, x, y), lit(0), order)).to(order);
  }

  /**
   * x above the highest integer less a ? the highest integer : x + a → sadd.sat(x, a), and likewise
   * at the lowest.
   */
  @Fold(on = Stage.IR)
  Rule noSignedRoom(Arm arm, Pred p, Int x, IntConst c, IntConst a, IntConst end) {
    Pred q = arm.given(p), beyond = a.isNegative().pick(SLE, SGE);
    IntConst last = end.minus(a);
    return match(arm.of(icmp(p, x, c), end, add(x, a)))
        .when(
            end.eq(a.isNegative().pick(a.signedMin(), a.signedMax())),
            Regions.implies(q, c, beyond, last),
            Regions.implies(q.inverse(), c, beyond.swapped(), last))
        .to(saddSat(x, a));
  }

  /** zext(x above y) - zext(x below y) → a three-way comparison, as is the sum with a sext. */
  @Fold(on = Stage.IR)
  Rule threeWayByArithmetic(Pred p, Pred q, @Widths(min = 2) IntType out, Int x, Int y) {
    Int plus = zext(icmp(p, x, y), out);
    IntConst none = zero(out);
    return threeWay(
        match(either(sub(plus, zext(icmp(q, x, y), out)), add(plus, sext(icmp(q, x, y), out)))),
        p.isEquality().not().and(p.holdsIfEqual().not()).and(q.is(p.swapped())),
        x,
        y,
        p,
        none.plus(1),
        q,
        none.not(),
        none);
  }

  /** Whether x p c, for a strict order p, is the test that includes d. */
  private static Condition isOneShort(Pred p, IntConst c, IntConst d) {
    return p.isEquality()
        .not()
        .and(p.holdsIfEqual().not())
        .and(p.holds(d, c))
        .and(d.eq(p.holdsIfLess().pick(c.minus(1), c.plus(1))));
  }

  /** The outcomes for x p y ? k : (x q y ? a : b). */
  private static Rule threeWay(
      Match match,
      Condition fits,
      Int x,
      Int y,
      Pred p,
      IntConst k,
      Pred q,
      IntConst a,
      IntConst b) {
    IntConst less = p.holdsIfLess().pick(k, q.holdsIfLess().pick(a, b));
    IntConst equal = p.holdsIfEqual().pick(k, q.holdsIfEqual().pick(a, b));
    IntConst greater = p.holdsIfGreater().pick(k, q.holdsIfGreater().pick(a, b));
    Condition spans =
        fits.and(p.isEquality().or(Orders.agree(q, p)))
            .and(equal.isZero())
            .and(greater.eq(less.negate()));
    Condition signed = p.isSigned().or(q.isSigned());
    return match
        .when(spans, less.isAllOnes(), signed)
        .to(scmp(x, y))
        .orWhen(spans, less.isAllOnes())
        .to(ucmp(x, y))
        .orWhen(spans, less.eq(1), signed)
        .to(scmp(y, x))
        .orWhen(spans, less.eq(1))
        .to(ucmp(y, x));
  }
}
