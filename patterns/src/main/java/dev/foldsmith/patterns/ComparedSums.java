package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of sums and differences. */
@Patterns
final class ComparedSums {
  /** x + a p c → x p c - a, where the order is kept. */
  @Fold(on = Stage.IR)
  Rule moveAddend(Pred p, Int x, IntConst a, IntConst c) {
    return withoutAddend(p, add(x, a), x, a, c);
  }

  /** The same on the DAG, where a sum that stays should not keep x in a register too. */
  @Fold(on = Stage.DAG)
  Rule moveOnlyAddend(Pred p, Int x, IntConst a, IntConst c) {
    return withoutAddend(p, oneUse(add(x, a)), x, a, c);
  }

  private static Rule withoutAddend(Pred p, Int sum, Int x, IntConst a, IntConst c) {
    return match(icmp(p, sum, c))
        .when(
            p.isEquality()
                .and(hasOneUse(sum).or(c.isZero().not()))
                .or(p.isSigned().and(sum.has(NSW)).and(c.minusOverflowsSigned(a).not()))
                .or(p.isUnsigned().and(sum.has(NUW)).and(c.uge(a))))
        .to(icmp(p, x, c.minus(a)));
  }

  /** a - x == c → x == a - c. */
  @Fold
  Rule moveMinuend(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, sub(a, x), c)).when(p.isEquality()).to(icmp(p, x, a.minus(c)));
  }

  /** x - y p 0 → x p y. */
  @Fold
  Rule differenceWithZero(Pred p, Int x, Int y) {
    Int difference = sub(x, y);
    return match(icmp(p, oneUse(difference), lit(0)))
        .when(keepsOrder(p, difference))
        .to(icmp(p, x, y));
  }

  /** x + y p x → y p 0. */
  @Fold
  Rule sumWithAddend(Pred p, Int x, Int y) {
    Int sum = add(x, y);
    return match(icmp(p, sum, x)).when(keepsOrder(p, sum)).to(icmp(p, y, lit(0)));
  }

  /** x - y p x → 0 p y. */
  @Fold
  Rule differenceWithMinuend(Pred p, Int x, Int y) {
    Int difference = sub(x, y);
    return match(icmp(p, difference, x))
        .when(keepsOrder(p, difference))
        .to(icmp(p.swapped(), y, lit(0)));
  }

  /** x + z p y + z → x p y, and likewise x - z. */
  @Fold
  Rule cancelCommonTerm(@AnyOf({ADD, SUB}) Binary<Int> op, Pred p, Int x, Int y, Int z) {
    Int left = op.of(x, z), right = op.of(y, z);
    return match(icmp(p, left, right))
        .when(keepsOrder(p, left), keepsOrder(p, right))
        .to(icmp(p, x, y));
  }

  /** z - x p z - y → y p x. */
  @Fold
  Rule cancelCommonMinuend(Pred p, Int x, Int y, Int z) {
    Int left = sub(z, x), right = sub(z, y);
    return match(icmp(p, left, right))
        .when(keepsOrder(p, left), keepsOrder(p, right))
        .to(icmp(p, y, x));
  }

  /** Whether the operation cannot wrap in a way that the predicate would notice. */
  static Condition keepsOrder(Pred p, Int operation) {
    return p.isEquality()
        .or(p.isSigned().and(operation.has(NSW)))
        .or(p.isUnsigned().and(operation.has(NUW)));
  }

  /** x + a p c → one bound on x, where the range that it tests starts or ends at a boundary. */
  @Fold
  Rule rangeBelow(Int x, IntConst a, IntConst c) {
    IntConst from = a.negate(), to = c.minus(a);
    return match(icmp(ULT, add(x, a), c))
        .when(c.ne(0), to.isZero())
        .to(icmp(UGE, x, from))
        .orWhen(c.ne(0), from.isSignedMin())
        .to(icmp(SLT, x, to))
        .orWhen(c.ne(0), to.isSignedMin())
        .to(icmp(SGE, x, from));
  }

  /** The same, for the range above c. */
  @Fold
  Rule rangeAbove(Int x, IntConst a, IntConst c) {
    IntConst from = c.plus(1).minus(a), to = a.negate();
    return match(icmp(UGT, add(x, a), c))
        .when(c.ne(-1), from.isZero())
        .to(icmp(ULT, x, to))
        .orWhen(c.ne(-1), from.isSignedMin())
        .to(icmp(SLT, x, to))
        .orWhen(c.ne(-1), to.isSignedMin())
        .to(icmp(SGE, x, from));
  }

  /** The same, for the signed range below c. */
  @Fold
  Rule signedRangeBelow(Int x, IntConst a, IntConst c) {
    IntConst from = a.signedMin().minus(a), to = c.minus(a);
    return match(icmp(SLT, add(x, a), c))
        .when(c.isSignedMin().not(), from.isZero())
        .to(icmp(ULT, x, to))
        .orWhen(c.isSignedMin().not(), to.isZero())
        .to(icmp(UGE, x, from))
        .orWhen(c.isSignedMin().not(), to.isSignedMin())
        .to(icmp(SGE, x, from));
  }

  /** The same, for the signed range above c. */
  @Fold
  Rule signedRangeAbove(Int x, IntConst a, IntConst c) {
    IntConst from = c.plus(1).minus(a), to = a.signedMin().minus(a);
    return match(icmp(SGT, add(x, a), c))
        .when(c.isSignedMax().not(), to.isZero())
        .to(icmp(UGE, x, from))
        .orWhen(c.isSignedMax().not(), from.isZero())
        .to(icmp(ULT, x, to))
        .orWhen(c.isSignedMax().not(), from.isSignedMin())
        .to(icmp(SLT, x, to));
  }

  /** x + c p x → a bound on x: the sum is below x exactly where it wraps. */
  @Fold
  Rule wrapsAround(Pred p, Int x, IntConst c) {
    IntConst top = p.isSigned().pick(c.signedMax(), lit(-1));
    return match(icmp(p, add(x, c), x))
        .when(p.isEquality().not(), c.ne(0))
        .to(
            icmp(
                p.holdsIfLess().pick(p.strict().swapped(), p.nonStrict().swapped()),
                x,
                top.minus(c)));
  }

  /** x - y above x → y above x: the difference wraps. */
  @Fold
  Rule borrows(Pred p, Int x, Int y) {
    return match(icmp(p, sub(x, y), x)).when(p.is(UGT).or(p.is(ULE))).to(icmp(p, y, x));
  }

  /** a - x p c → a - c p x, where the order is kept. */
  @Fold
  Rule orderOfSubtrahend(Pred p, Int x, IntConst a, IntConst c) {
    Int difference = sub(a, x);
    return match(icmp(p, difference, c))
        .when(
            p.isSigned()
                .and(difference.has(NSW))
                .and(a.minusOverflowsSigned(c).not())
                .or(p.isUnsigned().and(difference.has(NUW)).and(a.uge(c))))
        .to(icmp(p.swapped(), x, a.minus(c)));
  }

  /** x - y above -1 → x ≥ y, and x - y below 1 → x ≤ y. */
  @Fold
  Rule differenceWithOne(Pred p, @Widths(min = 2) Int x, Int y, IntConst c) {
    return match(icmp(p, oneUse(sub(x, y).with(NSW)), c))
        .when(p.is(SGT).and(c.isAllOnes()).or(p.is(SLT).and(c.eq(1))))
        .to(icmp(p.nonStrict(), x, y));
  }

  /** x + 1 ≤ y → x below y, and x - 1 below y → x ≤ y. */
  @Fold
  Rule dropStepOfOne(Pred p, @Widths(min = 2) Int x, IntConst c, Int y) {
    Int sum = add(x, c);
    return match(icmp(p, sum, y))
        .when(
            isConstant(y).not(),
            keepsOrder(p, sum),
            c.eq(1).and(p.is(SLE).or(p.is(ULE))).or(c.isAllOnes().and(p.is(SGE))))
        .to(icmp(p.strict(), x, y))
        .orWhen(
            isConstant(y).not(),
            keepsOrder(p, sum),
            c.eq(1).and(p.is(SGT).or(p.is(UGT))).or(c.isAllOnes().and(p.is(SLT))))
        .to(icmp(p.nonStrict(), x, y));
  }

  /** x + a p y + b → x + (a - b) p y, where that moves no farther. */
  @Fold
  Rule mergeAddends(Pred p, Int x, IntConst a, Int y, IntConst b) {
    Int left = add(x, a), right = add(y, b);
    return match(icmp(p, oneUse(left), oneUse(right)))
        .when(
            keepsOrder(p, left),
            keepsOrder(p, right),
            b.sgt(lit(0)).and(a.sge(b)).or(b.isNegative().and(a.sle(b)).and(p.isUnsigned().not())))
        .to(icmp(p, add(x, a.minus(b)).with(NSW, p.isSigned()).with(NUW, p.isUnsigned()), y));
  }

  /** x - y == -y → x == 0. */
  @Fold(on = Stage.IR)
  Rule differenceWithSubtrahend(Pred p, Int x, Int y) {
    return match(icmp(p, sub(x, y), neg(y))).when(p.isEquality()).to(icmp(p, x, lit(0)));
  }

  /** x + ~y p c → y - x p' ~c. */
  @Fold(on = Stage.IR)
  Rule complementInSum(Pred p, Int x, Int y, IntConst c) {
    return match(icmp(p, oneUse(add(x, oneUse(not(y)))), c))
        .when(isConstant(x).not())
        .to(icmp(p.swapped(), sub(y, x), c.not()));
  }

  /** (x + y) + c == x → y == -c. */
  @Fold(on = Stage.IR)
  Rule distantAddend(Pred p, Int x, Int y, IntConst c) {
    return match(icmp(p, add(add(x, y), c), x)).when(p.isEquality()).to(icmp(p, y, c.negate()));
  }

  /** (x | a) p c → x p c - a, where the or is disjoint. */
  @Fold(on = Stage.IR)
  Rule disjointAddend(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, or(x, a).with(DISJOINT), c))
        .when(p.isEquality(), a.isSubsetOf(c))
        .to(icmp(p, x, c.xor(a)));
  }

  /** a - x below c → x + ~a above ~c. */
  @Fold(on = Stage.IR)
  Rule rangeOfSubtrahend(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, oneUse(sub(a, x)), c))
        .when(p.is(ULT).or(p.is(UGT)), a.ne(0))
        .to(icmp(p.swapped(), add(x, a.not()), c.not()));
  }
}
