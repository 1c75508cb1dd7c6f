package dev.foldsmith.x86.rules.legalise;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.NNEG;
import static dev.foldsmith.dsl.FpPred.F_OGE;
import static dev.foldsmith.dsl.FpPred.F_OGT;
import static dev.foldsmith.dsl.FpPred.F_OLE;
import static dev.foldsmith.dsl.FpPred.F_UNO;
import static dev.foldsmith.dsl.Pred.SLT;
import static dev.foldsmith.dsl.Stage.LEGALISE;
import static dev.foldsmith.x86.rules.legalise.Promotions.narrow;

import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.x86.rules.instructions.SseBits.Precision;
import dev.foldsmith.x86.rules.legalise.Promotions.Register;

/** Conversions between integers and floating point, in terms of the signed ones of SSE2. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class ConversionExpansions {
  /** sitofp x → sitofp (sext x) */
  @Fold(on = LEGALISE)
  Rule fromSigned(
      Register r,
      @Widths(max = 63) Int x,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to) {
    return match(sitofp(narrow(x), to)).to(sitofp(sext(x, r.type), to));
  }

  /** uitofp nneg x → sitofp x */
  @Fold(on = LEGALISE)
  Rule fromNonNegative(
      @Widths(32) Int x, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to) {
    return match(uitofp(x, to).with(NNEG)).to(sitofp(x, to));
  }

  /** uitofp x → sitofp (zext x) */
  @Fold(on = LEGALISE)
  Rule fromUnsigned(
      Register r,
      @Widths(max = 63) Int x,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to) {
    return match(uitofp(x, to)).to(sitofp(zext(x, r.type), to));
  }

  /**
   * uitofp x, of 64 bits → where the top bit is set, convert half of x, keeping the lost bit for
   * rounding, and add one to the exponent
   */
  @Fold(on = LEGALISE)
  Rule fromUnsignedQuad(Precision p, @Widths(64) Int x) {
    Fp conversion = uitofp(x, p.format);
    Bool isLarge = icmp(SLT, x, lit(0));
    Int half = or(lshr(x, lit(1)), and(x, lit(1)));
    Int bits = p.bits(sitofp(select(isLarge, half, x), p.format));
    Int doubling = sub(p.bits(lit(2.0)), p.bits(lit(1.0)));
    return match(conversion)
        .when(conversion.has(NNEG))
        .to(sitofp(x, p.format))
        .otherwise(p.number(select(isLarge, add(bits, doubling), bits)));
  }

  /** fptosi x → trunc (fptosi x) */
  @Fold(on = LEGALISE)
  Rule toSigned(
      Register r,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x,
      @Widths(max = 63) IntType to) {
    Int conversion = fptosi(x, to);
    return match(narrow(conversion)).to(trunc(fptosi(x, r.type), to));
  }

  /** fptoui x → trunc (fptosi x) */
  @Fold(on = LEGALISE)
  Rule toUnsigned(
      Register r,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x,
      @Widths(max = 63) IntType to) {
    return match(fptoui(x, to)).to(trunc(fptosi(x, r.type), to));
  }

  /**
   * fptoui x, to 64 bits → from 2^63 on there is one exponent, and the significand is the result
   */
  @Fold(on = LEGALISE)
  Rule floatToUnsignedQuad(@Formats(FloatFormat.FLOAT) Fp x) {
    return match(fptoui(x, I64)).to(unsignedQuad(x, shl(anyext(bitcast(x, I32), I64), lit(40))));
  }

  /** The same from a double */
  @Fold(on = LEGALISE)
  Rule doubleToUnsignedQuad(@Formats(FloatFormat.DOUBLE) Fp x) {
    return match(fptoui(x, I64)).to(unsignedQuad(x, shl(bitcast(x, I64), lit(11))));
  }

  /** A register's width, and the least numbers that are too large for it, signed and unsigned. */
  enum Range {
    LONG(I32, 0x1p31, 0x1p32),
    QUAD(I64, 0x1p63, 0x1p64);

    final IntType type;
    final double signedEnd;
    final double unsignedEnd;

    Range(IntType type, double signedEnd, double unsignedEnd) {
      this.type = type;
      this.signedEnd = signedEnd;
      this.unsignedEnd = unsignedEnd;
    }
  }

  /** fptosi.sat x → fptosi x, between the limits */
  @Fold(on = LEGALISE)
  Rule saturateSigned(Range r, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x) {
    IntConst least = zero(r.type).signedMin();
    Int bounded = select(fcmp(F_OLE, x, lit(-r.signedEnd)), least, fptosi(x, r.type));
    Int number = select(fcmp(F_OGE, x, lit(r.signedEnd)), least.not(), bounded);
    return match(fptosiSat(x, r.type)).to(select(fcmp(F_UNO, x, x), lit(0), number));
  }

  /** fptoui.sat x → fptoui x, between the limits */
  @Fold(on = LEGALISE)
  Rule saturateUnsigned(Range r, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x) {
    Int bounded = select(fcmp(F_OGT, x, lit(0.0)), fptoui(x, r.type), lit(0));
    return match(fptouiSat(x, r.type))
        .to(select(fcmp(F_OGE, x, lit(r.unsignedEnd)), lit(-1), bounded));
  }

  /** A narrow fptosi.sat x → a register's, between the narrow limits */
  @Fold(on = LEGALISE)
  Rule saturateNarrowSigned(
      Register r,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x,
      @Widths(max = 63) IntType to) {
    IntConst least = zero(to).signedMin().sext(r.type);
    return match(narrow(fptosiSat(x, to)))
        .to(trunc(smin(smax(fptosiSat(x, r.type), least), least.not()), to));
  }

  /** A narrow fptoui.sat x → a register's, up to the narrow limit */
  @Fold(on = LEGALISE)
  Rule saturateNarrowUnsigned(
      Register r,
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x,
      @Widths(max = 63) IntType to) {
    return match(narrow(fptouiSat(x, to)))
        .to(trunc(umin(fptouiSat(x, r.type), zero(to).not().zext(r.type)), to));
  }

  private static Int unsignedQuad(Fp x, Int fraction) {
    return select(fcmp(F_OGE, x, lit(0x1p63)), or(fraction, lit(Long.MIN_VALUE)), fptosi(x, I64));
  }
}
