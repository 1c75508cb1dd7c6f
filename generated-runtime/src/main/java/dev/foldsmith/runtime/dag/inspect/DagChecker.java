package dev.foldsmith.runtime.dag.inspect;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;

/** Checks what must hold of a DAG between any two rewrites. */
public final class DagChecker {
  private final Function function;
  private final Dominators dominators;

  /** By id, how often a node is an operand. */
  private final int[] uses;

  /** By id, whether the walk has passed a node. */
  private final boolean[] passed;

  private DagChecker(Function function) {
    this.function = function;
    this.dominators = new Dominators(function);
    this.uses = new int[function.nodeCount()];
    this.passed = new boolean[function.nodeCount()];
  }

  /**
   * Checks that every value comes before its users, and so that there is no cycle through values
   * and chains; that use lists and types are right; and that nothing of IR's is left.
   *
   * @throws IllegalStateException with the first fault and the DAG
   */
  public static void check(Function function) {
    DagChecker checker = new DagChecker(function);
    for (Block block : function.blocks()) {
      checker.checkBlock(block);
    }
    for (Node argument : function.arguments()) {
      checker.checkUses(argument);
    }
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        checker.checkUses(node);
      }
    }
  }

  private void checkBlock(Block block) {
    Node previous = null;
    for (Node node = block.first(); node != null; previous = node, node = node.next()) {
      require(node.block() == block && node.previous() == previous, node, "is linked wrongly");
      require(previous == null || previous.comesBefore(node), node, "is numbered out of order");
      require(node.isTerminator() == (node.next() == null), node, "breaks the end of the chain");
      if (node.op() == Op.PHI) {
        require(previous == null || previous.op() == Op.PHI, node, "comes after other nodes");
        require(node.operandCount() == dominators.predecessorCount(block), node, "lacks an edge");
      }
      require(node.op() != Op.GEP && !node.type().scalar().isPointer(), node, "is a pointer");
      for (int i = 0; i < node.operandCount() && node.op() != Op.LANDINGPAD; i++) {
        checkOperand(node, i);
      }
      checkTypes(node);
      passed[node.id()] = true;
    }
  }

  private void checkOperand(Node node, int index) {
    Node operand = node.operand(index);
    if (operand.id() < 0) {
      require(operand.op() != Op.NULL, node, "uses a pointer");
      require(operand.op() != Op.UNDEF || node.op() == Op.SHUFFLE_VECTOR, node, "uses undef");
      return;
    }
    uses[operand.id()]++;
    if (operand.op() == Op.ARGUMENT) {
      return;
    }
    require(operand.block() != null, node, "uses a node that is in no block");
    boolean isLocal = node.op() != Op.PHI && operand.block() == node.block();
    require(
        isLocal ? passed[operand.id()] : dominators.dominates(operand, node.operandUse(index)),
        node,
        "uses a value that does not come before it");
  }

  /** Equal slots of a signature have equal types. */
  private void checkTypes(Node node) {
    Signature signature = node.op().signature();
    for (int i = 0; i < node.operandCount(); i++) {
      Type type = node.operand(i).type();
      require(node.op() != Op.PHI || type == node.type(), node, "mixes types");
      if (i < signature.operands().size()) {
        Signature.Slot slot = signature.operands().get(i);
        Type first = node.operand(signature.operands().indexOf(slot)).type();
        boolean agrees = type == first && (slot != signature.result() || type == node.type());
        require(agrees, node, "mixes types");
      }
    }
    if (signature == Signature.INT_WIDEN || signature == Signature.INT_NARROW) {
      int growth = Integer.compare(node.type().width(), node.operand(0).type().width());
      require(growth == (signature == Signature.INT_WIDEN ? 1 : -1), node, "resizes the wrong way");
    }
  }

  private void checkUses(Node node) {
    int count = 0;
    for (Use use = node.firstUse(); use != null; use = use.next(), count++) {
      require(use.user().operand(use.index()) == node, node, "lists a use that is not its own");
    }
    require(count == uses[node.id()], node, "has a use list that differs from its users");
  }

  private void require(boolean holds, Node node, String fault) {
    if (!holds) {
      throw new IllegalStateException(
          DagPrinter.name(node) + " " + fault + " in\n" + DagPrinter.text(function));
    }
  }
}
