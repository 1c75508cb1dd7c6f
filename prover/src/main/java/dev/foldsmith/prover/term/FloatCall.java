package dev.foldsmith.prover.term;

import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import java.util.List;

/**
 * A function of IEEE arithmetic. Its first operand is the rounding direction, a code that names
 * none meaning to nearest, and its only NaN is the usual quiet one.
 */
public sealed interface FloatCall {
  /** An operation within one format. */
  record Compute(FloatOp op, FloatFormat format) implements FloatCall {}

  /** A conversion between formats. */
  record Convert(FloatFormat from, FloatFormat to) implements FloatCall {}

  /** A conversion from an integer. */
  record FromInteger(FloatFormat to, boolean signed) implements FloatCall {}

  default Bits evaluate(List<Bits> operands) {
    ConcreteMachine machine = new ConcreteMachine();
    Bits code = operands.get(0);
    Bits rounding =
        code.ult(code.constant(Rounding.values().length))
            .pick(code, code.constant(Rounding.NEAREST_EVEN.code()));
    if (this instanceof Compute call) {
      List<Bits> numbers = operands.subList(1, operands.size());
      return plain(call.format, machine.compute(call.op, call.format, rounding, numbers));
    } else if (this instanceof Convert call) {
      return plain(call.to, machine.convert(call.from, call.to, rounding, operands.get(1)));
    }
    FromInteger call = (FromInteger) this;
    return machine.fromInteger(call.to, call.signed, rounding, operands.get(1));
  }

  private static Bits plain(FloatFormat format, Bits result) {
    return format.isNaN(result).pick(format.quietNaN(), result);
  }
}
