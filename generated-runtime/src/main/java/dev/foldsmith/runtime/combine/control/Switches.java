package dev.foldsmith.runtime.combine.control;

import dev.foldsmith.runtime.combine.phis.PhiOperations;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** Moves a step that can be undone from the condition of a {@code switch} into its cases. */
public final class Switches {
  private Switches() {}

  public static boolean canonicalise(Node choice, Edits editor) {
    if (choice.op() != Op.SWITCH || choice.operand(0).id() < 0) {
      return false;
    }
    Node step = choice.operand(0);
    Node source = sourceOf(step, editor);
    if (source == null) {
      return false;
    }
    Bits[] cases = new Bits[choice.operandCount()];
    for (int i = 1; i < cases.length; i++) {
      Bits before = undo(step, choice.operand(i).bits());
      if (before == null) {
        return false;
      }
      cases[i] = before;
    }
    for (int i = 1; i < cases.length; i++) {
      choice.setOperand(i, Constants.of(source.type(), cases[i]));
    }
    editor.setOperand(choice, 0, source);
    return true;
  }

  private static @Nullable Node sourceOf(Node step, Edits editor) {
    return switch (step.op()) {
      case ADD, XOR -> step.operand(1).op() == Op.CONSTANT ? step.operand(0) : null;
      case SHL ->
          (step.flags() & Flags.WRAP) != 0 && step.operand(1).op() == Op.CONSTANT
              ? step.operand(0)
              : null;
      case SUB -> step.operand(0).op() == Op.CONSTANT ? step.operand(1) : null;
      case ZEXT, SEXT ->
          PhiOperations.keepsGoodWidth(step.type(), step.operand(0).type(), editor)
              ? step.operand(0)
              : null;
      default -> null;
    };
  }

  /** The one value from which the step gives this result, if there is one. */
  private static @Nullable Bits undo(Node step, Bits result) {
    return switch (step.op()) {
      case ADD -> result.minus(step.operand(1).bits());
      case XOR -> result.xor(step.operand(1).bits());
      case SUB -> step.operand(0).bits().minus(result);
      case SHL -> {
        Bits amount = step.operand(1).bits();
        Bits before = step.has(Flags.NUW) ? result.lshr(amount) : result.ashr(amount);
        boolean isShort = amount.atMost(result.width()) < result.width();
        yield isShort && before.shl(amount).equals(result) ? before : null;
      }
      default -> {
        Bits low = result.zextOrTrunc(step.operand(0).type().width());
        Bits again = step.op() == Op.ZEXT ? low.zextOrTrunc(result) : low.sextOrTrunc(result);
        yield again.equals(result) ? low : null;
      }
    };
  }
}
