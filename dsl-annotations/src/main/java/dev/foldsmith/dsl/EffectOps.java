package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;
import dev.foldsmith.dsl.meta.Means;
import dev.foldsmith.runtime.ir.Op;

/**
 * Operations that have a place in the chain. The effects of a match, and those of its replacement,
 * each form one unbroken run from a single {@link Chain} variable.
 */
public abstract class EffectOps extends Guards {
  EffectOps() {}

  /** A load of an integer that is neither volatile nor atomic. */
  @Means(Op.PLAIN_LOAD)
  public static native Int load(Chain in, Int address);

  /** A plain load of a given integer type. */
  @Means(Op.PLAIN_LOAD)
  public static native Int load(Chain in, Int address, IntType type);

  /** A plain load of a floating-point number. */
  @Means(Op.PLAIN_LOAD)
  public static native Fp loadFp(Chain in, Int address);

  /** A plain load of a given floating-point type. */
  @Means(Op.PLAIN_LOAD)
  public static native Fp loadFp(Chain in, Int address, FpType type);

  /** A store that is neither volatile nor atomic. */
  @Means(Op.PLAIN_STORE)
  public static native Chain store(Chain in, Value value, Int address);

  /** Exactly the output chain of a load or a strict operation. */
  @Means(Op.AFTER)
  public static native Chain after(Value effect);

  /** Writes the 32 bytes of the floating-point environment to memory. */
  @Means(Op.GET_FPENV)
  public static native Chain getFpEnv(Chain in, Int address);

  /** Reads the floating-point environment from memory. */
  @Means(Op.SET_FPENV)
  public static native Chain setFpEnv(Chain in, Int address);

  /** The constrained {@code fadd}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FADD)
  public static native Fp strictFadd(Chain in, Fp x, Fp y);

  /** The constrained {@code fsub}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FSUB)
  public static native Fp strictFsub(Chain in, Fp x, Fp y);

  /** The constrained {@code fmul}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FMUL)
  public static native Fp strictFmul(Chain in, Fp x, Fp y);

  /** The constrained {@code fdiv}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FDIV)
  public static native Fp strictFdiv(Chain in, Fp x, Fp y);

  /** The constrained {@code sqrt}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_SQRT)
  public static native Fp strictSqrt(Chain in, Fp x);

  /** The constrained {@code fptrunc}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FPTRUNC)
  public static native Fp strictFptrunc(Chain in, Fp x, FpType to);

  /** The constrained {@code fpext}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FPEXT)
  public static native Fp strictFpext(Chain in, Fp x, FpType to);

  /** The constrained {@code fptosi}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FPTOSI)
  public static native Int strictFptosi(Chain in, Fp x, IntType to);

  /** The constrained {@code fptoui}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FPTOUI)
  public static native Int strictFptoui(Chain in, Fp x, IntType to);

  /** The constrained {@code sitofp}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_SITOFP)
  public static native Fp strictSitofp(Chain in, Int x, FpType to);

  /** The constrained {@code uitofp}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_UITOFP)
  public static native Fp strictUitofp(Chain in, Int x, FpType to);

  /** The constrained {@code fcmp}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FCMP)
  public static native Bool strictFcmp(Chain in, FpPred predicate, Fp x, Fp y);

  /** The constrained {@code fcmps}. Its flags include its rounding and exception modes. */
  @Means(Op.STRICT_FCMPS)
  public static native Bool strictFcmps(Chain in, FpPred predicate, Fp x, Fp y);

  /** Whether a strict operation's rounding is known, and treats both signs alike. */
  @Builtin(Builtin.Kind.ROUNDS_SYMMETRICALLY)
  public static native Condition roundsSymmetrically(Fp strict);

  /** Whether a strict operation's rounding is known, and is not downward. */
  @Builtin(Builtin.Kind.NEVER_ROUNDS_DOWN)
  public static native Condition neverRoundsDown(Fp strict);

  /** Whether a strict operation is free to raise fewer exceptions than it would. */
  @Builtin(Builtin.Kind.MAY_DROP_EXCEPTIONS)
  public static native Condition mayDropExceptions(Fp strict);

  /**
   * The value is known not to depend on a matched effect, so a node that takes the effect's place
   * may read it.
   */
  @Builtin(Builtin.Kind.INDEPENDENT)
  public static native Guard independentOf(Value value, Value effect);

  /**
   * It is a stack slot that nothing but the match uses, so its contents do not matter afterwards.
   */
  @Builtin(Builtin.Kind.ONLY_USED_HERE)
  public static native Guard isOnlyUsedHere(Address slot);
}
