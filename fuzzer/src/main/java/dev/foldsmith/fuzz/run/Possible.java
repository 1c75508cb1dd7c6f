package dev.foldsmith.fuzz.run;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * What one scalar may be: one of a few numbers, any number, or poison too. Each read may give
 * another of them, as with undef. A pointer is a number.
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

  /** A number of which one bit is undef. */
  public static Possible of(Bits number, int undefBit) {
    Bits bit = number.constant(1).shl(number.constant(undefBit));
    return new Possible(List.of(number, number.xor(bit)));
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

  /** At most so many of the numbers. */
  Possible sample(int most, Random random) {
    if (numbers.size() <= most) {
      return this;
    }
    List<Bits> shuffled = new ArrayList<>(numbers);
    Collections.shuffle(shuffled, random);
    return new Possible(shuffled.subList(0, most));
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

  /** What a function may give, where it may give poison for a number that is not listed. */
  Possible flatMap(java.util.function.Function<Bits, Possible> function) {
    return numbers.stream().map(function).reduce(Possible::or).orElse(POISON);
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
