package dev.foldsmith.fuzz.run;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.runtime.ir.Type;
import java.util.List;

/** What a program starts from: the values in a buffer that is otherwise zero, and its modes. */
public record Input(int size, List<Slot> slots, Environment environment) {
  /** The scalars of one value, and where it lies. */
  public record Slot(int offset, Type type, List<Possible> scalars) {
    @Override
    public String toString() {
      return "+" + offset + ": " + type + " " + scalars;
    }
  }

  /** The buffer as real code is given it. Poison is zero. */
  public byte[] image() {
    return new Memory(this, true).image();
  }

  @Override
  public String toString() {
    return environment + slots.stream().map(slot -> "\n" + slot).collect(joining());
  }
}
