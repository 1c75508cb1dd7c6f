package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.instructions.Sse.cvtsd2ss;
import static dev.foldsmith.x86.rules.instructions.Sse.cvtss2sd;
import static dev.foldsmith.x86.rules.instructions.Sse.fromInteger;
import static dev.foldsmith.x86.rules.instructions.Sse.squareRoot;
import static dev.foldsmith.x86.rules.instructions.Sse.strictSquareRoot;
import static dev.foldsmith.x86.rules.instructions.Sse.toInteger;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.x86.rules.instructions.Sse.CommutingScalar;
import dev.foldsmith.x86.rules.instructions.Sse.Scalar;
import dev.foldsmith.x86.rules.instructions.SseBits.Precision;

/** Arithmetic and conversions on {@code float} and {@code double}. */
@Patterns
final class FloatSelection {
  /** x op y, in the register of whichever is not needed again */
  @Select
  Rule commuting(CommutingScalar i, Fp x, Fp y) {
    return match(i.op.of(x, y)).to(i.eitherWay(x, y));
  }

  /** x * 2.0 → x + x, which needs no constant */
  @Select
  Rule twice(Fp x) {
    return match(fmul(x, lit(2.0))).to(CommutingScalar.ADD.eitherWay(x, x));
  }

  /** x - y */
  @Select
  Rule difference(Fp x, Fp y) {
    return match(fsub(x, y)).to(Scalar.SUB.rr(x, y));
  }

  /** x / y */
  @Select
  Rule quotient(Fp x, Fp y) {
    return match(fdiv(x, y)).to(Scalar.DIV.rr(x, y));
  }

  /** x op [at] */
  @Select
  Rule fromMemory(Scalar i, Chain in, Fp x, Address at) {
    Fp y = loadFp(in, at);
    return match(i.op.of(x, oneUse(y))).when(independentOf(x, y)).to(i.rm(in, x, at));
  }

  /** A constrained x op y, at its place in the chain */
  @Select
  Rule constrained(Scalar i, Chain in, Fp x, Fp y) {
    return match(i.strictOp.of(in, x, y)).to(i.strict(in, x, y));
  }

  /** √x */
  @Select
  Rule rootOf(Fp x) {
    return match(sqrt(x)).to(squareRoot(x));
  }

  /** A constrained √x */
  @Select
  Rule constrainedRoot(Chain in, Fp x) {
    return match(strictSqrt(in, x)).to(strictSquareRoot(in, x));
  }

  /** -x → x ^ -0.0 */
  @Select
  Rule negation(Precision p, Fp x) {
    return match(fneg(x)).to(p.xorps(x, lit(-0.0)));
  }

  /** |x| → x & ~-0.0 */
  @Select
  Rule magnitude(Precision p, Fp x) {
    return match(fabs(x)).to(p.andps(x, p.number(zero(p.integer).signedMax())));
  }

  /** copysign(x, y) → |x| | (y & -0.0) */
  @Select
  Rule sign(Precision p, Fp x, Fp y) {
    return match(copysign(x, y)).to(p.orps(fabs(x), p.andps(y, lit(-0.0))));
  }

  /** The bits of x */
  @Select
  Rule toBits(Precision p, Fp x) {
    return match(p.bits(x)).to(p.toGeneral(x));
  }

  /** The number that has the bits x */
  @Select
  Rule fromBits(Precision p, Int x) {
    return match(p.number(x)).to(p.fromGeneral(x));
  }

  /** The bits that two numbers both have, without a trip through the general registers */
  @Select
  Rule commonBits(Precision p, Fp x, Fp y) {
    return match(p.number(oneUse(and(p.bits(x), p.bits(y))))).to(p.andps(x, y));
  }

  /** The bits that either has */
  @Select
  Rule unitedBits(Precision p, Fp x, Fp y) {
    return match(p.number(oneUse(or(p.bits(x), p.bits(y))))).to(p.orps(x, y));
  }

  /** float → double */
  @Select
  Rule widen(Fp x) {
    return match(fpext(x, DOUBLE)).to(cvtss2sd(x));
  }

  /** double → float */
  @Select
  Rule narrow(Fp x) {
    return match(fptrunc(x, FLOAT)).to(cvtsd2ss(x));
  }

  /** sitofp x */
  @Select
  Rule ofInteger(Int x, FpType to) {
    return match(sitofp(x, to)).to(fromInteger(x, to));
  }

  /** fptosi x */
  @Select
  Rule truncation(Fp x, IntType to) {
    return match(fptosi(x, to)).to(toInteger(x, to));
  }
}
