package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Three-way comparisons, and the choices and sums that spell them. */
@Patterns
final class ThreeWayOrders {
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

  /** x, clamped to [-1, 1] → scmp(x, 0). */
  @Fold(on = Stage.IR)
  Rule signum(@Widths(min = 2) Int x) {
    return match(
            either(smin(oneUse(smax(x, lit(-1))), lit(1)), smax(oneUse(smin(x, lit(1))), lit(-1))))
        .to(scmp(x, lit(0)));
  }

  /** scmp(x - y, 0) → scmp(x, y), where the difference does not wrap. */
  @Fold(on = Stage.IR)
  Rule orderOfDifference(@Widths(min = 2) Int x, Int y, IntType out) {
    return match(as(out, scmp(sub(x, y).with(NSW), lit(0)))).to(scmp(x, y));
  }

  /** x is equal to itself. */
  @Fold(on = Stage.IR)
  Rule orderOfItself(@AnyOf({SCMP, UCMP}) Binary<Int> cmp, Int x, IntType out) {
    return match(as(out, cmp.of(x, x))).to(lit(0));
  }

  /** ucmp(x, y) is decided where bounds keep them apart. */
  @Fold(on = Stage.IR)
  Rule orderByUnsignedBounds(Int x, Int y, IntType out) {
    return match(as(out, ucmp(x, y)))
        .when(unsignedMax(x).ult(unsignedMin(y)))
        .to(lit(-1))
        .orWhen(unsignedMax(y).ult(unsignedMin(x)))
        .to(lit(1));
  }

  /** The same, signed. */
  @Fold(on = Stage.IR)
  Rule orderBySignedBounds(Int x, Int y, IntType out) {
    return match(as(out, scmp(x, y)))
        .when(signedMax(x).slt(signedMin(y)))
        .to(lit(-1))
        .orWhen(signedMax(y).slt(signedMin(x)))
        .to(lit(1));
  }

  /** cmp(sext(x), sext(y)) → cmp(x, y). */
  @Fold(on = Stage.IR)
  Rule orderOfSignExtended(
      @AnyOf({SCMP, UCMP}) Binary<Int> cmp,
      @Widths({8, 16, 32}) Int x,
      Int y,
      @Widths({16, 32, 64}) IntType wide,
      @Widths({8, 16, 32, 64}) IntType out) {
    return match(as(out, cmp.of(sext(x, wide), sext(y, wide)))).to(cmp.of(x, y));
  }

  /** cmp(zext(x), zext(y)) → ucmp(x, y). */
  @Fold(on = Stage.IR)
  Rule orderOfZeroExtended(
      @AnyOf({SCMP, UCMP}) Binary<Int> cmp,
      @Widths({8, 16, 32}) Int x,
      Int y,
      @Widths({16, 32, 64}) IntType wide,
      @Widths({8, 16, 32, 64}) IntType out) {
    return match(as(out, cmp.of(zext(x, wide), zext(y, wide)))).to(ucmp(x, y));
  }

  /** A three-way comparison can give any width itself. */
  @Fold(on = Stage.IR)
  Rule resizedOrder(
      @AnyOf({SCMP, UCMP}) Binary<Int> cmp,
      @AnyOf({SEXT, TRUNC}) Cast cast,
      @Widths({8, 16, 32, 64}) Int x,
      Int y,
      @Widths({8, 16, 32, 64}) IntType mid,
      @Widths({8, 16, 32, 64}) IntType out) {
    return match(cast.of(oneUse(as(mid, cmp.of(x, y))), out)).to(cmp.of(x, y));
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
