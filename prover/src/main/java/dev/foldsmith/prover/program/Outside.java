package dev.foldsmith.prover.program;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.Machine;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rest of the program, which may do anything, but does the same to both functions. */
public final class Outside<W extends Word<W>> {
  private final boolean allowsUndef;
  private final Allocations<W> allocations = new Allocations<>();
  private final Map<String, Integer> callees = new HashMap<>();
  private final List<W> lasting = new ArrayList<>();

  /** With {@code allowsUndef}, any bits that it supplies may be undef. */
  public Outside(Function source, List<Argument<W>> arguments, boolean allowsUndef) {
    this.allowsUndef = allowsUndef;
    for (Node parameter : source.arguments()) {
      if (arguments.get(parameter.id()).value() instanceof Value.Pointer<W> pointer
          && (source.argumentAttributes(parameter).has("dereferenceable")
              || source.argumentAttributes(parameter).has("dereferenceable_or_null"))) {
        lasting.add(pointer.allocation());
      }
    }
  }

  /** Whether an allocation can have been there before the function began. */
  public static <W extends Word<W>> W predatesCall(W allocation) {
    return allocation.isNegative().not();
  }

  boolean allowsUndef() {
    return allowsUndef;
  }

  Allocations<W> allocations() {
    return allocations;
  }

  /** A number for a way of calling, so that no text of the input reaches the solver. */
  int numberOf(String callee) {
    return callees.computeIfAbsent(callee, unused -> callees.size());
  }

  /** Globals, stack slots and dereferenceable arguments outlast every call. */
  W isAlive(Machine<W> machine, W epoch, W allocation) {
    W isAlive =
        machine.unknown("allocation.alive", epoch.constant(1, 0), List.of(epoch, allocation));
    isAlive =
        isAlive.or(Allocations.Region.GLOBAL.holds(allocation)).or(predatesCall(allocation).not());
    for (W each : lasting) {
      isAlive = isAlive.or(allocation.eq(each));
    }
    return isAlive;
  }

  /** A byte as an epoch finds it. */
  Cell<W> cellAt(Machine<W> machine, W epoch, W allocation, W address) {
    W all = machine.unknown("memory", machine.constant(25, 0), List.of(epoch, allocation, address));
    W undef = all.extract(24, 17);
    return new Cell<>(
        all.extract(7, 0),
        all.bit(8),
        Allocations.foreign(all.extract(16, 9)),
        allowsUndef ? undef : undef.zero());
  }

  /** A value of which nothing is known but that equal keys give equal values. */
  Value<W> result(Machine<W> machine, String name, Type type, List<W> keys) {
    if (type.isVector() || type.isAggregate()) {
      List<Value<W>> members = new ArrayList<>();
      for (int i = 0; i < type.length(); i++) {
        members.add(result(machine, name + "." + i, type.member(i), keys));
      }
      return new Value.Group<>(members);
    }
    Value<W> zero = Values.zero(machine, type);
    W like = Values.bits(zero);
    W bits = machine.unknown(name, like, keys);
    W poison = machine.unknown(name + " poison", like.constant(1, 0), keys);
    Value<W> value =
        zero instanceof Value.Pointer<W> pointer
            ? new Value.Pointer<>(
                bits,
                Allocations.foreign(
                    machine.unknown(name + " allocation", pointer.allocation(), keys)),
                poison)
            : new Value.Number<>(bits, poison);
    return allowsUndef
        ? new Argument<>(
                value, new Value.Number<>(machine.unknown(name + " undef", like, keys), poison))
            .read(machine)
        : value;
  }
}
