package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Comparisons of bitwise operations with constants, and of values that a truth value decides. */
@Patterns
final class ComparedLogic {
  /** (x | a) below c → x is negative, where c is positive and at most a. */
  @Fold(on = Stage.IR)
  Rule signBeforeOnes(Pred p, Int x, IntConst a, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    return match(icmp(p, or(x, a), c))
        .when(p.is(SLT).or(p.is(SGT)), bound.sgt(lit(0)), bound.sle(a))
        .to(icmp(p.is(SLT).pick(SLT, SGE), x, lit(0)));
  }

  /** (x | a) == c → (x and ~a) == c ^ a. */
  @Fold(on = Stage.IR)
  Rule onesToMask(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, oneUse(or(x, a)), c))
        .when(p.isEquality(), a.isSubsetOf(c))
        .to(icmp(p, and(x, a.not()), c.xor(a)));
  }

  /**
   * (x ^ a) below 2^k → the high bits of x are those of a, where those are all alike; and so from
   * the top.
   */
  @Fold(on = Stage.IR)
  Rule flippedBound(Pred p, Int x, IntConst a, IntConst c) {
    IntConst bound = Regions.cut(p, c), ignored = bound.minus(1).andNot(bound);
    Condition isOrder = p.isEquality().not().and(p.holdsIfEqual().not());
    return match(icmp(p, xor(x, a), c))
        .when(isOrder, bound.ne(0), a.isSubsetOf(ignored))
        .to(icmp(p, x, c))
        .orWhen(isOrder, bound.ne(0), a.not().isSubsetOf(ignored))
        .to(icmp(p.swapped(), x, c.not()));
  }

  /** (x and m) below c → (x and m) == 0 in the bits from c up, where c is a power of two. */
  @Fold(on = Stage.IR)
  Rule maskedBound(Pred p, Int x, IntConst m, IntConst c) {
    IntConst bound = Regions.cut(p, c);
    return match(icmp(p, oneUse(and(x, m)), c))
        .when(p.is(ULT).or(p.is(UGT)), bound.isPowerOfTwo())
        .to(icmp(p.is(ULT).pick(EQ, NE), and(x, m.and(bound.negate())), lit(0)));
  }

  /** (x and -2^k) below c → x below c, rounded up to a multiple of 2^k. */
  @Fold(on = Stage.IR)
  Rule roundedBound(Pred p, Int x, IntConst m, IntConst c) {
    IntConst last = p.holdsIfLess().pick(c.minus(1), c);
    return match(icmp(p, and(x, m), c))
        .when(
            p.isEquality().not(),
            p.holdsIfEqual().not(),
            m.negate().isPowerOfTwo(),
            p.holdsIfLess().implies(p.holds(last, c)))
        .to(icmp(p.holdsIfLess().pick(p.nonStrict(), p), x, last.or(m.not())));
  }

  /** (x and -2^k) == c → x is among the highest 2^k signed numbers, where c is their first. */
  @Fold(on = Stage.IR)
  Rule highestRun(Pred p, Int x, IntConst m, IntConst c) {
    return match(icmp(p, and(x, m), c))
        .when(p.isEquality(), m.negate().isPowerOfTwo(), c.eq(m.and(m.signedMax())))
        .to(icmp(p.is(EQ).pick(SGE, SLT), x, c));
  }

  /** ((x + a) and m) == c → (x and m) == (c - a) and m, where m is the lowest bits. */
  @Fold(on = Stage.IR)
  Rule lowBitsOfSum(Pred p, Int x, IntConst a, IntConst m, IntConst c) {
    return match(icmp(p, oneUse(and(oneUse(add(x, a)), m)), c))
        .when(p.isEquality(), m.isLowMask(), c.isSubsetOf(m))
        .to(icmp(p, and(x, m), c.minus(a).and(m)));
  }

  /** ((x ^ a) and m) == c → (x and m) == c ^ (a and m). */
  @Fold(on = Stage.IR)
  Rule maskOfFlip(Pred p, Int x, IntConst a, IntConst m, IntConst c) {
    return match(icmp(p, oneUse(and(xor(x, a), m)), c))
        .when(p.isEquality())
        .to(icmp(p, and(x, m), c.xor(a.and(m))));
  }

  /** ((a ^ b) | (c ^ d)) == 0 → a == b and c == d, and likewise for differences. */
  @Fold(on = Stage.IR)
  Rule bothDifferencesZero(Pred p, Int a, Int b, Int c, Int d) {
    Int first = oneUse(either(xor(a, b), sub(a, b))), second = oneUse(either(xor(c, d), sub(c, d)));
    return match(icmp(p, oneUse(or(first, second)), lit(0)))
        .when(p.is(EQ))
        .to(and(icmp(EQ, a, b), icmp(EQ, c, d)))
        .orWhen(p.is(NE))
        .to(or(icmp(NE, a, b), icmp(NE, c, d)));
  }

  /** (ptrtoint(x) | ptrtoint(y)) == 0 → both are null. */
  @Fold(on = Stage.IR)
  Rule bothNull(Pred p, Ptr x, Ptr y) {
    return match(icmp(p, oneUse(or(ptrtoint(x, I64), ptrtoint(y, I64))), lit(0)))
        .when(p.is(EQ))
        .to(and(icmp(EQ, x, nullPtr()), icmp(EQ, y, nullPtr())))
        .orWhen(p.is(NE))
        .to(or(icmp(NE, x, nullPtr()), icmp(NE, y, nullPtr())));
  }

  /** (x ^ a) == (y ^ b) → x == y ^ (a ^ b). */
  @Fold(on = Stage.IR)
  Rule mergeFlips(Pred p, Int x, IntConst a, Int y, IntConst b) {
    return match(icmp(p, oneUse(xor(x, a)), oneUse(xor(y, b))))
        .when(p.isEquality())
        .to(icmp(p, xor(x, a.xor(b)), y));
  }

  /** (x | m) p (y | m) → x p y where neither has a bit of m. */
  @Fold(on = Stage.IR)
  Rule cancelDisjoint(Pred p, Int x, Int y, Int m) {
    return match(icmp(p, or(x, m).with(DISJOINT), or(y, m).with(DISJOINT))).to(icmp(p, x, y));
  }

  /** signum(x) p c → one test of x. */
  @Fold(on = Stage.IR)
  Rule signum(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst n, IntConst c) {
    return match(icmp(p, or(ashr(x, n), lshr(neg(x), n)), c))
        .when(n.eq(widthOf(x).minus(1)))
        .to(icmp(p, as(typeOf(x), scmp(x, lit(0))), c));
  }

  /** ext(a) p ext(b) → logic on a and b. */
  @Fold(on = Stage.IR)
  Rule twoExtensions(Pred p, Bool a, Bool b, IntType wide) {
    IntConst no = zero(wide), one = no.plus(1), all = no.not();
    return table(
        match(icmp(p, oneUse(zext(a, wide)), sext(b, wide))),
        a,
        b,
        p.holds(one, all),
        p.holds(one, no),
        p.holds(no, all),
        p.holdsIfEqual());
  }

  /** ext(a) + ext(b) p c → logic on a and b. */
  @Fold(on = Stage.IR)
  Rule sumOfTruths(Widening first, Widening second, Pred p, Bool a, Bool b, IntConst c) {
    Int sum = add(first.cast.of(a, typeOf(c)), second.cast.of(b, typeOf(c)));
    IntConst s = first.truth(c), t = second.truth(c);
    return table(
        match(icmp(p, oneUse(sum), c)),
        a,
        b,
        p.holds(s.plus(t), c),
        p.holds(s, c),
        p.holds(t, c),
        p.holds(lit(0), c));
  }

  /** ((a ? k : l) and (b ? m : n)) p c → logic on a and b. */
  @Fold(on = Stage.IR)
  Rule maskOfChoices(
      Pred p, Bool a, IntConst k, IntConst l, Bool b, IntConst m, IntConst n, IntConst c) {
    return table(
        match(icmp(p, oneUse(and(select(a, k, l), select(b, m, n))), c)),
        a,
        b,
        p.holds(k.and(m), c),
        p.holds(k.and(n), c),
        p.holds(l.and(m), c),
        p.holds(l.and(n), c));
  }

  /** ext(x q c) == x → x is zero, or the extension of true, as far as the test agrees. */
  @Fold(on = Stage.IR)
  Rule equalsOwnTest(Widening w, Pred p, Pred q, Int x, IntConst c) {
    Int extended = w.cast.of(icmp(q, x, c), typeOf(x));
    IntConst truth = w.truth(c);
    Condition atZero = q.holds(lit(0), c).not(), atTruth = q.holds(truth, c);
    return match(icmp(p, extended, x))
        .when(p.isEquality(), atZero.xor(atTruth))
        .to(icmp(p, x, atZero.pick(lit(0), truth)))
        .orWhen(p.isEquality(), atZero.not())
        .to(p.is(NE))
        .orWhen(p.isEquality(), hasOneUse(extended))
        .to(icmp(p.is(EQ).pick(ULE, UGT), sub(x, truth.smin(lit(0))), lit(1)));
  }

  /** (x | ext(x q c)) == 0 is false where the test holds at zero; elsewhere it is x == 0. */
  @Fold(on = Stage.IR)
  Rule zeroWithOwnTest(Widening w, Pred p, Pred q, Int x, IntConst c) {
    return match(icmp(p, or(x, w.cast.of(icmp(q, x, c), typeOf(x))), lit(0)))
        .when(p.isEquality(), q.holds(lit(0), c))
        .to(p.is(NE))
        .orWhen(p.isEquality())
        .to(icmp(p, x, lit(0)));
  }

  /** The bits of a converted integer are zero, or negative, only where the integer is. */
  @Fold(on = Stage.IR)
  Rule bitsOfSigned(Pred p, @Widths({8, 16, 32, 64}) Int x, FpType format, IntConst c) {
    return match(icmp(p, bitcast(sitofp(x, format), typeOf(c)), c))
        .when(
            c.isZero()
                .and(p.isUnsigned().not())
                .or(p.is(SGT).and(c.isAllOnes()))
                .or(p.is(SLT).and(c.eq(1))))
        .to(icmp(p, x, c.sext(typeOf(x))));
  }

  /** The same without sign. */
  @Fold(on = Stage.IR)
  Rule bitsOfUnsigned(Pred p, @Widths({8, 16, 32, 64}) Int x, FpType format, IntConst c) {
    return match(icmp(p, bitcast(uitofp(x, format), typeOf(c)), c))
        .when(c.isZero(), p.isEquality())
        .to(icmp(p, x, lit(0)))
        .orWhen(Orders.testsSign(p, c))
        .to(p.is(SGT));
  }

  /** The cheapest logic that has these values where both, only a, only b and neither hold. */
  private static Rule table(
      Match match,
      Bool a,
      Bool b,
      Condition both,
      Condition onlyA,
      Condition onlyB,
      Condition neither) {
    Condition oneStandsOut = both.xor(onlyA).xor(onlyB).xor(neither);
    Condition mostlyTrue = both.and(onlyA).or(onlyB.and(neither));
    return match
        .when(oneStandsOut, mostlyTrue)
        .to(or(xor(a, onlyB.and(neither)), xor(b, onlyA.and(neither))))
        .orWhen(oneStandsOut)
        .to(and(xor(a, onlyB.or(neither)), xor(b, onlyA.or(neither))))
        .otherwise(xor(xor(and(a, onlyA.xor(neither)), and(b, onlyB.xor(neither))), neither));
  }
}
