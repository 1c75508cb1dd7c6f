package dev.foldsmith.x86.rules;

import dev.foldsmith.processor.model.DefinedInstruction;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.encode.Anatomy;
import dev.foldsmith.prover.encode.ConcreteWorld;
import dev.foldsmith.prover.encode.Effects;
import dev.foldsmith.prover.encode.Encoding;
import dev.foldsmith.prover.encode.Reading;
import dev.foldsmith.prover.encode.Run;
import dev.foldsmith.prover.encode.Typing;
import dev.foldsmith.prover.encode.World;
import dev.foldsmith.prover.smt.Model;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Machine;
import dev.foldsmith.runtime.semantics.Value;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An instruction's meaning at one choice of types, evaluated by the prover's own encoding. */
record Meaning(Expr.Operation body, List<Expr> operands, Anatomy anatomy, Typing typing) {
  /** The meaning at each choice of types that suits its operations. */
  static List<Meaning> of(DefinedInstruction defined) {
    Claim claim = defined.meaning().claim();
    Expr.Operation body = (Expr.Operation) ((Claim.Replaces) claim.conclusion()).replacement();
    body = body.op().isStrict() ? obeyingMxcsr(body) : body;
    Claim.Conclusion nothing = new Claim.Answers(Analysis.NOT_POISON, Exprs.FALSE);
    Anatomy anatomy = new Anatomy(new Claim(body, List.of(), nothing, new Claim.Exact(), false));
    List<Meaning> all = new ArrayList<>();
    World<Bits> zeros = new ConcreteWorld(new Model(Map.of()));
    for (Typing family : Typing.covering(anatomy.typeVariables())) {
      for (Typing typing : members(family).toList()) {
        if (new Encoding<>(anatomy, typing, Reading.PLAIN, zeros).applies().isTrue()) {
          all.add(new Meaning(body, Chains.values(claim.match()), anatomy, typing));
        }
      }
    }
    return all;
  }

  private static Stream<Typing> members(Typing family) {
    if (family.openVariables().isEmpty()) {
      return Stream.of(family);
    }
    String open = family.openVariables().get(0);
    return family.candidates(open).stream()
        .flatMap(type -> members(family.with(open, List.of(type))));
  }

  /** A strict instruction takes its modes from what it replaces; these are the most demanding. */
  private static Expr.Operation obeyingMxcsr(Expr.Operation strict) {
    List<Expr.FlagSetting> flags =
        IntStream.range(0, Integer.SIZE)
            .map(bit -> (Flags.DYNAMIC_ROUNDING | Flags.STRICT_EXCEPTIONS) & 1 << bit)
            .filter(flag -> flag != 0)
            .mapToObj(flag -> new Expr.FlagSetting(flag, null))
            .toList();
    return new Expr.Operation(
        strict.id(), strict.name(), strict.op(), strict.operands(), null, flags, strict.type());
  }

  Type typeOf(Expr value) {
    return typing.typeOf(value.type());
  }

  List<Expr.Operation> effects() {
    return Chains.within(body);
  }

  /** The name by which the encoding asks for an operand's value. */
  String inputOf(Expr operand) {
    return (operand instanceof Expr.Static ? "static " : "value ") + anatomy.numberOf(operand);
  }

  /** What the model does. The bits of {@code choices} settle what it leaves open, in turn. */
  Outcome evaluate(Map<String, Bits> inputs, LongFunction<Bits> memory, int choices) {
    Surroundings world = new Surroundings(new ConcreteWorld(new Model(inputs)), memory, choices);
    Run<Bits> run = new Run<>(anatomy, typing, Reading.PLAIN, world);
    Value.Number<Bits> result = (Value.Number<Bits>) run.firstRead(body);
    effects().forEach(run::firstRead);
    return new Outcome(result, run, world.open.size());
  }

  record Outcome(Value.Number<Bits> result, Run<Bits> run, int choiceCount) {}

  /** The concrete world, with real memory and with choices that the test makes. */
  private static final class Surroundings implements World<Bits> {
    private final ConcreteWorld plain;
    private final LongFunction<Bits> memory;
    private final int choices;
    private final List<String> open = new ArrayList<>();

    Surroundings(ConcreteWorld plain, LongFunction<Bits> memory, int choices) {
      this.plain = plain;
      this.memory = memory;
      this.choices = choices;
    }

    @Override
    public Bits input(String name, Width width) {
      if (!name.contains(" choice ")) {
        return plain.input(name, width);
      } else if (!open.contains(name)) {
        open.add(name);
      }
      return Bits.of(width.max(), choices >> open.indexOf(name) & 1);
    }

    @Override
    public Bits constant(Bits value, Width width) {
      return plain.constant(value, width);
    }

    @Override
    public Bits sizeOf(Width width) {
      return plain.sizeOf(width);
    }

    /**
     * The encoding sees memory as two unknown functions of the address: its bits and its poison.
     */
    @Override
    @SuppressWarnings("unchecked")
    public Machine<Bits> machine(Effects<Bits> effects) {
      Machine<Bits> machine = plain.machine(effects);
      InvocationHandler handler =
          (proxy, method, arguments) -> {
            if (!method.getName().equals("unknown")) {
              return method.invoke(machine, arguments);
            }
            long address = ((List<Bits>) arguments[2]).get(0).signedLong();
            return arguments[0].equals("memory") ? memory.apply(address) : Bits.FALSE;
          };
      return (Machine<Bits>)
          Proxy.newProxyInstance(
              getClass().getClassLoader(), new Class<?>[] {Machine.class}, handler);
    }
  }
}
