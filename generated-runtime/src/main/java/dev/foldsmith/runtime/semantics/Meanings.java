package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;

/**
 * What each operation means: the one definition that the prover, the constant folder and the
 * interpreter share.
 */
public final class Meanings {
  private Meanings() {}

  /** Whether {@link #apply} takes this operation. */
  public static boolean isDefined(Op op) {
    return (op.signature() != Signature.IRREGULAR && !touchesMemory(op))
        || op == Op.EXTRACT_ELEMENT
        || op == Op.INSERT_ELEMENT
        || op == Op.SHUFFLE_VECTOR;
  }

  private static boolean touchesMemory(Op op) {
    return op == Op.AFTER || (op.isChained() && !op.isStrict());
  }

  /** Whether the result is all poison, or undefined, whenever this operand is all poison. */
  public static boolean propagatesPoison(Op op, int operand) {
    return switch (op) {
      case FREEZE, INSERT_VALUE, SHUFFLE_VECTOR -> false;
      case SELECT -> operand == 0;
      case INSERT_ELEMENT -> operand == 2;
      case GEP, ADDRSPACECAST -> true;
      default -> isDefined(op);
    };
  }

  /** The result of a step. Its undefined behaviour and exceptions are told to the machine. */
  public static <W extends Word<W>> Value<W> apply(Machine<W> machine, Step<W> step) {
    List<Value<W>> operands = step.operands();
    return switch (step.op()) {
      case FREEZE -> Values.freeze(machine, operands.get(0));
      case BITCAST -> GroupMeanings.bitcast(step);
      case EXTRACT_VALUE -> GroupMeanings.extractValue(step);
      case INSERT_VALUE -> GroupMeanings.insertValue(step);
      case EXTRACT_ELEMENT -> GroupMeanings.lane(Values.members(operands.get(0)), operands.get(1));
      case INSERT_ELEMENT -> GroupMeanings.insertElement(step);
      case SHUFFLE_VECTOR -> GroupMeanings.shuffle(step);
      case WRAPPED_RESULT -> Values.members(operands.get(0)).get(0);
      case OVERFLOW_BIT -> Values.members(operands.get(0)).get(1);
      default -> laneByLane(machine, step);
    };
  }

  private static <W extends Word<W>> Value<W> laneByLane(Machine<W> machine, Step<W> step) {
    for (Value<W> operand : step.operands()) {
      if (operand instanceof Value.Group<W> group) {
        List<Value<W>> lanes = new ArrayList<>();
        for (int lane = 0; lane < group.members().size(); lane++) {
          lanes.add(laneByLane(machine, laneOf(step, lane)));
        }
        return step.op().signature() == Signature.INT_CHECKED
            ? new Value.Group<>(List.of(column(lanes, 0), column(lanes, 1)))
            : new Value.Group<>(lanes);
      }
    }
    return onScalars(machine, step);
  }

  /** The step on one member of each group. A scalar operand serves every lane. */
  private static <W extends Word<W>> Step<W> laneOf(Step<W> step, int lane) {
    List<Type> types = new ArrayList<>();
    List<Value<W>> operands = new ArrayList<>();
    for (int i = 0; i < step.operands().size(); i++) {
      Value<W> operand = step.operands().get(i);
      Type type = step.operandTypes().get(i);
      boolean isGroup = operand instanceof Value.Group;
      operands.add(isGroup ? Values.members(operand).get(lane) : operand);
      types.add(isGroup ? type.member(lane) : type);
    }
    Type type =
        step.op().signature() == Signature.INT_CHECKED
            ? Type.pair(types.get(0))
            : step.type().member(lane);
    return new Step<>(
        step.op(), type, step.like(), step.flags(), step.predicate(), types, operands);
  }

  private static <W extends Word<W>> Value<W> column(List<Value<W>> rows, int index) {
    List<Value<W>> column = new ArrayList<>();
    for (Value<W> row : rows) {
      column.add(Values.members(row).get(index));
    }
    return new Value.Group<>(column);
  }

  private static <W extends Word<W>> Value<W> onScalars(Machine<W> machine, Step<W> step) {
    return switch (step.op().signature()) {
      case INT_UNARY -> IntegerMeanings.unary(step);
      case INT_BINARY -> IntegerMeanings.binary(machine, step);
      case INT_TERNARY -> IntegerMeanings.funnelShift(step);
      case INT_COMPARE, INT_ORDER -> IntegerMeanings.compare(step);
      case INT_CHECKED -> IntegerMeanings.checked(step);
      case INT_WIDEN, INT_NARROW ->
          step.op() == Op.ANYEXT
              ? IntegerMeanings.widenAnyhow(machine, step)
              : IntegerMeanings.resize(step);
      case ADDRESS_SUM -> IntegerMeanings.address(step);
      case CONDITION, SAME -> step.operands().get(0);
      case FP_UNARY, FP_BINARY, FP_TERNARY -> FloatMeanings.arithmetic(machine, step);
      case FP_COMPARE -> FloatMeanings.compare(machine, step);
      case FP_TEST -> FloatMeanings.testClass(step);
      case FP_WIDEN, FP_NARROW -> ConversionMeanings.betweenFloats(machine, step);
      case FP_TO_INT -> ConversionMeanings.toInteger(machine, step);
      case INT_TO_FP -> ConversionMeanings.fromInteger(machine, step);
      case PTR_TO_INT -> PointerMeanings.toInteger(step);
      case INT_TO_PTR -> PointerMeanings.fromInteger(machine, step);
      case PTR_OFFSET, PTR_SCALED -> PointerMeanings.offset(machine, step);
      case CHOICE -> select(machine, step);
      default -> throw new IllegalArgumentException(step.op() + " has no meaning");
    };
  }

  private static <W extends Word<W>> Value<W> select(Machine<W> machine, Step<W> step) {
    Value<W> chosen = Values.pick(step.bits(0), step.operands().get(1), step.operands().get(2));
    if (step.type().scalar().kind() == Type.Kind.FLOAT) {
      chosen = FloatMeanings.passThrough(machine, step, chosen);
    }
    return Values.poisonIf(step.poison(0), chosen);
  }
}
