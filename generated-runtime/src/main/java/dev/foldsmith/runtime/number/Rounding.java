package dev.foldsmith.runtime.number;

/** The IEEE 754 rounding directions. */
public enum Rounding {
  NEAREST_EVEN(0),
  DOWNWARD(1),
  UPWARD(2),
  TOWARD_ZERO(3),
  NEAREST_AWAY(4);

  /** The width of a word that holds a {@link #code()}. */
  public static final int WIDTH = 3;

  private final int code;

  Rounding(int code) {
    this.code = code;
  }

  public static Rounding of(Bits code) {
    return values()[(int) code.unsignedLong()];
  }

  public int code() {
    return code;
  }
}
