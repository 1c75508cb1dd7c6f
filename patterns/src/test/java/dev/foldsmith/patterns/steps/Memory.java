package dev.foldsmith.patterns.steps;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The objects of one run. A byte is an {@code i8} constant, and poison until it is written. */
final class Memory {
  /** Thrown when a run does something undefined. */
  static final class Undefined extends RuntimeException {
    Undefined() {
      super(null, null, false, false);
    }
  }

  private static final int SPACING = 4096;

  private final DataLayout layout;
  private final Map<Long, Node[]> objects = new HashMap<>();

  Memory(DataLayout layout) {
    this.layout = layout;
  }

  static void require(boolean isDefined) {
    if (!isDefined) {
      throw new Undefined();
    }
  }

  static long number(Node value) {
    require(value.op() == Op.CONSTANT);
    return value.bits().unsignedLong();
  }

  long allocate(long size) {
    require(size >= 0 && size < SPACING);
    Node[] bytes = new Node[(int) size];
    Arrays.fill(bytes, Constants.poison(Type.I8));
    objects.put(objects.size() + 1L, bytes);
    return (long) objects.size() * SPACING;
  }

  /** From an address to the end of its object; negative outside any. */
  long bytesLeft(long address) {
    Node[] object = objects.get(address / SPACING);
    return object == null || address < 0 ? -1 : object.length - address % SPACING;
  }

  boolean areInOneObject(long one, long other) {
    return one / SPACING == other / SPACING && bytesLeft(one) >= 0 && bytesLeft(other) >= 0;
  }

  Node byteAt(long address) {
    require(bytesLeft(address) > 0);
    return objects.get(address / SPACING)[(int) (address % SPACING)];
  }

  void setByte(long address, Node value) {
    require(bytesLeft(address) > 0);
    objects.get(address / SPACING)[(int) (address % SPACING)] = value;
  }

  Node load(long address, Type type) {
    if (type.isVector() || type.isAggregate()) {
      Node[] members = new Node[(int) type.length()];
      Arrays.setAll(members, i -> load(address + offsetOf(type, i), type.member(i)));
      return Constants.composite(type, members);
    }
    long bits = 0;
    boolean isPoison = false;
    for (int i = 0; i < layout.storeSize(type); i++) {
      Node part = byteAt(address + i);
      isPoison |= part.op() != Op.CONSTANT;
      bits |= isPoison ? 0 : part.bits().unsignedLong() << shiftOf(type, i);
    }
    return isPoison ? Constants.poison(type) : Constants.of(type, bits);
  }

  void store(long address, Node value) {
    Type type = value.type();
    if (type.isVector() || type.isAggregate()) {
      for (int i = 0; i < type.length(); i++) {
        store(address + offsetOf(type, i), Constants.member(value, i));
      }
      return;
    }
    for (int i = 0; i < layout.storeSize(type); i++) {
      setByte(
          address + i,
          value.op() == Op.CONSTANT
              ? Constants.of(Type.I8, value.bits().unsignedLong() >> shiftOf(type, i))
              : Constants.poison(Type.I8));
    }
  }

  private long shiftOf(Type type, int index) {
    return Byte.SIZE * (layout.isBigEndian() ? layout.storeSize(type) - 1 - index : index);
  }

  private long offsetOf(Type type, int index) {
    return type.kind() == Type.Kind.STRUCT
        ? layout.fieldOffset(type, index)
        : index * layout.allocationSize(type.member(0));
  }
}
