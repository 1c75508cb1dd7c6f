package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input of an interpreted function.
 *
 * @param undefBits a value of the same shape, whose set bits mark those that are undef and so may
 *     differ at each read; null if there are none
 */
public record Argument<W extends Word<W>>(Value<W> value, @Nullable Value<W> undefBits) {
  /** An argument that may be poison, but not undef. */
  public static <W extends Word<W>> Argument<W> of(Value<W> value) {
    return new Argument<>(value, null);
  }

  public Value<W> read(Machine<W> machine) {
    return undefBits == null ? value : read(machine, value, undefBits);
  }

  private static <W extends Word<W>> Value<W> read(
      Machine<W> machine, Value<W> value, Value<W> mask) {
    if (value instanceof Value.Group<W> group) {
      List<Value<W>> members = new ArrayList<>();
      for (int i = 0; i < group.members().size(); i++) {
        members.add(read(machine, group.members().get(i), Values.members(mask).get(i)));
      }
      return new Value.Group<>(members);
    }
    W fixed = Values.bits(value);
    W open = Values.bits(mask);
    W bits = fixed.andNot(open).or(machine.choose(fixed).and(open));
    if (value instanceof Value.Pointer<W> pointer) {
      W allocation = pointer.allocation();
      return new Value.Pointer<>(
          bits, open.isZero().pick(allocation, machine.choose(allocation)), pointer.poison());
    }
    return new Value.Number<>(bits, Values.anyPoison(value, bits));
  }
}
