package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** What an earlier load, store or {@code memset} has left at an address, at the type of a load. */
final class KnownContents {
  private static final int MAX_FILLED = 256;

  private KnownContents() {}

  /** What a load gives after an access of its address. */
  static @Nullable Node valueAs(Node source, Node load, Edits editor) {
    DataLayout layout = editor.layout();
    Type to = load.type();
    if (source.op() == Op.CALL) {
      return filled(source, load.operand(0), to, layout);
    }
    Node value = valueOf(source);
    Type from = value.type();
    if (from == to) {
      return value;
    } else if (Constants.isZero(value) && from.isScalable()) {
      return layout.sizeInBits(to) <= layout.sizeInBits(from) && isNumber(to)
          ? Constants.zero(to)
          : null;
    } else if (value.isConstant() && !to.isScalable()) {
      return ConstantMemory.read(value, 0, to, layout);
    }
    // A load is poison in each lane that has a poison byte, which narrower lanes would not be.
    boolean keepsPoison =
        source.op() == Op.STORE
            || (to.width() % Math.max(1, from.width()) == 0 && !Effects.spreadsPoison(from, to));
    if (isNumber(from)
        && isNumber(to)
        && keepsPoison
        && from.isScalable() == to.isScalable()
        && layout.sizeInBits(from) == layout.sizeInBits(to)) {
      return editor.builder().build(load, Op.BITCAST, to, 0, null, value);
    }
    Type pointer = from.isPointer() ? from : to;
    boolean isAddress =
        pointer.isPointer()
            && (from.isPointer() ? to : from) == Type.integer(layout.pointerWidth(pointer))
            && !layout.isNonIntegral(pointer.addressSpace());
    Op cast = from.isPointer() ? Op.PTRTOINT : Op.INTTOPTR;
    return isAddress && source.op() == Op.STORE
        ? editor.builder().build(load, cast, to, 0, null, value)
        : null;
  }

  private static @Nullable Node filled(Node fill, Node address, Type type, DataLayout layout) {
    long offset = isPast(fill.operand(0), address) ? address.operand(1).bits().signedLong() : 0;
    long size = Accesses.size(type, layout);
    if (size <= 0
        || size > MAX_FILLED
        || offset < 0
        || offset > fill.operand(2).bits().atMost(Integer.MAX_VALUE) - size) {
      return null;
    }
    Node bytes = Constants.splat(Type.vector((int) size, Type.I8), fill.operand(1));
    return ConstantMemory.read(bytes, 0, type, layout);
  }

  private static boolean isNumber(Type type) {
    return type.scalar().isInteger() || type.scalar().isFloat();
  }

  static Node valueOf(Node access) {
    return access.op() == Op.STORE ? access.operand(0) : access;
  }

  /** Whether an address is a constant number of bytes from another. */
  static boolean isPast(Node start, Node address) {
    return address.op() == Op.GEP
        && address.operand(0) == start
        && address.elementType() == Type.I8
        && address.operand(1).op() == Op.CONSTANT;
  }
}
