package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Computes operations whose operands are constants, or one of whose operands is poison.
 *
 * <p>The constant that it gives refines the operation under every denormal and rounding mode that
 * the function allows, and the operation then has no effect that must be kept. Undefined behaviour
 * gives poison. Where there is no such constant, it gives null.
 */
public final class ConstantFolder {
  /** The most members that a uniform constant is spelled out into. */
  static final int MAX_MEMBERS = 1024;

  /** The widest result. A short line can ask for one that takes minutes to compute and print. */
  private static final int MAX_WIDTH = 1 << 14;

  private ConstantFolder() {}

  public static @Nullable Node fold(Function function, Node node) {
    Op op = node.op();
    boolean mayFold = true;
    for (int i = node.operandCount() - 1; i >= 0; i--) {
      Node operand = node.operand(i);
      if (operand.op() == Op.POISON) {
        mayFold = true;
        break;
      }
      mayFold &= operand.id() < 0;
    }
    if (!mayFold) {
      return null;
    }
    Node[] operands = new Node[node.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = node.operand(i);
    }
    Predicate predicate = op.hasPredicate() ? node.predicate() : null;
    return fold(function, op, node.type(), node.flags(), predicate, operands);
  }

  /** Folds a node that has not been built. */
  public static @Nullable Node fold(
      Function function,
      Op op,
      Type type,
      int flags,
      @Nullable Predicate predicate,
      Node... operands) {
    boolean allConstant = Meanings.isDefined(op);
    for (int i = 0; i < operands.length; i++) {
      if (isPoisonedBy(op, i, operands[i])) {
        return Constants.poison(type);
      }
      allConstant &= operands[i].isConstant();
    }
    if (!allConstant
        || op.isAxiomatic()
        || (type.scalar().isInteger() && type.width() > MAX_WIDTH)) {
      return null;
    }
    return switch (op) {
      case SELECT -> MemberFolder.select(operands[0], operands[1], operands[2]);
      case FREEZE -> MemberFolder.freeze(operands[0]);
      case EXTRACT_VALUE -> MemberFolder.extractValue(operands);
      case INSERT_VALUE -> MemberFolder.insertValue(operands[0], operands, 2);
      case WRAPPED_RESULT -> Constants.member(operands[0], 0);
      case OVERFLOW_BIT -> Constants.member(operands[0], 1);
      case EXTRACT_ELEMENT -> MemberFolder.extractElement(operands[0], operands[1]);
      case INSERT_ELEMENT -> MemberFolder.insertElement(operands[0], operands[1], operands[2]);
      case SHUFFLE_VECTOR -> MemberFolder.shuffle(type, operands[0], operands[1], operands[2]);
      case BITCAST -> BitcastFolder.fold(function, type, operands[0]);
      case PTR_ADD, PTR_INDEX, ADDRESS, TAKEN, PACKED -> null;
      default -> laneByLane(new ScalarFolder(function, op, flags, predicate), op, type, operands);
    };
  }

  private static boolean isPoisonedBy(Op op, int index, Node operand) {
    return operand.op() == Op.POISON
        && !op.isStrict()
        && op != Op.ADDRESS
        && op != Op.TAKEN
        && op != Op.PACKED
        && Meanings.propagatesPoison(op, index);
  }

  private static @Nullable Node laneByLane(ScalarFolder folder, Op op, Type type, Node[] operands) {
    Type shape = operands[0].type();
    if (!shape.isVector()) {
      return folder.fold(type, operands);
    }
    boolean isPair = op.signature() == Signature.INT_CHECKED;
    boolean uniform = true;
    for (Node operand : operands) {
      uniform &= operand.op() != Op.COMPOSITE && operand.op() != Op.OPAQUE;
    }
    Node[] results = new Node[uniform || shape.isScalable() ? 1 : (int) shape.length()];
    Node[] lane = new Node[operands.length];
    for (int index = 0; index < results.length; index++) {
      for (int i = 0; i < lane.length; i++) {
        Node operand = operands[i];
        Node member = operand.type().isVector() ? Constants.member(operand, index) : operand;
        if (member == null) {
          return null;
        }
        lane[i] = member;
      }
      Node result = folder.fold(isPair ? Type.pair(shape.scalar()) : type.scalar(), lane);
      if (result == null) {
        return null;
      }
      results[index] = result;
    }
    return isPair
        ? Constants.composite(type, column(type, results, 0), column(type, results, 1))
        : vector(type, results);
  }

  private static Node column(Type pair, Node[] rows, int field) {
    Node[] lanes = new Node[rows.length];
    for (int i = 0; i < rows.length; i++) {
      lanes[i] = Objects.requireNonNull(Constants.member(rows[i], field));
    }
    return vector(pair.member(field), lanes);
  }

  /** A vector of these lanes, or with the only one given in every lane. */
  static Node vector(Type type, Node[] lanes) {
    return lanes.length == 1 ? Constants.splat(type, lanes[0]) : Constants.composite(type, lanes);
  }
}
