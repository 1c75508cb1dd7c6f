package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * op(phi(a, b), c) becomes phi(op(a, c), op(b, c)), where the op is all that uses the phi and it
 * comes to an existing value on every edge but one.
 */
final class PhiInputs {
  private final Editor editor;

  /** It applies only the rules that build nothing. */
  private final Rewriter simplifier;

  PhiInputs(Editor editor, RuleSet rules) {
    this.editor = editor;
    this.simplifier =
        new Rewriter(rules, editor.facts(), editor.builder(), false, Long.MAX_VALUE, null);
  }

  boolean absorb(Node node) {
    Node phi = phiOf(node);
    if (phi == null) {
      return false;
    }
    Node[] results = new Node[phi.operandCount()];
    int costly = 0;
    int simplified = 0;
    boolean fails = false;
    for (int i = 0; i < results.length && !fails; i++) {
      Node result = simplified(node, phi, i);
      if (result != null) {
        results[i] = result;
        simplified++;
      } else if (!cancelsExtension(node, phi.operand(i))) {
        fails = ++costly > 1 || !canComputeOnEdge(node, phi, i);
      } else {
        fails = !editor.isForwardEdge(phi.incomingBlock(i), Objects.requireNonNull(phi.block()));
        simplified++;
      }
    }
    editor.facts().moveTo(node, null);
    if (fails || simplified == 0) {
      return false;
    }
    for (int i = 0; i < results.length; i++) {
      if (results[i] == null) {
        Node input = phi.operand(i);
        Node place =
            cancelsExtension(node, input) ? input.next() : phi.incomingBlock(i).terminator();
        results[i] = editor.builder().insert(copy(node, phi, i), Objects.requireNonNull(place));
      }
    }
    editor.replace(node, Phis.buildBeside(phi, results, editor));
    return true;
  }

  /** The phi that the operation can move into: all else that it reads must come before the phi. */
  private @Nullable Node phiOf(Node node) {
    Node phi = null;
    for (int i = 0; i < node.operandCount() && phi == null; i++) {
      phi = node.operand(i).op() == Op.PHI && node.operand(i).hasOneUse() ? node.operand(i) : null;
    }
    if (phi == null
        || phi.operandCount() < 2
        || node.op().signature() == Signature.IRREGULAR
        || node.op().isStrict()
        || node.op() == Op.FREEZE
        || node.hasSideEffects()
        || (node.op() != Op.ICMP
            && !PhiOperations.keepsGoodWidth(phi.type(), node.type(), editor))) {
      return null;
    }
    for (int i = 0; i < node.operandCount(); i++) {
      Node other = node.operand(i);
      if (other != phi && other.id() >= 0 && !Phis.isAvailable(other, phi, editor)) {
        return null;
      }
    }
    return phi;
  }

  private @Nullable Node simplified(Node node, Node phi, int input) {
    Node value = phi.operand(input);
    Node exit = phi.incomingBlock(input).terminator();
    if (value == exit || !editor.dominators().isReachable(phi.incomingBlock(input))) {
      return value == exit ? null : Constants.poison(node.type());
    }
    Node trial = copy(node, phi, input);
    Node result = ConstantFolder.fold(editor.function(), trial);
    if (result == null) {
      editor.facts().moveTo(exit, phi.block());
      result = simplifier.fold(trial);
    }
    trial.erase();
    return result;
  }

  /** A comparison of zext(b) with a constant costs no more than the zext that it replaces. */
  private static boolean cancelsExtension(Node node, Node input) {
    return node.op() == Op.ICMP
        && node.operand(1).id() < 0
        && input.op() == Op.ZEXT
        && input.hasOneUse()
        && input.operand(0).type() == Type.I1;
  }

  /** The operation must not run where it did not, nor move round a loop for ever. */
  private boolean canComputeOnEdge(Node node, Node phi, int input) {
    Block from = phi.incomingBlock(input);
    Node exit = from.terminator();
    boolean mayTrap =
        switch (node.op()) {
          case UDIV, SDIV, UREM, SREM -> true;
          default -> node.op().form() == Op.Form.LIBRARY;
        };
    return !mayTrap
        && exit.op() == Op.BR
        && exit.operandCount() == 0
        && editor.isForwardEdge(from, Objects.requireNonNull(phi.block()));
  }

  private Node copy(Node node, Node phi, int input) {
    Node[] operands = new Node[node.operandCount()];
    for (int k = 0; k < operands.length; k++) {
      operands[k] = node.operand(k) == phi ? phi.operand(input) : node.operand(k);
    }
    Predicate predicate = node.op().hasPredicate() ? node.predicate() : null;
    return editor.function().create(node.op(), node.type(), node.flags(), predicate, operands);
  }
}
