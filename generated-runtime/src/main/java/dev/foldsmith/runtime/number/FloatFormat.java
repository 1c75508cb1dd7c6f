package dev.foldsmith.runtime.number;

/** A binary floating-point format, and the questions that need only a value's bit pattern. */
public enum FloatFormat {
  HALF(5, 11, 16),
  BFLOAT(8, 8, 16),
  FLOAT(8, 24, 32),
  DOUBLE(11, 53, 64),
  X86_FP80(15, 64, 80),
  FP128(15, 113, 128);

  private final int exponentBits;
  private final int precision;
  private final int width;

  FloatFormat(int exponentBits, int precision, int width) {
    this.exponentBits = exponentBits;
    this.precision = precision;
    this.width = width;
  }

  public int exponentBits() {
    return exponentBits;
  }

  /** The significand's bits, the leading one included. */
  public int precision() {
    return precision;
  }

  public int width() {
    return width;
  }
}
