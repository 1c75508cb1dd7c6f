package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.number.Bits;
import java.util.Objects;

/** Drops {@code llvm.ptrmask} and the barriers of invariant groups where they change nothing. */
public final class PointerIntrinsics {
  private PointerIntrinsics() {}

  static boolean isInvariantBarrier(Node node) {
    return (Calls.isIntrinsic(node, "llvm.launder.invariant.group.")
            || Calls.isIntrinsic(node, "llvm.strip.invariant.group."))
        && node.argumentCount() == 1
        && node.operand(0).type() == node.type();
  }

  private static boolean isMask(Node node) {
    return Calls.isIntrinsic(node, "llvm.ptrmask.")
        && node.argumentCount() == 2
        && node.operand(0).type() == node.type()
        && node.operand(1).type().scalar().isInteger();
  }

  /** For a call of an intrinsic that gives pointers. */
  public static boolean fold(Node call, Edits editor) {
    if (isInvariantBarrier(call)) {
      return foldBarrier(call, editor);
    }
    return isMask(call) && foldMask(call, editor);
  }

  private static boolean foldBarrier(Node call, Edits editor) {
    Node pointer = call.operand(0);
    boolean nullIsInvalid = editor.function().nullIsInvalid(call.type());
    if (pointer.op() == Op.UNDEF
        || pointer.op() == Op.POISON
        || (pointer.op() == Op.NULL && nullIsInvalid)) {
      editor.replace(call, pointer);
      return true;
    } else if (isInvariantBarrier(pointer)) {
      editor.setOperand(call, 0, pointer.operand(0));
      return true;
    }
    for (Use use = call.firstUse(); use != null && nullIsInvalid; use = use.next()) {
      if (use.user().op() == Op.ICMP && use.user().operand(1 - use.index()).op() == Op.NULL) {
        editor.setOperand(use.user(), use.index(), pointer);
        return true;
      }
    }
    return false;
  }

  private static boolean foldMask(Node call, Edits editor) {
    Node pointer = call.operand(0);
    Node mask = call.operand(1);
    Draft draft = new Draft(call, editor);
    if (pointer.op() == Op.POISON || mask.op() == Op.POISON) {
      return draft.commit(Constants.poison(call.type()), Draft.ANY_SIZE);
    } else if (pointer.op() == Op.NULL || pointer.op() == Op.UNDEF) {
      return draft.commit(Constants.zero(call.type()), Draft.ANY_SIZE);
    }
    Bits cleared = editor.facts().answer(Analysis.ONES, mask).not();
    if (mask.op() == Op.UNDEF
        || (mask.op() == Op.PTRTOINT && mask.operand(0) == pointer)
        || (isMask(pointer) && Node.same(pointer.operand(1), mask))
        || cleared.isSubsetOf(zerosOf(pointer, cleared, editor)).isTrue()) {
      return draft.commit(pointer, Draft.ANY_SIZE);
    } else if (isMask(pointer)
        && pointer.hasOneUse()
        && pointer.operand(1).type() == mask.type()
        && Calls.site(call).parameterAttributes(0).isEmpty()
        && Calls.site(call).parameterAttributes(1).isEmpty()) {
      editor.setOperand(call, 1, draft.binary(Op.AND, 0, pointer.operand(1), mask));
      editor.setOperand(call, 0, pointer.operand(0));
      return true;
    }
    Node user = call.hasOneUse() ? Objects.requireNonNull(call.firstUse()).user() : call;
    if (user.op() == Op.PTRTOINT
        && user.type() == mask.type()
        && !editor.layout().isNonIntegral(call.type().addressSpace())) {
      Draft masked = new Draft(user, editor);
      Node address = masked.build(Op.PTRTOINT, user.type(), 0, pointer);
      return masked.commit(masked.binary(Op.AND, 0, address, mask), Draft.NO_LARGER);
    }
    Accesses.Place place = Accesses.place(pointer, editor.facts());
    if (mask.op() != Op.CONSTANT
        || place.base() == pointer
        || !cleared.isLowMask().isTrue()
        || !cleared.isSubsetOf(zerosOf(place.base(), cleared, editor)).isTrue()) {
      return false;
    }
    Node offset = draft.binary(Op.AND, mask, place.offset());
    return draft.commit(
        draft.build(Op.PTR_ADD, call.type(), 0, place.base(), offset), Draft.NO_LARGER);
  }

  private static Bits zerosOf(Node pointer, Bits like, Edits editor) {
    Bits zeros = editor.facts().answer(Analysis.ZEROS, pointer).zextOrTrunc(like);
    return isMask(pointer)
        ? zeros.or(editor.facts().answer(Analysis.ZEROS, pointer.operand(1)).zextOrTrunc(like))
        : zeros;
  }
}
