package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.Word;
import java.util.List;

/**
 * What a meaning needs besides words: choices, undefined behaviour and IEEE arithmetic.
 *
 * <p>The arithmetic is plain IEEE 754 on bit patterns. It flushes nothing, and which NaN it gives
 * is unspecified. A {@code rounding} is the code of a {@code Rounding}.
 */
public interface Machine<W extends Word<W>> {
  W constant(int width, long value);

  /** Any word as wide as {@code usual}, which is what a machine that must pick one takes. */
  W choose(W usual);

  void undefinedIf(W condition);

  /**
   * Records the floating-point exceptions of a strict operation, as a set of {@code FpExceptions}.
   */
  void raise(W exceptions);

  /** The {@link Denormals} mode in force for operands of this format; never dynamic. */
  W inputMode(FloatFormat format);

  /** The {@link Denormals} mode in force for results of this format; never dynamic. */
  W outputMode(FloatFormat format);

  /** The rounding direction that {@code round.dynamic} stands for. */
  W dynamicRounding();

  W compute(FloatOp op, FloatFormat format, W rounding, List<W> operands);

  W convert(FloatFormat from, FloatFormat to, W rounding, W value);

  W fromInteger(FloatFormat to, boolean signed, W rounding, W value);

  /** The exceptions that {@link #compute} raises. */
  default W computeExceptions(FloatOp op, FloatFormat format, W rounding, List<W> operands) {
    return DerivedExceptions.ofCompute(this, op, format, rounding, operands);
  }

  /** The exceptions that {@link #convert} raises. */
  default W convertExceptions(FloatFormat from, FloatFormat to, W rounding, W value) {
    return DerivedExceptions.ofConvert(this, from, to, rounding, value);
  }

  /** The exceptions that {@link #fromInteger} raises. */
  default W fromIntegerExceptions(FloatFormat to, boolean signed, W rounding, W value) {
    return DerivedExceptions.ofFromInteger(this, to, signed, rounding, value);
  }

  /** Rounds toward zero. Unspecified where the result does not fit. */
  W toInteger(FloatFormat from, boolean signed, W value, W like);

  /** Whether {@code value} is finite and, rounded toward zero, fits the width of {@code like}. */
  W fitsInteger(FloatFormat from, boolean signed, W value, W like);

  /** A function of which nothing is known except that equal arguments give equal results. */
  W unknown(String function, W like, List<W> arguments);

  /** Restricts the results of {@link #unknown} functions. */
  void axiom(W truth);
}
