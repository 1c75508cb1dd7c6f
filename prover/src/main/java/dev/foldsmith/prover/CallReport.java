package dev.foldsmith.prover;

import dev.foldsmith.prover.encode.CallPair;
import dev.foldsmith.prover.program.Trace;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
    describe("source ", calls.sourceTrace(), calls.before(), lines);
    describe("target ", calls.targetTrace(), calls.after(), lines);
    return new Refinement.Fails(fault(), lines);
  }

  private void describe(
      String side, Trace<Bits> trace, Interpreter.Outcome<Bits> call, List<String> lines) {
    trace.deeds().stream()
        .filter(deed -> deed.happens().isTrue())
        .forEach(deed -> lines.add(side + deed(deed.node(), deed.values())));
    boolean ends = trace.returns().isTrue() || call.undefined().isTrue();
    lines.add(side + (ends ? outcome(call) : "does not come back from that call"));
  }

  private static String deed(Node node, List<Value<Bits>> values) {
    if (node.op() == Op.CALL) {
      return IntStream.range(0, node.argumentCount())
          .mapToObj(i -> Notation.brief(node.operand(i).type(), values.get(i)))
          .collect(Collectors.joining(", ", "calls " + node.callee() + "(", ")"));
    }
    String place = Notation.brief(Type.PTR, values.get(1));
    return node.op() == Op.LOAD
        ? "loads " + Notation.brief(node.type(), values.get(0)) + " from " + place
        : "stores " + Notation.brief(node.operand(0).type(), values.get(0)) + " to " + place;
  }

  private String fault() {
    Value<Bits> result = calls.after().result();
    if (calls.after().undefined().isTrue()) {
      return "the target adds undefined behaviour";
    } else if (calls.changesCalls().isTrue()) {
      return "the calls differ";
    } else if (result != null && calls.differs().isTrue()) {
      return Values.anyPoison(result, Bits.FALSE).isTrue()
          ? "the target is more poisonous"
          : "the results differ";
    }
    if (calls.changesErrno().isTrue()) {
      return "errno differs";
    }
    return calls.changesExceptions().isTrue()
        ? "the floating-point exceptions differ"
        : "what is stored differs";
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
