package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of two values that are made from the same number. */
@Patterns
final class ComparedRelatives {
  /** What is at most x is never above what is at least x. */
  @Fold(on = Stage.IR)
  Rule partWithWhole(Pred p, Int x, Int y, Int z) {
    Int part = either(and(x, y), lshr(x, y), udiv(x, y), usubSat(x, y), umin(x, y));
    return match(icmp(p, part, either(or(x, z), uaddSat(x, z))))
        .when(p.is(UGT).or(p.is(ULE)))
        .to(p.is(ULE));
  }

  /** (x op a) ≤ (x op b), where b has every bit of a. */
  @Fold(on = Stage.IR)
  Rule nestedMasks(@AnyOf({AND, OR}) Binary<Int> op, Pred p, Int x, IntConst a, IntConst b) {
    return match(icmp(p, op.of(x, a), op.of(x, b)))
        .when(
            a.isSubsetOf(b),
            p.unsigned().is(ULE).or(p.unsigned().is(UGT)),
            p.isSigned().implies(a.xor(b).isNegative().not()))
        .to(p.holdsIfEqual());
  }

  /** x + a p x + b → a p b, where a lies between zero and b, and x + b does not wrap. */
  @Fold(on = Stage.IR)
  Rule nestedSums(Pred p, Int x, IntConst a, IntConst b) {
    Int far = add(x, b);
    Condition between =
        a.isNegative().pick(b, lit(0)).sle(a).and(a.sle(a.isNegative().pick(lit(0), b)));
    return match(icmp(p, add(x, a), far))
        .when(
            p.isSigned()
                .and(far.has(NSW))
                .and(between)
                .or(p.isUnsigned().and(far.has(NUW)).and(a.ule(b))))
        .to(p.holds(a, b));
  }

  /** (x and y) ≥ x → (x and y) == x. */
  @Fold(on = Stage.IR)
  Rule partReachesWhole(Pred p, Int x, Int y) {
    Int part = and(x, y);
    return match(icmp(p, part, x))
        .when(p.is(UGE).or(p.is(ULT)))
        .to(icmp(p.is(UGE).pick(EQ, NE), part, x))
        .orWhen(p.isSigned(), isNegative(y))
        .to(icmp(p.unsigned(), part, x))
        .orWhen(p.is(SLE).or(p.is(SGT)), isNonNegative(y))
        .to(icmp(p.is(SLE).pick(SGE, SLT), x, lit(0)))
        .orWhen(p.is(SLE).or(p.is(SGT)), isNegative(x))
        .to(icmp(p.is(SLE).pick(SLT, SGE), y, lit(0)));
  }

  /** (x and m) ≥ x → x ≤ m, signed, where m is the lowest bits. */
  @Fold(on = Stage.IR)
  Rule signedFitsMask(Pred p, Int x, IntConst m) {
    return match(icmp(p, and(x, m), x))
        .when(p.is(SGE).or(p.is(SLT)), m.isLowMask(), m.ne(-1))
        .to(icmp(p.swapped(), x, m));
  }

  /** (x | y) ≤ x → (x | y) == x. */
  @Fold(on = Stage.IR)
  Rule wholeReachesPart(Pred p, Int x, Int y) {
    Int whole = or(x, y);
    return match(icmp(p, whole, x))
        .when(p.is(ULE).or(p.is(UGT)))
        .to(icmp(p.is(ULE).pick(EQ, NE), whole, x))
        .orWhen(p.isSigned(), isNonNegative(y).or(isNegative(x)))
        .to(icmp(p.unsigned(), whole, x))
        .orWhen(p.is(SGE).or(p.is(SLT)), isNegative(y))
        .to(icmp(p.is(SGE).pick(SLT, SGE), x, lit(0)));
  }

  /** (x | ~y) == x → (x | y) == -1. */
  @Fold(on = Stage.IR)
  Rule coversComplement(Pred p, Int x, Int y) {
    return match(icmp(p, oneUse(or(x, not(y))), x))
        .when(p.isEquality())
        .to(icmp(p, or(x, y), lit(-1)));
  }

  /** (~x | y) == ~x → (x and y) == 0. */
  @Fold(on = Stage.IR)
  Rule complementAbsorbs(Pred p, Int x, Int y) {
    Int other = not(x);
    return match(icmp(p, oneUse(or(other, y)), other))
        .when(p.isEquality())
        .to(icmp(p, and(x, y), lit(0)));
  }

  /** (~x and y) == ~x → (x | y) == -1. */
  @Fold(on = Stage.IR)
  Rule complementIsKept(Pred p, Int x, Int y) {
    Int other = not(x);
    return match(icmp(p, oneUse(and(other, y)), other))
        .when(p.isEquality())
        .to(icmp(p, or(x, y), lit(-1)));
  }

  /** (x and y) == (x | y) → x == y. */
  @Fold(on = Stage.IR)
  Rule commonIsAll(Pred p, Int x, Int y) {
    return match(icmp(p, and(x, y), or(x, y))).when(p.isEquality()).to(icmp(p, x, y));
  }

  /** (x ^ y) p x → the sign of x decides, where y is negative. */
  @Fold(on = Stage.IR)
  Rule flippedSignWithOperand(Pred p, Int x, Int y) {
    return match(icmp(p, xor(x, y), x))
        .when(p.isEquality().not(), isNegative(y))
        .to(icmp(p.isSigned().xor(p.holdsIfLess()).pick(SLT, SGE), x, lit(0)));
  }

  /** (x and m) == x → x ≤ m, where m is all ones, shifted up and back. */
  @Fold(on = Stage.IR)
  Rule fitsMadeMask(Pred p, @Widths({8, 16, 32, 64}) Int x, Int n) {
    Int mask = lshr(shl(lit(-1), n), n);
    return match(icmp(p, and(x, mask), x))
        .when(p.isEquality())
        .to(icmp(p.is(EQ).pick(ULE, UGT), x, mask));
  }

  /** -x p x → 0 p x, where the negation does not wrap. */
  @Fold(on = Stage.IR)
  Rule withNegation(Pred p, Int x) {
    return match(icmp(p, neg(x).with(NSW), x))
        .to(icmp(p.isSigned().pick(p.swapped(), p.signed()), x, lit(0)));
  }

  /** c - x == x is false where c is odd. */
  @Fold(on = Stage.IR)
  Rule oddMirror(Pred p, Int x, IntConst c) {
    return match(icmp(p, sub(c, x), x)).when(p.isEquality(), c.intersects(lit(1))).to(p.is(NE));
  }

  /** x - y ≥ x → y above x, where y is not zero. */
  @Fold(on = Stage.IR)
  Rule borrowsUnlessZero(Pred p, Int x, Int y) {
    return match(icmp(p, sub(x, y), x))
        .when(p.is(UGE).or(p.is(ULT)), isNonZero(y))
        .to(icmp(p.is(UGE).pick(UGT, ULE), y, x));
  }

  /** (y and (x - 1)) below x → x != 0. */
  @Fold(on = Stage.IR)
  Rule belowUnlessZero(Pred p, Int x, Int y) {
    return match(icmp(p, and(y, add(x, lit(-1))), x))
        .when(p.is(ULT).or(p.is(UGE)))
        .to(icmp(p.is(ULT).pick(NE, EQ), x, lit(0)));
  }

  /** The lowest one of x is the sign bit → x is the lowest integer. */
  @Fold(on = Stage.IR)
  Rule signOfLowestOne(Pred p, Int x, IntConst c) {
    return match(icmp(p, and(x, neg(x)), c))
        .when(Orders.testsSign(p, c))
        .to(icmp(p.is(SLT).pick(EQ, NE), x, c.signedMin()));
  }

  /** The zeros below the lowest one of x reach the sign bit → x == 0. */
  @Fold(on = Stage.IR)
  Rule signOfTrailingZeros(Pred p, Int x, IntConst c) {
    return match(icmp(p, and(add(x, lit(-1)), not(x)), c))
        .when(Orders.testsSign(p, c))
        .to(icmp(p.is(SLT).pick(EQ, NE), x, lit(0)));
  }

  /** (x | -x) is negative → x != 0. */
  @Fold(on = Stage.IR)
  Rule signOfEitherSign(Pred p, Int x, IntConst c) {
    return match(icmp(p, or(x, neg(x)), c))
        .when(Orders.testsSign(p, c))
        .to(icmp(p.is(SLT).pick(NE, EQ), x, lit(0)));
  }

  /** (x | (x - 1)) is negative → x ≤ 0. */
  @Fold(on = Stage.IR)
  Rule signOfFilledZeros(Pred p, Int x, IntConst c) {
    return match(icmp(p, or(x, add(x, lit(-1))), c))
        .when(Orders.testsSign(p, c))
        .to(icmp(p.is(SLT).pick(SLE, SGT), x, lit(0)));
  }

  /** (x and (x - 1)) == 0, and (x and -x) == x → ctpop(x) below 2. */
  @Fold(on = Stage.IR)
  Rule atMostOneBit(Pred p, @Widths({8, 16, 32}) Int x) {
    return match(
            either(
                icmp(p, oneUse(and(x, add(x, lit(-1)))), lit(0)),
                icmp(p, oneUse(and(x, neg(x))), x)))
        .when(p.isEquality())
        .to(icmp(p.is(EQ).pick(ULT, UGE), ctpop(x), lit(2)));
  }

  /** (x ^ (x - 1)) ≥ x → ctpop(x) below 2. */
  @Fold(on = Stage.IR)
  Rule lowMaskCoversAll(Pred p, @Widths({8, 16, 32}) Int x) {
    return match(icmp(p, oneUse(xor(x, add(x, lit(-1)))), x))
        .when(p.is(UGE).or(p.is(ULT)))
        .to(icmp(p.inverse(), ctpop(x), lit(2)));
  }

  /** zext(x) p sext(x) is decided, or tests the sign of x. */
  @Fold(on = Stage.IR)
  Rule bothExtensions(Pred p, Int x, IntType wide) {
    Condition ifNegative =
        p.isSigned().and(p.holdsIfGreater()).or(p.isSigned().not().and(p.holdsIfLess()));
    return match(icmp(p, zext(x, wide), sext(x, wide)))
        .when(ifNegative.xor(p.holdsIfEqual()))
        .to(icmp(ifNegative.pick(SLT, SGE), x, lit(0)))
        .otherwise(ifNegative);
  }

  /** abs(x) p x is decided, or tests the sign of x. */
  @Fold(on = Stage.IR)
  Rule magnitudeWithOperand(Pred p, @Widths(min = 2) Int x) {
    Int size = abs(x);
    Condition ifNegative =
        p.isSigned().and(p.holdsIfGreater()).or(p.isSigned().not().and(p.holdsIfLess()));
    Condition differs = ifNegative.xor(p.holdsIfEqual());
    return match(icmp(p, size, x))
        .when(differs, size.has(MIN_POISON))
        .to(icmp(ifNegative.pick(SLT, SGE), x, lit(0)))
        .orWhen(differs)
        .to(icmp(ifNegative.pick(UGT, ULE), x, zero(typeOf(x)).signedMin()))
        .otherwise(ifNegative);
  }

  /** (x * a) / 2^n is never above x, where a ≤ 2^n. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "it orders a product")
  Rule scaledDown(Pred p, Int x, IntConst a, IntConst n) {
    return match(icmp(p, lshr(mul(x, a), n), x))
        .when(p.is(UGT).or(p.is(ULE)), a.ule(lit(1).shl(n)))
        .to(p.is(ULE));
  }

  /** ((x + bit) and bit) == 0 → (x and bit) != 0, and likewise xor. */
  @Fold(on = Stage.IR)
  Rule steppedBit(
      @AnyOf({ADD, XOR}) Binary<Int> op, Pred p, @Widths({8, 16, 32, 64}) Int x, Int bit) {
    return match(icmp(p, oneUse(and(oneUse(op.of(x, bit)), bit)), lit(0)))
        .when(p.isEquality(), isPowerOfTwo(bit))
        .to(icmp(p.inverse(), and(x, bit), lit(0)));
  }
}
