package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Word;

/** The meanings of conversions to, from and between floating-point formats. */
final class ConversionMeanings {
  private ConversionMeanings() {}

  static <W extends Word<W>> Value<W> betweenFloats(Machine<W> machine, Step<W> step) {
    FloatContext<W> context = new FloatContext<>(machine, step);
    FloatFormat from = step.operandTypes().get(0).format();
    FloatFormat to = step.type().format();
    W x = context.inputs().get(0);
    W rounding = context.rounding();
    if (context.isStrict()) {
      context.signal(machine.convertExceptions(from, to, rounding, x));
    }
    return context.rounded(machine.convert(from, to, rounding, x));
  }

  static <W extends Word<W>> Value<W> fromInteger(Machine<W> machine, Step<W> step) {
    FloatContext<W> context = new FloatContext<>(machine, step);
    FloatFormat to = step.type().format();
    boolean signed = step.op() == Op.SITOFP || step.op() == Op.STRICT_SITOFP;
    W x = step.bits(0);
    W rounding = context.rounding();
    if (context.isStrict()) {
      context.signal(machine.fromIntegerExceptions(to, signed, rounding, x));
    }
    W poison =
        step.op() == Op.UITOFP ? step.has(Flags.NNEG).and(x.isNegative()) : machine.constant(1, 0);
    return context.finish(machine.fromInteger(to, signed, rounding, x), poison);
  }

  static <W extends Word<W>> Value<W> toInteger(Machine<W> machine, Step<W> step) {
    FloatContext<W> context = new FloatContext<>(machine, step);
    FloatFormat from = step.operandTypes().get(0).format();
    Op op = step.op();
    boolean signed = op == Op.FPTOSI || op == Op.FPTOSI_SAT || op == Op.STRICT_FPTOSI;
    W like = step.like();
    // A denormal truncates to zero, so flushing it shows only in the exceptions.
    W x = context.isStrict() ? context.inputOfEitherZero(0) : step.bits(0);
    W fits = machine.fitsInteger(from, signed, x, like);
    W truncated = machine.toInteger(from, signed, x, like);
    if (op == Op.FPTOSI_SAT || op == Op.FPTOUI_SAT) {
      W least = signed ? like.signedMin() : like.zero();
      W limit = from.isNaN(x).pick(like.zero(), from.isSignSet(x).pick(least, least.not()));
      return context.finish(fits.pick(truncated, limit), fits.zero());
    }
    if (context.isStrict()) {
      W whole = FloatMeanings.integral(machine, from, Rounding.TOWARD_ZERO, x);
      context.signal(FpExceptions.when(fits.not(), FpExceptions.INVALID));
      context.signal(FpExceptions.when(fits.and(whole.ne(x)), FpExceptions.INEXACT));
    }
    return context.finish(truncated, fits.not());
  }
}
