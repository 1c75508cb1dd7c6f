package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.util.Objects;

/** Folds phis whose inputs are all constants, and the operations on them. */
final class ConstantPhis {
  private ConstantPhis() {}

  /** op(phi(1, 2), 3) becomes phi(op(1, 3), op(2, 3)), where the op is the phi's only use. */
  static boolean absorb(Node node, Editor editor) {
    int index = onlyVariableOperand(node);
    Node phi = index < 0 ? null : node.operand(index);
    if (phi == null
        || phi.op() != Op.PHI
        || !phi.hasOneUse()
        || node.op().signature() == Signature.IRREGULAR
        || node.op().isStrict()
        || node.hasSideEffects()
        || !PhiOperations.keepsGoodWidth(phi.type(), node.type(), editor)) {
      return false;
    }
    Predicate predicate = node.op().hasPredicate() ? node.predicate() : null;
    Node[] results = new Node[phi.operandCount()];
    for (int i = 0; i < results.length; i++) {
      if (!phi.operand(i).isConstant()) {
        return false;
      }
      Node[] operands = new Node[node.operandCount()];
      for (int k = 0; k < operands.length; k++) {
        operands[k] = k == index ? phi.operand(i) : node.operand(k);
      }
      Node result =
          ConstantFolder.fold(
              editor.function(), node.op(), node.type(), node.flags(), predicate, operands);
      if (result == null) {
        return false;
      }
      results[i] = result;
    }
    editor.replace(node, Phis.buildBeside(phi, results, editor));
    return true;
  }

  private static int onlyVariableOperand(Node node) {
    int index = -1;
    for (int i = 0; i < node.operandCount(); i++) {
      if (node.operand(i).id() >= 0) {
        if (index >= 0) {
          return -1;
        }
        index = i;
      }
    }
    return index;
  }

  /** A phi of true and false that only records which way a branch went becomes its condition. */
  static boolean recoverCondition(Node phi, Editor editor) {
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
