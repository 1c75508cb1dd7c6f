package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** And, or and xor of two comparisons that share operands. */
@Patterns
final class JoinedComparisons {
  /** (x p y) and (x q y) → one comparison, or a constant. */
  @Fold
  Rule sameOperands(Logic l, Pred p, Pred q, Int x, Int y) {
    return joinOrders(l, l.any(icmp(p, x, y), icmp(q, x, y)), p, q, x, y);
  }

  /** The outcomes for two comparisons of x and y. */
  static Rule joinOrders(Logic l, Bool joined, Pred p, Pred q, Int x, Int y) {
    Pred first = l.sense(p);
    Pred second = l.sense(q);
    return match(joined)
        .when(first.sharesOrderWith(second), first.excludes(second))
        .to(l.never)
        .orWhen(first.sharesOrderWith(second))
        .to(icmp(l.sense(first.and(second)), x, y));
  }

  /** The same for pointers. */
  @Fold
  Rule samePointers(Logic l, Pred p, Pred q, Ptr g, Ptr h) {
    Pred first = l.sense(p);
    Pred second = l.sense(q);
    return match(l.any(icmp(p, g, h), icmp(q, g, h)))
        .when(first.sharesOrderWith(second), first.excludes(second))
        .to(l.never)
        .orWhen(first.sharesOrderWith(second))
        .to(icmp(l.sense(first.and(second)), g, h));
  }

  /** (x p y) ^ (x q y) → one comparison, or a constant. */
  @Fold
  Rule exactlyOneOrder(Pred p, Pred q, Int x, Int y) {
    return match(xor(icmp(p, x, y), icmp(q, x, y)))
        .when(p.is(q).or(p.is(q.inverse())))
        .to(p.is(q.inverse()))
        .orWhen(p.sharesOrderWith(q))
        .to(icmp(p.xor(q), x, y));
  }

  /** x == c and x p y → x == c or false, where c is the end of the order. */
  @Fold
  Rule atLimit(Logic l, Pred p, Int x, Int y, IntConst c) {
    Bool fixed = icmp(l.eq, x, c);
    Pred order = l.sense(p);
    return match(l.plain(fixed, icmp(p, x, y)))
        .when(alwaysHolds(order, c))
        .to(fixed)
        .orWhen(alwaysHolds(order.inverse(), c))
        .to(l.never);
  }

  /** x != c and x p y → x p y, where c is the end of the order that p excludes. */
  @Fold
  Rule offLimit(Logic l, Pred p, Int x, Int y, IntConst c) {
    Bool test = icmp(p, x, y);
    return match(either(l.plain(icmp(l.ne, x, c), test), l.lazy(test, icmp(l.ne, x, c))))
        .when(alwaysHolds(l.sense(p).inverse(), c))
        .to(test);
  }

  /** As {@link #atLimit}, for ~x p y. */
  @Fold
  Rule complementAtLimit(Logic l, Pred p, Int x, Int y, IntConst c) {
    Bool fixed = icmp(l.eq, x, c);
    Pred order = l.sense(p);
    return match(l.plain(fixed, icmp(p, not(x), y)))
        .when(alwaysHolds(order, c.not()))
        .to(fixed)
        .orWhen(alwaysHolds(order.inverse(), c.not()))
        .to(l.never);
  }

  /** As {@link #offLimit}, for ~x p y. */
  @Fold
  Rule complementOffLimit(Logic l, Pred p, Int x, Int y, IntConst c) {
    Bool test = icmp(p, not(x), y);
    return match(either(l.plain(icmp(l.ne, x, c), test), l.lazy(test, icmp(l.ne, x, c))))
        .when(alwaysHolds(l.sense(p).inverse(), c.not()))
        .to(test);
  }

  /** The select forms of {@link #atLimit}. */
  @Fold
  Rule lazyAtLimit(Logic l, Pred p, Int x, Int y, IntConst c) {
    Bool fixed = icmp(l.eq, x, c);
    Bool test = icmp(p, x, y);
    return match(either(l.lazy(fixed, test), l.lazy(test, fixed)))
        .when(alwaysHolds(l.sense(p), c))
        .to(icmp(l.eq, x, c).without(SAMESIGN))
        .orWhen(alwaysHolds(l.sense(p).inverse(), c))
        .to(l.never);
  }

  /** p == null and p below q, and its like: nothing lies below null. */
  @Fold
  Rule atNull(Logic l, Pred p, Ptr g, Ptr h) {
    Bool fixed = icmp(l.eq, g, nullPtr());
    return match(l.plain(fixed, icmp(p, g, h)))
        .when(l.sense(p).is(ULE))
        .to(fixed)
        .orWhen(l.sense(p).is(UGT))
        .to(l.never);
  }

  /** p != null and p above q → p above q. */
  @Fold
  Rule offNull(Logic l, Pred p, Ptr g, Ptr h) {
    Bool test = icmp(p, g, h);
    return match(l.plain(icmp(l.ne, g, nullPtr()), test)).when(l.sense(p).is(UGT)).to(test);
  }

  /** x == c and x p y → x == c and c p y. */
  @Fold
  Rule substitute(Logic l, Pred p, Int x, Int y, IntConst c) {
    Bool fixed = icmp(l.eq, x, c);
    return match(l.plain(fixed, oneUse(icmp(p, x, y))))
        .when(isConstant(x).not(), isConstant(y).not())
        .to(l.plain(fixed, icmp(p.swapped(), y, c)));
  }

  /** x != 0 and x ≤ y → x - 1 below y. */
  @Fold
  Rule aboveNonZero(Logic l, Pred p, Int x, Int y) {
    return match(l.plain(oneUse(icmp(l.ne, x, lit(0))), oneUse(icmp(p, x, y))))
        .when(l.sense(p).is(ULE), isConstant(y).not())
        .to(icmp(l.sense(ULT), add(x, lit(-1)), y));
  }

  /** x ≥ 0 and x below y → x below y unsigned, where y has no sign. */
  @Fold
  Rule withinLength(Logic l, Pred p, Pred q, Int x, Int y, IntConst c) {
    Pred order = l.sense(p);
    return match(l.plain(icmp(q, x, c), icmp(p, x, y)))
        .when(
            l.sense(q).is(SGT).and(c.isAllOnes()).or(l.sense(q).is(SGE).and(c.isZero())),
            order.strict().is(SLT),
            isNonNegative(y))
        .to(icmp(p.unsigned(), x, y));
  }

  /** x == 0 and y == 0 → (x | y) == 0. */
  @Fold(on = Stage.IR)
  Rule bothZero(Logic l, Int x, Int y) {
    return match(l.plain(oneUse(icmp(l.eq, x, lit(0))), oneUse(icmp(l.eq, y, lit(0)))))
        .to(icmp(l.eq, or(x, y), lit(0)));
  }

  /** x == -1 and y == -1 → (x and y) == -1. */
  @Fold(on = Stage.IR)
  Rule bothAllOnes(Logic l, Int x, Int y) {
    return match(l.plain(oneUse(icmp(l.eq, x, lit(-1))), oneUse(icmp(l.eq, y, lit(-1)))))
        .to(icmp(l.eq, and(x, y), lit(-1)));
  }

  /** x below 0 op y below 0 → (x op y) below 0. */
  @Fold
  Rule bothNegative(@AnyOf({AND, OR, XOR}) Binary<Int> op, Int x, Int y) {
    Bool left = icmp(SLT, x, lit(0));
    Bool right = icmp(SLT, y, lit(0));
    return match(op.of(left, right))
        .when(hasOneUse(left).or(hasOneUse(right)))
        .to(icmp(SLT, op.of(x, y), lit(0)));
  }

  /** x above -1 and y above -1 → (x | y) above -1. */
  @Fold
  Rule neitherNegative(Lattice l, Int x, Int y) {
    Bool left = icmp(SGT, x, lit(-1));
    Bool right = icmp(SGT, y, lit(-1));
    return match(l.of(left, right))
        .when(hasOneUse(left).or(hasOneUse(right)))
        .to(icmp(SGT, l.dual(x, y), lit(-1)));
  }

  /** x above -1 ^ y above -1 → (x ^ y) below 0. */
  @Fold
  Rule signsDiffer(Int x, Int y) {
    return match(xor(oneUse(icmp(SGT, x, lit(-1))), icmp(SGT, y, lit(-1))))
        .to(icmp(SLT, xor(x, y), lit(0)));
  }

  /** x above -1 ^ y below 0 → (x ^ y) above -1. */
  @Fold
  Rule signsAgree(Int x, Int y) {
    Bool left = icmp(SGT, x, lit(-1));
    Bool right = icmp(SLT, y, lit(0));
    return match(xor(left, right))
        .when(hasOneUse(left).or(hasOneUse(right)))
        .to(icmp(SGT, xor(x, y), lit(-1)));
  }

  /** x below 2^n and y below 2^n → (x | y) below 2^n. */
  @Fold
  Rule bothSmall(Int x, Int y, IntConst c) {
    return match(and(oneUse(icmp(ULT, x, c)), oneUse(icmp(ULT, y, c))))
        .when(c.isPowerOfTwo())
        .to(icmp(ULT, or(x, y), c));
  }

  /** (x and y) != 0 and x != 0 → (x and y) != 0. */
  @Fold
  Rule maskedNonZero(Logic l, Int x, Int y) {
    Bool test = icmp(l.ne, and(x, y), lit(0));
    return match(either(l.plain(test, icmp(l.ne, x, lit(0))), l.lazy(test, icmp(l.ne, x, lit(0)))))
        .to(test);
  }

  /** (x and y) == 0 and (x and z) == 0 → (x and (y | z)) == 0. */
  @Fold
  Rule noneOfEither(Logic l, Int x, Int y, Int z) {
    return match(
            l.plain(oneUse(icmp(l.eq, and(x, y), lit(0))), oneUse(icmp(l.eq, and(x, z), lit(0)))))
        .to(icmp(l.eq, and(x, or(y, z)), lit(0)));
  }

  /** (x and y) == y and (x and z) == z → (x and (y | z)) == (y | z). */
  @Fold
  Rule allOfBoth(Logic l, Int x, Int y, Int z) {
    Int bits = or(y, z);
    return match(l.plain(oneUse(icmp(l.eq, and(x, y), y)), oneUse(icmp(l.eq, and(x, z), z))))
        .when(notUndef(y), notUndef(z))
        .to(icmp(l.eq, and(x, bits), bits));
  }

  /** (x and y) == x and (x and z) == x → (x and (y and z)) == x. */
  @Fold
  Rule withinBoth(Logic l, Int x, Int y, Int z) {
    return match(l.plain(oneUse(icmp(l.eq, and(x, y), x)), oneUse(icmp(l.eq, and(x, z), x))))
        .to(icmp(l.eq, and(x, and(y, z)), x));
  }

  /** (x and y) != 0 and (x and z) != 0 → (~x and (y | z)) == 0, where y and z are single bits. */
  @Fold
  Rule bothBitsSet(Logic l, Int x, Int y, Int z) {
    return match(
            l.plain(
                oneUse(icmp(l.ne, oneUse(and(x, y)), lit(0))),
                oneUse(icmp(l.ne, oneUse(and(x, z)), lit(0)))))
        .when(isConstant(y).not().or(isConstant(z).not()), isPowerOfTwo(y), isPowerOfTwo(z))
        .to(icmp(l.eq, and(not(x), or(y, z)), lit(0)));
  }

  /** x != 0 and ctpop(x) below 2 → ctpop(x) == 1. */
  @Fold
  Rule exactlyOneBit(Logic l, Pred p, @Widths(min = 2) Int x, IntConst c) {
    Int bits = ctpop(x);
    return match(l.unordered(icmp(l.ne, x, lit(0)), icmp(p, bits, c)))
        .when(l.sense(p).is(ULT).and(c.eq(2)).or(l.sense(p).is(ULE).and(c.eq(1))))
        .to(icmp(l.eq, bits, lit(1)));
  }

  /** x != 0 and ctpop(x) != 1 → ctpop(x) above 1. */
  @Fold
  Rule severalBits(Logic l, @Widths(min = 2) Int x) {
    Int bits = ctpop(x);
    return match(l.unordered(icmp(l.ne, x, lit(0)), icmp(l.ne, bits, lit(1))))
        .to(icmp(l.sense(UGT), bits, lit(1)));
  }

  /** x + y != 0 and x + y below x → -x below y, where x is not zero. */
  @Fold
  Rule wrapsPastZero(Logic l, Pred p, Int x, Int y) {
    Int sum = add(x, y);
    return match(l.unordered(oneUse(icmp(l.ne, sum, lit(0))), icmp(p, sum, x)))
        .when(l.sense(p).is(ULT), isNonZero(x))
        .to(icmp(l.sense(ULT), neg(x), y));
  }

  /** The select form of {@link #noneOfEither}, where z is never poison. */
  @Fold
  Rule lazyNoneOfEither(Logic l, Int x, Int y, Int z) {
    return match(
            l.lazy(oneUse(icmp(l.eq, and(x, y), lit(0))), oneUse(icmp(l.eq, and(x, z), lit(0)))))
        .when(notPoison(z))
        .to(icmp(l.eq, and(x, or(y, z)), lit(0)));
  }

  /** As {@link #allOfBoth}, with each mask read once, as an undef needs. */
  @Fold
  Rule allOfBothOnce(Logic l, Int x, Int y, Int z) {
    return match(
            l.plain(
                oneUse(icmp(l.eq, oneUse(and(x, y)), y)), oneUse(icmp(l.eq, oneUse(and(x, z)), z))))
        .to(icmp(l.eq, and(not(x), or(y, z)), lit(0)));
  }

  /** (x and c) == x → (x and ~c) == 0. */
  @Fold(on = Stage.IR)
  Rule withinConstant(Logic l, Int x, IntConst c) {
    return match(icmp(l.eq, oneUse(and(x, c)), x))
        .when(c.isLowMask().not())
        .to(icmp(l.eq, and(x, c.not()), lit(0)));
  }

  /** (x == 0 and s) and y == 0 → (x | y) == 0 and s. */
  @Fold(on = Stage.IR)
  Rule bothZeroApart(Logic l, Bool s, Int x, Int y) {
    return match(
            l.plain(
                oneUse(l.plain(oneUse(icmp(l.eq, x, lit(0))), s)), oneUse(icmp(l.eq, y, lit(0)))))
        .to(l.plain(icmp(l.eq, or(x, y), lit(0)), s));
  }

  /** The select form of {@link #withinLength}, where the length is tested first. */
  @Fold(on = Stage.IR)
  Rule lazyWithinLength(Logic l, Pred p, Pred q, Int x, Int y, IntConst c) {
    return match(l.lazy(icmp(p, x, y), icmp(q, x, c)))
        .when(
            Orders.testsSign(q, c),
            l.sense(q).holdsIfGreater(),
            l.sense(p).strict().is(SLT),
            isNonNegative(y))
        .to(icmp(p.unsigned(), x, y));
  }

  /** x + y != 0 and x + y below x → -y below x, where y is not zero. */
  @Fold(on = Stage.IR)
  Rule wrapsPastZeroByAddend(Logic l, Pred p, Int x, Int y) {
    Int sum = add(x, y);
    return match(l.plain(oneUse(icmp(l.ne, sum, lit(0))), icmp(p, sum, x)))
        .when(l.sense(p).is(ULT), isNonZero(y))
        .to(icmp(l.sense(ULT), neg(y), x));
  }

  /** x - y != 0 and x p y → x != y and x p y, however many use the difference. */
  @Fold(on = Stage.IR)
  Rule nonZeroDifference(Logic l, Pred p, Pred q, Int x, Int y) {
    Bool test = icmp(p, x, y);
    return match(l.any(icmp(q, sub(x, y), lit(0)), test))
        .when(q.isEquality())
        .to(l.plain(icmp(q, x, y), icmp(p, x, y)));
  }

  /** The same with the operands the other way round. */
  @Fold(on = Stage.IR)
  Rule nonZeroDifferenceLast(Logic l, Pred p, Pred q, Int x, Int y) {
    return match(l.lazy(icmp(p, x, y), icmp(q, sub(x, y), lit(0))))
        .when(q.isEquality())
        .to(l.plain(icmp(q, x, y), icmp(p, x, y)));
  }

  /** x == 0 or x == bit → (x and ~bit) == 0, for a bit that is computed. */
  @Fold(on = Stage.IR)
  Rule zeroOrEqual(Logic l, Int x, Int y) {
    return match(l.plain(oneUse(icmp(l.ne, x, lit(0))), oneUse(icmp(l.ne, x, y))))
        .when(isConstant(y).not(), hasAtMostOneBit(y))
        .to(icmp(l.ne, and(x, not(y)), lit(0)));
  }

  /** x != c and x - c ≤ y → x - c - 1 below y. */
  @Fold(on = Stage.IR)
  Rule pastConstant(Logic l, Pred p, Int x, Int y, IntConst a, IntConst c) {
    return match(l.plain(oneUse(icmp(l.ne, x, c)), oneUse(icmp(p, add(x, a), y))))
        .when(l.sense(p).is(ULE), isConstant(y).not(), a.eq(c.negate()))
        .to(icmp(l.sense(ULT), add(x, a.minus(1)), y));
  }

  /** x above 2^n - 1 or y above 2^n - 1 → (x | y) above that. */
  @Fold(on = Stage.IR)
  Rule bothLarge(Int x, Int y, IntConst c) {
    return match(or(oneUse(icmp(UGT, x, c)), oneUse(icmp(UGT, y, c))))
        .when(c.isLowMask())
        .to(icmp(UGT, or(x, y), c));
  }

  /** (x | y) == 0 and x == 0 → (x | y) == 0. */
  @Fold(on = Stage.IR)
  Rule zeroInUnion(Logic l, Int x, Int y) {
    Bool test = icmp(l.eq, or(x, y), lit(0));
    return match(l.plain(test, icmp(l.eq, x, lit(0)))).to(test);
  }

  /** (x == 0 and s) and y == 0 → (x | y) == 0 and s, where s is evaluated lazily. */
  @Fold(on = Stage.IR)
  Rule lazyZeroApart(Logic l, Bool s, Int x, Int y) {
    return match(
            l.plain(
                oneUse(l.lazy(oneUse(icmp(l.eq, x, lit(0))), s)), oneUse(icmp(l.eq, y, lit(0)))))
        .to(l.lazy(icmp(l.eq, or(x, y), lit(0)), s));
  }

  /** x fits a signed field, and that field's sign is clear → x is below half its range. */
  @Fold(on = Stage.IR)
  Rule fitsWithoutSign(
      Logic l, Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst a, IntConst b, IntConst c) {
    return match(l.plain(icmp(l.eq, and(x, b), lit(0)), icmp(p, add(x, a), c)))
        .when(
            p.is(l.never.pick(UGT, ULT)),
            a.isPowerOfTwo(),
            a.isNegative().not(),
            Regions.cut(p, c).eq(a.plus(a)),
            b.ne(0),
            b.isSubsetOf(a.negate()))
        .to(icmp(l.sense(ULT), x, a));
  }

  /** The same where the sign is that of trunc(x). */
  @Fold(on = Stage.IR)
  Rule truncFitsWithoutSign(
      Logic l,
      Pred p,
      Pred q,
      @Widths({16, 32, 64}) Int x,
      IntConst a,
      IntConst c,
      @Widths({8, 16, 32}) IntConst d) {
    return match(l.plain(icmp(q, trunc(x), d), icmp(p, add(x, a), c)))
        .when(
            p.is(l.never.pick(UGT, ULT)),
            Orders.testsSign(q, d),
            l.sense(q).holdsIfGreater(),
            a.isPowerOfTwo(),
            a.ule(d.signedMin().zext(typeOf(x))),
            Regions.cut(p, c).eq(a.plus(a)))
        .to(icmp(l.sense(ULT), x, a));
  }

  /** x below min(y, z) and x below y → x below min(y, z), and likewise max. */
  @Fold(on = Stage.IR)
  Rule belowExtreme(Extreme e, Logic l, Pred p, Int x, Int y, Int z) {
    Bool test = icmp(p, x, e.op.of(y, z));
    return match(l.plain(test, icmp(p, x, y))).when(l.sense(p).strict().is(e.order)).to(test);
  }

  /** trunc(x) is a test of the lowest bit, where another test of x is at hand. */
  @Fold(on = Stage.IR)
  Rule lowestBitAsTruth(Logic l, Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst a, IntConst c) {
    Bool other = icmp(p, and(x, a), c);
    return match(l.plain(oneUse(truncToBool(x)), other))
        .when(p.isEquality())
        .to(l.plain(icmp(NE, and(x, lit(1)), lit(0)), other));
  }

  /** Whether c p y holds for every y. */
  static Condition alwaysHolds(Pred p, IntConst c) {
    return p.is(ULE)
        .and(c.isZero())
        .or(p.is(UGE).and(c.isAllOnes()))
        .or(p.is(SLE).and(c.isSignedMin()))
        .or(p.is(SGE).and(c.isSignedMax()));
  }
}
