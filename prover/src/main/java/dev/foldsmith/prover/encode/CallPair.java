package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.program.Outside;
import dev.foldsmith.prover.program.Survey;
import dev.foldsmith.prover.program.Trace;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.Interpreter;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two functions called on the same arguments, and what it takes for the second to differ. */
public final class CallPair<W extends Word<W>> {
  private final World<W> world;
  private final Environment<W> environment;
  private final List<Argument<W>> arguments = new ArrayList<>();
  private final Effects<W> sourceEffects;
  private final Effects<W> targetEffects;
  private final Interpreter.Outcome<W> before;
  private final Interpreter.Outcome<W> after;
  private final Survey survey;
  private final Trace<W> sourceTrace;
  private final Trace<W> targetTrace;
  private final boolean comparesTwoReads;
  private W canonical;

  /** The functions have one type and the same denormal modes. */
  public CallPair(Function source, Function target, boolean allowsUndef, World<W> world) {
    this.world = world;
    survey = new Survey(source, target);
    survey.requireSupported();
    environment = new Environment<>(world, source);
    sourceEffects = new Effects<>(world, environment, "source");
    targetEffects = new Effects<>(world, environment, "target");
    canonical = world.truth(true);
    Interpreter.requireSupportedSignature(world.machine(sourceEffects), source);
    for (Node parameter : source.arguments()) {
      String name = "argument " + parameter.id();
      boolean mayBeUndef = allowsUndef && !source.argumentAttributes(parameter).has("noundef");
      arguments.add(
          new Argument<>(
              input(parameter.type(), name),
              mayBeUndef ? input(parameter.type(), name + " undef") : null));
    }
    Outside<W> outside = new Outside<>(source, arguments, allowsUndef);
    sourceTrace = new Trace<>(outside, world.machine(sourceEffects), source, "source");
    targetTrace = new Trace<>(outside, world.machine(targetEffects), target, "target");
    before = Interpreter.run(world.machine(sourceEffects), source, arguments, sourceTrace);
    after = Interpreter.run(world.machine(targetEffects), target, arguments, targetTrace);
    // A freeze chooses once for all reads of the result, which no single read shows.
    comparesTwoReads = before.choices().keySet().stream().anyMatch(node -> node.op() == Op.FREEZE);
  }

  private Value<W> input(Type type, String name) {
    if (type.isVector() || type.isAggregate()) {
      return new Value.Group<>(
          IntStream.range(0, (int) type.length())
              .mapToObj(i -> input(type.member(i), name + "." + i))
              .toList());
    }
    W poison = world.input(name + " poison", Width.TRUTH);
    if (type.isPointer()) {
      W allocation = world.input(name + " allocation", Width.of(Value.Pointer.ALLOCATION_WIDTH));
      canonical = survey.hasSlots() ? canonical.and(Outside.predatesCall(allocation)) : canonical;
      return new Value.Pointer<>(
          world.input(name, Width.of(Value.Pointer.ADDRESS_WIDTH)), allocation, poison);
    }
    W bits = world.input(name, Width.of(type.width()));
    canonical = type.isFloat() ? canonical.and(type.format().isCanonical(bits)) : canonical;
    return new Value.Number<>(bits, poison);
  }

  public Obligation<W> obligation() {
    W wrong =
        after
            .undefined()
            .or(differs())
            .or(changesExceptions())
            .or(changesErrno())
            .or(changesCalls())
            .or(changesMemory());
    return new Obligation<>(
        canonical.and(targetEffects.axioms()),
        wrong.and(sourceEffects.axioms()).andNot(before.undefined()),
        choices(before, sourceEffects),
        choices(after, targetEffects),
        Stream.ofNullable(after.result()).toList());
  }

  /** What the two calls assume of the functions that are known only by axioms. */
  public W axioms() {
    return sourceEffects.axioms().and(targetEffects.axioms());
  }

  public W differs() {
    W first = differs(before.result(), after.result());
    W either =
        comparesTwoReads ? first.or(differs(before.resultAgain(), after.resultAgain())) : first;
    return either.and(sourceTrace.returns());
  }

  public W changesCalls() {
    return targetTrace.callsAs(sourceTrace, comparesTwoReads).not();
  }

  private W changesMemory() {
    W agrees = targetTrace.storesAs(sourceTrace, comparesTwoReads);
    return (survey.restrictsLoads() ? agrees.and(targetTrace.loadsOnlyAs(sourceTrace)) : agrees)
        .not();
  }

  /** The words that the source lets other code see, grouped by where it does. */
  public List<List<W>> sightsBefore() {
    return sights(before, sourceTrace);
  }

  public List<List<W>> sightsAfter() {
    return sights(after, targetTrace);
  }

  private List<List<W>> sights(Interpreter.Outcome<W> call, Trace<W> trace) {
    List<List<W>> sights = new ArrayList<>();
    Stream.of(call.result(), call.resultAgain())
        .filter(Objects::nonNull)
        .forEach(result -> sights.add(Values.scalars(result)));
    sights.addAll(trace.sights());
    return sights;
  }

  /** The value that a choice stands in for. */
  public W usual(W choice) {
    return sourceEffects
        .usuals()
        .getOrDefault(choice, targetEffects.usuals().getOrDefault(choice, choice));
  }

  public Trace<W> sourceTrace() {
    return sourceTrace;
  }

  public Trace<W> targetTrace() {
    return targetTrace;
  }

  private W differs(@Nullable Value<W> was, @Nullable Value<W> is) {
    W no = world.truth(false);
    return was == null || is == null ? no : Values.refines(is, was, no).not();
  }

  public W changesExceptions() {
    return before.exceptions().ne(after.exceptions());
  }

  public W changesErrno() {
    return before.errno().ne(after.errno());
  }

  /** By instruction; the choices that belong to none are reads of undef. */
  private List<Side.Choices<W>> choices(Interpreter.Outcome<W> call, Effects<W> effects) {
    List<Side.Choices<W>> all = new ArrayList<>();
    List<W> reads = new ArrayList<>(effects.choices());
    call.choices()
        .forEach(
            (node, words) -> {
              all.add(new Side.Choices<>(node.op(), words));
              reads.removeAll(words);
            });
    reads.forEach(read -> all.add(new Side.Choices<>(null, List.of(read))));
    return all;
  }

  public List<Argument<W>> arguments() {
    return arguments;
  }

  public Environment<W> environment() {
    return environment;
  }

  public Interpreter.Outcome<W> before() {
    return before;
  }

  public Interpreter.Outcome<W> after() {
    return after;
  }
}
