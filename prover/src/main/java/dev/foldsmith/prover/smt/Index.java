package dev.foldsmith.prover.smt;

import java.util.Map;
import java.util.TreeMap;

/** A bit's position, as a sum of multiples of the solver's integers. Equal sums are equal. */
record Index(Map<String, Integer> multiples) {
  private static final String ONE = "1";

  static Index of(int constant) {
    return new Index(constant == 0 ? Map.of() : Map.of(ONE, constant));
  }

  static Index of(String integer) {
    return new Index(Map.of(integer, 1));
  }

  Index plus(Index other) {
    return plusTimes(other, 1);
  }

  Index minus(Index other) {
    return plusTimes(other, -1);
  }

  Index plusTimes(Index other, int factor) {
    Map<String, Integer> sum = new TreeMap<>(multiples);
    other.multiples.forEach((name, multiple) -> sum.merge(name, multiple * factor, Integer::sum));
    sum.values().removeIf(multiple -> multiple == 0);
    return new Index(sum);
  }

  int multipleOf(String integer) {
    return multiples.getOrDefault(integer, 0);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("(+ 0");
    multiples.forEach(
        (name, multiple) -> {
          String factor = multiple < 0 ? "(- " + -multiple + ")" : multiple.toString();
          text.append(multiple == 1 ? " " + name : " (* " + factor + " " + name + ")");
        });
    return text.append(')').toString();
  }
}
