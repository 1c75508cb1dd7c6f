package dev.foldsmith.runtime.semantics;

import static dev.foldsmith.runtime.number.FpExceptions.DIVISION_BY_ZERO;
import static dev.foldsmith.runtime.number.FpExceptions.INEXACT;
import static dev.foldsmith.runtime.number.FpExceptions.INVALID;
import static dev.foldsmith.runtime.number.FpExceptions.OVERFLOW;
import static dev.foldsmith.runtime.number.FpExceptions.UNDERFLOW;
import static dev.foldsmith.runtime.number.FpExceptions.when;

import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The exceptions of arithmetic, for a machine that gives only its results: a result is inexact if
 * rounding it up and down disagree.
 *
 * <p>That leaves open whether a result that rounds to the largest or the smallest normal number was
 * out of range. There the answer is an unknown function of what fixes the exact magnitude.
 */
final class DerivedExceptions {
  private DerivedExceptions() {}

  static <W extends Word<W>> W ofCompute(
      Machine<W> machine, FloatOp op, FloatFormat format, W rounding, List<W> operands) {
    W anyNaN = machine.constant(1, 0);
    W anySignalling = anyNaN;
    W signs = anyNaN;
    List<W> key = new ArrayList<>();
    for (W operand : operands) {
      anyNaN = anyNaN.or(format.isNaN(operand));
      anySignalling = anySignalling.or(format.isSignalling(operand));
      signs = signs.xor(format.isSignSet(operand));
      key.add(format.magnitude(operand));
    }
    W result = machine.compute(op, format, rounding, operands);
    W raised = when(anySignalling.or(format.isNaN(result).andNot(anyNaN)), INVALID);
    if (op == FloatOp.REMAINDER || op == FloatOp.ROUND_TO_INTEGRAL) {
      return raised;
    }
    if (op == FloatOp.DIVIDE) {
      W pole = format.isZero(operands.get(1)).and(format.isFinite(operands.get(0)));
      raised = raised.or(when(pole.and(format.isInfinite(result)), DIVISION_BY_ZERO));
    } else if (op != FloatOp.SQUARE_ROOT) {
      W smaller = key.get(0).umin(key.get(1));
      key.set(1, key.get(0).umax(key.get(1)));
      key.set(0, smaller);
    }
    if (op == FloatOp.ADD || op == FloatOp.FUSED_MULTIPLY_ADD) {
      key.add(signs);
    }
    UnaryOperator<W> rounded = direction -> machine.compute(op, format, direction, operands);
    return raised.or(ofRounding(machine, op.name(), key, format, rounding, rounded));
  }

  static <W extends Word<W>> W ofConvert(
      Machine<W> machine, FloatFormat from, FloatFormat to, W rounding, W value) {
    UnaryOperator<W> rounded = direction -> machine.convert(from, to, direction, value);
    List<W> key = List.of(from.magnitude(value));
    return when(from.isSignalling(value), INVALID)
        .or(ofRounding(machine, from.name(), key, to, rounding, rounded));
  }

  static <W extends Word<W>> W ofFromInteger(
      Machine<W> machine, FloatFormat to, boolean signed, W rounding, W value) {
    W magnitude = signed ? value.abs() : value;
    W significant = magnitude.bitWidth().minus(magnitude.leadingZeros());
    W length = significant.zextOrTrunc(machine.constant(Integer.SIZE, 0));
    W down = machine.fromInteger(to, signed, code(machine, Rounding.DOWNWARD), value);
    W up = machine.fromInteger(to, signed, code(machine, Rounding.UPWARD), value);
    W overflows =
        to.isInfinite(machine.fromInteger(to, signed, rounding, value))
            .or(length.ugt(length.constant(to.bias() + 1L)));
    return when(down.ne(up), INEXACT).or(when(overflows, OVERFLOW));
  }

  private static <W extends Word<W>> W ofRounding(
      Machine<W> machine,
      String name,
      List<W> key,
      FloatFormat format,
      W rounding,
      UnaryOperator<W> rounded) {
    W downward = code(machine, Rounding.DOWNWARD);
    W upward = code(machine, Rounding.UPWARD);
    W result = rounded.apply(rounding);
    W down = format.magnitude(rounded.apply(downward));
    W up = format.magnitude(rounded.apply(upward));
    W inexact = down.ne(up).andNot(format.isNaN(result));

    W isDirected = rounding.eq(downward).or(rounding.eq(upward));
    W mirrored = rounding.xor(downward).xor(upward);
    List<W> arguments = new ArrayList<>(key);
    arguments.add(isDirected.and(format.isSignSet(result)).pick(mirrored, rounding));
    W beyond = machine.unknown("outOfRange." + name + "." + format, inexact, arguments);

    W normal = format.smallestNormal().asWord(result);
    W truncates =
        arguments.get(key.size()).eq(downward).or(rounding.eq(code(machine, Rounding.TOWARD_ZERO)));
    W overflows =
        format.isInfinite(result).or(format.isInfinite(down.umax(up)).and(truncates).and(beyond));
    W underflows = format.magnitude(result).ult(normal).or(down.umin(up).ult(normal).and(beyond));
    return when(inexact, INEXACT)
        .or(when(inexact.and(overflows), OVERFLOW))
        .or(when(inexact.and(underflows), UNDERFLOW));
  }

  private static <W extends Word<W>> W code(Machine<W> machine, Rounding direction) {
    return machine.constant(Rounding.WIDTH, direction.code());
  }
}
