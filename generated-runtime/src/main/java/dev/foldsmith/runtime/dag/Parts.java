package dev.foldsmith.runtime.dag;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** How a value that no one register holds is a flat list of scalars. */
public final class Parts {
  /** The widest integer that is one value. */
  public static final int WORD = Long.SIZE;

  /**
   * One scalar of a split value.
   *
   * @param type an integer of at most 64 bits or a floating-point type
   * @param bitOffset where it starts in the value's memory: a multiple of 8, unless it is in a lane
   *     whose width is not
   */
  public record Part(Type type, long bitOffset) {
    public long offset() {
      return bitOffset / Byte.SIZE;
    }
  }

  private Parts() {}

  public static boolean isSplit(Type type) {
    return type.isInteger() ? type.width() > WORD : type.isVector() || type.isAggregate();
  }

  /**
   * The parts of any type: fields, elements and lanes in order, and a wide integer's words from the
   * lowest. The last word has just the bits that are left, so {@code i65} is {@code i64, i1}.
   */
  public static List<Part> of(Type type, DataLayout layout) {
    List<Part> parts = new ArrayList<>();
    collect(type, 0, layout, parts);
    return parts;
  }

  /** The size of {@link #of}. */
  public static int count(Type type) {
    if (!isSplit(type)) {
      return type == Type.VOID ? 0 : 1;
    }
    if (type.isInteger()) {
      return memberCount(type);
    }
    if (type.kind() != Type.Kind.STRUCT) {
      return memberCount(type) * count(type.member(0));
    }
    int count = 0;
    for (int i = 0; i < type.length(); i++) {
      count += count(type.member(i));
    }
    return count;
  }

  /** Which part of its operand a {@code Op.PART} is. */
  public static int index(Node part) {
    return (int) part.operand(1).bits().unsignedLong();
  }

  /** The type that a call's argument had before it was split. Pointers are {@code i64}. */
  public static Type argumentType(Node call, int argument) {
    return call.hasElementType()
        ? call.elementType().member(argument)
        : call.operand(argument).type();
  }

  /** The number of fields, elements, lanes or words of a split type. */
  public static int memberCount(Type type) {
    return type.isInteger() ? (type.width() + WORD - 1) / WORD : (int) type.length();
  }

  /** The type of a field, element, lane or word. */
  public static Type memberType(Type type, int index) {
    return type.isInteger()
        ? Type.integer(Math.min(WORD, type.width() - index * WORD))
        : withoutPointer(type.member(index));
  }

  /** Where a field, element, lane or word starts in memory, in bits. */
  public static long memberOffset(Type type, int index, DataLayout layout) {
    return switch (type.kind()) {
      case STRUCT -> Byte.SIZE * layout.fieldOffset(type, index);
      case ARRAY -> Byte.SIZE * layout.allocationSize(type.member(0)) * index;
      case VECTOR -> layout.sizeInBits(type.member(0)) * index;
      default -> (long) WORD * index;
    };
  }

  /** The type with {@code i64} in the place of each pointer. It has the same layout. */
  public static Type withoutPointer(Type type) {
    if (!type.isAggregate()) {
      return type.scalar().isPointer() ? type.withScalar(Type.I64) : type;
    }
    if (type.kind() == Type.Kind.ARRAY) {
      return Type.array(type.length(), withoutPointer(type.member(0)));
    }
    Type[] fields = new Type[(int) type.length()];
    boolean changed = false;
    for (int i = 0; i < fields.length; i++) {
      fields[i] = withoutPointer(type.member(i));
      changed |= fields[i] != type.member(i);
    }
    return changed ? Type.struct(type.isPacked(), fields) : type;
  }

  private static void collect(Type type, long bitOffset, DataLayout layout, List<Part> parts) {
    if (isSplit(type)) {
      for (int i = 0; i < memberCount(type); i++) {
        collect(memberType(type, i), bitOffset + memberOffset(type, i, layout), layout, parts);
      }
    } else if (type != Type.VOID) {
      parts.add(new Part(withoutPointer(type), bitOffset));
    }
  }
}
