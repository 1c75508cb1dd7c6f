package dev.foldsmith.x86.rules;

import static dev.foldsmith.runtime.ir.Op.ADD;
import static dev.foldsmith.runtime.ir.Op.AND;
import static dev.foldsmith.runtime.ir.Op.ASHR;
import static dev.foldsmith.runtime.ir.Op.BITCAST;
import static dev.foldsmith.runtime.ir.Op.BSWAP;
import static dev.foldsmith.runtime.ir.Op.COPYSIGN;
import static dev.foldsmith.runtime.ir.Op.CTLZ;
import static dev.foldsmith.runtime.ir.Op.CTTZ;
import static dev.foldsmith.runtime.ir.Op.FABS;
import static dev.foldsmith.runtime.ir.Op.FADD;
import static dev.foldsmith.runtime.ir.Op.FCMP;
import static dev.foldsmith.runtime.ir.Op.FDIV;
import static dev.foldsmith.runtime.ir.Op.FMUL;
import static dev.foldsmith.runtime.ir.Op.FNEG;
import static dev.foldsmith.runtime.ir.Op.FPEXT;
import static dev.foldsmith.runtime.ir.Op.FPTOSI;
import static dev.foldsmith.runtime.ir.Op.FPTRUNC;
import static dev.foldsmith.runtime.ir.Op.FSHL;
import static dev.foldsmith.runtime.ir.Op.FSHR;
import static dev.foldsmith.runtime.ir.Op.FSUB;
import static dev.foldsmith.runtime.ir.Op.GET_FPENV;
import static dev.foldsmith.runtime.ir.Op.ICMP;
import static dev.foldsmith.runtime.ir.Op.LSHR;
import static dev.foldsmith.runtime.ir.Op.MUL;
import static dev.foldsmith.runtime.ir.Op.MUL_HIGH_SIGNED;
import static dev.foldsmith.runtime.ir.Op.MUL_HIGH_UNSIGNED;
import static dev.foldsmith.runtime.ir.Op.OR;
import static dev.foldsmith.runtime.ir.Op.PLAIN_LOAD;
import static dev.foldsmith.runtime.ir.Op.PLAIN_STORE;
import static dev.foldsmith.runtime.ir.Op.SADD_WITH_OVERFLOW;
import static dev.foldsmith.runtime.ir.Op.SDIV;
import static dev.foldsmith.runtime.ir.Op.SELECT;
import static dev.foldsmith.runtime.ir.Op.SET_FPENV;
import static dev.foldsmith.runtime.ir.Op.SEXT;
import static dev.foldsmith.runtime.ir.Op.SHL;
import static dev.foldsmith.runtime.ir.Op.SITOFP;
import static dev.foldsmith.runtime.ir.Op.SMUL_WITH_OVERFLOW;
import static dev.foldsmith.runtime.ir.Op.SQRT;
import static dev.foldsmith.runtime.ir.Op.SREM;
import static dev.foldsmith.runtime.ir.Op.SSUB_WITH_OVERFLOW;
import static dev.foldsmith.runtime.ir.Op.STRICT_FADD;
import static dev.foldsmith.runtime.ir.Op.STRICT_FDIV;
import static dev.foldsmith.runtime.ir.Op.STRICT_FMUL;
import static dev.foldsmith.runtime.ir.Op.STRICT_FSUB;
import static dev.foldsmith.runtime.ir.Op.STRICT_SQRT;
import static dev.foldsmith.runtime.ir.Op.SUB;
import static dev.foldsmith.runtime.ir.Op.TAKEN;
import static dev.foldsmith.runtime.ir.Op.UDIV;
import static dev.foldsmith.runtime.ir.Op.UMUL_WITH_OVERFLOW;
import static dev.foldsmith.runtime.ir.Op.UREM;
import static dev.foldsmith.runtime.ir.Op.XOR;
import static dev.foldsmith.runtime.ir.Op.ZEXT;

import dev.foldsmith.dsl.Legal;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.runtime.number.FloatFormat;

/**
 * The operations that selection takes as they are. The processor checks that a rule covers each,
 * and writes {@code X86Legality}. Everything else is rewritten or becomes a call.
 */
@Patterns
@Legal(
    ops = {AND, OR, XOR},
    widths = {1, 8, 16, 32, 64})
@Legal(
    ops = {ADD, SUB, SHL, LSHR, ASHR, FSHL, FSHR, ICMP},
    widths = {8, 16, 32, 64})
@Legal(
    ops = {UDIV, SDIV, UREM, SREM, CTLZ, CTTZ},
    widths = {32, 64})
@Legal(
    ops = {MUL_HIGH_UNSIGNED, MUL_HIGH_SIGNED},
    widths = 64)
@Legal(
    ops = {SADD_WITH_OVERFLOW, SSUB_WITH_OVERFLOW, SMUL_WITH_OVERFLOW, UMUL_WITH_OVERFLOW},
    widths = {32, 64})
@Legal(
    ops = {MUL, BSWAP},
    widths = {16, 32, 64})
@Legal(
    ops = {ZEXT, SEXT},
    widths = {8, 16, 32, 64},
    fromWidths = {1, 8, 16, 32})
@Legal(ops = TAKEN, widths = 1)
@Legal(
    ops = SELECT,
    widths = {32, 64},
    formats = {FloatFormat.FLOAT, FloatFormat.DOUBLE, FloatFormat.X86_FP80})
@Legal(
    ops = {PLAIN_LOAD, PLAIN_STORE},
    widths = {8, 16, 32, 64},
    formats = {FloatFormat.FLOAT, FloatFormat.DOUBLE, FloatFormat.X86_FP80})
@Legal(
    ops = {GET_FPENV, SET_FPENV},
    widths = 64)
@Legal(
    ops = {FADD, FSUB, FMUL, FDIV, SQRT, FNEG, FABS, FCMP},
    formats = {FloatFormat.FLOAT, FloatFormat.DOUBLE, FloatFormat.X86_FP80})
@Legal(
    ops = {COPYSIGN, STRICT_FADD, STRICT_FSUB, STRICT_FMUL, STRICT_FDIV, STRICT_SQRT},
    formats = {FloatFormat.FLOAT, FloatFormat.DOUBLE})
@Legal(
    ops = {FPEXT, FPTRUNC},
    formats = {FloatFormat.FLOAT, FloatFormat.DOUBLE, FloatFormat.X86_FP80},
    fromFormats = {FloatFormat.FLOAT, FloatFormat.DOUBLE, FloatFormat.X86_FP80})
@Legal(
    ops = SITOFP,
    formats = {FloatFormat.FLOAT, FloatFormat.DOUBLE},
    fromWidths = {32, 64})
@Legal(
    ops = FPTOSI,
    widths = {32, 64},
    fromFormats = {FloatFormat.FLOAT, FloatFormat.DOUBLE})
@Legal(ops = SITOFP, formats = FloatFormat.X86_FP80, fromWidths = 64)
@Legal(ops = FPTOSI, widths = 64, fromFormats = FloatFormat.X86_FP80)
@Legal(
    ops = BITCAST,
    widths = {32, 64},
    fromFormats = {FloatFormat.FLOAT, FloatFormat.DOUBLE})
@Legal(
    ops = BITCAST,
    formats = {FloatFormat.FLOAT, FloatFormat.DOUBLE},
    fromWidths = {32, 64})
final class X86 {
  private X86() {}
}
