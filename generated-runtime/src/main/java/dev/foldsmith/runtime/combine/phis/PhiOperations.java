package dev.foldsmith.runtime.combine.phis;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;

/** phi(op(a, c), op(b, c)) becomes op(phi(a, b), c), where the phi is all that uses each op. */
public final class PhiOperations {
  private static final int MAX_USES = 8;

  private PhiOperations() {}

  public static void sinkCommonOperation(Node phi, Edits editor) {
    Node first = phi.operand(0);
    if (!isMovable(first, editor) || !areAlike(phi, first)) {
      return;
    }
    int differing = 0;
    for (int k = 0; k < first.operandCount(); k++) {
      if (differs(phi, k)) {
        if (!mayMerge(phi, k)) {
          return;
        }
        differing++;
      } else if (first.operand(k).block() == phi.block()) {
        return;
      }
    }
    // A second phi would keep one more value alive, which only pays for an aggregate.
    if (differing > 1 && first.op() != Op.INSERT_VALUE) {
      return;
    }
    Node place = editor.placeAfter(phi);
    if (place != null) {
      editor.replace(phi, sink(phi, first, place, editor));
    }
  }

  private static Node sink(Node phi, Node first, Node place, Edits editor) {
    Node[] operands = new Node[first.operandCount()];
    for (int k = 0; k < operands.length; k++) {
      operands[k] = differs(phi, k) ? merge(phi, k, editor) : first.operand(k);
    }
    int flags = first.flags();
    for (int i = 1; i < phi.operandCount(); i++) {
      flags &= phi.operand(i).flags();
    }
    Predicate predicate = first.op().hasPredicate() ? first.predicate() : null;
    Node sunk = editor.function().create(first.op(), first.type(), flags, predicate, operands);
    if (first.op() == Op.GEP) {
      sunk.setElementType(first.elementType());
    }
    editor.builder().insert(sunk, place).copyDebugLocation(phi);
    return sunk;
  }

  private static Node merge(Node phi, int operand, Edits editor) {
    Node[] values = new Node[phi.operandCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = phi.operand(i).operand(operand);
    }
    return Phis.buildBeside(phi, values, editor);
  }

  private static boolean isMovable(Node node, Edits editor) {
    Op op = node.op();
    return switch (op.signature()) {
      case INT_BINARY, INT_COMPARE, FIELD_READ, FIELD_WRITE -> op.form() == Op.Form.INSTRUCTION;
      case FP_UNARY, FP_BINARY, FP_COMPARE ->
          op.form() == Op.Form.INSTRUCTION && !editor.function().attributes().has("strictfp");
      case INT_WIDEN, INT_NARROW -> keepsGoodWidth(node.type(), node.operand(0).type(), editor);
      case PTR_TO_INT, INT_TO_PTR, REINTERPRET -> true;
      case FP_WIDEN, FP_NARROW, FP_TO_INT, INT_TO_FP ->
          op.form() == Op.Form.CAST && !editor.function().attributes().has("strictfp");
      default -> op == Op.GEP || op == Op.ADDRSPACECAST;
    };
  }

  /** A phi is not moved from a width that the target has to one that it lacks. */
  public static boolean keepsGoodWidth(Type from, Type to, Edits editor) {
    if (from == to || !from.isInteger() || !to.isInteger()) {
      return true;
    }
    boolean narrows = to.width() < from.width();
    return isGood(to, editor)
        || (narrows && (to == Type.I8 || to == Type.I16 || to == Type.I32))
        || (narrows && !isGood(from, editor));
  }

  private static boolean isGood(Type type, Edits editor) {
    return type == Type.I1 || editor.layout().isLegalInteger(type.width());
  }

  private static boolean areAlike(Node phi, Node first) {
    boolean several = false;
    for (int i = 0; i < phi.operandCount(); i++) {
      Node input = phi.operand(i);
      if (input.op() != first.op()
          || input.operandCount() != first.operandCount()
          || !isUsedOnlyBy(input, phi)
          || (input.op().hasPredicate() && input.predicate() != first.predicate())
          || (input.op() == Op.GEP && input.elementType() != first.elementType())) {
        return false;
      }
      several |= input != first;
    }
    return several;
  }

  private static boolean isUsedOnlyBy(Node value, Node phi) {
    int uses = 0;
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (use.user() != phi || ++uses > MAX_USES) {
        return false;
      }
    }
    return true;
  }

  private static boolean differs(Node phi, int operand) {
    for (int i = 1; i < phi.operandCount(); i++) {
      if (!Node.same(phi.operand(i).operand(operand), phi.operand(0).operand(operand))) {
        return true;
      }
    }
    return false;
  }

  /**
   * A constant index or right operand must stay constant, and a stack address stays in sight. What
   * {@link PhiInputs} moved to an extension stays there, also if no rule then folds the two.
   */
  private static boolean mayMerge(Node phi, int operand) {
    Node first = phi.operand(0);
    boolean mayBeConstant = operand == 0 || (first.op() == Op.INSERT_VALUE && operand == 1);
    for (int i = 0; i < phi.operandCount(); i++) {
      Node value = phi.operand(i).operand(operand);
      if (value.type() != first.operand(operand).type()
          || (value.id() < 0 && !mayBeConstant)
          || value.op() == Op.ALLOCA
          || PhiInputs.cancelsExtension(phi.operand(i), value)
          || value.type().kind() == Type.Kind.TARGET) {
        return false;
      }
    }
    return true;
  }
}
