package dev.foldsmith.testkit;

import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import dev.foldsmith.runtime.semantics.Denormals;
import dev.foldsmith.runtime.semantics.Interpreter;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import dev.foldsmith.runtime.witness.Witness;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a witness may do on one input. The semantics leave choices open, such as the sign of a NaN,
 * so runs differ by the choices at which they depart from the usual one.
 */
final class Runs {
  /** The runs that may be spent on finding choices that agree with a result. */
  private static final int SEARCH_BUDGET = 20_000;

  /** The end of one run. Its value means nothing if it is undefined. */
  record Result(Value<Bits> value, boolean isUndefined, Bits exceptions) {
    boolean allows(Result other) {
      return isUndefined
          || (!other.isUndefined
              && exceptions.equals(other.exceptions)
              && Values.refines(other.value, value, Bits.FALSE).isTrue());
    }

    @Override
    public String toString() {
      return isUndefined ? "undefined behaviour" : Input.describe(value);
    }
  }

  private final Witness witness;
  private final Input input;
  private int choiceCount;

  Runs(Witness witness, Input input) {
    this.witness = witness;
    this.input = input;
  }

  Result usual() {
    return run(witness.result(), List.of());
  }

  /** The results of the usual run, and of each that departs from it once. */
  Set<Result> results() {
    return results(witness.result());
  }

  private Set<Result> results(Node subject) {
    Set<Result> results = new LinkedHashSet<>(List.of(run(subject, List.of())));
    for (int choice = 0; choice < choiceCount; choice++) {
      results.add(run(subject, List.of(choice)));
    }
    return results;
  }

  /** Whether the answer is true of all {@link #results} of its subject. */
  boolean confirm(Witness.Answer answer) {
    Type type = Witness.asNumber(answer.subject().type());
    for (Result result : results(answer.subject())) {
      Bits poison = Values.anyPoison(result.value(), Bits.FALSE);
      Bits bits = type.isAggregate() ? Bits.FALSE : Values.bits(result.value());
      if (!result.isUndefined()
          && !answer.analysis().holds(type, bits, poison, answer.word()).isTrue()) {
        return false;
      }
    }
    return true;
  }

  /** Whether some choices give a result that this one refines. Fewer departures are tried first. */
  boolean mayGive(Result other) {
    if (usual().allows(other) || choosesWholeWords()) {
      return true;
    }
    Deque<List<Integer>> pending = new ArrayDeque<>(List.of(List.of()));
    for (int left = SEARCH_BUDGET; left > 0 && !pending.isEmpty(); left--) {
      List<Integer> departures = pending.remove();
      if (run(witness.result(), departures).allows(other)) {
        return true;
      }
      int first = departures.isEmpty() ? 0 : departures.get(departures.size() - 1) + 1;
      for (int choice = first; choice < choiceCount && pending.size() < left; choice++) {
        pending.add(Stream.concat(departures.stream(), Stream.of(choice)).toList());
      }
    }
    return false;
  }

  /**
   * Undef, frozen poison and anyext have too many values to search, so such an input refutes
   * nothing.
   */
  private boolean choosesWholeWords() {
    for (Node node : witness.instructions()) {
      boolean readsUndef =
          IntStream.range(0, node.operandCount()).anyMatch(i -> node.operand(i).op() == Op.UNDEF);
      if (readsUndef
          || node.op() == Op.ANYEXT
          || (node.op() == Op.FREEZE
              && Values.anyPoison(run(node.operand(0), List.of()).value(), Bits.FALSE).isTrue())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Runs the witness as though it returned {@code subject}, and without its calls for extra uses.
   */
  private Result run(Node subject, List<Integer> departures) {
    witness.instructions().stream().filter(node -> node.op() == Op.CALL).forEach(Node::erase);
    Node exit = witness.function().entry().terminator();
    Node result = witness.result();
    exit.setOperand(0, subject);
    Chooser machine = new Chooser(departures);
    Interpreter.Outcome<Bits> outcome =
        Interpreter.run(
            machine,
            witness.function(),
            input.arguments().values().stream().map(Argument::of).toList());
    exit.setOperand(0, result);
    choiceCount = machine.made;
    return new Result(
        Objects.requireNonNull(outcome.result()),
        outcome.undefined().isTrue(),
        outcome.exceptions());
  }

  private final class Chooser extends ConcreteMachine {
    private final List<Integer> departures;
    int made;

    Chooser(List<Integer> departures) {
      this.departures = departures;
    }

    @Override
    public Bits choose(Bits usual) {
      return departures.contains(made++) ? usual.not() : usual;
    }

    @Override
    public Bits inputMode(FloatFormat format) {
      return inForce(Denormals.inputMode(declared(format)));
    }

    @Override
    public Bits outputMode(FloatFormat format) {
      return inForce(Denormals.outputMode(declared(format)));
    }

    private Bits declared(FloatFormat format) {
      return Bits.of(Denormals.DECLARED_WIDTH, witness.function().denormalModes(format));
    }

    private Bits inForce(Bits mode) {
      return mode.unsignedLong() == DenormalModes.DYNAMIC
          ? mode.constant(input.dynamicMode())
          : mode;
    }
  }
}
