package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** And and or of two tests of one value against constants, each seen as a range that may wrap. */
@Patterns
final class JoinedRanges {
  /** The same, where the first tests x op a. */
  @Fold
  Rule evaluateEagerlyAfter(
      Logic l,
      @AnyOf({ADD, AND, XOR}) Binary<Int> op,
      Pred p,
      Pred q,
      Int x,
      Int y,
      IntConst a,
      IntConst d) {
    Bool first = icmp(p, op.of(x, a), y);
    Bool second = icmp(q, x, d);
    return match(l.lazy(first, second)).when(second.has(SAMESIGN).not()).to(l.plain(first, second));
  }

  /** The same, where the second tests x and b. */
  @Fold
  Rule evaluateMaskEagerly(Logic l, Pred p, Pred q, Int x, Int y, IntConst b, IntConst d) {
    Bool first = icmp(p, x, y);
    Bool second = icmp(q, and(x, b), d);
    return match(l.lazy(first, second)).when(second.has(SAMESIGN).not()).to(l.plain(first, second));
  }

  /** The same, where both test a mask. */
  @Fold
  Rule evaluateMasksEagerly(Logic l, Pred p, Pred q, Int x, Int y, Int z, IntConst b, IntConst d) {
    Bool first = icmp(p, and(x, z), y);
    Bool second = icmp(q, and(x, b), d);
    return match(l.lazy(first, second)).when(second.has(SAMESIGN).not()).to(l.plain(first, second));
  }

  /** The same, where the second tests x + b. */
  @Fold
  Rule evaluateOffsetEagerly(Logic l, Pred p, Pred q, Int x, Int y, Int z, IntConst b, IntConst d) {
    Bool first = icmp(p, either(x, add(x, z)), y);
    Int sum = add(x, b);
    Bool second = icmp(q, sum, d);
    return match(l.lazy(first, second))
        .when(second.has(SAMESIGN).not(), sum.has(NSW).not(), sum.has(NUW).not())
        .to(l.plain(first, second));
  }

  /** x p c and x q d → one test, or a constant. */
  @Fold
  Rule ofValue(Logic l, Pred p, Pred q, Int x, IntConst c, IntConst d) {
    return intersect(
        l, x, icmp(p, x, c), l.sense(p), c, lit(0), icmp(q, x, d), l.sense(q), d, lit(0));
  }

  /** The same for x + a below c and x q d, in the form that a range test is given. */
  @Fold
  Rule ofOffset(Logic l, Pred q, Int x, IntConst a, IntConst c, IntConst d) {
    return intersect(
        l, x, icmp(ULT, add(x, a), c), l.sense(ULT), c, a, icmp(q, x, d), l.sense(q), d, lit(0));
  }

  /** The same where the range test starts inside the other, or holds it. */
  @Fold
  Rule beforeOffset(Logic l, Pred p, Int x, IntConst b, IntConst c, IntConst d) {
    return overlap(
        l, x, icmp(p, x, c), l.sense(p), c, lit(0), icmp(ULT, add(x, b), d), l.sense(ULT), d, b);
  }

  /** The same for two range tests. */
  @Fold
  Rule ofOffsets(Int x, IntConst a, IntConst b, IntConst c, IntConst d) {
    return intersect(
        Logic.BOTH, x, icmp(ULT, add(x, a), c), ULT, c, a, icmp(ULT, add(x, b), d), ULT, d, b);
  }

  /**
   * x + a below c | x + b below d → one test, where the second range starts in the first or at its
   * end.
   */
  @Fold
  Rule uniteOffsets(Int x, IntConst a, IntConst b, IntConst c, IntConst d) {
    IntConst distance = a.minus(b);
    Int moved = add(x, a);
    return match(or(icmp(ULT, moved, c), icmp(ULT, add(x, b), d)))
        .when(distance.ule(c), distance.plusOverflowsUnsigned(d).not())
        .to(icmp(ULT, moved, c.umax(distance.plus(d))));
  }

  /** x != c and x != d → (x and ~bit) != c, where they differ in that bit alone. */
  @Fold
  Rule oneBitApart(Logic l, Int x, IntConst c, IntConst d) {
    IntConst bit = c.xor(d);
    return match(l.plain(oneUse(icmp(l.ne, x, c)), oneUse(icmp(l.ne, x, d))))
        .when(bit.isPowerOfTwo(), c.minus(d).abs().ne(1))
        .to(icmp(l.ne, and(x, bit.not()), c.and(d)));
  }

  /**
   * x p c ^ x q d → one test, where one range holds the other and they share an end, or the same of
   * its opposite.
   */
  @Fold(on = Stage.IR)
  Rule exactlyOne(Pred p, Pred q, Int x, IntConst c, IntConst d) {
    IntConst from = lower(p, c), to = upper(p, c), start = lower(q, d), end = upper(q, d);
    Bool first = icmp(p, x, c);
    Condition proper = from.ne(to).and(start.ne(end));
    return match(xor(oneUse(first), icmp(q, x, d)))
        .when(proper, from.eq(start), to.minus(from).ult(end.minus(start)))
        .to(icmp(ULT, add(x, to.negate()), end.minus(to)))
        .orWhen(proper, to.eq(end), to.minus(from).ult(end.minus(start)))
        .to(icmp(ULT, add(x, start.negate()), from.minus(start)))
        .orWhen(proper, to.eq(start), from.ne(end), to.minus(from).ult(start.minus(end)))
        .to(icmp(ULT, add(x, from.negate()), end.minus(from)))
        .orWhen(proper, to.eq(start), to.minus(from).ugt(start.minus(end)))
        .to(icmp(UGE, add(x, from.negate()), end.minus(from)));
  }

  /** Two ranges of one size that differ in one bit are one range without it. */
  @Fold(on = Stage.IR)
  Rule oneBitApartRanges(@Widths({8, 16, 32}) Int x, IntConst a, IntConst b, IntConst c) {
    IntConst from = a.negate(), bit = from.xor(b.negate()), last = from.plus(c).minus(1);
    return match(
            or(oneUse(icmp(ULT, oneUse(add(x, a)), c)), oneUse(icmp(ULT, oneUse(add(x, b)), c))))
        .when(
            bit.isPowerOfTwo(),
            from.intersects(bit).not(),
            c.ne(0),
            from.ule(last),
            from.xor(last).ult(bit))
        .to(icmp(ULT, add(and(x, bit.not()), a), c));
  }

  /** x + a above c becomes a range test where another test of x is at hand. */
  @Fold(on = Stage.IR)
  Rule besideOffsetAbove(Logic l, Pred q, Int x, IntConst a, IntConst b, IntConst c, IntConst d) {
    Bool other = icmp(q, either(x, add(x, b)), d);
    return match(l.plain(oneUse(icmp(UGT, oneUse(add(x, a)), c)), other))
        .when(c.ne(-1))
        .to(l.plain(icmp(ULT, add(x, a.minus(c).minus(1)), c.not()), other));
  }

  /** (x p c and s) and x q d → (x p c and x q d) and s, where the two tests become one. */
  @Fold(on = Stage.IR)
  Rule gatherPastOperand(Logic l, Pred p, Pred q, Bool s, Int x, IntConst c, IntConst d) {
    Bool first = oneUse(icmp(p, x, c)), second = icmp(q, x, d);
    return match(l.plain(oneUse(l.plain(first, s)), second))
        .when(runsPast(l.sense(p), c, l.sense(q), d).or(runsPast(l.sense(q), d, l.sense(p), c)))
        .to(l.plain(l.plain(first, second), s));
  }

  /** The ranges overlap, or neither starts in the other. */
  static Rule intersect(
      Logic l,
      Int x,
      Bool first,
      Pred p,
      IntConst c,
      IntConst a,
      Bool second,
      Pred q,
      IntConst d,
      IntConst b) {
    IntConst distance = lower(q, d).minus(b).minus(lower(p, c).minus(a));
    IntConst size = upper(p, c).minus(lower(p, c));
    IntConst otherSize = upper(q, d).minus(lower(q, d));
    return overlap(l, x, first, p, c, a, second, q, d, b)
        .orWhen(size.ne(0), otherSize.ne(0), distance.uge(size), distance.negate().uge(otherSize))
        .to(l.never);
  }

  /**
   * The first range lies in the second, or the second starts inside the first and runs past its
   * end.
   */
  static Rule overlap(
      Logic l,
      Int x,
      Bool first,
      Pred p,
      IntConst c,
      IntConst a,
      Bool second,
      Pred q,
      IntConst d,
      IntConst b) {
    IntConst start = lower(p, c).minus(a);
    IntConst size = upper(p, c).minus(lower(p, c));
    IntConst otherStart = lower(q, d).minus(b);
    IntConst otherSize = upper(q, d).minus(lower(q, d));
    Condition proper = size.ne(0).and(otherSize.ne(0));
    Condition startsInSecond = start.minus(otherStart).ult(otherSize);
    Condition startsInFirst = otherStart.minus(start).ult(size);
    IntConst shared = size.minus(otherStart.minus(start));
    IntConst begin = l.never.pick(start.plus(size), otherStart);
    return match(l.plain(first, second))
        .when(proper, startsInSecond, size.ule(otherSize.minus(start.minus(otherStart))))
        .to(first)
        .orWhen(
            proper,
            startsInSecond.not(),
            startsInFirst,
            shared.ult(otherSize),
            hasOneUse(first).or(hasOneUse(second)))
        .to(icmp(ULT, add(x, begin.negate()), l.never.pick(shared.negate(), shared)));
  }

  /** The first x for which x p c holds. */
  static IntConst lower(Pred p, IntConst c) {
    return p.isEquality()
        .or(p.holdsIfGreater())
        .pick(p.holdsIfEqual().pick(c, c.plus(1)), origin(p, c));
  }

  /** The value after the last x for which x p c holds. */
  static IntConst upper(Pred p, IntConst c) {
    return p.isEquality()
        .or(p.holdsIfLess())
        .pick(p.holdsIfEqual().pick(c.plus(1), c), origin(p, c));
  }

  /** The least value in the order of p. */
  static IntConst origin(Pred p, IntConst like) {
    return p.isSigned().pick(like.signedMin(), lit(0));
  }

  /** Whether the second range starts inside the first, and runs past its end. */
  private static Condition runsPast(Pred p, IntConst c, Pred q, IntConst d) {
    IntConst distance = lower(q, d).minus(lower(p, c)),
        size = upper(p, c).minus(lower(p, c)),
        otherSize = upper(q, d).minus(lower(q, d));
    return distance
        .ult(size)
        .and(distance.negate().uge(otherSize))
        .and(size.minus(distance).ult(otherSize));
  }
}
