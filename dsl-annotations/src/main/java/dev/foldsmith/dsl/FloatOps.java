package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Means;
import dev.foldsmith.runtime.ir.Op;

/**
 * Floating-point operations. A library call that may set {@code errno} matches only as the root,
 * and only if the replacement calls the same function and provably sets the same {@code errno}.
 */
public abstract class FloatOps extends IntegerOps {
  FloatOps() {}

  /** -x, where that costs nothing: see {@link Free}. */
  @Free
  public static Fp negated(Fp x) {
    return fneg(x);
  }

  /** {@code fneg}. */
  @Means(Op.FNEG)
  public static native Fp fneg(Fp x);

  /** {@code fadd}. */
  @Means(Op.FADD)
  public static native Fp fadd(Fp x, Fp y);

  /** {@code fsub}. */
  @Means(Op.FSUB)
  public static native Fp fsub(Fp x, Fp y);

  /** {@code fmul}. */
  @Means(Op.FMUL)
  public static native Fp fmul(Fp x, Fp y);

  /** {@code fdiv}. */
  @Means(Op.FDIV)
  public static native Fp fdiv(Fp x, Fp y);

  /** {@code frem}. */
  @Means(Op.FREM)
  public static native Fp frem(Fp x, Fp y);

  /** {@code fcmp}. */
  @Means(Op.FCMP)
  public static native Bool fcmp(FpPred predicate, Fp x, Fp y);

  /** {@code llvm.is.fpclass}. */
  @Means(Op.IS_FPCLASS)
  public static native Bool isFpClass(Fp x, Classes classes);

  /** {@code llvm.fabs}. */
  @Means(Op.FABS)
  public static native Fp fabs(Fp x);

  /** {@code llvm.canonicalize}. */
  @Means(Op.CANONICALIZE)
  public static native Fp canonicalize(Fp x);

  /** {@code llvm.sqrt}. */
  @Means(Op.SQRT)
  public static native Fp sqrt(Fp x);

  /** {@code llvm.floor}. */
  @Means(Op.FLOOR)
  public static native Fp floor(Fp x);

  /** {@code llvm.ceil}. */
  @Means(Op.CEIL)
  public static native Fp ceil(Fp x);

  /** {@code llvm.round}. */
  @Means(Op.ROUND)
  public static native Fp round(Fp x);

  /** {@code llvm.roundeven}. */
  @Means(Op.ROUNDEVEN)
  public static native Fp roundeven(Fp x);

  /** {@code llvm.rint}. */
  @Means(Op.RINT)
  public static native Fp rint(Fp x);

  /** {@code llvm.nearbyint}. */
  @Means(Op.NEARBYINT)
  public static native Fp nearbyint(Fp x);

  /** {@code llvm.trunc}. */
  @Means(Op.FTRUNC)
  public static native Fp ftrunc(Fp x);

  /** {@code llvm.copysign}. */
  @Means(Op.COPYSIGN)
  public static native Fp copysign(Fp x, Fp y);

  /** {@code llvm.minnum}. */
  @Means(Op.MINNUM)
  public static native Fp minnum(Fp x, Fp y);

  /** {@code llvm.maxnum}. */
  @Means(Op.MAXNUM)
  public static native Fp maxnum(Fp x, Fp y);

  /** {@code llvm.minimum}. */
  @Means(Op.MINIMUM)
  public static native Fp minimum(Fp x, Fp y);

  /** {@code llvm.maximum}. */
  @Means(Op.MAXIMUM)
  public static native Fp maximum(Fp x, Fp y);

  /** {@code llvm.minimumnum}. */
  @Means(Op.MINIMUMNUM)
  public static native Fp minimumnum(Fp x, Fp y);

  /** {@code llvm.maximumnum}. */
  @Means(Op.MAXIMUMNUM)
  public static native Fp maximumnum(Fp x, Fp y);

  /** {@code llvm.fma}. */
  @Means(Op.FMA)
  public static native Fp fma(Fp x, Fp y, Fp addend);

  /** {@code llvm.fmuladd}. */
  @Means(Op.FMULADD)
  public static native Fp fmuladd(Fp x, Fp y, Fp addend);

  /** {@code sin}, as a library call or an intrinsic. */
  @Means(Op.SIN)
  public static native Fp sin(Fp x);

  /** {@code cos}, as a library call or an intrinsic. */
  @Means(Op.COS)
  public static native Fp cos(Fp x);

  /** {@code tan}, as a library call or an intrinsic. */
  @Means(Op.TAN)
  public static native Fp tan(Fp x);

  /** {@code asin}, as a library call or an intrinsic. */
  @Means(Op.ASIN)
  public static native Fp asin(Fp x);

  /** {@code acos}, as a library call or an intrinsic. */
  @Means(Op.ACOS)
  public static native Fp acos(Fp x);

  /** {@code atan}, as a library call or an intrinsic. */
  @Means(Op.ATAN)
  public static native Fp atan(Fp x);

  /** {@code sinh}, as a library call or an intrinsic. */
  @Means(Op.SINH)
  public static native Fp sinh(Fp x);

  /** {@code cosh}, as a library call or an intrinsic. */
  @Means(Op.COSH)
  public static native Fp cosh(Fp x);

  /** {@code tanh}, as a library call or an intrinsic. */
  @Means(Op.TANH)
  public static native Fp tanh(Fp x);

  /** {@code exp}, as a library call or an intrinsic. */
  @Means(Op.EXP)
  public static native Fp exp(Fp x);

  /** {@code exp2}, as a library call or an intrinsic. */
  @Means(Op.EXP2)
  public static native Fp exp2(Fp x);

  /** {@code exp10}, as a library call or an intrinsic. */
  @Means(Op.EXP10)
  public static native Fp exp10(Fp x);

  /** {@code log}, as a library call or an intrinsic. */
  @Means(Op.LOG)
  public static native Fp log(Fp x);

  /** {@code log2}, as a library call or an intrinsic. */
  @Means(Op.LOG2)
  public static native Fp log2(Fp x);

  /** {@code log10}, as a library call or an intrinsic. */
  @Means(Op.LOG10)
  public static native Fp log10(Fp x);

  /** {@code pow}, as a library call or an intrinsic. */
  @Means(Op.POW)
  public static native Fp pow(Fp x, Fp y);

  /** {@code erf}, as a library call. */
  @Means(Op.ERF)
  public static native Fp erf(Fp x);
}
