package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.NNEG;
import static dev.foldsmith.dsl.FpPred.*;
import static dev.foldsmith.x86.rules.instructions.Packed.cvtpd2ps;
import static dev.foldsmith.x86.rules.instructions.Packed.cvtps2pd;

import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpPred;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.x86.rules.instructions.Packed.Format;
import dev.foldsmith.x86.rules.instructions.Packed.Real;
import dev.foldsmith.x86.rules.instructions.SseBits.Mask;
import dev.foldsmith.x86.rules.instructions.SseBits.Precision;

/** Vectors of {@code float} and {@code double}. What has no rule here is computed lane by lane. */
@Patterns
final class PackedFloats {
  /** x + y and x * y */
  @Select
  Rule commuting(Real i, Fp x, Fp y) {
    return match(packed(i.op.of(x, y))).to(i.eitherWay(x, y));
  }

  /** x - y */
  @Select
  Rule difference(Format f, Fp x, Fp y) {
    return match(packed(fsub(x, y))).to(f.minus(x, y));
  }

  /** x / y */
  @Select
  Rule quotient(Format f, Fp x, Fp y) {
    return match(packed(fdiv(x, y))).to(f.over(x, y));
  }

  /** √x */
  @Select
  Rule rootOf(Format f, Fp x) {
    return match(packed(sqrt(x))).to(f.squareRoot(x));
  }

  /** fmuladd(x, y, z) → x * y + z */
  @Select
  Rule unfuse(@Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Fp y, Fp z) {
    return match(packed(fmuladd(x, y, z))).to(fadd(fmul(x, y), z));
  }

  /** -x → x ^ -0.0 */
  @Select
  Rule negation(Precision p, Fp x) {
    return match(packed(fneg(x))).to(p.number(xor(p.bits(x), zero(p.integer).signedMin())));
  }

  /** |x| → x & ~-0.0 */
  @Select
  Rule magnitude(Precision p, Fp x) {
    return match(packed(fabs(x))).to(p.number(and(p.bits(x), zero(p.integer).signedMax())));
  }

  /** copysign(x, y) → |x| | (y & -0.0) */
  @Select
  Rule sign(Precision p, Fp x, Fp y) {
    Int sign = and(p.bits(y), zero(p.integer).signedMin());
    return match(packed(copysign(x, y))).to(p.number(or(p.bits(fabs(x)), sign)));
  }

  /** The mask of x < y, for float */
  @Select
  Rule compareFloats(Mask i, Fp x, Fp y) {
    return match(packed(sext(fcmp(i.predicate, x, y), I32))).to(i.floats(x, y));
  }

  /** The mask of x < y, for double */
  @Select
  Rule compareDoubles(Mask i, Fp x, Fp y) {
    return match(packed(sext(fcmp(i.predicate, x, y), I64))).to(i.doubles(x, y));
  }

  /** x one y → x une y, and they are ordered */
  @Select
  Rule orderedAndUnequal(Precision p, Fp x, Fp y) {
    return match(packed(mask(p, F_ONE, x, y))).to(and(mask(p, F_UNE, x, y), mask(p, F_ORD, x, y)));
  }

  /** x ueq y → x oeq y, or they are unordered */
  @Select
  Rule unorderedOrEqual(Precision p, Fp x, Fp y) {
    return match(packed(mask(p, F_UEQ, x, y))).to(or(mask(p, F_OEQ, x, y), mask(p, F_UNO, x, y)));
  }

  /** c ? x : y → a choice between their bits */
  @Select
  Rule blend(Precision p, Bool c, Fp x, Fp y) {
    return match(packed(select(c, x, y))).to(p.number(select(c, p.bits(x), p.bits(y))));
  }

  /** x < y ? x : y → min. A choice keeps a denormal that the instruction would flush. */
  @Select
  Rule least(Format f, Fp x, Fp y) {
    return match(packed(select(fcmp(F_OLT, x, y), x, y)))
        .when(inputNeverFlushes(x))
        .to(f.least(x, y));
  }

  /** x > y ? x : y → max */
  @Select
  Rule greatest(Format f, Fp x, Fp y) {
    return match(packed(select(fcmp(F_OGT, x, y), x, y)))
        .when(inputNeverFlushes(x))
        .to(f.greatest(x, y));
  }

  /** float → double */
  @Select
  Rule widen(Fp x) {
    return match(packed(fpext(x, DOUBLE))).to(cvtps2pd(x));
  }

  /** double → float */
  @Select
  Rule narrow(Fp x) {
    return match(packed(fptrunc(x, FLOAT))).to(cvtpd2ps(x));
  }

  /** sitofp x */
  @Select
  Rule ofInteger(Format f, Int x) {
    Fp number = f.ofInteger(x);
    return match(packed(sitofp(x, typeOf(number)))).to(number);
  }

  /** uitofp x → its two words converted apart, so that only their sum rounds */
  @Select
  Rule floatOfUnsigned(@Widths(32) Int x) {
    Fp upper = fmul(sitofp(lshr(x, lit(16)), FLOAT), lit(0x1p16));
    return match(packed(uitofp(x, FLOAT))).to(fadd(upper, sitofp(and(x, lit(0xffff)), FLOAT)));
  }

  /** uitofp x → (2^52 + x) - 2^52, where x is the significand of the sum */
  @Select
  Rule doubleOfUnsigned(@Widths(32) Int x) {
    Fp sum = bitcast(or(zext(x, I64), lit(0x4330000000000000L)), DOUBLE);
    return match(packed(uitofp(x, DOUBLE))).to(fsub(sum, lit(0x1p52)));
  }

  /** The same for each half of 64 bits. Only the last sum rounds. */
  @Select
  Rule doubleOfUnsignedQuad(@Widths(64) Int x) {
    Fp upper = bitcast(or(lshr(x, lit(32)), lit(0x4530000000000000L)), DOUBLE);
    Fp lower = bitcast(or(and(x, lit(0xffffffffL)), lit(0x4330000000000000L)), DOUBLE);
    return match(packed(uitofp(x, DOUBLE))).to(fadd(fsub(upper, lit(0x1.00000001p84)), lower));
  }

  /** uitofp x, where x is not negative */
  @Select
  Rule ofNonNegative(
      @Widths(32) Int x, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to) {
    return match(packed(uitofp(x, to).with(NNEG))).to(sitofp(x, to));
  }

  /** sitofp x → sitofp (sext x) */
  @Select
  Rule ofNarrow(
      @Widths({8, 16}) Int x, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to) {
    return match(packed(sitofp(x, to))).to(sitofp(sext(x, I32), to));
  }

  /** uitofp x → sitofp (zext x) */
  @Select
  Rule ofNarrowUnsigned(
      @Widths({8, 16}) Int x, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to) {
    return match(packed(uitofp(x, to))).to(sitofp(zext(x, I32), to));
  }

  /** fptosi x */
  @Select
  Rule truncation(Format f, Fp x) {
    return match(packed(fptosi(x, I32))).to(f.toInteger(x));
  }

  /** fptoui x → from 2^31 on, the signed conversion gives the top bit, and x - 2^31 the rest */
  @Select
  Rule unsignedTruncation(Format f, Fp x) {
    Int signed = f.toInteger(x);
    Int rest = f.toInteger(fsub(x, lit(0x1p31)));
    return match(packed(fptoui(x, I32))).to(or(signed, and(rest, ashr(signed, lit(31)))));
  }

  /** fptosi x → trunc (fptosi x) */
  @Select
  Rule toNarrow(
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, @Widths({8, 16}) IntType to) {
    return match(packed(fptosi(x, to))).to(trunc(fptosi(x, I32), to));
  }

  /** fptoui x → trunc (fptosi x) */
  @Select
  Rule toNarrowUnsigned(
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, @Widths({8, 16}) IntType to) {
    return match(packed(fptoui(x, to))).to(trunc(fptosi(x, I32), to));
  }

  private static Int mask(Precision p, FpPred predicate, Fp x, Fp y) {
    return sext(fcmp(predicate, as(p.format, x), y), p.integer);
  }
}
