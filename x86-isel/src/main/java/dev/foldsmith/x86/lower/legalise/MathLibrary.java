package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.ir.Type;

/** How the C library and libgcc name their floating-point functions. */
final class MathLibrary {
  private MathLibrary() {}

  /** Whether it is a 16-bit format, which is computed in a wider one. */
  static boolean isShort(Type type) {
    return type == Type.HALF || type == Type.BFLOAT;
  }

  /** The function for a format, from the name of the one for {@code double}. */
  static String name(String stem, Type type) {
    return switch (type.format()) {
      case DOUBLE -> stem;
      case X86_FP80 -> stem + "l";
      case FP128 -> stem + "f128";
      default -> stem + "f";
    };
  }

  /** A type's letters in the names of libgcc's functions, such as {@code df} or {@code ti}. */
  static String mode(Type type) {
    if (type.isInteger()) {
      return type.width() <= Integer.SIZE ? "si" : type.width() <= Long.SIZE ? "di" : "ti";
    }
    return switch (type.format()) {
      case HALF -> "hf";
      case BFLOAT -> "bf";
      case FLOAT -> "sf";
      case DOUBLE -> "df";
      case X86_FP80 -> "xf";
      case FP128 -> "tf";
    };
  }
}
