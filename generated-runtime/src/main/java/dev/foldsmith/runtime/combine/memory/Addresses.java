package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Draft;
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
 * bytes, and one index of the pointer's own width. Each piece keeps the flags, which speak of every
 * step.
 */
public final class Addresses {
  /** The flags of a step that stays within its object. */
  public static final int WITHIN = Flags.INBOUNDS | Flags.NUSW;

  private Addresses() {}

  /** False if the node is still there, in a shape that the rules see. */
  public static boolean takeApart(Node gep, Edits editor) {
    DataLayout layout = editor.layout();
    Node address = gep.operand(0);
    if (address.type() == gep.type() && (address.op() == Op.UNDEF || goesNowhere(gep))) {
      editor.replace(gep, address);
      return true;
    }
    int width = layout.indexWidth(gep.type());
    if (gep.type().isVector()
        || width > Long.SIZE
        || isCanonical(gep, width, editor)
        || !Offsets.isMeasurable(gep, layout)) {
      return false;
    }
    long bytes = 0;
    int flags = gep.flags();
    Type outer = null;
    for (int i = 1; i < gep.operandCount(); i++) {
      Node index = gep.operand(i);
      Type inner = outer == null ? gep.elementType() : Offsets.member(outer, index);
      if (index.op() == Op.CONSTANT) {
        long part = Offsets.part(outer, inner, index, layout);
        // After a negative index, two offsets may each fit where their sum does not.
        flags &= sumOverflows(bytes, part, width) ? Flags.NUW : flags;
        bytes += part;
      } else if (layout.allocationSize(inner) != 0) {
        Node base = plus(address, bytes, flags, gep, editor);
        Node resized = new Draft(gep, editor).resize(Op.SEXT, index, Type.integer(width));
        Node step = editor.function().createGep(inner, flags, base, resized);
        address = editor.builder().insert(step, gep);
        bytes = 0;
      }
      outer = inner;
    }
    Node offset = Constants.of(Type.integer(width), bytes);
    if (!Constants.isZero(offset)
        && address.id() >= 0
        && Offsets.areConstant(gep)
        && !mergesWith(address, editor)) {
      // This is the commonest change of all, and made in place it builds nothing.
      gep.setOperands(address, offset);
      gep.setElementType(Type.I8);
      gep.setFlags(flagsOfOffset(flags, offset.bits().signedLong()));
      editor.respelled(gep);
      return false;
    }
    editor.replace(gep, plus(address, bytes, flags, gep, editor));
    return true;
  }

  private static boolean sumOverflows(long one, long other, int width) {
    long sum = one + other;
    return ((one ^ sum) & (other ^ sum)) << (Long.SIZE - width) < 0;
  }

  private static boolean goesNowhere(Node gep) {
    for (int i = 1; i < gep.operandCount(); i++) {
      if (!Constants.isZero(gep.operand(i)) && gep.operand(i).op() != Op.UNDEF) {
        return false;
      }
    }
    return true;
  }

  private static boolean isCanonical(Node gep, int width, Edits editor) {
    if (gep.operandCount() != 2 || gep.operand(1).type().width() != width) {
      return false;
    }
    Node index = gep.operand(1);
    if (index.op() != Op.CONSTANT) {
      return !editor.layout().hasFixedSize(gep.elementType())
          || editor.layout().allocationSize(gep.elementType()) != 0;
    }
    return gep.elementType() == Type.I8
        && gep.flags() == flagsOfOffset(gep.flags(), index.bits().signedLong())
        && gep.operand(0).id() >= 0
        && !mergesWith(gep.operand(0), editor);
  }

  /** Whether it is a constant number of bytes from another pointer, that no rule will merge. */
  private static boolean mergesWith(Node base, Edits editor) {
    boolean isBeyondRules =
        base.op() == Op.GEP
            ? !editor.facts().isProvedPointer(base.type())
            : Accesses.isConstantGep(base) && base.opaque().text().isEmpty();
    return isBeyondRules
        && editor.layout().indexWidth(base.type()) <= Long.SIZE
        && Offsets.areConstant(base)
        && Offsets.isMeasurable(ConstantExpressions.sourceOf(base), base, editor.layout());
  }

  /** A signed addition that does not wrap does not wrap as an unsigned one either, going up. */
  private static int flagsOfOffset(int flags, long bytes) {
    return bytes >= 0 && (flags & Flags.NUSW) != 0 ? flags | Flags.NUW : flags;
  }

  /** So many bytes from a pointer: a constant, or an instruction before {@code place}. */
  public static Node plus(Node pointer, long bytes, int flags, Node place, Edits editor) {
    Node base = pointer;
    long total = bytes;
    int kept = flags;
    if (bytes != 0 && mergesWith(pointer, editor)) {
      base = pointer.operand(0);
      total += Offsets.total(ConstantExpressions.sourceOf(pointer), pointer, editor.layout());
      // Only inbounds says enough of two steps to say the same of their sum.
      kept = (flags & ConstantExpressions.flagsOf(pointer) & Flags.INBOUNDS) != 0 ? WITHIN : 0;
    }
    Node offset = Constants.of(Type.integer(editor.layout().indexWidth(base.type())), total);
    if (Constants.isZero(offset)) {
      return base;
    }
    kept = flagsOfOffset(kept, offset.bits().signedLong());
    return base.id() < 0
        ? Constants.opaque(base.type(), Opaque.expression(Op.GEP, kept, Type.I8, ""), base, offset)
        : editor.builder().insert(editor.function().createGep(Type.I8, kept, base, offset), place);
  }

  /** Two casts between address spaces become one, or none. */
  public static boolean mergeCasts(Node cast, Edits editor) {
    Node inner = cast.operand(0);
    if (inner.op() != Op.ADDRSPACECAST) {
      return false;
    } else if (inner.operand(0).type() == cast.type()) {
      editor.replace(cast, inner.operand(0));
    } else {
      editor.setOperand(cast, 0, inner.operand(0));
    }
    return true;
  }
}
