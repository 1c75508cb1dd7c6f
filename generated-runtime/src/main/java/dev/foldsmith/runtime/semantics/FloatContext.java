package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;

/**
 * What surrounds the arithmetic of one floating-point step: fast-math flags, flushing, the choice
 * of NaN, rounding and exceptions.
 *
 * <p>Every choice is one bit, and costs the prover a quantifier. So a bit does two jobs that never
 * meet: where the result is NaN it picks that NaN, and elsewhere it picks the sign of a zero
 * operand or whether to flush.
 */
final class FloatContext<W extends Word<W>> {
  private final Machine<W> machine;
  private final Step<W> step;
  private final List<W> operandChoices = new ArrayList<>();
  private W exceptions;

  FloatContext(Machine<W> machine, Step<W> step) {
    this.machine = machine;
    this.step = step;
    this.exceptions = machine.constant(FpExceptions.WIDTH, 0);
  }

  boolean isStrict() {
    return step.op().isStrict();
  }

  /** A truth value that is left open, and usually false. */
  W choice() {
    return machine.choose(machine.constant(1, 0));
  }

  private W operandChoice(int operand) {
    while (operandChoices.size() <= operand) {
      operandChoices.add(choice());
    }
    return operandChoices.get(operand);
  }

  private FloatFormat formatOf(int operand) {
    return step.operandTypes().get(operand).format();
  }

  /** An operand's bits, with the sign of a zero left open under {@code nsz}. */
  W operand(int index) {
    FloatFormat format = formatOf(index);
    W x = step.bits(index);
    W flips = step.has(Flags.NSZ).and(format.isZero(x)).and(operandChoice(index));
    return format.withSign(x, format.isSignSet(x).xor(flips));
  }

  /** The operands as arithmetic reads them. A zero that comes of flushing has a fixed sign. */
  List<W> inputs() {
    List<W> inputs = new ArrayList<>();
    for (int i = 0; i < step.operands().size(); i++) {
      inputs.add(flushInput(formatOf(i), operand(i)));
    }
    return inputs;
  }

  /** An operand as it is read by an operation that cannot tell the zeros apart. */
  W inputOfEitherZero(int index) {
    return flushInput(formatOf(index), step.bits(index));
  }

  W flushInput(FloatFormat format, W x) {
    return Denormals.flush(format, machine.inputMode(format), x);
  }

  W rounding(Rounding direction) {
    return machine.constant(Rounding.WIDTH, direction.code());
  }

  /** The direction in which this step rounds. */
  W rounding() {
    if (!isStrict()) {
      return rounding(Rounding.NEAREST_EVEN);
    }
    W code = step.flags().extract(Flags.ROUNDING_SHIFT + Rounding.WIDTH - 1, Flags.ROUNDING_SHIFT);
    return code.ugt(rounding(Rounding.NEAREST_AWAY)).pick(machine.dynamicRounding(), code);
  }

  /** Plain IEEE arithmetic, whose exceptions count where {@code happens} holds. */
  W computeIf(W happens, FloatOp op, List<W> operands) {
    FloatFormat format = step.type().format();
    W rounding = rounding();
    if (isStrict()) {
      W raised = machine.computeExceptions(op, format, rounding, operands);
      signal(happens.pick(raised, raised.zero()));
    }
    return machine.compute(op, format, rounding, operands);
  }

  W compute(FloatOp op, List<W> operands) {
    return computeIf(machine.constant(1, 1), op, operands);
  }

  void signal(W more) {
    exceptions = exceptions.or(more);
  }

  /** A result, flushed where {@code chosen} holds and the mode allows. */
  W flushOutputIf(W chosen, W x) {
    FloatFormat format = step.type().format();
    W output = chosen.pick(Denormals.flush(format, machine.outputMode(format), x), x);
    if (isStrict()) {
      signal(FpExceptions.when(output.ne(x), FpExceptions.UNDERFLOW | FpExceptions.INEXACT));
    }
    return output;
  }

  /** The result of arithmetic that gave {@code x}. */
  Value<W> rounded(W x) {
    FloatFormat format = step.type().format();
    W choice = choice();
    W nan = someNaN(format);
    W signed = format.withSign(nan, format.isSignSet(nan).xor(choice));
    W bits = format.isNaN(x).pick(signed, flushOutputIf(choice, x));
    return result(bits, breaksPromise(format, x));
  }

  /** A NaN with no payload or that of a NaN operand; signalling only if that operand is. */
  private W someNaN(FloatFormat format) {
    W nan = format.quietNaN().asWord(step.flags());
    for (int i = step.operands().size() - 1; i >= 0; i--) {
      FloatFormat from = formatOf(i);
      W operand = step.bits(i);
      W copied = from == format ? operand : format.convertNaN(from, operand);
      nan = from.isNaN(operand).andNot(operandChoice(i)).pick(copied, nan);
    }
    boolean alwaysQuiet = isStrict() || step.op() == Op.CANONICALIZE;
    return alwaysQuiet ? format.quieted(nan) : choice().pick(nan, format.quieted(nan));
  }

  /** The result of an operation on floating-point operands that leaves nothing more open. */
  Value<W> result(W bits, W poison) {
    W broken = poison;
    for (int i = 0; i < step.operands().size(); i++) {
      broken = broken.or(breaksPromise(formatOf(i), step.bits(i)));
    }
    return finish(bits, broken);
  }

  /** Ends the step, raising its exceptions. Under {@code maytrap} they may be lost. */
  Value<W> finish(W bits, W poison) {
    if (isStrict()) {
      W raises = step.has(Flags.STRICT_EXCEPTIONS).or(step.has(Flags.MAY_TRAP).andNot(choice()));
      machine.raise(raises.pick(exceptions, exceptions.zero()));
    }
    return new Value.Number<>(bits, step.anyOperandPoison().or(poison));
  }

  private W breaksPromise(FloatFormat format, W x) {
    if ((step.op().allowedFlags() & Flags.NNAN) == 0) {
      return machine.constant(1, 0);
    }
    return step.has(Flags.NNAN)
        .and(format.isNaN(x))
        .or(step.has(Flags.NINF).and(format.isInfinite(x)));
  }
}
