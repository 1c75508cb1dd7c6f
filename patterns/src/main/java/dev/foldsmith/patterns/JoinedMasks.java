package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/**
 * And and or of two tests of one value, each seen as fixing some of its bits or ruling one pattern
 * out.
 */
@Patterns
final class JoinedMasks {
  /** (x and a) p c and (x and b) q d → one test, or a constant. */
  @Fold
  Rule ofMasks(Logic l, Pred p, Pred q, Int x, IntConst a, IntConst b, IntConst c, IntConst d) {
    Bool first = where(icmp(p, and(x, a), c), p.isEquality(), c.isSubsetOf(a));
    Bool second = where(icmp(q, and(x, b), d), q.isEquality(), d.isSubsetOf(b));
    return combine(l, x, first, a, c, p.is(l.eq), second, b, d, q.is(l.eq));
  }

  /** The same, where the second is a plain comparison that tests bits. */
  @Fold
  Rule ofMaskAndBound(Logic l, Pred p, Pred q, Int x, IntConst a, IntConst c, IntConst d) {
    Bool first = where(icmp(p, and(x, a), c), p.isEquality(), c.isSubsetOf(a));
    Bool second = where(icmp(q, x, d), testsBits(q, d));
    return combine(
        l,
        x,
        first,
        a,
        c,
        p.is(l.eq),
        second,
        testedMask(q, d),
        testedBits(q, d),
        fixesBits(q).xor(l.never));
  }

  /** The same, where the first is. */
  @Fold
  Rule ofBoundAndMask(Logic l, Pred p, Pred q, Int x, IntConst b, IntConst c, IntConst d) {
    Bool first = where(icmp(p, x, c), testsBits(p, c));
    Bool second = where(icmp(q, and(x, b), d), q.isEquality(), d.isSubsetOf(b));
    return combine(
        l,
        x,
        first,
        testedMask(p, c),
        testedBits(p, c),
        fixesBits(p).xor(l.never),
        second,
        b,
        d,
        q.is(l.eq));
  }

  /** The sign of trunc(x) is a bit of x, where another test of its bits is at hand. */
  @Fold
  Rule ofTruncatedSign(
      Logic l,
      Pred p,
      Pred q,
      @Widths({8, 16, 32, 64}) Int x,
      IntConst b,
      IntConst c,
      IntConst d,
      IntType narrow) {
    Bool other = icmp(q, and(x, b), d);
    Bool sign = oneUse(icmp(p, oneUse(trunc(x, narrow)), c));
    return match(l.unordered(other, sign))
        .when(
            q.isEquality(),
            hasOneUse(other),
            p.is(SLT).and(c.isZero()).or(p.is(SGT).and(c.isAllOnes())))
        .to(
            l.plain(
                icmp(q, and(x, b), d),
                icmp(p.is(SLT).pick(NE, EQ), and(x, c.signedMin().zext(typeOf(x))), lit(0))));
  }

  /**
   * The first says that x and a is c if it {@code fixes}, and that it is not otherwise; the second,
   * of x and b and d. To rule out one value of a single bit is to fix the other.
   */
  static Rule combine(
      Logic l,
      Int x,
      Bool first,
      IntConst a,
      IntConst c,
      Condition fixes,
      Bool second,
      IntConst b,
      IntConst d,
      Condition alsoFixes) {
    Condition isFixed = fixes.or(a.isPowerOfTwo());
    IntConst bits = fixes.pick(c, c.xor(a));
    Condition clash = bits.xor(d).intersects(a.and(b));
    IntConst rest = b.andNot(a);
    return match(l.plain(first, second))
        .when(
            isFixed
                .and(alsoFixes.and(rest.isZero()).and(clash.not()).or(alsoFixes.not().and(clash)))
                .or(fixes.not().and(alsoFixes.not()).and(a.isSubsetOf(b)).and(d.and(a).eq(c))))
        .to(first)
        .orWhen(isFixed, alsoFixes.and(clash).or(alsoFixes.not().and(rest.isZero())))
        .to(l.never)
        .orWhen(isFixed, alsoFixes.or(rest.isPowerOfTwo()), hasOneUse(first).or(hasOneUse(second)))
        .to(icmp(l.eq, and(x, a.or(b)), bits.or(alsoFixes.pick(d, rest.andNot(d)))));
  }

  /** Whether x p c is an equality, a test of the sign, or a test that the high bits are zero. */
  static Condition testsBits(Pred p, IntConst c) {
    return p.isEquality()
        .or(p.is(SLT).and(c.isZero()))
        .or(p.is(SGT).and(c.isAllOnes()))
        .or(p.is(ULT).and(c.isPowerOfTwo()))
        .or(p.is(UGT).and(c.isLowMask()));
  }

  /** The bits at which such a test looks. */
  static IntConst testedMask(Pred p, IntConst c) {
    return p.isEquality()
        .pick(lit(-1), p.isSigned().pick(c.signedMin(), p.is(ULT).pick(c.negate(), c.not())));
  }

  /** What it compares them with. */
  static IntConst testedBits(Pred p, IntConst c) {
    return p.isEquality().pick(c, lit(0));
  }

  /** Whether it holds where they are equal. */
  static Condition fixesBits(Pred p) {
    return p.is(EQ).or(p.is(SGT)).or(p.is(ULT));
  }
}
