package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.term.FloatCall;
import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Machine;
import java.util.ArrayList;
import java.util.List;

/** The world of solver terms. */
public final class SymbolicWorld implements World<Term> {
  private final Terms terms = new Terms();

  @Override
  public Term input(String name, Width width) {
    return terms.variable(name, width);
  }

  @Override
  public Term constant(Bits value, Width width) {
    return terms.constant(width, value);
  }

  @Override
  public Term sizeOf(Width width) {
    return terms.sizeOf(width);
  }

  @Override
  public Machine<Term> machine(Effects<Term> effects) {
    return new SymbolicMachine(terms, effects);
  }

  private record SymbolicMachine(Terms terms, Effects<Term> effects) implements Machine<Term> {
    @Override
    public Term constant(int width, long value) {
      return terms.constant(Bits.of(width, value));
    }

    @Override
    public Term choose(Term usual) {
      return effects.choose(usual.width(), usual);
    }

    @Override
    public void undefinedIf(Term condition) {
      effects.undefinedIf(condition);
    }

    @Override
    public void raise(Term exceptions) {
      effects.raise(exceptions);
    }

    @Override
    public void axiom(Term truth) {
      effects.axiom(truth);
    }

    @Override
    public Term inputMode(FloatFormat format) {
      return effects.environment().inputMode(format);
    }

    @Override
    public Term outputMode(FloatFormat format) {
      return effects.environment().outputMode(format);
    }

    @Override
    public Term dynamicRounding() {
      return effects.environment().rounding();
    }

    @Override
    public Term compute(FloatOp op, FloatFormat format, Term rounding, List<Term> operands) {
      if (op == FloatOp.ROUND_TO_INTEGRAL && !format.storesLeadingBit()) {
        return ExactFloats.roundToIntegral(format, rounding, operands.get(0));
      }
      return call(new FloatCall.Compute(op, format), format, rounding, operands);
    }

    @Override
    public Term convert(FloatFormat from, FloatFormat to, Term rounding, Term value) {
      if (ExactFloats.widens(from, to)) {
        return ExactFloats.widen(from, to, value);
      }
      return call(new FloatCall.Convert(from, to), to, rounding, List.of(value));
    }

    @Override
    public Term fromInteger(FloatFormat to, boolean signed, Term rounding, Term value) {
      // One function of one width, so that conversions of equal numbers are seen to be equal.
      Width whole = Width.of(Math.max(value.width().max(), Long.SIZE) + 1);
      Term number = signed ? value.signedResize(whole) : value.resize(whole);
      return call(new FloatCall.FromInteger(to, true), to, rounding, List.of(number));
    }

    private Term call(FloatCall call, FloatFormat result, Term rounding, List<Term> numbers) {
      List<Term> operands = new ArrayList<>(List.of(rounding));
      operands.addAll(numbers);
      return terms.make(Kind.FLOAT, Width.of(result.width()), call, operands);
    }

    @Override
    public Term toInteger(FloatFormat from, boolean signed, Term value, Term like) {
      return truncated(from, value, like).zextOrTrunc(like);
    }

    @Override
    public Term fitsInteger(FloatFormat from, boolean signed, Term value, Term like) {
      Term whole = truncated(from, value, like);
      Term inRange = exponent(from, value).slt(constant(Integer.SIZE, like.width().max()));
      return from.isFinite(value)
          .and(inRange)
          .and(signed ? whole.fitsSigned(like) : whole.fitsUnsigned(like));
    }

    /** The number rounded toward zero, exact where it is below two to the greatest width. */
    private Term truncated(FloatFormat from, Term value, Term like) {
      int point = from.precision() - 1;
      Term leading = from.exponentField(value).isZero().not();
      Term significand =
          leading
              .concat(from.fractionField(value))
              .resize(Width.of(Math.max(point + like.width().max() + 1, Integer.SIZE)));
      Term exponent = exponent(from, value);
      Term scaled = significand.shl(exponent.zextOrTrunc(significand));
      Term magnitude = scaled.extract(point + like.width().max(), point);
      magnitude = exponent.isNegative().pick(magnitude.zero(), magnitude);
      return from.isSignSet(value).pick(magnitude.negate(), magnitude);
    }

    private <W extends Word<W>> W exponent(FloatFormat format, W value) {
      W bias = value.constant(Integer.SIZE, format.bias());
      return format.exponentField(value).zextOrTrunc(bias).minus(bias);
    }

    @Override
    public Term unknown(String function, Term like, List<Term> arguments) {
      if (!like.width().isFixed() || !arguments.stream().allMatch(a -> a.width().isFixed())) {
        throw new IllegalArgumentException(function + " needs words of fixed width");
      }
      return terms.make(Kind.UNKNOWN, like.width(), function, List.copyOf(arguments));
    }
  }
}
