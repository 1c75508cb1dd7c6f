package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a function that has no loops, and leaves memory and calls to its {@link Surroundings}.
 * It takes every path and merges their values, so it serves solver terms as well as concrete ones.
 */
public final class Interpreter<W extends Word<W>> {
  /**
   * What a call does. The rest means nothing where it is {@code undefined}.
   *
   * @param result null if the function is void
   * @param resultAgain a second read of it, which differs only through undef
   * @param exceptions the floating-point exceptions that strict operations raise
   * @param errno the last value that a library call gives {@code errno}, or zero
   * @param choices what each instruction left open, in order
   */
  public record Outcome<W extends Word<W>>(
      @Nullable Value<W> result,
      @Nullable Value<W> resultAgain,
      W undefined,
      W exceptions,
      W errno,
      Map<Node, List<W>> choices) {}

  private final Function function;
  private final PathMachine<W> machine;
  private final InstructionMeanings<W> meanings;
  private final Frame<W> frame;
  private final @Nullable Surroundings<W> surroundings;
  private final Set<Block> entered = new HashSet<>();

  /** For each block, the condition under which control comes to it from each predecessor. */
  private final Map<Block, Map<Block, W>> edges = new HashMap<>();

  private final Map<Node, List<W>> choicesOf = new LinkedHashMap<>();
  private @Nullable Value<W> result;
  private @Nullable Value<W> resultAgain;
  private W errno;

  private Interpreter(
      Machine<W> base,
      Function function,
      List<Argument<W>> arguments,
      @Nullable Surroundings<W> surroundings) {
    this.function = function;
    this.surroundings = surroundings;
    machine = new PathMachine<>(base);
    meanings = new InstructionMeanings<>(machine, function);
    frame = new Frame<>(base, machine, meanings, surroundings);
    errno = base.constant(Integer.SIZE, 0);
    for (Node parameter : function.arguments()) {
      Argument<W> argument = arguments.get(parameter.id());
      Attributes attributes = function.argumentAttributes(parameter);
      frame.define(parameter, argument.undefBits() != null, attributes, () -> argument.read(base));
    }
  }

  /**
   * Runs a function. The machine gives the denormal modes, so the caller picks them from those that
   * the function allows. Undefined behaviour and exceptions go to the outcome, not to the machine.
   *
   * @throws UnsupportedException if the function has something that is not modelled
   */
  public static <W extends Word<W>> Outcome<W> run(
      Machine<W> machine, Function function, List<Argument<W>> arguments) {
    return run(machine, function, arguments, null);
  }

  /** Runs a function that may use memory and calls, unless it has no surroundings. */
  public static <W extends Word<W>> Outcome<W> run(
      Machine<W> machine,
      Function function,
      List<Argument<W>> arguments,
      @Nullable Surroundings<W> surroundings) {
    requireSupportedSignature(machine, function);
    return new Interpreter<>(machine, function, arguments, surroundings).run();
  }

  /** Whether an instruction is left to the {@link Surroundings}. */
  public static boolean reachesOut(Node node) {
    return switch (node.op()) {
      case ALLOCA, LOAD, STORE, FENCE, CMPXCHG, ATOMIC_RMW -> true;
      case CALL -> !InstructionMeanings.isKnownCall(node);
      default -> false;
    };
  }

  /** Throws unless {@link Values#zero} can build the function's arguments and result. */
  public static <W extends Word<W>> void requireSupportedSignature(
      Machine<W> machine, Function function) {
    InstructionMeanings<W> meanings = new InstructionMeanings<>(machine, function);
    meanings.requireSupported(function.returnType());
    for (Node parameter : function.arguments()) {
      meanings.requireSupported(parameter.type());
    }
  }

  private Outcome<W> run() {
    for (Block block : new Dominators(function).reversePostorder()) {
      entered.add(block);
      W reached = machine.constant(1, block == function.entry() ? 1 : 0);
      for (W edge : edgesInto(block).values()) {
        reached = reached.or(edge);
      }
      machine.setPath(reached);
      for (Node node = block.first(); node != null; node = node.next()) {
        if (node.isTerminator()) {
          leave(block, node);
        } else if (surroundings != null && reachesOut(node)) {
          meanings.requireSupported(node.type());
          surroundings.execute(node, frame);
        } else if (node.op() != Op.DEBUG_RECORD) {
          execute(block, node);
        }
      }
    }
    if (surroundings != null) {
      surroundings.finish(frame);
    }
    if (result == null && function.returnType() != Type.VOID) {
      result = Values.zero(machine, function.returnType());
      resultAgain = result;
    }
    return new Outcome<>(
        result, resultAgain, machine.undefined(), machine.exceptions(), errno, choicesOf);
  }

  private Map<Block, W> edgesInto(Block block) {
    return edges.computeIfAbsent(block, unused -> new LinkedHashMap<>());
  }

  private void execute(Block block, Node node) {
    meanings.requireSupported(node);
    if (InstructionMeanings.calleeName(node).equals("llvm.assume")) {
      machine.undefinedIf(frame.readDefined(node.operand(0)).not());
      return;
    }
    boolean varies = false;
    for (int i = 0; i < node.argumentCount() && node.op() != Op.FREEZE; i++) {
      varies |= frame.varies(node.operand(i));
    }
    CallSite site = node.callSite();
    List<W> choices = new ArrayList<>();
    choicesOf.put(node, choices);
    frame.define(
        node,
        varies,
        site == null ? Attributes.NONE : site.returnAttributes(),
        () -> {
          List<Value<W>> operands =
              node.op() == Op.PHI ? List.of(arriving(block, node)) : operands(node, site);
          if (node.has(Flags.ERRNO)) {
            setErrno(node, operands);
          }
          machine.chooseFrom(choices);
          return meanings.apply(node, operands);
        });
  }

  private List<Value<W>> operands(Node node, @Nullable CallSite site) {
    List<Value<W>> operands = new ArrayList<>();
    for (int i = 0; i < node.argumentCount(); i++) {
      Attributes attributes = site == null ? Attributes.NONE : site.parameterAttributes(i);
      boolean isMask = node.op() == Op.SHUFFLE_VECTOR && i == 2;
      operands.add(
          isMask ? frame.readMask(node.operand(i)) : frame.read(node.operand(i), attributes));
    }
    return operands;
  }

  private Value<W> arriving(Block block, Node phi) {
    Value<W> merged = null;
    for (int i = 0; i < phi.operandCount(); i++) {
      W edge = edgesInto(block).get(phi.incomingBlock(i));
      if (edge != null) {
        Value<W> value = frame.read(phi.operand(i));
        merged = merged == null ? value : Values.pick(edge, value, merged);
      }
    }
    return Objects.requireNonNull(merged, "a phi has no value for a predecessor");
  }

  private void setErrno(Node call, List<Value<W>> operands) {
    List<W> numbers = operands.stream().map(Values::bits).toList();
    W set = Axioms.errno(machine, call.op(), call.type().format(), numbers);
    errno = machine.path().andNot(set.isZero()).pick(set, errno);
  }

  private void leave(Block block, Node terminator) {
    W always = machine.constant(1, 1);
    switch (terminator.op()) {
      case UNREACHABLE -> machine.undefinedIf(always);
      case RET -> {
        machine.undefinedIf(function.attributes().has("noreturn") ? always : always.not());
        if (terminator.operandCount() > 0) {
          Attributes promised = function.global().returnAttributes();
          Value<W> value = frame.read(terminator.operand(0), promised);
          Value<W> again =
              frame.varies(terminator.operand(0))
                  ? frame.read(terminator.operand(0), promised)
                  : value;
          resultAgain =
              resultAgain == null ? again : Values.pick(machine.path(), again, resultAgain);
          result = result == null ? value : Values.pick(machine.path(), value, result);
        }
      }
      case BR -> {
        W first =
            terminator.operandCount() == 0 ? always : frame.readDefined(terminator.operand(0));
        for (int i = 0; i < terminator.successorCount(); i++) {
          jump(block, terminator.successor(i), i == 0 ? first : first.not());
        }
      }
      case SWITCH -> {
        W subject = frame.readDefined(terminator.operand(0));
        W noCase = always;
        for (int i = 1; i < terminator.operandCount(); i++) {
          W matches = subject.eq(Values.bits(frame.read(terminator.operand(i))));
          jump(block, terminator.successor(i), matches);
          noCase = noCase.andNot(matches);
        }
        jump(block, terminator.successor(0), noCase);
      }
      default -> throw new UnsupportedException("the instruction " + terminator.op().spelling());
    }
  }

  private void jump(Block from, Block to, W condition) {
    if (entered.contains(to)) {
      throw new UnsupportedException("a loop");
    }
    edgesInto(to).merge(from, machine.path().and(condition), W::or);
  }
}
