package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** Reads the initializer of a constant global in the place of a load from it. */
public final class ConstantLoads {
  private ConstantLoads() {}

  public static boolean fold(Node load, Edits editor) {
    Node pointer = load.operand(0);
    if (pointer.id() >= 0 || !Accesses.isPlain(load)) {
      return false;
    }
    Accesses.Place place = Accesses.place(pointer, editor.facts());
    Global global = place.base().op() == Op.GLOBAL ? place.base().global() : null;
    if (global == null || !global.isConstant() || !global.hasDefinitiveInitializer()) {
      return false;
    }
    Node whole = global.initializer();
    Node value = whole == null ? null : read(whole, place.offset(), load.type(), editor.layout());
    if (value != null) {
      editor.replace(load, value);
    }
    return value != null;
  }

  private static @Nullable Node read(Node whole, long offset, Type type, DataLayout layout) {
    if (!layout.hasFixedSize(type) || !layout.hasFixedSize(whole.type())) {
      return null;
    }
    Node part = whole;
    long at = offset;
    while (part != null
        && at >= 0
        && at <= layout.storeSize(part.type()) - layout.storeSize(type)) {
      Type outer = part.type();
      if (outer == type) {
        return part;
      }
      if (part.op() == Op.UNDEF || part.op() == Op.POISON) {
        return Constants.undef(type);
      }
      if (Constants.isZero(part) && (type.isInteger() || type.isFloat() || type == Type.PTR)) {
        return Constants.zero(type);
      }
      if (part.op() == Op.OPAQUE && part.opaque().kind() == Opaque.Kind.STRING) {
        return readBytes(part.opaque().bytes(), (int) at, type, layout);
      }
      if (!outer.isAggregate() || layout.storeSize(outer) == 0) {
        return null;
      }
      int index = memberAt(outer, at, layout);
      at -=
          outer.kind() == Type.Kind.STRUCT
              ? layout.fieldOffset(outer, index)
              : index * layout.allocationSize(outer.member(0));
      part = Constants.member(part, index);
    }
    return null;
  }

  private static int memberAt(Type aggregate, long offset, DataLayout layout) {
    if (aggregate.kind() == Type.Kind.ARRAY) {
      long index = offset / layout.allocationSize(aggregate.member(0));
      return (int) Math.min(index, Math.min(aggregate.length() - 1, Integer.MAX_VALUE));
    }
    int index = 0;
    while (index + 1 < aggregate.length() && layout.fieldOffset(aggregate, index + 1) <= offset) {
      index++;
    }
    return index;
  }

  private static @Nullable Node readBytes(byte[] bytes, int at, Type type, DataLayout layout) {
    int width = type.isInteger() || type.isFloat() ? type.width() : 0;
    if (width == 0 || width > Long.SIZE || width % Byte.SIZE != 0) {
      return null;
    }
    int count = width / Byte.SIZE;
    long bits = 0;
    for (int i = 0; i < count; i++) {
      bits = bits << Byte.SIZE | (bytes[at + (layout.isBigEndian() ? i : count - 1 - i)] & 0xFF);
    }
    return Constants.of(type, bits);
  }
}
