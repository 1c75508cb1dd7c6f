package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** The bits of a result that follow from the bits of its operands. */
@Patterns
final class KnownBits {
  /** A zero in either operand, or a one in both. */
  @Fact
  Rule ofAnd(Int x, Int y) {
    return match(and(x, y))
        .hasZeros(knownZeros(x).or(knownZeros(y)))
        .hasOnes(knownOnes(x).and(knownOnes(y)));
  }

  /** A zero in both operands, or a one in either. */
  @Fact
  Rule ofOr(Int x, Int y) {
    return match(or(x, y))
        .hasZeros(knownZeros(x).and(knownZeros(y)))
        .hasOnes(knownOnes(x).or(knownOnes(y)));
  }

  /** Bits that are known to agree, or to differ. */
  @Fact
  Rule ofXor(Int x, Int y) {
    return match(xor(x, y))
        .hasZeros(knownZeros(x).and(knownZeros(y)).or(knownOnes(x).and(knownOnes(y))))
        .hasOnes(knownZeros(x).and(knownOnes(y)).or(knownOnes(x).and(knownZeros(y))));
  }

  /** Bits move left, and zeros come in. */
  @Fact
  Rule ofShl(Int x, IntConst n) {
    return match(shl(x, n)).hasZeros(knownZeros(x).not().shl(n).not()).hasOnes(knownOnes(x).shl(n));
  }

  /** Bits move right, and zeros come in. */
  @Fact
  Rule ofLshr(Int x, IntConst n) {
    return match(lshr(x, n))
        .hasZeros(knownZeros(x).not().lshr(n).not())
        .hasOnes(knownOnes(x).lshr(n));
  }

  /** Bits move right, and the sign comes in. */
  @Fact
  Rule ofAshr(Int x, IntConst n) {
    return match(ashr(x, n)).hasZeros(knownZeros(x).ashr(n)).hasOnes(knownOnes(x).ashr(n));
  }

  /** The new bits are zero. */
  @Fact
  Rule ofZext(Int x, IntType wide) {
    return match(zext(x, wide))
        .hasZeros(knownZeros(x).not().zext(wide).not())
        .hasOnes(knownOnes(x).zext(wide));
  }

  /** The new bits are the sign. */
  @Fact
  Rule ofSext(Int x, IntType wide) {
    return match(sext(x, wide)).hasZeros(knownZeros(x).sext(wide)).hasOnes(knownOnes(x).sext(wide));
  }

  /** The low bits stay. */
  @Fact
  Rule ofTrunc(Int x, IntType narrow) {
    return match(trunc(x, narrow))
        .hasZeros(knownZeros(x).trunc(narrow))
        .hasOnes(knownOnes(x).trunc(narrow));
  }

  /** What both arms have. */
  @Fact
  Rule ofSelect(Bool c, Int x, Int y) {
    return match(select(c, x, y))
        .hasZeros(knownZeros(x).and(knownZeros(y)))
        .hasOnes(knownOnes(x).and(knownOnes(y)));
  }

  /** What both operands have. */
  @Fact
  Rule ofMinMax(@AnyOf({SMIN, SMAX, UMIN, UMAX}) Binary<Int> m, Int x, Int y) {
    return match(m.of(x, y))
        .hasZeros(knownZeros(x).and(knownZeros(y)))
        .hasOnes(knownOnes(x).and(knownOnes(y)));
  }

  /** Low zeros that both operands have stay. */
  @Fact
  Rule lowZerosOfSum(@AnyOf({ADD, SUB}) Binary<Int> op, Int x, Int y) {
    return match(op.of(x, y)).hasZeros(lowRun(knownZeros(x).and(knownZeros(y))));
  }

  /** A sum is no longer than the sum of the largest operands. */
  @Fact
  Rule highZerosOfSum(Int x, Int y) {
    IntConst a = knownZeros(x).not(), b = knownZeros(y).not();
    return match(add(x, y))
        .when(a.plusOverflowsUnsigned(b).not())
        .hasZeros(a.plus(b).leadingZeros().highBits());
  }

  /** A sum of numbers without sign that does not wrap has no sign. */
  @Fact
  Rule signOfSum(Int x, Int y) {
    return match(add(x, y).with(NSW)).hasZeros(knownZeros(x).and(knownZeros(y)).and(signBit(x)));
  }

  /** The lowest ones of a mask, up to its first zero. */
  static IntConst lowRun(IntConst mask) {
    return mask.andNot(mask.plus(1));
  }

  static IntConst signBit(Int x) {
    return zero(typeOf(x)).signedMin();
  }
}
