package dev.foldsmith.runtime.combine.phis;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.Objects;

/** Folds phis that have constants among their inputs. */
public final class ConstantPhis {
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

  /** A phi of true and false that only records which way a branch went becomes its condition. */
  public static boolean recoverCondition(Node phi, Edits editor) {
    if (phi.type() != Type.I1
        || phi.operandCount() != 2
        || phi.operand(0).op() != Op.CONSTANT
        || phi.operand(1).op() != Op.CONSTANT) {
      return false;
    }
    Block join = Objects.requireNonNull(phi.block());
    Block fork = editor.dominators().immediateDominator(join);
    Node branch = fork == null ? null : fork.terminator();
    if (branch == null || branch.op() != Op.BR || branch.operandCount() == 0) {
      return false;
    }
    int first = armOf(phi, 0, branch, editor.dominators());
    int second = armOf(phi, 1, branch, editor.dominators());
    if (first < 0 || second != 1 - first || Node.same(phi.operand(0), phi.operand(1))) {
      return false;
    }
    Node value = branch.operand(0);
    if (!phi.operand(first).bits().isTrue()) {
      Node place = editor.placeAfter(phi);
      if (place == null) {
        return false;
      }
      value = editor.builder().build(place, Op.XOR, Type.I1, 0, null, value, Constants.TRUE);
    }
    editor.replace(phi, value);
    return true;
  }

  /** The arm of the branch through which all paths to a phi's input go, or -1. */
  private static int armOf(Node phi, int input, Node branch, Dominators dominators) {
    Block fork = Objects.requireNonNull(branch.block());
    Block from = phi.incomingBlock(input);
    for (int arm = 0; arm < 2; arm++) {
      Block target = branch.successor(arm);
      if (from == fork ? target == phi.block() : dominators.edgeDominates(fork, target, from)) {
        return arm;
      }
    }
    return -1;
  }
}
