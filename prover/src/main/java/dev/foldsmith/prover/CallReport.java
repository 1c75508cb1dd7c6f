package dev.foldsmith.prover;

import dev.foldsmith.prover.encode.CallPair;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.Interpreter;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Describes a call on which two functions differ. */
record CallReport(Function source, CallPair<Bits> calls) {

  Refinement.Fails describe() {
    List<String> lines = new ArrayList<>();
    lines.add("counterexample:" + (source.arguments().isEmpty() ? " any call" : ""));
    for (Node parameter : source.arguments()) {
      lines.add(
          "  %"
              + parameter.name()
              + " = "
              + argument(parameter.type(), calls.arguments().get(parameter.id())));
    }
    Notation.describeModes(calls.environment(), lines);
    if (calls.environment().rounding().isTrue()) {
      lines.add(
          "rounding "
              + Rounding.of(calls.environment().rounding())
                  .name()
                  .toLowerCase(Locale.ROOT)
                  .replace('_', ' '));
    }
    lines.add("source " + outcome(calls.before()));
    lines.add("target " + outcome(calls.after()));
    return new Refinement.Fails(fault(), lines);
  }

  private String fault() {
    Value<Bits> result = calls.after().result();
    if (calls.after().undefined().isTrue()) {
      return "the target adds undefined behaviour";
    } else if (result != null && calls.differs().isTrue()) {
      return Values.anyPoison(result, Bits.FALSE).isTrue()
          ? "the target is more poisonous"
          : "the results differ";
    }
    return calls.changesErrno().isTrue() ? "errno differs" : "the floating-point exceptions differ";
  }

  private static String argument(Type type, Argument<Bits> argument) {
    Value<Bits> mask = argument.undefBits();
    String value = Notation.inFull(type, argument.value());
    List<Bits> open = mask == null ? List.of() : Values.scalars(mask);
    if (open.stream().noneMatch(Bits::isTrue)) {
      return value;
    }
    return open.stream().allMatch(bits -> bits.isAllOnes().isTrue())
        ? "undef (" + type + ")"
        : value
            + ", but undef in the bits "
            + String.join(", ", open.stream().map(Notation::hex).toList());
  }

  private String outcome(Interpreter.Outcome<Bits> call) {
    if (call.undefined().isTrue()) {
      return "has undefined behaviour";
    }
    Value<Bits> result = call.result();
    Value<Bits> again = call.resultAgain();
    return "returns"
        + (result == null ? "" : " " + Notation.brief(source.returnType(), result))
        + (again == null || again.equals(result)
            ? ""
            : ", and read again " + Notation.brief(source.returnType(), again))
        + (calls.changesExceptions().isTrue()
            ? ", raising " + Notation.exceptions(call.exceptions())
            : "")
        + (calls.changesErrno().isTrue() ? ", with errno " + call.errno().signedLong() : "");
  }
}
