package dev.foldsmith.runtime.combine.phis;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Folds phis that have constants among their inputs. */
public final class ConstantPhis {
  private static final int MAX_INPUTS = 32;

  private ConstantPhis() {}

  /** phi(zext(a), zext(b), 3) becomes zext(phi(a, b, 3)), where the constants fit. */
  public static boolean narrow(Node phi, Edits editor) {
    Type narrow = null;
    int extensions = 0;
    for (int i = 0; i < phi.operandCount(); i++) {
      Node input = phi.operand(i);
      if (input.op() == Op.ZEXT
          && input.hasOneUse()
          && (narrow == null || narrow == input.operand(0).type())) {
        narrow = input.operand(0).type();
        extensions++;
      } else if (input.op() != Op.CONSTANT) {
        return false;
      }
    }
    // With one extension this would undo PhiInputs.
    Node place = extensions < 2 || extensions == phi.operandCount() ? null : editor.placeAfter(phi);
    if (narrow == null
        || place == null
        || !PhiOperations.keepsGoodWidth(phi.type(), narrow, editor)) {
      return false;
    }
    Node[] values = new Node[phi.operandCount()];
    for (int i = 0; i < values.length; i++) {
      Node input = phi.operand(i);
      if (input.op() == Op.ZEXT) {
        values[i] = input.operand(0);
        continue;
      }
      Bits low = input.bits().zextOrTrunc(narrow.width());
      if (!low.zextOrTrunc(input.bits()).equals(input.bits())) {
        return false;
      }
      values[i] = Constants.of(narrow, low);
    }
    Node merged = Phis.buildBeside(phi, values, editor);
    editor.replace(phi, editor.builder().build(place, Op.ZEXT, phi.type(), 0, null, merged));
    return true;
  }

  /**
   * A phi of constants that only record which way a branch or switch went becomes its condition.
   */
  public static boolean recoverCondition(Node phi, Edits editor) {
    for (int i = 0; i < phi.operandCount(); i++) {
      if (phi.operand(i).op() != Op.CONSTANT || i == MAX_INPUTS) {
        return false;
      }
    }
    Block fork = editor.dominators().immediateDominator(Objects.requireNonNull(phi.block()));
    Node branch = fork == null ? null : fork.terminator();
    if (branch == null
        || (branch.op() != Op.BR && branch.op() != Op.SWITCH)
        || branch.operandCount() == 0
        || branch.operandCount() > MAX_INPUTS
        || branch.operand(0).type() != phi.type()
        || branch.operand(0).block() == phi.block()) {
      return false;
    }
    boolean isSame = true;
    boolean isInverse = true;
    for (int i = 0; i < phi.operandCount(); i++) {
      Bits taken = conditionOnEdge(phi, i, branch, editor.dominators());
      isSame &= phi.operand(i).bits().equals(taken);
      isInverse &= phi.operand(i).bits().not().equals(taken);
    }
    Node place = isInverse ? editor.placeAfter(phi) : null;
    if (isSame) {
      editor.replace(phi, branch.operand(0));
    } else if (place != null) {
      editor.replace(phi, new Draft(place, editor).binary(Op.XOR, branch.operand(0), -1));
    }
    return isSame || place != null;
  }

  /** What the condition is on all paths to a phi's input, if it is one value. */
  private static @Nullable Bits conditionOnEdge(
      Node phi, int input, Node branch, Dominators dominators) {
    Block fork = Objects.requireNonNull(branch.block());
    Block from = phi.incomingBlock(input);
    int found = -1;
    for (int arm = 0; arm < branch.successorCount(); arm++) {
      Block target = branch.successor(arm);
      if (from == fork ? target == phi.block() : dominators.edgeDominates(fork, target, from)) {
        if (found >= 0) {
          return null;
        }
        found = arm;
      }
    }
    if (branch.op() == Op.BR) {
      return found < 0 ? null : Bits.of(found == 0);
    }
    return found <= 0 ? null : branch.operand(found).bits();
  }
}
