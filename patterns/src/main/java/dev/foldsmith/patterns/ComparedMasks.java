package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Comparisons of a number with a part of itself, or with its complement. */
@Patterns
final class ComparedMasks {
  /** (x and m) == x → x ≤ m, for a mask of low bits that is computed. */
  @Fold
  Rule fitsMask(Pred p, Int x, Int n) {
    Int mask = lowMask(n);
    return match(icmp(p, and(x, mask), x))
        .when(p.is(EQ).or(p.is(UGE)))
        .to(icmp(ULE, x, mask))
        .orWhen(p.is(NE).or(p.is(ULT)))
        .to(icmp(UGT, x, mask));
  }

  /** x p ~x → the sign of x decides. */
  @Fold
  Rule withComplement(Pred p, Int x) {
    return match(icmp(p, x, not(x)))
        .when(p.isEquality())
        .to(p.is(NE))
        .orWhen(p.isSigned().xor(p.holdsIfLess()))
        .to(icmp(SGT, x, lit(-1)))
        .otherwise(icmp(SLT, x, lit(0)));
  }

  /** (x and ~y) == x → (x and y) == 0. */
  @Fold
  Rule keptWhole(Pred p, Int x, Int y) {
    return match(icmp(p, oneUse(and(x, not(y))), x))
        .when(p.isEquality())
        .to(icmp(p, and(x, y), lit(0)));
  }

  /** (~x and bit) == 0 → (x and bit) != 0. */
  @Fold
  Rule bitOfComplement(Pred p, Int x, Int bit) {
    return match(icmp(p, oneUse(and(not(x), bit)), lit(0)))
        .when(p.isEquality(), isPowerOfTwo(bit))
        .to(icmp(p.inverse(), and(x, bit), lit(0)));
  }

  /** (x ^ y) == x is false where y is not zero, and likewise x + y. */
  @Fold
  Rule alwaysDiffers(Pred p, Int x, Int y) {
    Int other = either(xor(x, y), add(x, y));
    return match(icmp(p, other, x)).when(p.isEquality(), isNonZero(y)).to(p.is(NE));
  }

  /** Low bits that an or sets cannot matter to a bound above them. */
  @Fold
  Rule lowOnesOfBound(Pred p, Int x, IntConst m, IntConst c) {
    Condition isBelow = p.is(ULT).or(p.is(SLT)), isAbove = p.is(UGT).or(p.is(SGT));
    IntConst bound = isBelow.pick(c, c.plus(1));
    return match(icmp(p, or(x, m), c))
        .when(isBelow.or(isAbove), m.isNegative().not(), m.isSubsetOf(bound.minus(1).andNot(bound)))
        .to(icmp(p, x, c));
  }

  /** (x ^ ashr(x, n)) below 2^k → x lies within 2^k of zero. */
  @Fold
  Rule nearZero(@Widths({8, 16, 32, 64}) Int x, IntConst n, IntConst c) {
    return match(icmp(ULT, oneUse(xor(ashr(x, n), x)), c))
        .when(n.ne(0), c.isPowerOfTwo(), c.isNegative().not())
        .to(icmp(ULT, add(x, c), c.plus(c)));
  }

  private static Int lowMask(Int n) {
    return either(lshr(lit(-1), n), not(shl(lit(-1), n)), add(shl(lit(1), n), lit(-1)));
  }

  /** ~x p ~y ^ z → y ^ z p x. */
  @Fold
  Rule complementsWithFlip(Pred p, Int x, Int y, Int z) {
    return match(icmp(p, oneUse(xor(not(y), z)), not(x))).to(icmp(p, x, xor(y, z)));
  }

  /** (x and m) p (x and n), where m is a part of n, is never above. */
  @Fold
  Rule nestedMasks(Pred p, Int x, IntConst m, IntConst n) {
    return match(icmp(p, and(x, m), and(x, n)))
        .when(m.isSubsetOf(n), p.is(UGT).or(p.is(ULE)))
        .to(p.is(ULE));
  }

  /** (x | m) p (x | n), where m is a part of n, is never above. */
  @Fold
  Rule nestedOnes(Pred p, Int x, IntConst m, IntConst n) {
    return match(icmp(p, or(x, m), or(x, n)))
        .when(m.isSubsetOf(n), p.is(UGT).or(p.is(ULE)))
        .to(p.is(ULE));
  }

  /** (x and m) == m → x ≥ m, for a mask of high bits that is computed. */
  @Fold(on = Stage.IR)
  Rule holdsHighMask(Pred p, @Widths({8, 16, 32, 64}) Int x, Int n) {
    Int mask = shl(lit(-1), n);
    return match(icmp(p, and(x, mask), mask))
        .when(p.isEquality())
        .to(icmp(p.is(EQ).pick(UGE, ULT), x, mask));
  }

  /** (x | c) == x → (x and c) == c. */
  @Fold(on = Stage.IR)
  Rule coversConstant(Pred p, Int x, IntConst c) {
    return match(icmp(p, oneUse(or(x, c)), x)).when(p.isEquality()).to(icmp(p, and(x, c), c));
  }

  /** ~x p y → ~y p x, where ~y is free. */
  @Fold(on = Stage.IR)
  Rule withFreeComplement(Pred p, Int x, Int y) {
    return match(icmp(p, oneUse(not(x)), y)).when(isConstant(y).not()).to(icmp(p, inverted(y), x));
  }
}
