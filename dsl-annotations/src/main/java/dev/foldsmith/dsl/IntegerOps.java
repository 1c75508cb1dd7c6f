package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Means;
import dev.foldsmith.runtime.ir.Op;

/** Integer operations. */
public abstract class IntegerOps extends Literals {
  IntegerOps() {}

  /** -x, where that costs nothing: see {@link Free}. */
  @Free
  public static Int negated(Int x) {
    return neg(x);
  }

  /** ~x, where that costs nothing: see {@link Free}. */
  @Free
  public static Int inverted(Int x) {
    return not(x);
  }

  /** The opposite of a truth value, where that costs nothing: see {@link Free}. */
  @Free
  public static Bool inverted(Bool x) {
    return not(x);
  }

  /** {@code add}. */
  @Means(Op.ADD)
  public static native Int add(Int x, Int y);

  /** {@code sub}. */
  @Means(Op.SUB)
  public static native Int sub(Int x, Int y);

  /** {@code mul}. */
  @Means(Op.MUL)
  public static native Int mul(Int x, Int y);

  /** {@code udiv}. */
  @Means(Op.UDIV)
  public static native Int udiv(Int x, Int y);

  /** {@code sdiv}. */
  @Means(Op.SDIV)
  public static native Int sdiv(Int x, Int y);

  /** {@code urem}. */
  @Means(Op.UREM)
  public static native Int urem(Int x, Int y);

  /** {@code srem}. */
  @Means(Op.SREM)
  public static native Int srem(Int x, Int y);

  /** {@code shl}. */
  @Means(Op.SHL)
  public static native Int shl(Int x, Int y);

  /** {@code lshr}. */
  @Means(Op.LSHR)
  public static native Int lshr(Int x, Int y);

  /** {@code ashr}. */
  @Means(Op.ASHR)
  public static native Int ashr(Int x, Int y);

  /** {@code and}. */
  @Means(Op.AND)
  public static native Int and(Int x, Int y);

  /** {@code and} of truth values. */
  @Means(Op.AND)
  public static native Bool and(Bool x, Bool y);

  /** {@code or}. */
  @Means(Op.OR)
  public static native Int or(Int x, Int y);

  /** {@code or} of truth values. */
  @Means(Op.OR)
  public static native Bool or(Bool x, Bool y);

  /** {@code xor}. */
  @Means(Op.XOR)
  public static native Int xor(Int x, Int y);

  /** {@code xor} of truth values. */
  @Means(Op.XOR)
  public static native Bool xor(Bool x, Bool y);

  /** {@code xor x, -1}. */
  public static Int not(Int x) {
    return xor(x, lit(-1));
  }

  /** {@code xor x, true}. */
  public static Bool not(Bool x) {
    return xor(x, TRUE);
  }

  /** {@code sub 0, x}. */
  public static Int neg(Int x) {
    return sub(lit(0), x);
  }

  /** {@code icmp} of integers. */
  @Means(Op.ICMP)
  public static native Bool icmp(Pred predicate, Int x, Int y);

  /** {@code icmp} of pointers. */
  @Means(Op.ICMP)
  public static native Bool icmp(Pred predicate, Ptr x, Ptr y);

  /** {@code llvm.smin}. */
  @Means(Op.SMIN)
  public static native Int smin(Int x, Int y);

  /** {@code llvm.smax}. */
  @Means(Op.SMAX)
  public static native Int smax(Int x, Int y);

  /** {@code llvm.umin}. */
  @Means(Op.UMIN)
  public static native Int umin(Int x, Int y);

  /** {@code llvm.umax}. */
  @Means(Op.UMAX)
  public static native Int umax(Int x, Int y);

  /** {@code llvm.uadd.sat}. */
  @Means(Op.UADD_SAT)
  public static native Int uaddSat(Int x, Int y);

  /** {@code llvm.sadd.sat}. */
  @Means(Op.SADD_SAT)
  public static native Int saddSat(Int x, Int y);

  /** {@code llvm.usub.sat}. */
  @Means(Op.USUB_SAT)
  public static native Int usubSat(Int x, Int y);

  /** {@code llvm.ssub.sat}. */
  @Means(Op.SSUB_SAT)
  public static native Int ssubSat(Int x, Int y);

  /** {@code llvm.ushl.sat}. */
  @Means(Op.USHL_SAT)
  public static native Int ushlSat(Int x, Int y);

  /** {@code llvm.sshl.sat}. */
  @Means(Op.SSHL_SAT)
  public static native Int sshlSat(Int x, Int y);

  /** {@code llvm.scmp}. */
  @Means(Op.SCMP)
  public static native Int scmp(Int x, Int y);

  /** {@code llvm.ucmp}. */
  @Means(Op.UCMP)
  public static native Int ucmp(Int x, Int y);

  /** {@code llvm.abs}. */
  @Means(Op.ABS)
  public static native Int abs(Int x);

  /** {@code llvm.ctlz}. */
  @Means(Op.CTLZ)
  public static native Int ctlz(Int x);

  /** {@code llvm.cttz}. */
  @Means(Op.CTTZ)
  public static native Int cttz(Int x);

  /** {@code llvm.ctpop}. */
  @Means(Op.CTPOP)
  public static native Int ctpop(Int x);

  /** {@code llvm.bswap}. */
  @Means(Op.BSWAP)
  public static native Int bswap(Int x);

  /** {@code llvm.bitreverse}. */
  @Means(Op.BITREVERSE)
  public static native Int bitreverse(Int x);

  /** {@code llvm.fshl}. */
  @Means(Op.FSHL)
  public static native Int fshl(Int high, Int low, Int amount);

  /** {@code llvm.fshr}. */
  @Means(Op.FSHR)
  public static native Int fshr(Int high, Int low, Int amount);

  /** {@code llvm.uadd.with.overflow}. */
  @Means(Op.UADD_WITH_OVERFLOW)
  public static native Checked uaddWithOverflow(Int x, Int y);

  /** {@code llvm.sadd.with.overflow}. */
  @Means(Op.SADD_WITH_OVERFLOW)
  public static native Checked saddWithOverflow(Int x, Int y);

  /** {@code llvm.usub.with.overflow}. */
  @Means(Op.USUB_WITH_OVERFLOW)
  public static native Checked usubWithOverflow(Int x, Int y);

  /** {@code llvm.ssub.with.overflow}. */
  @Means(Op.SSUB_WITH_OVERFLOW)
  public static native Checked ssubWithOverflow(Int x, Int y);

  /** {@code llvm.umul.with.overflow}. */
  @Means(Op.UMUL_WITH_OVERFLOW)
  public static native Checked umulWithOverflow(Int x, Int y);

  /** {@code llvm.smul.with.overflow}. */
  @Means(Op.SMUL_WITH_OVERFLOW)
  public static native Checked smulWithOverflow(Int x, Int y);

  /** The value of a checked operation, wrapped. */
  @Means(Op.WRAPPED_RESULT)
  public static native Int resultOf(Checked checked);

  /** The overflow bit of a checked operation. */
  @Means(Op.OVERFLOW_BIT)
  public static native Bool overflowOf(Checked checked);
}
