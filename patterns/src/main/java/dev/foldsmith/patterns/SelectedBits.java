package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Choices that test a bit, and then set, clear or copy it. */
@Patterns
final class SelectedBits {
  /** (x and bit) == 0 ? 0 : bit → x and bit; or that, flipped by a constant. */
  @Fold
  Rule copyBit(Int x, IntConst bit, IntConst a, IntConst b) {
    Int masked = and(x, bit);
    return match(select(oneUse(icmp(EQ, masked, lit(0))), a, b))
        .when(bit.isPowerOfTwo(), a.xor(b).eq(bit))
        .to(xor(masked, a));
  }

  /** (x and m) == 0 ? x : x and ~m → x and ~m. */
  @Fold
  Rule clearIfSet(Int x, IntConst m, IntConst rest) {
    Int cleared = and(x, rest);
    return match(select(icmp(EQ, and(x, m), lit(0)), x, cleared))
        .when(rest.not().isSubsetOf(m))
        .to(cleared);
  }

  /** (x and m) == 0 ? x and ~m : x → x. */
  @Fold
  Rule clearIfClear(Int x, IntConst m, IntConst rest) {
    return match(select(icmp(EQ, and(x, m), lit(0)), and(x, rest), x))
        .when(rest.not().isSubsetOf(m))
        .to(x);
  }

  /** (x and bit) == 0 ? x | bit : x → x | bit, and likewise xor. */
  @Fold
  Rule setIfClear(@AnyOf({OR, XOR}) Binary<Int> op, Int x, IntConst bit) {
    return match(select(icmp(EQ, and(x, bit), lit(0)), op.of(x, bit), x))
        .when(bit.isPowerOfTwo())
        .to(or(x, bit));
  }

  /** (x and bit) == 0 ? x : x | bit → x. */
  @Fold
  Rule setIfSet(Int x, IntConst bit) {
    return match(select(icmp(EQ, and(x, bit), lit(0)), x, or(x, bit)))
        .when(bit.isPowerOfTwo())
        .to(x);
  }

  /** (x and bit) == 0 ? x : x ^ bit → x and ~bit. */
  @Fold
  Rule flipIfSet(Int x, IntConst bit) {
    return match(select(icmp(EQ, and(x, bit), lit(0)), x, xor(x, bit)))
        .when(bit.isPowerOfTwo())
        .to(and(x, bit.not()));
  }

  /** (x and bit) == 0 ? y : y op bit → y op (x and bit). */
  @Fold
  Rule transferBit(@AnyOf({OR, XOR}) Binary<Int> op, Int x, IntConst bit, Int y) {
    Int masked = and(x, bit);
    return match(select(oneUse(icmp(EQ, masked, lit(0))), y, op.of(y, bit)))
        .when(bit.isPowerOfTwo())
        .to(op.of(y, masked));
  }

  /** x is negative ? the sign bit : 0 → x and the sign bit. */
  @Fold
  Rule copySign(@Widths(min = 2) Int x, IntConst k) {
    return match(select(oneUse(icmp(SLT, x, lit(0))), k, lit(0)))
        .when(k.isSignedMin())
        .to(and(x, k));
  }

  /** (x and bit) == 0 ? y and ~bit : y | bit → (y and ~bit) | (x and bit). */
  @Fold
  Rule assignBit(Int x, IntConst bit, Int y, IntConst rest) {
    Int masked = and(x, bit), cleared = and(y, rest);
    return match(select(icmp(EQ, masked, lit(0)), cleared, oneUse(or(y, bit))))
        .when(bit.isPowerOfTwo(), rest.eq(bit.not()))
        .to(or(cleared, masked).with(DISJOINT));
  }

  /** x is negative ? x and the other bits : x → x and the other bits. */
  @Fold
  Rule clearSign(Int x, IntConst k) {
    return match(select(icmp(SLT, x, lit(0)), and(x, k), x)).when(k.isSignedMax()).to(and(x, k));
  }
}
