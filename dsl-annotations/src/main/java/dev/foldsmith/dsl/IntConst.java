package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.semantics.Reciprocals;

/**
 * An integer constant, or a vector with one in every lane. Its methods compute as the rule fires,
 * and build no nodes.
 */
public interface IntConst extends Int {
  /** The sum, wrapping. */
  @Computes
  IntConst plus(IntConst other);

  /** The difference, wrapping. */
  @Computes
  IntConst minus(IntConst other);

  /** The product, wrapping. */
  @Computes
  IntConst times(IntConst other);

  /** The unsigned quotient; all ones if the divisor is zero. */
  @Computes
  IntConst udiv(IntConst other);

  /** The unsigned remainder; this if the divisor is zero. */
  @Computes
  IntConst urem(IntConst other);

  /** The signed quotient, rounded toward zero. */
  @Computes
  IntConst sdiv(IntConst other);

  /** The signed remainder; this if the divisor is zero. */
  @Computes
  IntConst srem(IntConst other);

  /** The bits that both have. */
  @Computes
  IntConst and(IntConst other);

  /** The bits that either has. */
  @Computes
  IntConst or(IntConst other);

  /** The bits that differ. */
  @Computes
  IntConst xor(IntConst other);

  /** The bits that the other lacks. */
  @Computes
  IntConst andNot(IntConst other);

  /** Shifted left; zero if the amount is the width or more. */
  @Computes
  IntConst shl(IntConst other);

  /** Shifted right, filling with zeros. */
  @Computes
  IntConst lshr(IntConst other);

  /** Shifted right, filling with the sign. */
  @Computes
  IntConst ashr(IntConst other);

  /** The unsigned minimum. */
  @Computes
  IntConst umin(IntConst other);

  /** The unsigned maximum. */
  @Computes
  IntConst umax(IntConst other);

  /** The signed minimum. */
  @Computes
  IntConst smin(IntConst other);

  /** The signed maximum. */
  @Computes
  IntConst smax(IntConst other);

  /** Every bit flipped. */
  @Computes
  IntConst not();

  /** The negation, wrapping. */
  @Computes
  IntConst negate();

  /** The magnitude, wrapping. */
  @Computes
  IntConst abs();

  /** How many bits are set. */
  @Computes
  IntConst countOnes();

  /** How many zeros lie above the highest one. */
  @Computes
  IntConst leadingZeros();

  /** How many zeros lie below the lowest one: the logarithm of a power of two. */
  @Computes
  IntConst trailingZeros();

  /** How many of the highest bits equal the sign. */
  @Computes
  IntConst signBits();

  /** The mask of this many lowest bits. */
  @Computes
  IntConst lowBits();

  /** The mask of this many highest bits. */
  @Computes
  IntConst highBits();

  /** The bits in reverse order. */
  @Computes
  IntConst reverseBits();

  /** The bytes in reverse order. */
  @Computes
  IntConst reverseBytes();

  /** The lowest signed value of this type. */
  @Computes
  IntConst signedMin();

  /** The highest signed value of this type. */
  @Computes
  IntConst signedMax();

  /** 2^(width + shift) / this, rounded down, plus one, wrapping: a multiplier that divides. */
  @Computes(host = Reciprocals.class)
  IntConst reciprocal(IntConst shift);

  /** If this is odd, the number whose wrapping product with it is one. */
  @Computes(host = Reciprocals.class)
  IntConst modularInverse();

  /** At another width: filled with zeros, or cut. */
  @Computes("zextOrTrunc")
  IntConst zext(IntType to);

  /** At another width: filled with the sign, or cut. */
  @Computes("sextOrTrunc")
  IntConst sext(IntType to);

  /** At a smaller width. */
  @Computes("zextOrTrunc")
  IntConst trunc(IntType to);

  /** Equal. */
  @Computes
  Condition eq(IntConst other);

  /** Not equal. */
  @Computes
  Condition ne(IntConst other);

  /** Less, unsigned. */
  @Computes
  Condition ult(IntConst other);

  /** At most, unsigned. */
  @Computes
  Condition ule(IntConst other);

  /** Greater, unsigned. */
  @Computes
  Condition ugt(IntConst other);

  /** At least, unsigned. */
  @Computes
  Condition uge(IntConst other);

  /** Less, signed. */
  @Computes
  Condition slt(IntConst other);

  /** At most, signed. */
  @Computes
  Condition sle(IntConst other);

  /** Greater, signed. */
  @Computes
  Condition sgt(IntConst other);

  /** At least, signed. */
  @Computes
  Condition sge(IntConst other);

  /** The other has every bit that this has. */
  @Computes
  Condition isSubsetOf(IntConst other);

  /** Some bit is set in both. */
  @Computes
  Condition intersects(IntConst other);

  /** The sum wraps, unsigned. */
  @Computes
  Condition plusOverflowsUnsigned(IntConst other);

  /** The sum wraps, signed. */
  @Computes
  Condition plusOverflowsSigned(IntConst other);

  /** The difference wraps, unsigned. */
  @Computes
  Condition minusOverflowsUnsigned(IntConst other);

  /** The difference wraps, signed. */
  @Computes
  Condition minusOverflowsSigned(IntConst other);

  /** The product wraps, unsigned. */
  @Computes
  Condition timesOverflowsUnsigned(IntConst other);

  /** The product wraps, signed. */
  @Computes
  Condition timesOverflowsSigned(IntConst other);

  /** No bit is set. */
  @Computes
  Condition isZero();

  /** Every bit is set. */
  @Computes
  Condition isAllOnes();

  /** The sign bit is set. */
  @Computes
  Condition isNegative();

  /** Exactly one bit is set. */
  @Computes
  Condition isPowerOfTwo();

  /** The ones, if any, are the lowest bits. */
  @Computes
  Condition isLowMask();

  /** Cutting it to that type and filling with zeros gives it back. */
  @Computes
  Condition fitsUnsigned(IntType narrow);

  /** Cutting it to that type and filling with the sign gives it back. */
  @Computes
  Condition fitsSigned(IntType narrow);

  /** As {@link #plus(IntConst)}, with a literal. */
  default IntConst plus(long other) {
    return plus(Dsl.lit(other));
  }

  /** As {@link #minus(IntConst)}, with a literal. */
  default IntConst minus(long other) {
    return minus(Dsl.lit(other));
  }

  /** As {@link #eq(IntConst)}, with a literal. */
  default Condition eq(long other) {
    return eq(Dsl.lit(other));
  }

  /** As {@link #ne(IntConst)}, with a literal. */
  default Condition ne(long other) {
    return ne(Dsl.lit(other));
  }

  /** How many ones lie below the lowest zero. */
  default IntConst trailingOnes() {
    return not().trailingZeros();
  }

  /** How many ones lie above the highest zero. */
  default IntConst leadingOnes() {
    return not().leadingZeros();
  }

  /** Only the sign bit is set. */
  default Condition isSignedMin() {
    return eq(signedMin());
  }

  /** All but the sign bit are set. */
  default Condition isSignedMax() {
    return eq(signedMax());
  }
}
