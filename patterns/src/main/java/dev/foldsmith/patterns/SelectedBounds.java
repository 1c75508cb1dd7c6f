package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Choices that bound a number before or after another operation. */
@Patterns
final class SelectedBounds {
  /** x below t ? x op a : t op a → min(x, t) op a, and likewise max. */
  @Fold(on = Stage.IR)
  Rule beforeOperation(
      Evaluated e,
      Arm arm,
      Pred p,
      @Widths({8, 16, 32, 64}) Int x,
      IntConst c,
      IntConst a,
      IntConst k) {
    IntConst t = e.gives(c, a, k).pick(c, neighbour(p, c));
    Bool test = icmp(p, x, c);
    return bounded(
        match(arm.of(oneUse(test), oneUse(e.op.of(x, a)), k)),
        isEdge(p, c, t).and(e.gives(t, a, k)),
        arm.given(p),
        x,
        t,
        bound -> e.op.of(bound, a));
  }

  /** x below t ? ext(x) : ext(t) → ext(min(x, t)), and likewise max. */
  @Fold(on = Stage.IR)
  Rule beforeExtension(Widening w, Arm arm, Pred p, Int x, IntConst c, IntConst k) {
    IntConst t = k.trunc(typeOf(x));
    return bounded(
        match(arm.of(oneUse(icmp(p, x, c)), w.cast.of(x, typeOf(k)), k)),
        isEdge(p, c, t).and(w.of(t, typeOf(k)).eq(k)),
        arm.given(p),
        x,
        t,
        bound -> w.cast.of(bound, typeOf(k)));
  }

  /** x below t ? trunc(x) : trunc(t) → trunc(min(x, t)), and likewise max. */
  @Fold(on = Stage.IR)
  Rule beforeTrunc(Arm arm, Pred p, Int x, IntConst c, IntConst k) {
    IntConst t = c.trunc(typeOf(k)).eq(k).pick(c, neighbour(p, c));
    return bounded(
        match(arm.of(oneUse(icmp(p, x, c)), trunc(x, typeOf(k)), k)),
        isEdge(p, c, t).and(t.trunc(typeOf(k)).eq(k)),
        arm.given(p),
        x,
        t,
        bound -> trunc(bound, typeOf(k)));
  }

  /** x above k ? min(x, a) : k → max(min(x, a), k), where a is higher; and likewise max. */
  @Fold(on = Stage.IR)
  Rule clamp(Extreme m, Arm arm, Pred p, Int x, IntConst c, IntConst a, IntConst k) {
    Int inner = m.op.of(x, a);
    return match(arm.of(icmp(p, x, c), inner, k))
        .when(isEdge(p, c, k), arm.given(p).strict().is(m.order.swapped()), m.order.holds(k, a))
        .to(m.opposite.of(inner, k))
        .orWhen(isEdge(p, c, k), arm.given(p).strict().is(m.order), m.order.nonStrict().holds(k, a))
        .to(m.op.of(x, k));
  }

  /**
   * x p c ? min(x, a) : z → x p c ? x : z, or a in its place, where the test settles the minimum.
   */
  @Fold(on = Stage.IR)
  Rule settledExtreme(Extreme m, Arm arm, Pred p, Int x, IntConst c, IntConst a, Int z) {
    Bool test = icmp(p, x, c);
    return match(arm.of(test, m.op.of(x, a), z))
        .when(Regions.implies(arm.given(p), c, m.order.nonStrict(), a), notUndef(x))
        .to(arm.of(test, x, z))
        .orWhen(Regions.implies(arm.given(p), c, m.order.inverse(), a))
        .to(arm.of(test, a, z));
  }

  /**
   * x is negative ? the highest integer : x → umin(x, that), and its like: a sign is an unsigned
   * bound.
   */
  @Fold(on = Stage.IR)
  Rule signAsBound(Arm arm, Pred p, @Widths(min = 2) Int x, IntConst c, IntConst k) {
    Condition fits = Orders.testsSign(p, c).and(k.isSignedMax().or(k.isSignedMin()));
    return match(arm.of(icmp(p, x, c), x, k))
        .when(fits, arm.given(p).holdsIfLess())
        .to(umax(x, k))
        .orWhen(fits)
        .to(umin(x, k));
  }

  /** x above y ? x : y + 1 → max(x, y + 1), where the step does not wrap. */
  @Fold(on = Stage.IR)
  Rule nextAbove(Pred p, @Widths(min = 2) Int x, Int y) {
    Int next = add(y, lit(1));
    return match(select(icmp(p, x, y), x, oneUse(next)))
        .when(p.is(SGT), next.has(NSW))
        .to(smax(x, add(y, lit(1)).with(NSW)))
        .orWhen(p.is(UGT), next.has(NUW))
        .to(umax(x, add(y, lit(1)).with(NUW)));
  }

  /** x below y ? x : y - 1 → min(x, y - 1), where the step does not wrap. */
  @Fold(on = Stage.IR)
  Rule nextBelow(Pred p, @Widths(min = 2) Int x, Int y) {
    Int next = add(y, lit(-1));
    return match(select(icmp(p, x, y), x, oneUse(next)))
        .when(p.is(SLT), next.has(NSW))
        .to(smin(x, add(y, lit(-1)).with(NSW)))
        .orWhen(p.is(ULT), isNonZero(y))
        .to(umin(x, add(y, lit(-1))));
  }

  /** x below y ? ~x : ~y → max(~x, ~y), and likewise min. */
  @Fold(on = Stage.IR)
  Rule ofComplements(Extreme m, Pred p, Int x, Int y) {
    Int first = not(x), second = not(y);
    return match(select(icmp(p, x, y), first, second))
        .when(p.strict().is(m.order))
        .to(m.opposite.of(first, second));
  }

  /** ext(x) p y ? x : trunc(y) → trunc(min(ext(x), y)), and likewise max. */
  @Fold(on = Stage.IR)
  Rule inWideType(@AnyOf({ZEXT, SEXT}) Cast ext, Arm arm, Pred p, Int x, Int y) {
    Int wide = ext.of(x, typeOf(y));
    return bounded(
        match(arm.of(oneUse(icmp(p, wide, y)), x, trunc(y, typeOf(x)))),
        TRUE,
        arm.given(p),
        wide,
        y,
        bound -> trunc(bound, typeOf(x)));
  }

  /** x is in [-a, c - a) ? x : (x is below it ? low : high) → two tests of the ends. */
  @Fold(on = Stage.IR)
  Rule outsideRange(
      Arm outer,
      Arm inner,
      Pred p,
      Pred q,
      Int x,
      IntConst a,
      IntConst c,
      IntConst d,
      Int low,
      Int high) {
    IntConst from = a.negate(), to = Regions.cut(p, c).minus(a), split = Regions.cut(q, d);
    return match(
            outer.of(
                oneUse(icmp(p, oneUse(add(x, a)), c)),
                x,
                oneUse(inner.of(oneUse(icmp(q, x, d)), low, high))))
        .when(
            isBelow(outer, p, ULT),
            isBelow(inner, q, SLT),
            from.slt(to),
            from.sle(split),
            split.sle(to),
            split.isSignedMin().not(),
            notUndef(x))
        .to(select(icmp(SGE, x, to), high, select(icmp(SLT, x, from), low, x)));
  }

  /** x fits a narrow type ? trunc(x) : the end of that type on x's side → trunc(x, clamped). */
  @Fold(on = Stage.IR)
  Rule saturatedTrunc(
      Arm inner,
      Pred q,
      @Widths({16, 32, 64}) Int x,
      IntConst a,
      IntConst c,
      IntConst d,
      @Widths({8, 16, 32}) IntConst low,
      IntConst high) {
    IntConst from = low.sext(typeOf(x)), last = high.sext(typeOf(x)), split = Regions.cut(q, d);
    return match(
            select(
                oneUse(icmp(ULT, add(x, a), c)),
                trunc(x, typeOf(low)),
                oneUse(inner.of(icmp(q, x, d), low, high))))
        .when(
            isBelow(inner, q, SLT),
            a.eq(from.negate()),
            c.eq(last.plus(1).plus(a)),
            from.slt(split),
            split.sle(last))
        .to(trunc(smin(smax(x, from), last), typeOf(low)).with(NSW));
  }

  /** The same, with the end computed from the sign of x. */
  @Fold(on = Stage.IR)
  Rule saturatedTruncBySign(
      @Widths({16, 32, 64}) Int x,
      IntConst a,
      IntConst c,
      IntConst n,
      @Widths({8, 16, 32}) IntConst high) {
    IntConst last = high.sext(typeOf(x));
    return match(
            select(
                oneUse(icmp(ULT, add(x, a), c)),
                trunc(x, typeOf(high)),
                oneUse(xor(trunc(ashr(x, n)), high))))
        .when(
            n.eq(widthOf(x).minus(1)), high.isNegative().not(), a.eq(last.plus(1)), c.eq(a.plus(a)))
        .to(trunc(smin(smax(x, last.not()), last), typeOf(high)).with(NSW));
  }

  /**
   * y is positive ? y : -y → abs(y), however the negation is spelled; and the reverse is -abs(y).
   */
  @Fold(on = Stage.IR)
  Rule magnitudeOfDifference(Arm arm, Pred p, @Widths(min = 2) Int a, Int b, IntConst c) {
    Int y = sub(a, b);
    return match(arm.of(oneUse(icmp(p, y, c)), y, sub(b, a)))
        .when(splitsAtZero(p, c), arm.given(p).holdsIfGreater())
        .to(abs(sub(a, b)))
        .orWhen(splitsAtZero(p, c))
        .to(neg(abs(sub(a, b))));
  }

  /** -x is positive ? -x : x → abs(x), and the reverse is -abs(x). */
  @Fold(on = Stage.IR)
  Rule magnitudeOfNegation(Arm arm, Pred p, @Widths(min = 2) Int x, IntConst c) {
    Int y = neg(x);
    return match(arm.of(oneUse(icmp(p, y, c)), y, x))
        .when(splitsAtZero(p, c), arm.given(p).holdsIfGreater())
        .to(abs(x))
        .orWhen(splitsAtZero(p, c))
        .to(neg(abs(x)));
  }

  /** x is positive ? sext(x) : -sext(x) → abs(sext(x)), and the reverse is its negation. */
  @Fold(on = Stage.IR)
  Rule magnitudeOfExtension(Arm arm, Pred p, @Widths(min = 2) Int x, IntConst c, IntType wide) {
    Int y = sext(x, wide);
    return match(arm.of(oneUse(icmp(p, x, c)), y, neg(y)))
        .when(splitsAtZero(p, c), arm.given(p).holdsIfGreater())
        .to(abs(y).with(MIN_POISON))
        .orWhen(splitsAtZero(p, c))
        .to(neg(abs(y).with(MIN_POISON)).with(NSW));
  }

  /** x is in [low, high] ? x : the end on x's side → x, clamped. */
  @Fold(on = Stage.IR)
  Rule clampByRange(
      Arm outer,
      Arm inner,
      Pred p,
      Pred q,
      Int x,
      IntConst a,
      IntConst c,
      IntConst d,
      IntConst low,
      IntConst high) {
    IntConst split = Regions.cut(q, d);
    return match(
            outer.of(oneUse(icmp(p, add(x, a), c)), x, oneUse(inner.of(icmp(q, x, d), low, high))))
        .when(
            isBelow(outer, p, ULT),
            isBelow(inner, q, SLT),
            a.eq(low.negate()),
            Regions.cut(p, c).eq(high.plus(1).plus(a)),
            Regions.cut(p, c).ne(0),
            low.slt(split),
            split.sle(high))
        .to(smin(smax(x, low), high));
  }

  /** Rewrites to f(the extreme of x and t that takes x where x q t). */
  private static Rule bounded(Match match, Condition fits, Pred q, Int x, Int t, Unary<Int> f) {
    return match
        .when(fits, q.strict().is(SLT))
        .to(f.of(smin(x, t)))
        .orWhen(fits, q.strict().is(SGT))
        .to(f.of(smax(x, t)))
        .orWhen(fits, q.strict().is(ULT))
        .to(f.of(umin(x, t)))
        .orWhen(fits, q.strict().is(UGT))
        .to(f.of(umax(x, t)));
  }

  /** For a strict order, the number next to c for which the test holds. */
  private static IntConst neighbour(Pred p, IntConst c) {
    return p.holdsIfLess().pick(c.minus(1), c.plus(1));
  }

  /** Whether t is one of the two numbers between which x p c changes. */
  private static Condition isEdge(Pred p, IntConst c, IntConst t) {
    return t.eq(c).or(t.eq(neighbour(p, c)).and(p.holds(t, c)).and(p.holdsIfEqual().not()));
  }

  /** Whether the arm is taken below the cut of a strict order. */
  private static Condition isBelow(Arm arm, Pred p, Pred order) {
    return p.is(arm.truth.pick(order, order.swapped()));
  }

  /** Whether x p c tells the negative numbers from the positive ones. */
  private static Condition splitsAtZero(Pred p, IntConst c) {
    return p.is(SLT).or(p.is(SGT)).and(Regions.cut(p, c).ule(lit(1)));
  }
}
