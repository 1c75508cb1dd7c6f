package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.ZERO_POISON;
import static dev.foldsmith.runtime.ir.Op.ASHR;
import static dev.foldsmith.runtime.ir.Op.LSHR;
import static dev.foldsmith.x86.rules.instructions.Shifts.bsf;
import static dev.foldsmith.x86.rules.instructions.Shifts.bsr;
import static dev.foldsmith.x86.rules.instructions.Shifts.countMask;
import static dev.foldsmith.x86.rules.instructions.Shifts.swapBytes;

import dev.foldsmith.dsl.AnyOf;
import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.x86.rules.instructions.Shifts.Funnel;
import dev.foldsmith.x86.rules.instructions.Shifts.Shift;

/** Shifts, rotations and searches for bits. */
@Patterns
final class ShiftSelection {
  /** x shift c */
  @Select
  Rule byConstant(Shift i, Int x, IntConst c) {
    return match(i.op.of(x, c)).to(i.by(x, c.and(widthOf(x).minus(1)).trunc(I8)));
  }

  /** The upper half of x, shifted right → one shift of x */
  @Select
  Rule ofUpperHalf(
      @AnyOf({LSHR, ASHR}) Binary<Int> shift, @Widths(64) Int x, @Widths(32) IntConst c) {
    Int upper = oneUse(either(lshr(x, lit(32)), ashr(x, lit(32))));
    return match(shift.of(oneUse(trunc(upper)), c)).to(trunc(shift.of(x, c.zext(I64).plus(32))));
  }

  /** x shift (n & c) → x shift n, where the hardware masks as much */
  @Select
  Rule byMaskedCount(Shift i, @Widths({32, 64}) Int x, Int n, IntConst c) {
    return match(i.op.of(x, and(n, c))).when(countMask(x).isSubsetOf(c)).to(i.byCl(x, n));
  }

  /** x shift (zext n) → x shift n, since only its lowest byte is read */
  @Select
  Rule byExtendedCount(Shift i, @Widths({32, 64}) Int x, @Widths({8, 16, 32}) Int n) {
    return match(i.op.of(x, zext(n))).to(i.byCl(x, anyext(n)));
  }

  /** x shift n */
  @Select
  Rule byRegister(Shift i, Int x, Int n) {
    return match(i.op.of(x, n)).to(i.byCl(x, n));
  }

  /** fshl(x, y, c) and fshr(y, x, c) */
  @Select
  Rule funnelByConstant(Funnel i, Int x, Int y, IntConst c) {
    return match(i.op.of(x, y, c)).to(i.fillBy(x, y, c.and(countMask(x)).trunc(I8)));
  }

  /** fshl(x, y, n) and fshr(y, x, n) */
  @Select
  Rule funnelByRegister(Funnel i, Int x, Int y, Int n) {
    return match(i.op.of(x, y, n)).to(i.fillByCl(x, y, n));
  }

  /** A narrow fshl(x, y, n) → the upper half of x:y << n */
  @Select
  Rule narrowFunnelLeft(@Widths({8, 16}) Int x, Int y, Int n) {
    return match(fshl(x, y, n))
        .to(trunc(lshr(shl(joined(x, y), reduced(n)), widthOf(x).zext(I32))));
  }

  /** A narrow fshr(x, y, n) → the lower half of x:y >> n */
  @Select
  Rule narrowFunnelRight(@Widths({8, 16}) Int x, Int y, Int n) {
    return match(fshr(x, y, n)).to(trunc(lshr(joined(x, y), reduced(n))));
  }

  /** bswap x */
  @Select
  Rule swap(Int x) {
    return match(bswap(x)).to(swapBytes(x));
  }

  /** bswap x, of two bytes → a rotation */
  @Select
  Rule swapTwo(@Widths(16) Int x) {
    return match(bswap(x)).to(Shift.ROTATE_LEFT.by(x, lit(8)));
  }

  /** cttz x → bsf x; a zero leaves the width in place, if that matters */
  @Select
  Rule trailingZeros(Int x) {
    Int count = cttz(x);
    return match(count).when(count.has(ZERO_POISON)).to(bsf(x, x)).otherwise(bsf(widthOf(x), x));
  }

  /** ctlz x → bsr x ^ (w - 1); a zero leaves 2w - 1 in place, if that matters */
  @Select
  Rule leadingZeros(Int x) {
    Int count = ctlz(x);
    IntConst top = widthOf(x).minus(1);
    return match(count)
        .when(count.has(ZERO_POISON))
        .to(xor(bsr(x, x), top))
        .otherwise(xor(bsr(widthOf(x).plus(top), x), top));
  }

  private static Int joined(Int high, Int low) {
    return or(shl(anyext(high, I32), widthOf(low).zext(I32)), zext(low, I32));
  }

  private static Int reduced(Int n) {
    return and(anyext(n, I32), widthOf(n).minus(1).zext(I32));
  }
}
