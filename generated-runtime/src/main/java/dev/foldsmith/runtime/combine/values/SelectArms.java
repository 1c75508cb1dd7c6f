package dev.foldsmith.runtime.combine.values;

import dev.foldsmith.runtime.analysis.Conditions;
import dev.foldsmith.runtime.analysis.Definedness;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies an arm of a {@code select}, or the second operand of an {@code and} or {@code or} of
 * truth values, by what the condition says wherever that arm matters.
 *
 * <p>Unlike a branch, a select may read an undef, and the arm may read it differently. So the
 * condition is only used to put a constant in place of a value, which is one of the things that the
 * arm could have read.
 */
public final class SelectArms {
  private static final int MAX_DEPTH = 3;

  private final Edits editor;
  private final Conditions supposed;

  /** The value that the condition makes equal to {@link #constant}, if any. */
  private @Nullable Node variable;

  private Node constant = Constants.FALSE;

  public SelectArms(Edits editor) {
    this.editor = editor;
    this.supposed = new Conditions(editor.dominators());
  }

  /** For a {@code select}, an {@code and} or an {@code or}. */
  public boolean simplify(Node node) {
    if (node.operand(0).type() != Type.I1) {
      return false;
    }
    boolean isAnd = node.op() == Op.AND;
    return node.op() == Op.SELECT
        ? simplifyArm(node, 1, 0, true) || simplifyArm(node, 2, 0, false)
        : simplifyArm(node, 1, 0, isAnd) || simplifyArm(node, 0, 1, isAnd);
  }

  private boolean simplifyArm(Node node, int arm, int condition, boolean truth) {
    Node test = node.operand(condition);
    supposed.supposeOnly(test, truth);
    boolean isEquality =
        test.op() == Op.ICMP
            && test.predicate() == (truth ? Predicate.EQ : Predicate.NE)
            && test.operand(0).id() >= 0
            && test.operand(1).op() == Op.CONSTANT;
    variable = isEquality ? test.operand(0) : null;
    constant = isEquality ? test.operand(1) : constant;
    if (node.op() == Op.SELECT && isEquality) {
      Node other = node.operand(3 - arm);
      Node value = evaluate(other, 0);
      if (value != null && Node.same(value, node.operand(arm))) {
        editor.replace(node, withoutFlags(other));
        return true;
      }
    }
    // The other operand of an and spreads its poison even where the condition fails.
    Node simpler = simpler(node.operand(arm), node.op() != Op.SELECT, 0);
    if (simpler == null) {
      return false;
    }
    node.setFlags(node.flags() & ~Flags.DISJOINT);
    editor.setOperand(node, arm, simpler);
    return true;
  }

  private @Nullable Node simpler(Node value, boolean keepsPoison, int depth) {
    if (value.id() < 0 || depth == MAX_DEPTH) {
      return null;
    }
    Node known = value.type() == Type.I1 ? supposed.decide(value) : null;
    if (known == null) {
      known = evaluate(value, 0);
    }
    if (known != null) {
      return known;
    }
    if (value.op() == Op.SELECT && !keepsPoison && value.operand(0).type() == Type.I1) {
      Node decided = supposed.decide(value.operand(0));
      if (decided != null) {
        return value.operand(decided == Constants.TRUE ? 1 : 2);
      }
    }
    if (!value.hasOneUse() || !isTotal(value) || (keepsPoison && !isLogic(value))) {
      return null;
    }
    for (int i = 0; i < value.operandCount(); i++) {
      Node operand = simpler(value.operand(i), keepsPoison, depth + 1);
      if (operand != null) {
        Node[] operands = operandsOf(value);
        operands[i] = operand;
        return build(value, keepsPoison ? 0 : value.flags(), operands);
      }
    }
    return null;
  }

  /** The constant that a value is, flags aside, where the variable is the constant. */
  private @Nullable Node evaluate(Node value, int depth) {
    if (variable == null || value.id() < 0 || value == variable) {
      return value == variable ? constant : value.op() == Op.CONSTANT ? value : null;
    }
    if (depth == MAX_DEPTH || !isTotal(value)) {
      return null;
    }
    Node[] operands = new Node[value.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Node operand = evaluate(value.operand(i), depth + 1);
      if (operand == null) {
        return null;
      }
      operands[i] = operand;
    }
    Node result =
        ConstantFolder.fold(
            editor.function(), value.op(), value.type(), 0, predicateOf(value), operands);
    return result != null && result.op() == Op.CONSTANT ? result : null;
  }

  /** A tree that {@link #evaluate} has accepted, with nothing that could make it poison there. */
  private Node withoutFlags(Node value) {
    if (value.id() < 0 || value == variable) {
      return value;
    }
    Node[] operands = operandsOf(value);
    boolean isSame = value.flags() == 0 && !Definedness.hasPoisonAnnotations(value);
    for (int i = 0; i < operands.length; i++) {
      operands[i] = withoutFlags(value.operand(i));
      isSame &= operands[i] == value.operand(i);
    }
    if (isSame) {
      return value;
    }
    Node plain = build(value, 0, operands);
    if (!value.hasOneUse()) {
      editor.replace(value, plain);
    }
    return plain;
  }

  /** Whether it is an operation on integers that is defined behaviour for all operands. */
  private static boolean isTotal(Node value) {
    return value.type().isInteger()
        && switch (value.op()) {
          case ADD, SUB, MUL, AND, OR, XOR, SHL, LSHR, ASHR, ICMP, SELECT, TRUNC, ZEXT, SEXT ->
              true;
          case SMIN, SMAX, UMIN, UMAX, ABS, CTLZ, CTTZ, CTPOP, FSHL, FSHR -> true;
          default -> false;
        };
  }

  private static boolean isLogic(Node value) {
    return value.op() == Op.AND || value.op() == Op.OR || value.op() == Op.XOR;
  }

  private Node build(Node old, int flags, Node[] operands) {
    return editor.builder().build(old, old.op(), old.type(), flags, predicateOf(old), operands);
  }

  private static @Nullable Predicate predicateOf(Node node) {
    return node.op().hasPredicate() ? node.predicate() : null;
  }

  private static Node[] operandsOf(Node node) {
    Node[] operands = new Node[node.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = node.operand(i);
    }
    return operands;
  }
}
