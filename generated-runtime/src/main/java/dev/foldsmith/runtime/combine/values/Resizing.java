package dev.foldsmith.runtime.combine.values;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.phis.PhiOperations;
import dev.foldsmith.runtime.combine.phis.Phis;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.util.Objects;

/**
 * Computes the tree under a cast in the cast's own type, where its leaves are constants and other
 * casts. The new tree agrees with the old one in the bits that both have.
 */
public final class Resizing {
  private static final int MAX_NODES = 24;

  private final Edits editor;
  private final Type type;
  private final boolean narrows;
  private int budget = MAX_NODES;

  private Resizing(Node cast, Edits editor) {
    this.editor = editor;
    this.type = cast.type();
    this.narrows = cast.op() == Op.TRUNC;
  }

  /** {@code cast} is a {@code trunc}, {@code zext} or {@code sext}. */
  public static boolean absorb(Node cast, Edits editor) {
    Node tree = cast.operand(0);
    if (!tree.hasOneUse()
        || tree.op().form() != Op.Form.INSTRUCTION
        || tree.op() == Op.LOAD
        || tree.type().width() == 1
        || !PhiOperations.keepsGoodWidth(tree.type(), cast.type(), editor)
        // Two casts in a row are for the rules to merge first.
        || (cast.op() != Op.TRUNC && cast.hasOneUse() && firstUser(cast).op() == Op.TRUNC)) {
      return false;
    }
    Resizing resizing = new Resizing(cast, editor);
    if (!resizing.canResize(tree)) {
      return false;
    }
    editor.replace(cast, resizing.withHighBits(cast, resizing.resized(tree)));
    return true;
  }

  private static Node firstUser(Node value) {
    return Objects.requireNonNull(value.firstUse()).user();
  }

  private static boolean isCast(Node value) {
    return value.op() == Op.TRUNC || value.op() == Op.ZEXT || value.op() == Op.SEXT;
  }

  private boolean canResize(Node value) {
    if (value.id() < 0) {
      return value.splat() != null || value.op() == Op.POISON;
    }
    if (isCast(value) && value.operand(0).type() == type) {
      return true;
    }
    if (!value.hasOneUse() || --budget < 0) {
      return false;
    }
    return switch (value.op()) {
      case TRUNC, ZEXT, SEXT -> true;
      case ADD, SUB, MUL, AND, OR, XOR, PHI -> canResizeOperands(value, 0);
      case SELECT -> canResizeOperands(value, 1);
      case SHL -> isShortShift(value) && canResizeOperands(value, 0);
      case LSHR ->
          narrows && isShortShift(value) && canResizeOperands(value, 0) && fits(value.operand(0));
      case ASHR ->
          narrows
              && isShortShift(value)
              && canResizeOperands(value, 0)
              && fitsSigned(value.operand(0));
      case UDIV, UREM ->
          narrows
              && value.operand(1).splat() != null
              && canResizeOperands(value, 0)
              && fits(value.operand(0))
              && fits(value.operand(1));
      default -> false;
    };
  }

  private boolean canResizeOperands(Node value, int first) {
    for (int i = first; i < value.operandCount(); i++) {
      if (!canResize(value.operand(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean isShortShift(Node shift) {
    Bits amount =
        narrows
            ? editor.facts().answerAnywhere(Analysis.UNSIGNED_MAX, shift.operand(1))
            : DemandedBits.amountOf(shift);
    return amount != null && amount.atMost(type.width()) < type.width();
  }

  /** A part of the tree may lie behind a phi, where what is known at the cast does not hold. */
  private boolean fits(Node value) {
    Bits zeros = editor.facts().answerAnywhere(Analysis.ZEROS, value);
    return zeros.not().leadingZeros().unsignedLong() >= zeros.width() - type.width();
  }

  private boolean fitsSigned(Node value) {
    Bits signs = editor.facts().answerAnywhere(Analysis.SIGN_BITS, value);
    return signs.unsignedLong() > signs.width() - type.width();
  }

  private Node resized(Node value) {
    if (value.id() < 0) {
      Op cast = narrows ? Op.TRUNC : Op.SEXT;
      return Objects.requireNonNull(
          ConstantFolder.fold(editor.function(), cast, type, 0, null, value));
    }
    if (isCast(value)) {
      Node source = value.operand(0);
      if (source.type() == type) {
        return source;
      }
      Op extension = value.op() == Op.SEXT ? Op.SEXT : Op.ZEXT;
      return build(value, source.type().width() > type.width() ? Op.TRUNC : extension, source);
    }
    Node[] operands = new Node[value.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      boolean isCondition = i == 0 && value.op() == Op.SELECT;
      operands[i] = isCondition ? value.operand(i) : resized(value.operand(i));
    }
    return value.op() == Op.PHI
        ? Phis.buildBeside(value, operands, editor)
        : build(value, value.op(), operands);
  }

  /** Gives a widened tree the high bits that the cast gave. */
  private Node withHighBits(Node cast, Node wide) {
    if (narrows) {
      return wide;
    }
    Bits added = Bits.of(type.width(), type.width() - cast.operand(0).type().width());
    if (cast.op() == Op.ZEXT) {
      return build(cast, Op.AND, wide, DemandedBits.constant(type, added.highBits().not()));
    }
    Node amount = DemandedBits.constant(type, added);
    return build(cast, Op.ASHR, build(cast, Op.SHL, wide, amount), amount);
  }

  private Node build(Node place, Op op, Node... operands) {
    return editor.builder().build(place, op, type, 0, null, operands);
  }
}
