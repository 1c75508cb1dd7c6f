package dev.foldsmith.runtime.number;

/** Sets of floating-point classes, in the bit order of {@code llvm.is.fpclass}. */
public final class FpClasses {
  /** The width of a word that holds a set of classes. */
  public static final int WIDTH = 32;

  public static final int SIGNALLING_NAN = 1;
  public static final int QUIET_NAN = 1 << 1;
  public static final int NEGATIVE_INFINITY = 1 << 2;
  public static final int NEGATIVE_NORMAL = 1 << 3;
  public static final int NEGATIVE_DENORMAL = 1 << 4;
  public static final int NEGATIVE_ZERO = 1 << 5;
  public static final int POSITIVE_ZERO = 1 << 6;
  public static final int POSITIVE_DENORMAL = 1 << 7;
  public static final int POSITIVE_NORMAL = 1 << 8;
  public static final int POSITIVE_INFINITY = 1 << 9;

  public static final int NONE = 0;
  public static final int NAN = SIGNALLING_NAN | QUIET_NAN;
  public static final int INFINITY = NEGATIVE_INFINITY | POSITIVE_INFINITY;
  public static final int NORMAL = NEGATIVE_NORMAL | POSITIVE_NORMAL;
  public static final int DENORMAL = NEGATIVE_DENORMAL | POSITIVE_DENORMAL;
  public static final int ZERO = NEGATIVE_ZERO | POSITIVE_ZERO;
  public static final int NEGATIVE_FINITE = NEGATIVE_NORMAL | NEGATIVE_DENORMAL | NEGATIVE_ZERO;
  public static final int POSITIVE_FINITE = POSITIVE_NORMAL | POSITIVE_DENORMAL | POSITIVE_ZERO;
  public static final int FINITE = NEGATIVE_FINITE | POSITIVE_FINITE;
  public static final int NEGATIVE = NEGATIVE_FINITE | NEGATIVE_INFINITY;
  public static final int POSITIVE = POSITIVE_FINITE | POSITIVE_INFINITY;
  public static final int ALL = NAN | NEGATIVE | POSITIVE;

  private FpClasses() {}

  /** The classes of the negations of the values in these classes. */
  public static <W extends Word<W>> W negated(W classes) {
    // The signed classes lie in mirror order in bits 2 to 9.
    W signed = classes.and(classes.constant(NEGATIVE | POSITIVE));
    W mirrored = signed.reverseBits().lshr(classes.constant(WIDTH - 12));
    return classes.and(classes.constant(NAN)).or(mirrored);
  }
}
