package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Offsets;

/**
 * Takes a {@code getelementptr} apart into the two shapes that rules see: a constant number of
 * bytes, and one {@code i64} index. Each piece keeps the flags, which speak of every step.
 */
public final class Addresses {
  private Addresses() {}

  public static boolean takeApart(Node gep, Edits editor) {
    DataLayout layout = editor.layout();
    if (gep.type() != Type.PTR
        || isCanonical(gep, layout)
        || !editor.facts().isProvedPointer(Type.PTR)
        || !Offsets.isMeasurable(gep, layout)) {
      return false;
    }
    Node address = gep.operand(0);
    long bytes = 0;
    Type outer = null;
    for (int i = 1; i < gep.operandCount(); i++) {
      Node index = gep.operand(i);
      Type inner = outer == null ? gep.elementType() : Offsets.member(outer, index);
      if (index.op() == Op.CONSTANT) {
        bytes += Offsets.part(outer, inner, index, layout);
      } else if (layout.allocationSize(inner) != 0) {
        Node base = plus(address, bytes, gep, editor);
        Node step =
            editor.function().createGep(inner, gep.flags(), base, widen(index, gep, editor));
        address = editor.builder().insert(step, gep);
        bytes = 0;
      }
      outer = inner;
    }
    if (bytes != 0 && !isSymbolic(address) && Offsets.areConstant(gep)) {
      // This is the commonest change of all, and made in place it builds nothing.
      gep.setOperands(address, Constants.of(Type.I64, bytes));
      gep.setElementType(Type.I8);
      gep.setFlags(flagsOfOffset(gep.flags(), bytes));
      editor.edited(gep);
    } else {
      editor.replace(gep, plus(address, bytes, gep, editor));
    }
    return true;
  }

  private static boolean isCanonical(Node gep, DataLayout layout) {
    if (gep.operandCount() != 2 || gep.operand(1).type() != Type.I64) {
      return false;
    }
    Node index = gep.operand(1);
    if (index.op() != Op.CONSTANT) {
      return !layout.hasFixedSize(gep.elementType())
          || layout.allocationSize(gep.elementType()) != 0;
    }
    return gep.elementType() == Type.I8
        && index.bits().isTrue()
        && gep.flags() == flagsOfOffset(gep.flags(), index.bits().signedLong())
        && !isSymbolic(gep.operand(0));
  }

  /** A signed addition that does not wrap does not wrap as an unsigned one either, going up. */
  private static int flagsOfOffset(int flags, long bytes) {
    return bytes >= 0 && (flags & Flags.NUSW) != 0 ? flags | Flags.NUW : flags;
  }

  private static Node widen(Node index, Node gep, Edits editor) {
    int width = index.type().width();
    if (width == Long.SIZE) {
      return index;
    }
    return editor
        .builder()
        .build(gep, width < Long.SIZE ? Op.SEXT : Op.TRUNC, Type.I64, 0, null, index);
  }

  private static Node plus(Node base, long bytes, Node gep, Edits editor) {
    if (bytes == 0) {
      return base;
    }
    if (isSymbolic(base)) {
      return symbolPlus(base, bytes, gep.flags(), editor.layout());
    }
    Node offset = Constants.of(Type.I64, bytes);
    int flags = flagsOfOffset(gep.flags(), bytes);
    return editor.builder().insert(editor.function().createGep(Type.I8, flags, base, offset), gep);
  }

  /** Whether it is a global, or a constant number of bytes from one. */
  private static boolean isSymbolic(Node pointer) {
    return pointer.op() == Op.GLOBAL
        || (Accesses.isConstantGep(pointer)
            && pointer.opaque().text().isEmpty()
            && pointer.opaque().elementType() == Type.I8
            && pointer.operand(0).op() == Op.GLOBAL);
  }

  private static Node symbolPlus(Node base, long bytes, int flags, DataLayout layout) {
    Node symbol = base;
    long total = bytes;
    int kept = flags;
    if (base.op() != Op.GLOBAL) {
      symbol = base.operand(0);
      total += Offsets.total(Type.I8, base, layout);
      // Only inbounds says enough of two steps to say the same of their sum.
      kept =
          (flags & base.opaque().flags() & Flags.INBOUNDS) != 0 ? Flags.INBOUNDS | Flags.NUSW : 0;
    }
    if (total == 0) {
      return symbol;
    }
    Opaque sum = Opaque.expression(Op.GEP, flagsOfOffset(kept, total), Type.I8, "");
    return Constants.opaque(Type.PTR, sum, symbol, Constants.of(Type.I64, total));
  }
}
