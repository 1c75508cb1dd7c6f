package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of products, quotients and shifts. */
@Patterns
final class ComparedMultiples {
  /** shl(x, n) p 0 → x p 0, where no bit is lost. */
  @Fold
  Rule shiftedWithZero(Pred p, Int x, Int n) {
    Int shifted = shl(x, n);
    return match(icmp(p, shifted, lit(0)))
        .when(shifted.has(NSW).or(shifted.has(NUW).and(p.isSigned().not())))
        .to(icmp(p, x, lit(0)));
  }

  /** shl(x, n) p c → x p lshr(c, n), rounded as p needs, where no bit is lost. */
  @Fold
  Rule unsignedShl(Pred p, @Widths(min = 2) Int x, IntConst n, IntConst c) {
    IntConst down = c.lshr(n);
    return match(icmp(p, shl(x, n).with(NUW), c))
        .when(p.isSigned().not(), down.shl(n).eq(c))
        .to(icmp(p, x, down))
        .orWhen(p.isUnsigned())
        .to(icmp(p.holdsIfLess().pick(ULE, UGT), x, down));
  }

  /** The same, signed. */
  @Fold
  Rule signedShl(Pred p, @Widths(min = 2) Int x, IntConst n, IntConst c) {
    IntConst down = c.ashr(n);
    return match(icmp(p, shl(x, n).with(NSW), c))
        .when(down.shl(n).eq(c))
        .to(icmp(p, x, down))
        .orWhen(p.isEquality().not())
        .to(icmp(p.holdsIfLess().pick(p.nonStrict(), p.strict()), x, down));
  }

  /** shl(x, n) == c → the low bits of x == lshr(c, n). */
  @Fold
  Rule wrappingShl(Pred p, Int x, IntConst n, IntConst c) {
    return match(icmp(p, oneUse(shl(x, n)), c))
        .when(p.isEquality(), c.lshr(n).shl(n).eq(c))
        .to(icmp(p, and(x, lit(-1).lshr(n)), c.lshr(n)));
  }

  /** lshr(x, n) p c → x p shl(c, n), with the lost bits filled as p needs. */
  @Fold
  Rule unsignedShr(Pred p, @Widths(min = 2) Int x, IntConst n, IntConst c) {
    Int shifted = lshr(x, n);
    IntConst up = c.shl(n);
    return match(icmp(p, shifted, c))
        .when(up.lshr(n).eq(c), p.is(ULT).or(shifted.has(EXACT).and(p.isSigned().not())))
        .to(icmp(p, x, up))
        .orWhen(up.lshr(n).eq(c), p.is(UGT))
        .to(icmp(p, x, up.or(n.lowBits())));
  }

  /** The same, signed. */
  @Fold
  Rule signedShr(Pred p, @Widths(min = 2) Int x, IntConst n, IntConst c) {
    Int shifted = ashr(x, n);
    IntConst up = c.shl(n);
    return match(icmp(p, oneUse(shifted), c))
        .when(up.ashr(n).eq(c), p.is(ULT).or(p.is(SLT)).or(shifted.has(EXACT)))
        .to(icmp(p, x, up))
        .orWhen(up.ashr(n).eq(c), p.is(UGT).or(p.is(SGT)))
        .to(icmp(p, x, up.or(n.lowBits())));
  }

  /** shl(x, n) p shl(y, n) → x p y, where no bit is lost. */
  @Fold
  Rule bothShl(Pred p, @Widths(min = 2) Int x, Int y, Int n) {
    Int left = shl(x, n), right = shl(y, n);
    return match(icmp(p, left, right))
        .when(allHave(NSW, left, right).or(allHave(NUW, left, right).and(p.isSigned().not())))
        .to(icmp(p, x, y));
  }

  /** lshr(x, n) p lshr(y, n) → x p y, where both are exact. */
  @Fold
  Rule bothLshr(Pred p, @Widths(min = 2) Int x, Int y, Int n) {
    return match(icmp(p, lshr(x, n).with(EXACT), lshr(y, n).with(EXACT)))
        .when(p.isSigned().not())
        .to(icmp(p, x, y));
  }

  /** The same, signed. */
  @Fold
  Rule bothAshr(Pred p, @Widths(min = 2) Int x, Int y, Int n) {
    return match(icmp(p, ashr(x, n).with(EXACT), ashr(y, n).with(EXACT))).to(icmp(p, x, y));
  }

  /** shl(1, n) p 2^k → n p k. */
  @Fold
  Rule powerOfTwo(Pred p, Int n, IntConst c) {
    return match(icmp(p, shl(lit(1), n), c))
        .when(p.isSigned().not(), c.isPowerOfTwo())
        .to(icmp(p, n, c.trailingZeros()))
        .orWhen(p.isEquality())
        .to(p.is(NE));
  }

  /** x * y == 0 → x == 0, where y is not zero and the product does not wrap. */
  @Fold
  Rule productWithZero(Pred p, Int x, Int y) {
    Int product = mul(x, y);
    return match(icmp(p, product, lit(0)))
        .when(p.isEquality(), product.has(NUW).or(product.has(NSW)), isNonZero(y))
        .to(icmp(p, x, lit(0)));
  }

  /** x / y == 0 → x below y. */
  @Fold
  Rule quotientWithZero(Pred p, Int x, Int y) {
    return match(icmp(p, udiv(x, y), lit(0)))
        .when(p.isEquality())
        .to(icmp(p.is(EQ).pick(ULT, UGE), x, y));
  }

  /** x / y == 0 → x == 0, where the division is exact. */
  @Fold
  Rule exactQuotientWithZero(Pred p, Int x, Int y) {
    return match(icmp(p, sdiv(x, y).with(EXACT), lit(0)))
        .when(p.isEquality())
        .to(icmp(p, x, lit(0)));
  }

  /** x % y is below y. */
  @Fold
  Rule remainderWithDivisor(Pred p, Int x, Int y) {
    return match(icmp(p, urem(x, y), y)).when(p.isSigned().not()).to(p.holdsIfLess());
  }

  /** x % 2^n == 0 → the low bits of x == 0. */
  @Fold
  Rule signedRemainderWithZero(Pred p, Int x, IntConst c) {
    return match(icmp(p, oneUse(srem(x, c)), lit(0)))
        .when(p.isEquality(), c.isPowerOfTwo())
        .to(icmp(p, and(x, c.minus(1)), lit(0)));
  }

  /** x * c p 0 → x p 0, where c is positive and the product does not wrap. */
  @Fold
  Rule signOfProduct(Pred p, @Widths(min = 2) Int x, IntConst c, IntConst k) {
    return match(icmp(p, mul(x, c).with(NSW), k))
        .when(
            p.isSigned(),
            c.sgt(lit(0)),
            k.isZero().or(p.is(SGT).and(k.isAllOnes())).or(p.is(SLT).and(k.eq(1))))
        .to(icmp(p, x, k));
  }

  /** lshr(x, n) == c → the high bits of x == shl(c, n). */
  @Fold
  Rule highPartWithConstant(Pred p, Int x, IntConst n, IntConst c) {
    return match(icmp(p, oneUse(lshr(x, n)), c))
        .when(p.isEquality(), c.ne(0), c.shl(n).lshr(n).eq(c))
        .to(icmp(p, and(x, lit(-1).shl(n)), c.shl(n)));
  }

  /** shr(x, n) == shr(y, n) → x ^ y below 2^n. */
  @Fold
  Rule sameHighPart(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Pred p, Int x, Int y, IntConst n) {
    return match(icmp(p, oneUse(shr.of(x, n)), oneUse(shr.of(y, n))))
        .when(p.isEquality())
        .to(icmp(p, and(xor(x, y), lit(-1).shl(n)), lit(0)));
  }

  /** (shl(1, n) and 2^k) == 0 → n != k. */
  @Fold
  Rule testShiftedOne(Pred p, Int n, IntConst bit) {
    return match(icmp(p, and(shl(lit(1), n), bit), lit(0)))
        .when(p.isEquality(), bit.isPowerOfTwo())
        .to(icmp(p.inverse(), n, bit.trailingZeros()));
  }

  /** (lshr(2^k, n) and 1) == 0 → n != k. */
  @Fold
  Rule testShiftedBit(Pred p, Int n, IntConst bit) {
    return match(icmp(p, and(lshr(bit, n), lit(1)), lit(0)))
        .when(p.isEquality(), bit.isPowerOfTwo())
        .to(icmp(p.inverse(), n, bit.trailingZeros()));
  }

  /** (x and shl(-1, n)) == 0 → lshr(x, n) == 0. */
  @Fold
  Rule testHighBits(Pred p, Int x, Int n) {
    return match(icmp(p, oneUse(and(x, oneUse(shl(lit(-1), n)))), lit(0)))
        .when(p.isEquality(), isConstant(x).not())
        .to(icmp(p, lshr(x, n), lit(0)));
  }

  /** shl(x, 1) p x → x p 0, signed: doubling wraps exactly where x is negative. */
  @Fold
  Rule doubled(Pred p, @Widths(min = 2) Int x) {
    return match(icmp(p, shl(x, lit(1)), x))
        .when(p.isSigned().not())
        .to(icmp(p.signed(), x, lit(0)));
  }

  /** lshr(x, n) p x → 0 p x, where n is not zero. */
  @Fold
  Rule halved(Pred p, Int x, IntConst n) {
    return match(icmp(p, lshr(x, n), x)).when(n.ne(0)).to(icmp(p.swapped(), x, lit(0)));
  }

  /** x / d below c → x below c * d, and x / d above c → x ≥ (c + 1) * d. */
  @Bounded(because = "it relates a quotient to a product")
  @Fold
  Rule quotientWithConstant(Pred p, Int x, IntConst d, IntConst c) {
    return match(icmp(p, udiv(x, d), c))
        .when(p.is(ULT), c.timesOverflowsUnsigned(d).not())
        .to(icmp(ULT, x, c.times(d)))
        .orWhen(p.is(UGT), c.ne(-1), c.plus(1).timesOverflowsUnsigned(d).not())
        .to(icmp(UGE, x, c.plus(1).times(d)));
  }

  /** x / d p c → x p c * d, where the division is exact. */
  @Bounded(because = "it relates a quotient to a product")
  @Fold
  Rule exactQuotientWithConstant(Pred p, Int x, IntConst d, IntConst c) {
    return match(icmp(p, sdiv(x, d).with(EXACT), c))
        .when(p.isUnsigned().not(), d.sgt(lit(0)), c.timesOverflowsSigned(d).not())
        .to(icmp(p, x, c.times(d)));
  }

  /** x / d p y / d → x p y, where both are exact. */
  @Bounded(because = "it relates two quotients")
  @Fold
  Rule bothExactQuotients(Pred p, Int x, Int y, IntConst d) {
    return match(icmp(p, sdiv(x, d).with(EXACT), sdiv(y, d).with(EXACT)))
        .when(d.sgt(lit(0)))
        .to(icmp(p, x, y));
  }
}
