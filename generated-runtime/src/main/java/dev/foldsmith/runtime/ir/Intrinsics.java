package dev.foldsmith.runtime.ir;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of the intrinsics that have an {@link Op}. */
public final class Intrinsics {
  private static final Map<String, Op> BY_NAME = new HashMap<>();

  static {
    for (Op op : Op.values()) {
      if (op.form() == Op.Form.INTRINSIC) {
        BY_NAME.put(op.spelling(), op);
      }
    }
  }

  private Intrinsics() {}

  /** The operation that an intrinsic's name stands for, with or without its type suffixes. */
  static @Nullable Op named(String name) {
    // No operation has more than two overloaded types.
    String stem = name;
    for (int suffixes = 0; suffixes < 2 && !BY_NAME.containsKey(stem); suffixes++) {
      int dot = stem.lastIndexOf('.');
      if (dot > 0 && isTypeSuffix(stem.substring(dot + 1))) {
        stem = stem.substring(0, dot);
      }
    }
    return BY_NAME.get(stem);
  }

  private static boolean isTypeSuffix(String suffix) {
    return !suffix.isEmpty() && Character.isDigit(suffix.charAt(suffix.length() - 1));
  }

  /** The full name of the intrinsic for an operation with this result and first operand. */
  public static String mangledName(Op op, Type result, Type operand) {
    return switch (op.signature()) {
      case INT_ORDER, FP_TO_INT, INT_TO_FP, FP_WIDEN, FP_NARROW ->
          op.spelling() + "." + suffix(result) + "." + suffix(operand);
      default -> op.spelling() + "." + suffix(operand);
    };
  }

  private static String suffix(Type type) {
    if (type.isVector()) {
      return (type.isScalable() ? "nxv" : "v") + type.length() + suffix(type.scalar());
    }
    if (type == Type.BFLOAT || type == Type.PPC_FP128) {
      return type == Type.BFLOAT ? "bf16" : "ppcf128";
    }
    return (type.isFloat() ? "f" : "i") + type.width();
  }
}
