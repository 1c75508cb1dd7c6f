package dev.foldsmith.runtime.ir;

/** The bits of a node's flag word. */
public final class Flags {
  public static final int NUW = 1;
  public static final int NSW = 1 << 1;
  public static final int EXACT = 1 << 2;
  public static final int DISJOINT = 1 << 3;
  public static final int NNEG = 1 << 4;
  public static final int SAMESIGN = 1 << 5;

  /** Implies {@link #NUSW}: a node that has this bit always has that one too. */
  public static final int INBOUNDS = 1 << 6;

  public static final int NUSW = 1 << 7;

  /** The second argument of {@code llvm.ctlz} and {@code llvm.cttz}. */
  public static final int ZERO_POISON = 1 << 8;

  /** The second argument of {@code llvm.abs}. */
  public static final int MIN_POISON = 1 << 9;

  public static final int NNAN = 1 << 10;
  public static final int NINF = 1 << 11;
  public static final int NSZ = 1 << 12;
  public static final int ARCP = 1 << 13;
  public static final int CONTRACT = 1 << 14;
  public static final int AFN = 1 << 15;
  public static final int REASSOC = 1 << 16;

  public static final int VOLATILE = 1 << 17;
  public static final int ATOMIC = 1 << 18;

  /** Marks a math operation that is still a library call and may set {@code errno}. */
  public static final int ERRNO = 1 << 19;

  /** A strict operation's rounding: a {@code Rounding} code or {@link #DYNAMIC_ROUNDING}. */
  public static final int ROUNDING_SHIFT = 20;

  public static final int ROUNDING = 7 << ROUNDING_SHIFT;
  public static final int DYNAMIC_ROUNDING = 7 << ROUNDING_SHIFT;

  /** {@code fpexcept.maytrap}. With neither this nor the next, exceptions are ignored. */
  public static final int MAY_TRAP = 1 << 23;

  /** {@code fpexcept.strict}. */
  public static final int STRICT_EXCEPTIONS = 1 << 24;

  public static final int WRAP = NUW | NSW;
  public static final int ADDRESS = INBOUNDS | NUSW | NUW;

  /** The fast-math flags that allow a different value, which no exact proof covers. */
  public static final int LICENCES = ARCP | CONTRACT | AFN | REASSOC;

  public static final int FAST_MATH = NNAN | NINF | NSZ | LICENCES;
  public static final int STRICT_MODES = ROUNDING | MAY_TRAP | STRICT_EXCEPTIONS;

  private Flags() {}
}
