package dev.foldsmith.prover.term;

import org.jspecify.annotations.Nullable;

/**
 * The width of a term: exactly {@code max} bits, or, if it has a name, from 1 to {@code max} bits
 * as the variable of that name says.
 */
public record Width(int max, @Nullable String name) {
  /** The width of a word that holds a width. */
  public static final int SIZE_BITS = 10;

  public static final Width TRUTH = of(1);

  public static Width of(int bits) {
    return new Width(bits, null);
  }

  public boolean isFixed() {
    return name == null;
  }
}
