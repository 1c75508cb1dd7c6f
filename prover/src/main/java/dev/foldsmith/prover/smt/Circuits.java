package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Width;

/** The operations on words of fixed width that SMT-LIB lacks. */
final class Circuits {
  private Circuits() {}

  static Term countOnes(Term word) {
    int bits = word.width().max();
    if (bits == 1) {
      return word;
    }
    Width count = widthToCount(bits);
    Term high = countOnes(word.extract(bits - 1, bits / 2)).resize(count);
    return high.plus(countOnes(word.extract(bits / 2 - 1, 0)).resize(count));
  }

  static Term trailingZeros(Term word) {
    int bits = word.width().max();
    int size = widthToCount(bits).max();
    Term count = word.constant(size, bits);
    for (int i = bits - 1; i >= 0; i--) {
      count = word.bit(i).pick(word.constant(size, i), count);
    }
    return count;
  }

  /** The zeros above the highest one, in a word that has only {@code size} bits. */
  static Term leadingZeros(Term word, Term size) {
    Term length = size.zero();
    for (int i = 0; i < word.width().max(); i++) {
      length = word.bit(i).pick(size.constant(i + 1L), length);
    }
    return size.minus(length);
  }

  /** Reverses the order of the pieces of {@code step} bits, which must divide the width. */
  static Term reverse(Term word, int step) {
    Term reversed = word.extract(step - 1, 0);
    for (int i = step; i < word.width().max(); i += step) {
      reversed = reversed.concat(word.extract(i + step - 1, i));
    }
    return reversed;
  }

  private static Width widthToCount(int bits) {
    return Width.of(Integer.SIZE - Integer.numberOfLeadingZeros(bits));
  }
}
