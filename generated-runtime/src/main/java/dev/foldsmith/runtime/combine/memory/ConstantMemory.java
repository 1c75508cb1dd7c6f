package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a constant as the bytes that it has in memory. Padding and undef are read as zeros. */
public final class ConstantMemory {
  private static final int MAX_BYTES = 1 << 16;
  private static final int MAX_DEPTH = 32;

  private final DataLayout layout;
  private final byte[] bytes;

  /** How many of the first bytes are numbers, and not parts of an address. */
  private int known;

  private ConstantMemory(Node whole, long offset, int count, DataLayout layout) {
    this.layout = layout;
    this.bytes = new byte[count];
    this.known = count;
    write(whole, -offset, 0);
  }

  /** What a global holds for as long as the program runs, if that is known. */
  static @Nullable Node contentsOf(Node object, DataLayout layout) {
    Global global = object.op() == Op.GLOBAL ? object.global() : null;
    return global != null
            && global.isConstant()
            && global.hasDefinitiveInitializer()
            && layout.hasFixedSize(global.valueType())
        ? global.initializer()
        : null;
  }

  /** All bytes from a pointer to the end of its object, if each is a known number. */
  public static byte @Nullable [] bytesFrom(Node pointer, Facts facts) {
    Accesses.Place place = Accesses.place(pointer, facts);
    Node whole = contentsOf(place.base(), facts.layout());
    long count = whole == null ? -1 : facts.layout().allocationSize(whole.type()) - place.offset();
    if (whole == null || place.offset() < 0 || count < 0 || count > MAX_BYTES) {
      return null;
    }
    ConstantMemory image = new ConstantMemory(whole, place.offset(), (int) count, facts.layout());
    return image.known == count ? image.bytes : null;
  }

  /** What a load of this type gives at an offset within a constant. */
  public static @Nullable Node read(Node whole, long offset, Type type, DataLayout layout) {
    if (!layout.hasFixedSize(type) || !layout.hasFixedSize(whole.type())) {
      return null;
    }
    long size = layout.storeSize(type);
    if (offset < 0 || offset > layout.storeSize(whole.type()) - size) {
      return null;
    }
    Node part = whole;
    long at = offset;
    while (part != null && at <= layout.storeSize(part.type()) - size) {
      Type outer = part.type();
      Node uniform = outer == type ? part : readUniform(part, type, layout);
      if (uniform != null) {
        return uniform;
      } else if (outer.isPointer()
          && !layout.isNonIntegral(outer.addressSpace())
          && type == Type.integer(layout.pointerWidth(outer))) {
        return Constants.opaque(type, Opaque.expression(Op.PTRTOINT, 0, null, ""), part);
      } else if (!outer.isAggregate() || layout.storeSize(outer) == 0) {
        break;
      }
      int index = memberAt(outer, at, layout);
      at -= offsetOf(outer, index, layout);
      part = Constants.member(part, index);
    }
    if (size > MAX_BYTES) {
      return null;
    }
    ConstantMemory image = new ConstantMemory(whole, offset, (int) size, layout);
    return image.known == size ? image.valueAt(0, type) : null;
  }

  /** What a load gives anywhere in a constant that is all zeros or all undef. */
  static @Nullable Node readUniform(Node whole, Type type, DataLayout layout) {
    if (type.kind() == Type.Kind.TARGET || !fillsItsBytes(whole.type().scalar(), layout)) {
      return null;
    } else if (whole.op() == Op.UNDEF || whole.op() == Op.POISON) {
      return Constants.undef(type);
    }
    return Constants.isZero(whole) ? Constants.zero(type) : null;
  }

  private static boolean fillsItsBytes(Type scalar, DataLayout layout) {
    return scalar.isAggregate() || layout.sizeInBits(scalar) % Byte.SIZE == 0;
  }

  private static int memberAt(Type aggregate, long offset, DataLayout layout) {
    if (aggregate.kind() != Type.Kind.STRUCT) {
      long index = offset / Math.max(1, offsetOf(aggregate, 1, layout));
      return (int) Math.min(index, Math.min(aggregate.length() - 1, Integer.MAX_VALUE));
    }
    int index = 0;
    while (index + 1 < aggregate.length() && layout.fieldOffset(aggregate, index + 1) <= offset) {
      index++;
    }
    return index;
  }

  private static long offsetOf(Type outer, int index, DataLayout layout) {
    return switch (outer.kind()) {
      case STRUCT -> layout.fieldOffset(outer, index);
      case VECTOR -> index * layout.storeSize(outer.scalar());
      default -> index * layout.allocationSize(outer.member(0));
    };
  }

  /** Writes the part of a constant that falls within the bytes, when it starts at {@code at}. */
  private void write(Node constant, long at, int depth) {
    Type type = constant.type();
    long size = layout.storeSize(type);
    if (at + size <= 0 || size == 0 || constant.op() == Op.UNDEF || constant.op() == Op.POISON) {
      return;
    }
    boolean isPlain = fillsItsBytes(type.scalar(), layout) && depth < MAX_DEPTH;
    if (isPlain && Constants.isZero(constant)) {
      return;
    } else if (isPlain && constant.op() == Op.CONSTANT && !type.isVector()) {
      for (long i = Math.max(0, -at); i < size && at + i < bytes.length; i++) {
        int low = Byte.SIZE * (int) (layout.isBigEndian() ? size - 1 - i : i);
        bytes[(int) (at + i)] = (byte) constant.bits().extract(low + 7, low).unsignedLong();
      }
      return;
    } else if (constant.op() == Op.OPAQUE && constant.opaque().kind() == Opaque.Kind.STRING) {
      int skipped = (int) Math.max(0, -at);
      int count = (int) Math.min(size - skipped, bytes.length - at - skipped);
      System.arraycopy(constant.opaque().bytes(), skipped, bytes, (int) at + skipped, count);
      return;
    } else if (!isPlain || (constant.op() != Op.COMPOSITE && constant.op() != Op.CONSTANT)) {
      known = (int) Math.min(known, Math.max(0, at));
      return;
    }
    for (int i = memberAt(type, Math.max(0, -at), layout);
        i < type.length() && at + offsetOf(type, i, layout) < bytes.length;
        i++) {
      Node member = Objects.requireNonNull(Constants.member(constant, i));
      write(member, at + offsetOf(type, i, layout), depth + 1);
    }
  }

  private @Nullable Node valueAt(int at, Type type) {
    if (!fillsItsBytes(type.scalar(), layout) || type.kind() == Type.Kind.TARGET) {
      return null;
    } else if (type.isVector() || type.isAggregate()) {
      if (type.length() > bytes.length || type.depth() > MAX_DEPTH) {
        return null;
      }
      Node[] members = new Node[(int) type.length()];
      for (int i = 0; i < members.length; i++) {
        Node member = valueAt(at + (int) offsetOf(type, i, layout), type.member(i));
        if (member == null) {
          return null;
        }
        members[i] = member;
      }
      return Constants.composite(type, members);
    }
    byte[] digits = new byte[(int) layout.storeSize(type)];
    for (int i = 0; i < digits.length; i++) {
      digits[i] = bytes[at + (layout.isBigEndian() ? i : digits.length - 1 - i)];
    }
    Bits bits = Bits.of(Byte.SIZE * digits.length, new BigInteger(1, digits));
    if (type.isPointer()) {
      if (!bits.isTrue() || layout.isNonIntegral(type.addressSpace())) {
        return bits.isTrue() ? null : Constants.zero(type);
      }
      Node number = Constants.of(Type.integer(bits.width()), bits);
      return Constants.opaque(type, Opaque.expression(Op.INTTOPTR, 0, null, ""), number);
    }
    return Constants.of(type, bits);
  }
}
