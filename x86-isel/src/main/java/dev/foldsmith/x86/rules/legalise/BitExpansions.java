package dev.foldsmith.x86.rules.legalise;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.ZERO_POISON;
import static dev.foldsmith.dsl.Pred.EQ;
import static dev.foldsmith.dsl.Stage.LEGALISE;
import static dev.foldsmith.runtime.ir.Op.CTLZ;
import static dev.foldsmith.runtime.ir.Op.CTTZ;
import static dev.foldsmith.runtime.ir.Op.FSHL;
import static dev.foldsmith.runtime.ir.Op.FSHR;
import static dev.foldsmith.x86.rules.legalise.Promotions.lacking;
import static dev.foldsmith.x86.rules.legalise.Promotions.narrow;
import static dev.foldsmith.x86.rules.legalise.Promotions.spare;

import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.x86.rules.legalise.Promotions.Register;

/** Counting, reversing and funnelling bits, where no instruction does it at that width. */
@Patterns
public final class BitExpansions {
  /** ctlz x → ctlz (zext x) - the bits added */
  @Fold(on = LEGALISE)
  Rule leadingZeros(Register r, @Widths(max = 63) Int x) {
    Int count = ctlz(lacking(CTLZ, x));
    return match(count).to(trunc(sub(ctlz(zext(x, r.type)).withFlagsOf(count), spare(x, r.type))));
  }

  /** cttz x → cttz of x with a one above it */
  @Fold(on = LEGALISE)
  Rule trailingZeros(Register r, @Widths(max = 63) Int x) {
    IntConst stop = lit(1).shl(widthOf(x).zext(r.type));
    return match(cttz(lacking(CTTZ, x)))
        .to(trunc(cttz(or(anyext(x, r.type), stop)).with(ZERO_POISON)));
  }

  /** ctpop x → sums of pairs, of nibbles and of bytes */
  @Fold(on = LEGALISE)
  Rule ones(@Widths({32, 64}) Int x) {
    Int bytes = onesOfEachByte(x);
    return match(ctpop(x)).to(lshr(mul(bytes, lit(0x0101_0101_0101_0101L)), widthOf(x).minus(8)));
  }

  /** ctpop x → ctpop (zext x) */
  @Fold(on = LEGALISE)
  Rule narrowOnes(Register r, @Widths(max = 63) Int x) {
    return match(ctpop(narrow(x))).to(trunc(ctpop(zext(x, r.type))));
  }

  /** bitreverse x → bytes, nibbles, pairs and bits change places */
  @Fold(on = LEGALISE)
  Rule reversal(@Widths({32, 64}) Int x) {
    Int nibbles = swapped(bswap(x), 4, 0x0f0f_0f0f_0f0f_0f0fL);
    Int pairs = swapped(nibbles, 2, 0x3333_3333_3333_3333L);
    return match(bitreverse(x)).to(swapped(pairs, 1, 0x5555_5555_5555_5555L));
  }

  /** bitreverse x → the top of a register's reversal */
  @Fold(on = LEGALISE)
  Rule narrowReversal(Register r, @Widths(max = 63) Int x) {
    return match(bitreverse(narrow(x)))
        .to(trunc(lshr(bitreverse(anyext(x, r.type)), spare(x, r.type))));
  }

  /** bswap x, of six bytes → the top of a swap of eight */
  @Fold(on = LEGALISE)
  Rule swapSix(@Widths(48) Int x) {
    return match(bswap(x)).to(trunc(lshr(bswap(anyext(x, I64)), spare(x, I64))));
  }

  /** fshl(x, y, n) → x << n | y >> (w - n), with n modulo the width */
  @Fold(on = LEGALISE)
  Rule funnelLeft(@Widths(max = 63) Int x, Int y, Int n) {
    Int by = urem(n, widthOf(x));
    return match(fshl(lacking(FSHL, x), y, n))
        .to(select(icmp(EQ, by, lit(0)), x, or(shl(x, by), lshr(y, sub(widthOf(x), by)))));
  }

  /** fshr(x, y, n) → x << (w - n) | y >> n, with n modulo the width */
  @Fold(on = LEGALISE)
  Rule funnelRight(@Widths(max = 63) Int x, Int y, Int n) {
    Int by = urem(n, widthOf(x));
    return match(fshr(lacking(FSHR, x), y, n))
        .to(select(icmp(EQ, by, lit(0)), y, or(shl(x, sub(widthOf(x), by)), lshr(y, by))));
  }

  /** The upper half of a narrow x * y → a product of 64 bits, shifted */
  @Fold(on = LEGALISE)
  Rule highProduct(@Widths({8, 16, 32}) Int x, Int y) {
    return match(mulHighUnsigned(x, y))
        .to(trunc(lshr(mul(zext(x, I64), zext(y, I64)), widthOf(x).zext(I64))));
  }

  /** The same, signed */
  @Fold(on = LEGALISE)
  Rule signedHighProduct(@Widths({8, 16, 32}) Int x, Int y) {
    return match(mulHighSigned(x, y))
        .to(trunc(ashr(mul(sext(x, I64), sext(y, I64)), widthOf(x).zext(I64))));
  }

  /** Each byte of the result counts the ones of that byte. */
  public static Int onesOfEachByte(Int x) {
    Int pairs = sub(x, and(lshr(x, lit(1)), lit(0x5555_5555_5555_5555L)));
    Int nibbles =
        add(
            and(pairs, lit(0x3333_3333_3333_3333L)),
            and(lshr(pairs, lit(2)), lit(0x3333_3333_3333_3333L)));
    return and(add(nibbles, lshr(nibbles, lit(4))), lit(0x0f0f_0f0f_0f0f_0f0fL));
  }

  private static Int swapped(Int x, int distance, long lower) {
    return or(and(lshr(x, lit(distance)), lit(lower)), shl(and(x, lit(lower)), lit(distance)));
  }
}
