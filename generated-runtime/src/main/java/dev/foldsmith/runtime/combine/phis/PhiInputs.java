package dev.foldsmith.runtime.combine.phis;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.memory.Accesses;
import dev.foldsmith.runtime.combine.step.AnnotatedCalls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * op(phi(a, b), c) becomes phi(op(a, c), op(b, c)), where the op is all that uses the phi and it
 * comes to an existing value on every edge but one.
 */
public final class PhiInputs {
  private static final int MAX_TWINS = 8;
  private static final int MAX_SHARED_INPUTS = 32;

  /** Two phis of one block move together only if they are this narrow. */
  private static final int MAX_ALONGSIDE = 8;

  private final Edits editor;

  /** It applies only the rules that build nothing. */
  private final Rewriter simplifier;

  public PhiInputs(Edits editor, RuleSet rules) {
    this.editor = editor;
    this.simplifier =
        new Rewriter(rules, editor.facts(), editor.builder(), false, Long.MAX_VALUE, null);
  }

  public boolean absorb(Node node) {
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
    List<Node> twins = new ArrayList<>(List.of(node));
    for (Use use = isUsedOnlyAs(phi, node) ? phi.firstUse() : null; use != null; use = use.next()) {
      if (!twins.contains(use.user())) {
        twins.add(use.user());
      }
    }
    for (int i = 0; i < results.length; i++) {
      if (results[i] == null) {
        Node input = phi.operand(i);
        Node place =
            cancelsExtension(node, input) ? input.next() : phi.incomingBlock(i).terminator();
        results[i] = editor.builder().insert(copy(node, phi, i), Objects.requireNonNull(place));
      }
    }
    Node merged = Phis.buildBeside(phi, results, editor);
    for (Node twin : twins) {
      editor.replace(twin, merged);
    }
    return true;
  }

  /** The phi that the operation can move into: all else that it reads must come before the phi. */
  private @Nullable Node phiOf(Node node) {
    Node phi = null;
    for (int i = 0; i < node.operandCount() && phi == null; i++) {
      phi =
          node.operand(i).op() == Op.PHI
                  && (isUsedOnlyAs(node.operand(i), node) || isFreeToCompare(node.operand(i), node))
              ? node.operand(i)
              : null;
    }
    if (phi == null
        || phi.operandCount() < 2
        || (node.op().signature() == Signature.IRREGULAR && !readsLanes(node))
        || node.op().isStrict()
        || node.op() == Op.FREEZE
        || isExtensionForSwitch(node)
        || node.hasSideEffects()
        || !Phis.mayHaveType(node.type())
        || (node.op() != Op.ICMP
            && !PhiOperations.keepsGoodWidth(phi.type(), node.type(), editor))) {
      return null;
    }
    for (int i = 0; i < node.operandCount(); i++) {
      Node other = node.operand(i);
      boolean fits =
          isAlongside(other, phi)
              ? other == phi || (other.hasOneUse() && phi.operandCount() <= MAX_ALONGSIDE)
              : other.id() < 0 || Phis.isAvailable(other, phi, editor);
      if (!fits) {
        return null;
      }
    }
    return phi;
  }

  private static boolean readsLanes(Node node) {
    return node.op() == Op.EXTRACT_ELEMENT || node.op() == Op.SHUFFLE_VECTOR;
  }

  /** The switch will drop it, which is better than moving it. */
  private static boolean isExtensionForSwitch(Node node) {
    Use use = node.firstUse();
    return (node.op() == Op.ZEXT || node.op() == Op.SEXT)
        && use != null
        && use.next() == null
        && use.user().op() == Op.SWITCH;
  }

  private static boolean isAlongside(Node value, Node phi) {
    return value.op() == Op.PHI && value.block() == phi.block();
  }

  /** Whether every use of the phi is this operation, or one that is the same in all respects. */
  private static boolean isUsedOnlyAs(Node phi, Node node) {
    int uses = 0;
    for (Use use = phi.firstUse(); use != null; use = use.next()) {
      if (++uses > MAX_TWINS || (use.user() != node && !isTwin(use.user(), node))) {
        return false;
      }
    }
    return true;
  }

  /** A comparison of constants costs nothing, so the phi may stay for its other uses. */
  private static boolean isFreeToCompare(Node phi, Node node) {
    boolean isFree =
        node.op() == Op.ICMP
            && node.operand(1).isConstant()
            && phi.operandCount() <= MAX_SHARED_INPUTS;
    for (int i = 0; isFree && i < phi.operandCount(); i++) {
      isFree = phi.operand(i).op() == Op.CONSTANT || phi.operand(i).op() == Op.POISON;
    }
    return isFree;
  }

  private static boolean isTwin(Node one, Node other) {
    if (one.op() != other.op()
        || one.type() != other.type()
        || one.flags() != other.flags()
        || one.operandCount() != other.operandCount()
        || (one.op().hasPredicate() && one.predicate() != other.predicate())) {
      return false;
    }
    for (int i = 0; i < one.operandCount(); i++) {
      if (!Node.same(one.operand(i), other.operand(i))) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Node simplified(Node node, Node phi, int input) {
    Node exit = phi.incomingBlock(input).terminator();
    if (!editor.dominators().isReachable(phi.incomingBlock(input))) {
      return Constants.poison(node.type());
    }
    Node trial = copy(node, phi, input);
    Node result = ConstantFolder.fold(editor.function(), trial);
    if (result == null) {
      editor.facts().moveTo(exit, phi.block());
      result = simplifier.fold(trial);
      result = result != null && AnnotatedCalls.exposesAny(trial, result) ? null : result;
      result = result == null && trial.op() == Op.SELECT ? armOnEdge(trial) : result;
    }
    trial.erase();
    return result;
  }

  private @Nullable Node armOnEdge(Node select) {
    Node condition = select.operand(0);
    if (editor.facts().answer(Analysis.ONES, condition).isTrue()) {
      return select.operand(1);
    }
    return editor.facts().answer(Analysis.ZEROS, condition).isTrue() ? select.operand(2) : null;
  }

  /** A comparison of zext(b) with a constant costs no more than the zext that it replaces. */
  static boolean cancelsExtension(Node node, Node input) {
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
          case UDIV, SDIV, UREM, SREM -> !isSureToRun(node, phi);
          default -> node.op().form() == Op.Form.LIBRARY;
        };
    return !mayTrap
        && exit.op() == Op.BR
        && exit.operandCount() == 0
        && editor.isForwardEdge(from, Objects.requireNonNull(phi.block()));
  }

  private static boolean isSureToRun(Node node, Node phi) {
    int seen = 0;
    for (Node before = node.previous(); before != null; before = before.previous()) {
      if (before.op() == Op.PHI) {
        return before.block() == phi.block();
      } else if (before.op() != Op.DEBUG_RECORD
          && (++seen > MAX_ALONGSIDE || !Accesses.alwaysContinues(before))) {
        return false;
      }
    }
    return false;
  }

  private Node copy(Node node, Node phi, int input) {
    Node[] operands = new Node[node.operandCount()];
    for (int k = 0; k < operands.length; k++) {
      Node operand = node.operand(k);
      operands[k] =
          isAlongside(operand, phi)
              ? Objects.requireNonNull(Phis.inputAlongside(operand, phi, input))
              : operand;
    }
    Predicate predicate = node.op().hasPredicate() ? node.predicate() : null;
    return editor.function().create(node.op(), node.type(), node.flags(), predicate, operands);
  }
}
