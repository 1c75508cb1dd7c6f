package dev.foldsmith.fuzz.run;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.runtime.number.Bits;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * What one scalar may be: one of a few numbers, any number, or poison too. A pointer is a number.
 */
public final class Possible {
  public static final Possible POISON = new Possible(List.of());

  /** Undef, or a choice among more numbers than are worth listing. It is never poison. */
  static final Possible ANY = new Possible(List.of());

  private static final int MOST_LISTED = 16;

  private final List<Bits> numbers;

  private Possible(List<Bits> numbers) {
    this.numbers = numbers;
  }

  public static Possible of(Bits number) {
    return new Possible(List.of(number));
  }

  static Possible of(Set<Bits> numbers) {
    return numbers.size() > MOST_LISTED ? ANY : new Possible(List.copyOf(numbers));
  }

  /** The numbers that it may be; none unless it {@link #isListed}. */
  List<Bits> numbers() {
    return numbers;
  }

  boolean isListed() {
    return !numbers.isEmpty();
  }

  boolean isExact() {
    return numbers.size() == 1;
  }

  /** The one number, where anything else would make the run undefined or hard to follow. */
  Bits exact() {
    Undefined.unless(isExact(), "control or an address depends on poison or on a choice");
    return numbers.get(0);
  }

  Possible or(Possible other) {
    if (!isListed() || !other.isListed()) {
      return this == POISON || other == POISON ? POISON : ANY;
    }
    Set<Bits> both = new LinkedHashSet<>(numbers);
    both.addAll(other.numbers);
    return of(both);
  }

  Possible map(UnaryOperator<Bits> function) {
    return with(this, (number, unused) -> function.apply(number));
  }

  Possible with(Possible other, BinaryOperator<Bits> function) {
    if (!isListed() || !other.isListed()) {
      return or(other);
    } else if (isExact() && other.isExact()) {
      return of(function.apply(exact(), other.exact()));
    }
    Set<Bits> results = new LinkedHashSet<>();
    for (Bits left : numbers) {
      for (Bits right : other.numbers) {
        results.add(function.apply(left, right));
      }
    }
    return of(results);
  }

  /** Whether all that {@code other} may be, this may be. */
  boolean allows(Possible other) {
    if (this == POISON || other == POISON) {
      return this == POISON;
    }
    return this == ANY || (other.isListed() && numbers.containsAll(other.numbers));
  }

  @Override
  public String toString() {
    if (!isListed()) {
      return this == POISON ? "poison" : "any";
    }
    return numbers.stream()
        .map(number -> "0x" + number.unsignedValue().toString(16))
        .collect(joining("|"));
  }
}
