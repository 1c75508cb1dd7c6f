package dev.foldsmith.testkit;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.Map;

/**
 * All that a run of a witness depends on, but for its choices.
 *
 * @param arguments by name, in order
 * @param dynamicMode the denormal mode in force where the function leaves it open
 */
record Input(Map<String, Value<Bits>> arguments, int dynamicMode) {
  static String describe(Value<Bits> value) {
    if (value instanceof Value.Group<Bits> group) {
      return group.members().stream().map(Input::describe).collect(joining(", ", "{", "}"));
    }
    return Values.anyPoison(value, Bits.FALSE).isTrue()
        ? "poison"
        : "0x" + Values.bits(value).unsignedValue().toString(16);
  }

  @Override
  public String toString() {
    return arguments.entrySet().stream()
        .map(each -> "%" + each.getKey() + " = " + describe(each.getValue()))
        .collect(joining(", "));
  }
}
