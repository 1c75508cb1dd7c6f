package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;

/** Folds a {@code select} of pointers or aggregates, at the types that no rule is proved for. */
public final class ChosenPointers {
  private ChosenPointers() {}

  static boolean fold(Node select, Edits editor) {
    Node condition = select.operand(0);
    Node first = select.operand(1);
    Node second = select.operand(2);
    if (condition.op() == Op.CONSTANT) {
      editor.replace(select, condition.bits().isTrue() ? first : second);
    } else if (Node.same(first, second) || first.op() == Op.POISON || second.op() == Op.POISON) {
      editor.replace(select, first.op() == Op.POISON ? second : first);
    } else {
      return false;
    }
    return true;
  }

  /** An access through a choice between null and another address goes to the other. */
  public static boolean avoidNull(Node access, Edits editor) {
    int index = access.operandCount() - 1;
    Node choice = access.operand(index);
    if (choice.op() != Op.SELECT
        || access.has(Flags.VOLATILE)
        || (choice.operand(1).op() != Op.NULL && choice.operand(2).op() != Op.NULL)
        || !editor.function().nullIsInvalid(choice.type())) {
      return false;
    }
    editor.setOperand(access, index, choice.operand(choice.operand(1).op() == Op.NULL ? 2 : 1));
    return true;
  }

  /** A choice between null and an address is null exactly where the condition says so. */
  static boolean foldNullTest(Node comparison, Edits editor) {
    Node choice = comparison.operand(0);
    Predicate predicate = comparison.predicate();
    int empty = choice.operand(1).op() == Op.NULL ? 1 : 2;
    if ((predicate != Predicate.EQ && predicate != Predicate.NE)
        || choice.operand(empty).op() != Op.NULL
        || choice.operand(0).type() != comparison.type()
        || !editor.facts().answer(Analysis.NON_ZERO, choice.operand(3 - empty)).isTrue()) {
      return false;
    }
    Draft draft = new Draft(comparison, editor);
    Node condition = choice.operand(0);
    boolean isSame = (empty == 1) == (predicate == Predicate.EQ);
    return draft.commit(isSame ? condition : draft.binary(Op.XOR, condition, -1), Draft.NO_LARGER);
  }

  /** A constant offset from a choice between constants is a choice between constants. */
  static boolean foldOffset(Node gep, Edits editor) {
    Node choice = gep.operand(0);
    if (choice.operand(1).id() >= 0
        || choice.operand(2).id() >= 0
        || !gep.type().isPointer()
        || gep.elementType() != Type.I8
        || gep.operand(1).op() != Op.CONSTANT
        || editor.layout().indexWidth(gep.type()) > Long.SIZE) {
      return false;
    }
    long bytes = gep.operand(1).bits().signedLong();
    Node first = Addresses.plus(choice.operand(1), bytes, gep.flags(), gep, editor);
    Node second = Addresses.plus(choice.operand(2), bytes, gep.flags(), gep, editor);
    Draft draft = new Draft(gep, editor);
    return draft.commit(draft.select(choice.operand(0), first, second), Draft.SMALLER);
  }
}
