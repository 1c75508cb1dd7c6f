package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Offsets;
import java.util.ArrayList;
import java.util.List;

/** The {@code getelementptr}s that lead to a pointer, as instructions or constants. */
final class AddressPath {
  private static final int MAX_LENGTH = 8;

  /** The pointer first, and then each that the one before it is computed from. */
  private final List<Node> pointers = new ArrayList<>();

  private final DataLayout layout;

  AddressPath(Node pointer, DataLayout layout) {
    this.layout = layout;
    pointers.add(pointer);
    for (Node at = pointer; pointers.size() <= MAX_LENGTH && isStep(at); at = at.operand(0)) {
      pointers.add(at.operand(0));
    }
  }

  private boolean isStep(Node pointer) {
    if (ConstantExpressions.operationOf(pointer) != Op.GEP) {
      return false;
    }
    for (int i = 1; i < pointer.operandCount() && pointer.type().isVector(); i++) {
      if (!pointer.operand(i).type().isVector() && pointer.operand(i).op() != Op.CONSTANT) {
        return false;
      }
    }
    return pointer.type() == pointers.get(0).type()
        && layout.indexWidth(pointer.type()) <= Long.SIZE
        && Offsets.isMeasurable(ConstantExpressions.sourceOf(pointer), pointer, layout);
  }

  Node base() {
    return pointers.get(pointers.size() - 1);
  }

  boolean isEmpty() {
    return pointers.size() == 1;
  }

  /** Cuts both paths off at the last pointer that they share. False if they share none. */
  boolean startWhereItLeaves(AddressPath other) {
    for (int i = 0; i < pointers.size(); i++) {
      for (int k = 0; k < other.pointers.size(); k++) {
        if (Node.same(pointers.get(i), other.pointers.get(k))) {
          pointers.subList(i + 1, pointers.size()).clear();
          other.pointers.subList(k + 1, other.pointers.size()).clear();
          return true;
        }
      }
    }
    return false;
  }

  /** {@code NSW} and {@code NUW}, where the offset so read is what is added, without wrapping. */
  int wrapFlags() {
    int flags = Flags.ADDRESS;
    for (int i = 0; i < pointers.size() - 1; i++) {
      flags &= ConstantExpressions.flagsOf(pointers.get(i));
    }
    // Only inbounds says enough of two signed steps to say the same of their sum.
    int signed = pointers.size() == 2 ? Flags.NUSW : Flags.INBOUNDS;
    return (flags & Flags.NUW) | ((flags & signed) != 0 ? Flags.NSW : 0);
  }

  /** The bytes from the base to the pointer, at the width of an index. */
  Node offset(Draft draft) {
    Type type = pointers.get(0).type().withScalar(Type.integer(layout.indexWidth(base().type())));
    int flags = wrapFlags();
    Node sum = Constants.of(type, 0);
    for (int step = pointers.size() - 2; step >= 0; step--) {
      Node gep = pointers.get(step);
      Type outer = null;
      for (int i = 1; i < gep.operandCount(); i++) {
        Node index = gep.operand(i);
        Type inner =
            outer == null ? ConstantExpressions.sourceOf(gep) : Offsets.member(outer, index);
        Node part =
            index.op() == Op.CONSTANT
                ? Constants.of(type, Offsets.part(outer, inner, index, layout))
                : scaled(draft.resize(Op.SEXT, index, type), inner, flags, draft);
        if (!Constants.isZero(part)) {
          sum = Constants.isZero(sum) ? part : draft.binary(Op.ADD, flags, sum, part);
        }
        outer = inner;
      }
    }
    return sum;
  }

  private Node scaled(Node index, Type element, int flags, Draft draft) {
    long size = layout.allocationSize(element);
    return size == 1 ? index : draft.binary(Op.MUL, flags, index, Constants.of(index.type(), size));
  }
}
