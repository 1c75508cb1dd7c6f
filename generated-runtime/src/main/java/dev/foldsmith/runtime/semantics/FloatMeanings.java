package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Word;
import java.util.List;

/** The meanings of the operations within one floating-point format. */
final class FloatMeanings {
  private FloatMeanings() {}

  static <W extends Word<W>> Value<W> arithmetic(Machine<W> machine, Step<W> step) {
    FloatContext<W> context = new FloatContext<>(machine, step);
    FloatFormat format = step.type().format();
    W never = machine.constant(1, 0);
    return switch (step.op()) {
      case FNEG -> context.result(format.negate(context.operand(0)), never);
      case FABS -> context.result(format.magnitude(step.bits(0)), never);
      case COPYSIGN -> {
        W sign = format.isSignSet(context.operand(1));
        yield context.result(format.withSign(step.bits(0), sign), never);
      }
      default -> context.rounded(compute(machine, context, step.op(), format));
    };
  }

  private static <W extends Word<W>> W compute(
      Machine<W> machine, FloatContext<W> context, Op op, FloatFormat format) {
    List<W> inputs = context.inputs();
    W a = inputs.get(0);
    return switch (op) {
      case FADD, STRICT_FADD -> context.compute(FloatOp.ADD, inputs);
      case FSUB, STRICT_FSUB ->
          context.compute(FloatOp.ADD, List.of(a, format.negate(inputs.get(1))));
      case FMUL, STRICT_FMUL -> context.compute(FloatOp.MULTIPLY, inputs);
      case FDIV, STRICT_FDIV -> context.compute(FloatOp.DIVIDE, inputs);
      case FREM, STRICT_FREM -> context.compute(FloatOp.REMAINDER, inputs);
      case SQRT, STRICT_SQRT -> context.compute(FloatOp.SQUARE_ROOT, inputs);
      case FMA, STRICT_FMA -> context.compute(FloatOp.FUSED_MULTIPLY_ADD, inputs);
      case FMULADD, STRICT_FMULADD -> fusedOrNot(context, format, inputs);
      case CANONICALIZE -> a;
      case FLOOR -> integral(machine, format, Rounding.DOWNWARD, a);
      case CEIL -> integral(machine, format, Rounding.UPWARD, a);
      case FTRUNC -> integral(machine, format, Rounding.TOWARD_ZERO, a);
      case ROUND -> integral(machine, format, Rounding.NEAREST_AWAY, a);
      case ROUNDEVEN, RINT, NEARBYINT -> integral(machine, format, Rounding.NEAREST_EVEN, a);
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM ->
          extreme(op, format, a, inputs.get(1));
      default -> Axioms.apply(machine, op, format, inputs);
    };
  }

  static <W extends Word<W>> W integral(
      Machine<W> machine, FloatFormat format, Rounding direction, W x) {
    W rounding = machine.constant(Rounding.WIDTH, direction.code());
    return machine.compute(FloatOp.ROUND_TO_INTEGRAL, format, rounding, List.of(x));
  }

  private static <W extends Word<W>> W fusedOrNot(
      FloatContext<W> context, FloatFormat format, List<W> inputs) {
    W apart = context.choice();
    W fused = context.computeIf(apart.not(), FloatOp.FUSED_MULTIPLY_ADD, inputs);
    W product = context.computeIf(apart, FloatOp.MULTIPLY, inputs.subList(0, 2));
    W passed =
        context.flushInput(format, context.flushOutputIf(apart.and(context.choice()), product));
    return apart.pick(context.computeIf(apart, FloatOp.ADD, List.of(passed, inputs.get(2))), fused);
  }

  /** All six order -0.0 below +0.0, and treat a signalling NaN as a quiet one. */
  private static <W extends Word<W>> W extreme(Op op, FloatFormat format, W a, W b) {
    boolean least = op == Op.MINNUM || op == Op.MINIMUM || op == Op.MINIMUMNUM;
    W firstWins = least ? format.precedes(a, b) : format.precedes(b, a);
    boolean nanWins = op == Op.MINIMUM || op == Op.MAXIMUM;
    W forFirst = format.isNaN(nanWins ? a : b);
    W forSecond = format.isNaN(nanWins ? b : a);
    return forFirst.or(firstWins.andNot(forSecond)).pick(a, b);
  }

  static <W extends Word<W>> Value<W> compare(Machine<W> machine, Step<W> step) {
    FloatContext<W> context = new FloatContext<>(machine, step);
    FloatFormat format = step.operandTypes().get(0).format();
    W a = context.inputOfEitherZero(0);
    W b = context.inputOfEitherZero(1);
    if (context.isStrict()) {
      W invalid =
          step.op() == Op.STRICT_FCMPS
              ? format.isUnordered(a, b)
              : format.isSignalling(a).or(format.isSignalling(b));
      context.signal(FpExceptions.when(invalid, FpExceptions.INVALID));
    }
    W holds = Predicates.holdsOnFloats(format, step.predicateCode(), a, b);
    return context.result(holds, holds.zero());
  }

  static <W extends Word<W>> Value<W> testClass(Step<W> step) {
    W actual = step.operandTypes().get(0).format().classOf(step.bits(0));
    W asked = step.bits(1).zextOrTrunc(actual);
    return new Value.Number<>(actual.intersects(asked), step.anyOperandPoison());
  }

  /** The value that a select or phi has picked, under that node's fast-math flags. */
  static <W extends Word<W>> Value<W> passThrough(Machine<W> machine, Step<W> step, Value<W> x) {
    Step<W> picked =
        new Step<>(
            step.op(),
            step.type(),
            step.like(),
            step.flags(),
            null,
            List.of(step.type()),
            List.of(x));
    FloatContext<W> context = new FloatContext<>(machine, picked);
    return context.result(context.operand(0), machine.constant(1, 0));
  }
}
