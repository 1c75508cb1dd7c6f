package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Asks;
import dev.foldsmith.dsl.meta.Builtin;
import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.semantics.ClassOrder;

/** Questions about matched values. An analysis speaks only of a value that is not poison. */
public abstract class Guards extends DataOps {
  Guards() {}

  /** Some of the bits that are zero. */
  @Asks(Analysis.ZEROS)
  public static native IntConst knownZeros(Int x);

  /** Some of the bits that are one. */
  @Asks(Analysis.ONES)
  public static native IntConst knownOnes(Int x);

  /** At least this many of the highest bits are equal. */
  @Asks(Analysis.SIGN_BITS)
  public static native IntConst knownSignBits(Int x);

  /** A lower bound, unsigned. */
  @Asks(Analysis.UNSIGNED_MIN)
  public static native IntConst unsignedMin(Int x);

  /** An upper bound, unsigned. */
  @Asks(Analysis.UNSIGNED_MAX)
  public static native IntConst unsignedMax(Int x);

  /** A lower bound, signed. */
  @Asks(Analysis.SIGNED_MIN)
  public static native IntConst signedMin(Int x);

  /** An upper bound, signed. */
  @Asks(Analysis.SIGNED_MAX)
  public static native IntConst signedMax(Int x);

  /** Some of the classes that it is not in. */
  @Asks(Analysis.NEVER_CLASSES)
  public static native Classes neverClasses(Fp x);

  /** It is known not to be zero. */
  @Asks(Analysis.NON_ZERO)
  public static native Guard isNonZero(Int x);

  /** It is known not to be null. */
  @Asks(Analysis.NON_ZERO)
  public static native Guard isNonNull(Ptr x);

  /** It is known to be zero or a power of two. */
  @Asks(Analysis.AT_MOST_ONE_BIT)
  public static native Guard hasAtMostOneBit(Int x);

  /** It is known not to be poison. */
  @Asks(Analysis.NOT_POISON)
  public static native Guard notPoison(Value x);

  /** All reads of it are known to agree, so a replacement may read it more than once. */
  @Asks(Analysis.NOT_UNDEF)
  public static native Guard notUndef(Value x);

  /** It is known to have exactly one bit set. */
  public static Guard isPowerOfTwo(Int x) {
    return hasAtMostOneBit(x).and(isNonZero(x));
  }

  /** Its sign bit is known to be zero. */
  public static Guard isNonNegative(Int x) {
    return knownZeros(x).isNegative();
  }

  /** Its sign bit is known to be one. */
  public static Guard isNegative(Int x) {
    return knownOnes(x).isNegative();
  }

  /** These bits are known to be zero. */
  public static Guard hasZeros(Int x, IntConst mask) {
    return mask.isSubsetOf(knownZeros(x));
  }

  /** These bits are known to be one. */
  public static Guard hasOnes(Int x, IntConst mask) {
    return mask.isSubsetOf(knownOnes(x));
  }

  /** Each bit is known to be zero in one of them. */
  public static Guard haveNoCommonBits(Int x, Int y) {
    return knownZeros(x).or(knownZeros(y)).isAllOnes();
  }

  /** It is known to be in none of these classes. */
  public static Guard isNever(Fp x, Classes classes) {
    return classes.isSubsetOf(neverClasses(x));
  }

  /** It is known to be in one of these classes. */
  public static Guard isAlways(Fp x, Classes classes) {
    return isNever(x, classes.complement());
  }

  /** Every class that has a value for which {@code x p c} may hold in this function. */
  public static Classes classesWhere(FpPred p, Fp x, FpConst c) {
    return classesAgainst(c, p, modesOf(x));
  }

  @Computes(value = "classesWhere", host = ClassOrder.class)
  private static native Classes classesAgainst(FpConst c, FpPred p, Modes modes);

  @Builtin(Builtin.Kind.MODES)
  private static native Modes modesOf(Fp x);

  /** For the type of {@code x} in this function: denormals are never flushed. */
  public static Condition neverFlushes(Fp x) {
    return modesOf(x).neverFlushes();
  }

  /** For the type of {@code x} in this function: denormal operands are never flushed. */
  public static Condition inputNeverFlushes(Fp x) {
    return modesOf(x).inputNeverFlushes();
  }

  /** For the type of {@code x} in this function: denormal results are never flushed. */
  public static Condition outputNeverFlushes(Fp x) {
    return modesOf(x).outputNeverFlushes();
  }

  /**
   * For the type of {@code x} in this function: neither operands nor results are flushed to +0.0,
   * so flushing keeps signs.
   */
  public static Condition neverFlushesToPositiveZero(Fp x) {
    return modesOf(x).neverFlushesToPositiveZero();
  }

  /** For the type of {@code x} in this function: operands are never flushed to +0.0. */
  public static Condition inputNeverFlushesToPositiveZero(Fp x) {
    return modesOf(x).inputNeverFlushesToPositiveZero();
  }

  /** For the type of {@code x} in this function: results are flushed only as operands are too. */
  public static Condition neverFlushesOutputAlone(Fp x) {
    return modesOf(x).neverFlushesOutputAlone();
  }
}
