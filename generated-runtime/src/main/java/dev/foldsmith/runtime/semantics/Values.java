package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;

/** Operations on {@link Value}s of any shape. */
public final class Values {
  private Values() {}

  /** The bits of a number, or the address of a pointer. */
  public static <W extends Word<W>> W bits(Value<W> scalar) {
    return scalar instanceof Value.Pointer<W> pointer
        ? pointer.address()
        : ((Value.Number<W>) scalar).bits();
  }

  public static <W extends Word<W>> List<Value<W>> members(Value<W> group) {
    return ((Value.Group<W>) group).members();
  }

  /** The bits of each scalar in a value, in order. */
  public static <W extends Word<W>> List<W> scalars(Value<W> value) {
    if (!(value instanceof Value.Group<W> group)) {
      return List.of(bits(value));
    }
    List<W> all = new ArrayList<>();
    for (Value<W> member : group.members()) {
      all.addAll(scalars(member));
    }
    return all;
  }

  /** Whether any part is poison. The word {@code any} only names the algebra. */
  public static <W extends Word<W>> W anyPoison(Value<W> value, W any) {
    if (value instanceof Value.Number<W> number) {
      return number.poison();
    }
    if (value instanceof Value.Pointer<W> pointer) {
      return pointer.poison();
    }
    W poison = any.constant(1, 0);
    for (Value<W> member : members(value)) {
      poison = poison.or(anyPoison(member, any));
    }
    return poison;
  }

  /** The value, all of it poison where {@code condition} holds. */
  public static <W extends Word<W>> Value<W> poisonIf(W condition, Value<W> value) {
    if (value instanceof Value.Number<W> number) {
      return new Value.Number<>(number.bits(), number.poison().or(condition));
    }
    if (value instanceof Value.Pointer<W> pointer) {
      return new Value.Pointer<>(
          pointer.address(), pointer.allocation(), pointer.poison().or(condition));
    }
    List<Value<W>> members = new ArrayList<>();
    for (Value<W> member : members(value)) {
      members.add(poisonIf(condition, member));
    }
    return new Value.Group<>(members);
  }

  /** Picks between two values of one type. */
  public static <W extends Word<W>> Value<W> pick(W condition, Value<W> ifTrue, Value<W> ifFalse) {
    if (ifTrue instanceof Value.Number<W> a && ifFalse instanceof Value.Number<W> b) {
      return new Value.Number<>(
          condition.pick(a.bits(), b.bits()), condition.pick(a.poison(), b.poison()));
    }
    if (ifTrue instanceof Value.Pointer<W> a && ifFalse instanceof Value.Pointer<W> b) {
      return new Value.Pointer<>(
          condition.pick(a.address(), b.address()),
          condition.pick(a.allocation(), b.allocation()),
          condition.pick(a.poison(), b.poison()));
    }
    List<Value<W>> members = new ArrayList<>();
    for (int i = 0; i < members(ifTrue).size(); i++) {
      members.add(pick(condition, members(ifTrue).get(i), members(ifFalse).get(i)));
    }
    return new Value.Group<>(members);
  }

  /** The value with each poison part replaced by one that the machine chooses. */
  public static <W extends Word<W>> Value<W> freeze(Machine<W> machine, Value<W> value) {
    W never = machine.constant(1, 0);
    if (value instanceof Value.Number<W> number) {
      return new Value.Number<>(chosenIf(machine, number.poison(), number.bits()), never);
    }
    if (value instanceof Value.Pointer<W> pointer) {
      return new Value.Pointer<>(
          chosenIf(machine, pointer.poison(), pointer.address()),
          chosenIf(machine, pointer.poison(), pointer.allocation()),
          never);
    }
    List<Value<W>> members = new ArrayList<>();
    for (Value<W> member : members(value)) {
      members.add(freeze(machine, member));
    }
    return new Value.Group<>(members);
  }

  private static <W extends Word<W>> W chosenIf(Machine<W> machine, W condition, W usual) {
    return condition.pick(machine.choose(usual), usual);
  }

  /** The zero of a type whose widths are concrete. */
  public static <W extends Word<W>> Value<W> zero(Machine<W> machine, Type type) {
    W never = machine.constant(1, 0);
    if (type.kind() == Type.Kind.POINTER) {
      return new Value.Pointer<>(
          machine.constant(Value.Pointer.ADDRESS_WIDTH, 0),
          machine.constant(Value.Pointer.ALLOCATION_WIDTH, 0),
          never);
    }
    if (type.kind() == Type.Kind.INTEGER || type.kind() == Type.Kind.FLOAT) {
      return new Value.Number<>(machine.constant(type.width(), 0), never);
    }
    List<Value<W>> members = new ArrayList<>();
    for (int i = 0; i < type.length(); i++) {
      members.add(zero(machine, type.member(i)));
    }
    return new Value.Group<>(members);
  }

  /**
   * Whether {@code after} may stand for {@code before}: it is the same wherever that is defined.
   */
  public static <W extends Word<W>> W refines(Value<W> after, Value<W> before, W any) {
    if (after instanceof Value.Group<W> group) {
      W all = any.constant(1, 1);
      for (int i = 0; i < group.members().size(); i++) {
        all = all.and(refines(group.members().get(i), members(before).get(i), any));
      }
      return all;
    }
    W same = bits(after).eq(bits(before));
    if (after instanceof Value.Pointer<W> a && before instanceof Value.Pointer<W> b) {
      same = same.and(a.allocation().eq(b.allocation()));
    }
    return anyPoison(before, any).or(same.andNot(anyPoison(after, any)));
  }
}
