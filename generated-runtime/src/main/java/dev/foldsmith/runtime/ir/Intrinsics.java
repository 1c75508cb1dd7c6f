package dev.foldsmith.runtime.ir;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of the intrinsics that have an {@link Op}. */
public final class Intrinsics {
  private static final String REDUCE = "llvm.vector.reduce.";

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

  /** What joins the lanes, if this is the name of an {@code llvm.vector.reduce}. */
  public static @Nullable Op reducedOperation(String name) {
    if (!name.startsWith(REDUCE)) {
      return null;
    }
    int end = name.indexOf('.', REDUCE.length());
    return switch (name.substring(REDUCE.length(), end < 0 ? name.length() : end)) {
      case "add" -> Op.ADD;
      case "mul" -> Op.MUL;
      case "and" -> Op.AND;
      case "or" -> Op.OR;
      case "xor" -> Op.XOR;
      case "smin" -> Op.SMIN;
      case "smax" -> Op.SMAX;
      case "umin" -> Op.UMIN;
      case "umax" -> Op.UMAX;
      case "fadd" -> Op.FADD;
      case "fmul" -> Op.FMUL;
      case "fmin" -> Op.MINNUM;
      case "fmax" -> Op.MAXNUM;
      case "fminimum" -> Op.MINIMUM;
      case "fmaximum" -> Op.MAXIMUM;
      default -> null;
    };
  }

  /** Which argument of an intrinsic may say that it is volatile; negative if none. */
  static int volatileFlag(String name, int arguments) {
    if (name.startsWith("llvm.matrix.column.major.")) {
      return name.contains(".load") ? 2 : 3;
    }
    // In an older form an alignment comes before it.
    return name.startsWith("llvm.mem") || name.startsWith("llvm.experimental.memset.")
        ? arguments - 1
        : -1;
  }

  /** How a type is spelled in the name of an overloaded intrinsic. */
  public static String suffix(Type type) {
    if (type.isPointer()) {
      return "p" + type.addressSpace();
    }
    if (type.isVector()) {
      return (type.isScalable() ? "nxv" : "v") + type.length() + suffix(type.scalar());
    }
    if (type == Type.BFLOAT || type == Type.PPC_FP128) {
      return type == Type.BFLOAT ? "bf16" : "ppcf128";
    }
    return (type.isFloat() ? "f" : "i") + type.width();
  }
}
