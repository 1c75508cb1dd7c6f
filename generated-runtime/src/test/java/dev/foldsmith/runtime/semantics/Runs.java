package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads functions, and interprets them on integers. */
final class Runs {
  /** What a call gave: its bits, or one of the two constants here, and its exceptions. */
  record Result(BigInteger bits, int exceptions) {}

  static final BigInteger POISON = BigInteger.valueOf(-1);
  static final BigInteger UNDEFINED = BigInteger.valueOf(-2);

  private Runs() {}

  /** The function {@code @f} of a module. */
  static Function parse(String module) {
    return IrReader.read(Source.of("test.ll", module)).function("f");
  }

  /** Arguments that are not given are zero. */
  static Result call(ConcreteMachine machine, Function function, List<Bits> values) {
    List<Argument<Bits>> arguments = new ArrayList<>();
    for (int i = 0; i < function.arguments().size(); i++) {
      Bits value = i < values.size() ? values.get(i) : Bits.FALSE;
      int width = function.arguments().get(i).type().width();
      arguments.add(Argument.of(Steps.number(value.zextOrTrunc(width))));
    }
    return result(Interpreter.run(machine, function, arguments));
  }

  static Result result(Interpreter.Outcome<Bits> outcome) {
    Value<Bits> value = Objects.requireNonNull(outcome.result());
    BigInteger bits = Steps.isPoison(value) ? POISON : Values.bits(value).unsignedValue();
    return new Result(
        outcome.undefined().isTrue() ? UNDEFINED : bits, (int) outcome.exceptions().unsignedLong());
  }
}
