package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** The bytes that the indices of a scalar {@code getelementptr} add, modulo two to the 64. */
public final class Offsets {
  private Offsets() {}

  /** Whether each index counts something of a known size. The lanes of a vector may be packed. */
  public static boolean isMeasurable(Node gep, DataLayout layout) {
    return isMeasurable(gep.elementType(), gep, layout);
  }

  /** As {@link #isMeasurable(Node, DataLayout)}, for a constant expression too. */
  public static boolean isMeasurable(Type source, Node gep, DataLayout layout) {
    Type type = source;
    if (!layout.hasFixedSize(type)) {
      return false;
    }
    for (int i = 2; i < gep.operandCount(); i++) {
      if (type.isVector()
          && layout.sizeInBits(type.scalar()) != Byte.SIZE * layout.allocationSize(type.scalar())) {
        return false;
      }
      type = member(type, gep.operand(i));
    }
    return true;
  }

  public static boolean areConstant(Node gep) {
    for (int i = 1; i < gep.operandCount(); i++) {
      if (gep.operand(i).op() != Op.CONSTANT) {
        return false;
      }
    }
    return true;
  }

  /** The type that an index selects within {@code outer}. */
  public static Type member(Type outer, Node index) {
    return outer.member(outer.kind() == Type.Kind.STRUCT ? (int) index.bits().unsignedLong() : 0);
  }

  /** What a constant index adds as it selects {@code inner}. The first index has no outer type. */
  public static long part(@Nullable Type outer, Type inner, Node index, DataLayout layout) {
    long count = index.bits().signedLong();
    if (count == 0) {
      return 0;
    }
    return outer != null && outer.kind() == Type.Kind.STRUCT
        ? layout.fieldOffset(outer, (int) count)
        : count * layout.allocationSize(inner);
  }

  /** What all indices add, where they {@link #areConstant}. */
  public static long total(Node gep, DataLayout layout) {
    return total(gep.elementType(), gep, layout);
  }

  /** As {@link #total(Node, DataLayout)}, for a constant expression too. */
  public static long total(Type source, Node gep, DataLayout layout) {
    long total = 0;
    Type outer = null;
    for (int i = 1; i < gep.operandCount(); i++) {
      Type inner = outer == null ? source : member(outer, gep.operand(i));
      total += part(outer, inner, gep.operand(i), layout);
      outer = inner;
    }
    return total;
  }
}
