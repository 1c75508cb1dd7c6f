package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Shifts. */
@Patterns
final class Shifts {
  /** shl(shl(x, a), b) → shl(x, a + b), and likewise lshr. */
  @Fold
  Rule mergeShifts(@AnyOf({SHL, LSHR}) Binary<Int> shift, Int x, IntConst a, IntConst b) {
    Int inner = shift.of(x, a), outer = shift.of(inner, b);
    return match(outer)
        .when(a.plus(b).ult(widthOf(x)))
        .to(shift.of(x, a.plus(b)).withFlagsOf(inner, outer));
  }

  /** ashr(ashr(x, a), b) → ashr(x, a + b), up to the sign. */
  @Fold
  Rule mergeSignedShifts(Int x, IntConst a, IntConst b) {
    return match(ashr(ashr(x, a), b)).to(ashr(x, a.plus(b).umin(widthOf(x).minus(1))));
  }

  /** lshr(shl(x, n), n) → x, where no bit was lost. */
  @Fold
  Rule undoUnsignedShift(Int x, Int n) {
    return match(lshr(shl(x, n).with(NUW), n)).to(x);
  }

  /** ashr(shl(x, n), n) → x, where no sign was lost. */
  @Fold
  Rule undoSignedShift(Int x, Int n) {
    return match(ashr(shl(x, n).with(NSW), n)).to(x);
  }

  /** shl(shr(x, n), n) → x, where no bit was lost. */
  @Fold
  Rule undoExactShift(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, Int n) {
    return match(shl(shr.of(x, n).with(EXACT), n)).to(x);
  }

  /** lshr(shl(x, n), n) → x without its high bits. */
  @Fold
  Rule clearHighBits(Int x, IntConst n) {
    return match(lshr(shl(x, n), n)).to(and(x, lit(-1).lshr(n)));
  }

  /** shl(shr(x, n), n) → x without its low bits. */
  @Fold
  Rule clearLowBits(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, IntConst n) {
    return match(shl(shr.of(x, n), n)).to(and(x, lit(-1).shl(n)));
  }

  /** ashr → lshr, where there is no sign. */
  @Fold
  Rule shiftWithoutSign(Int x, Int n) {
    Int shifted = ashr(x, n);
    return match(shifted).when(isNonNegative(x)).to(lshr(x, n).withFlagsOf(shifted));
  }

  /** shl(x + c, n) → shl(x, n) + shl(c, n), and likewise the bitwise operations. */
  @Fold
  Rule shiftConstantOperand(Int x, IntConst c, IntConst n) {
    return match(shl(oneUse(add(x, c)), n)).to(add(shl(x, n), c.shl(n)));
  }
}
