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
}
