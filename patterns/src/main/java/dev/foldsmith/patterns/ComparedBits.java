package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of masked, flipped and shifted integers. */
@Patterns
final class ComparedBits {
  /** x ^ a == c → x == a ^ c. */
  @Fold
  Rule moveFlip(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, xor(x, a), c))
        .when(p.isEquality())
        .to(icmp(p, x, a.xor(c)))
        .orWhen(a.isAllOnes())
        .to(icmp(p.swapped(), x, c.not()));
  }

  /** x ^ y == 0 → x == y. */
  @Fold
  Rule flipWithZero(Pred p, Int x, Int y) {
    return match(icmp(p, xor(x, y), lit(0))).when(p.isEquality()).to(icmp(p, x, y));
  }

  /** ~x p ~y → y p x. */
  @Fold
  Rule bothComplemented(Pred p, Int x, Int y) {
    return match(icmp(p, not(x), not(y))).to(icmp(p, y, x));
  }

  /** (x and bit) == bit → (x and bit) != 0. */
  @Fold
  Rule singleBitWithZero(Pred p, Int x, IntConst bit) {
    Int masked = and(x, bit);
    return match(icmp(p, masked, bit))
        .when(p.isEquality(), bit.isPowerOfTwo())
        .to(icmp(p.inverse(), masked, lit(0)));
  }

  /** (x and -2^n) == 0 → x below 2^n. */
  @Fold
  Rule highBitsWithZero(Pred p, Int x, IntConst mask) {
    return match(icmp(p, oneUse(and(x, mask)), lit(0)))
        .when(p.isEquality(), mask.negate().isPowerOfTwo())
        .to(icmp(p.is(EQ).pick(ULT, UGE), x, mask.negate()));
  }

  /** lshr(x, n) == 0 → x below 2^n. */
  @Fold
  Rule shiftedOutWithZero(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Pred p, Int x, IntConst n) {
    Int shifted = shr.of(x, n);
    return match(icmp(p, shifted, lit(0)))
        .when(p.isEquality(), shifted.has(EXACT))
        .to(icmp(p, x, lit(0)))
        .orWhen(p.isEquality(), hasOneUse(shifted))
        .to(icmp(p.is(EQ).pick(ULT, UGE), x, lit(1).shl(n)));
  }

  /** (x and m) == m → x above m - 1, where m is the highest bits. */
  @Fold
  Rule highBitsAllSet(Pred p, Int x, IntConst m, IntConst c) {
    Condition isHigh = m.negate().isPowerOfTwo();
    return match(icmp(p, and(x, m), c))
        .when(p.isEquality(), isHigh, c.eq(m))
        .to(icmp(p.is(EQ).pick(UGE, ULT), x, m))
        .orWhen(p.isEquality(), isHigh, c.isSignedMin())
        .to(icmp(p.is(EQ).pick(SLT, SGE), x, c.minus(m)));
  }

  /** (x and m) == x → x ≤ m, where m is the lowest bits. */
  @Fold
  Rule fitsMask(Pred p, Int x, IntConst m) {
    return match(icmp(p, and(x, m), x))
        .when(m.isLowMask(), p.is(EQ).or(p.is(UGE)))
        .to(icmp(ULE, x, m))
        .orWhen(m.isLowMask(), p.is(NE).or(p.is(ULT)))
        .to(icmp(UGT, x, m));
  }

  /** These are never above x. */
  @Fold
  Rule neverAbove(Pred p, Int x, Int y) {
    return match(icmp(p, either(and(x, y), lshr(x, y), udiv(x, y), urem(x, y), usubSat(x, y)), x))
        .when(p.is(UGT).or(p.is(ULE)))
        .to(p.is(ULE));
  }

  /** These are never below x. */
  @Fold
  Rule neverBelow(Pred p, Int x, Int y) {
    return match(icmp(p, either(or(x, y), uaddSat(x, y)), x))
        .when(p.is(ULT).or(p.is(UGE)))
        .to(p.is(UGE));
  }

  /** (x ^ y) == x → y == 0. */
  @Fold
  Rule flipWithOperand(Pred p, Int x, Int y) {
    return match(icmp(p, xor(x, y), x)).when(p.isEquality()).to(icmp(p, y, lit(0)));
  }

  /** (x ^ z) == (y ^ z) → x == y. */
  @Fold
  Rule cancelCommonFlip(Pred p, Int x, Int y, Int z) {
    return match(icmp(p, xor(x, z), xor(y, z))).when(p.isEquality()).to(icmp(p, x, y));
  }

  /** Flipping the sign swaps the signed and the unsigned order. */
  @Fold
  Rule flipSign(Pred p, Int x, IntConst a, IntConst c) {
    Pred other = p.isSigned().pick(p.unsigned(), p.signed());
    return match(icmp(p, oneUse(xor(x, a)), c))
        .when(a.isSignedMin())
        .to(icmp(other, x, c.xor(a)))
        .orWhen(a.isSignedMax())
        .to(icmp(other.swapped(), x, c.xor(a)));
  }

  /** The same on both sides. */
  @Fold
  Rule flipBothSigns(Pred p, Int x, Int y, IntConst a) {
    Pred other = p.isSigned().pick(p.unsigned(), p.signed());
    return match(icmp(p, xor(x, a), xor(y, a)))
        .when(a.isSignedMin())
        .to(icmp(other, x, y))
        .orWhen(a.isSignedMax())
        .to(icmp(other, y, x));
  }

  /** The sign of x op y is that of x, where y cannot change it. */
  @Fold
  Rule signThrough(Pred p, Int x, Int y, IntConst c) {
    return match(icmp(p, either(or(x, y), xor(x, y)), c))
        .when(Orders.testsSign(p, c), isNonNegative(y))
        .to(icmp(p, x, c));
  }

  /** The same for and. */
  @Fold
  Rule signThroughMask(Pred p, Int x, Int y, IntConst c) {
    return match(icmp(p, and(x, y), c))
        .when(Orders.testsSign(p, c), isNegative(y))
        .to(icmp(p, x, c));
  }

  /** Flipping the sign inverts a test of it. */
  @Fold
  Rule signFlipped(Pred p, Int x, Int y, IntConst c) {
    return match(icmp(p, xor(x, y), c))
        .when(Orders.testsSign(p, c), isNegative(y))
        .to(icmp(p.inverse(), x, c));
  }

  /** A signed shift, or one that does not wrap, keeps the sign. */
  @Fold
  Rule signThroughShift(Pred p, Int x, Int n, IntConst c) {
    return match(icmp(p, either(ashr(x, n), shl(x, n).with(NSW)), c))
        .when(Orders.testsSign(p, c))
        .to(icmp(p, x, c));
  }

  /** (lshr(x, n) and m) == c → (x and shl(m, n)) == shl(c, n). */
  @Fold
  Rule maskInPlace(Pred p, Int x, IntConst n, IntConst m, IntConst c) {
    return match(icmp(p, oneUse(and(lshr(x, n), m)), c))
        .when(p.isEquality(), c.shl(n).lshr(n).eq(c))
        .to(icmp(p, and(x, m.shl(n)), c.shl(n)));
  }

  /** (shl(x, n) and m) == c → (x and lshr(m, n)) == lshr(c, n). */
  @Fold
  Rule maskBeforeShl(Pred p, Int x, IntConst n, IntConst m, IntConst c) {
    return match(icmp(p, oneUse(and(shl(x, n), m)), c))
        .when(p.isEquality(), c.lshr(n).shl(n).eq(c))
        .to(icmp(p, and(x, m.lshr(n)), c.lshr(n)));
  }

  /** (x | m) == m → x ≤ m, where m is the lowest bits. */
  @Fold
  Rule withinLowBits(Pred p, Int x, IntConst m) {
    return match(icmp(p, or(x, m), m))
        .when(p.isEquality(), m.isLowMask())
        .to(icmp(p.is(EQ).pick(ULE, UGT), x, m));
  }

  /** (x and m) == (y and m) → ((x ^ y) and m) == 0. */
  @Fold
  Rule sameMask(Pred p, Int x, Int y, Int m) {
    return match(icmp(p, oneUse(and(x, m)), oneUse(and(y, m))))
        .when(p.isEquality())
        .to(icmp(p, and(xor(x, y), m), lit(0)));
  }

  /** Bits below a bound's lowest one cannot matter to it. */
  @Fold
  Rule lowBitsOfBound(Pred p, Int x, IntConst m, IntConst c) {
    Condition isBelow = p.is(ULT).or(p.is(SLT)), isAbove = p.is(UGT).or(p.is(SGT));
    IntConst bound = isBelow.pick(c, c.plus(1));
    return match(icmp(p, and(x, m), c))
        .when(isBelow.or(isAbove), m.isNegative(), m.not().isSubsetOf(bound.minus(1).andNot(bound)))
        .to(icmp(p, x, c));
  }
}
