package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.SoftFloat;
import java.math.BigInteger;
import java.util.List;

/**
 * Runs meanings on concrete values, and records what they do besides giving a result.
 *
 * <p>It makes the usual choices, and knows one plausible function for each unknown one. A subclass
 * may override {@link #choose} and {@link #unknown}, to try every choice or to replay a
 * counterexample, and the modes, to give each format its own.
 */
public class ConcreteMachine implements Machine<Bits> {
  private final Bits inputMode;
  private final Bits outputMode;
  private final Rounding dynamicRounding;
  private boolean undefined;
  private boolean axiomsHold = true;
  private int exceptions;

  /** A machine that flushes nothing and rounds to nearest. */
  public ConcreteMachine() {
    this(DenormalModes.IEEE, DenormalModes.IEEE, Rounding.NEAREST_EVEN);
  }

  /** The two {@link Denormals} modes serve every format, and neither may be dynamic. */
  public ConcreteMachine(int inputMode, int outputMode, Rounding dynamicRounding) {
    this.inputMode = Bits.of(Denormals.MODE_WIDTH, inputMode);
    this.outputMode = Bits.of(Denormals.MODE_WIDTH, outputMode);
    this.dynamicRounding = dynamicRounding;
  }

  /** Whether any step so far had undefined behaviour. */
  public boolean isUndefined() {
    return undefined;
  }

  /** Whether the results of {@link #unknown} have met every axiom so far. */
  public boolean axiomsHold() {
    return axiomsHold;
  }

  /** The {@link FpExceptions} raised so far. */
  public int exceptions() {
    return exceptions;
  }

  @Override
  public Bits constant(int width, long value) {
    return Bits.of(width, value);
  }

  @Override
  public Bits choose(Bits usual) {
    return usual;
  }

  @Override
  public void undefinedIf(Bits condition) {
    undefined |= condition.isTrue();
  }

  @Override
  public void raise(Bits raised) {
    exceptions |= (int) raised.unsignedLong();
  }

  @Override
  public void axiom(Bits truth) {
    axiomsHold &= truth.isTrue();
  }

  @Override
  public Bits inputMode(FloatFormat format) {
    return inputMode;
  }

  @Override
  public Bits outputMode(FloatFormat format) {
    return outputMode;
  }

  @Override
  public Bits dynamicRounding() {
    return Bits.of(Rounding.WIDTH, dynamicRounding.code());
  }

  @Override
  public Bits compute(FloatOp op, FloatFormat format, Bits rounding, List<Bits> operands) {
    return new SoftFloat(format, Rounding.of(rounding)).compute(op, operands);
  }

  @Override
  public Bits computeExceptions(
      FloatOp op, FloatFormat format, Bits rounding, List<Bits> operands) {
    SoftFloat arithmetic = new SoftFloat(format, Rounding.of(rounding));
    arithmetic.compute(op, operands);
    return Bits.of(FpExceptions.WIDTH, arithmetic.exceptions());
  }

  @Override
  public Bits convert(FloatFormat from, FloatFormat to, Bits rounding, Bits value) {
    return new SoftFloat(to, Rounding.of(rounding)).fromFloat(from, value);
  }

  @Override
  public Bits convertExceptions(FloatFormat from, FloatFormat to, Bits rounding, Bits value) {
    SoftFloat arithmetic = new SoftFloat(to, Rounding.of(rounding));
    arithmetic.fromFloat(from, value);
    return Bits.of(FpExceptions.WIDTH, arithmetic.exceptions());
  }

  @Override
  public Bits fromInteger(FloatFormat to, boolean signed, Bits rounding, Bits value) {
    return new SoftFloat(to, Rounding.of(rounding))
        .fromInteger(signed ? value.signedValue() : value.unsignedValue());
  }

  @Override
  public Bits toInteger(FloatFormat from, boolean signed, Bits value, Bits like) {
    BigInteger whole = SoftFloat.toInteger(from, value);
    return whole == null ? like.zero() : Bits.of(like.width(), whole);
  }

  @Override
  public Bits fitsInteger(FloatFormat from, boolean signed, Bits value, Bits like) {
    BigInteger whole = SoftFloat.toInteger(from, value);
    return Bits.of(
        whole != null
            && (signed || whole.signum() >= 0)
            && whole.bitLength() <= like.width() - (signed ? 1 : 0));
  }

  /** Every real allocation spans the positive addresses, and no call sets {@code errno}. */
  @Override
  public Bits unknown(String function, Bits like, List<Bits> arguments) {
    Bits first = arguments.get(0);
    return switch (function) {
      case PointerMeanings.OWNER -> like.constant(1);
      case PointerMeanings.START -> first.isTrue() ? like.constant(1) : like.zero();
      case PointerMeanings.END -> first.isTrue() ? like.signedMax() : like.zero();
      default -> approximate(function, like, arguments);
    };
  }

  private static Bits approximate(String function, Bits like, List<Bits> arguments) {
    for (Op op : Op.values()) {
      if (op.isAxiomatic()) {
        for (FloatFormat format : FloatFormat.values()) {
          if (function.equals(Axioms.functionName(op, format))) {
            return ApproximateMath.apply(op, format, arguments);
          }
        }
      }
    }
    return like.zero();
  }
}
