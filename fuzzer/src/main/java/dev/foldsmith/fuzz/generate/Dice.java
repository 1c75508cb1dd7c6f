package dev.foldsmith.fuzz.generate;

import dev.foldsmith.runtime.number.Bits;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    // Random starts alike from neighbouring seeds.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  int below(int limit) {
    return random.nextInt(limit);
  }

  int between(int least, int most) {
    return least + below(most - least + 1);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  Bits bits(int width) {
    return Bits.of(width, new BigInteger(width, random));
  }

  /** Each bit of the mask, with this chance. */
  int some(int mask, int chance) {
    int kept = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      kept |= percent(chance) ? Integer.lowestOneBit(rest) : 0;
    }
    return kept;
  }

  <T> T among(List<T> options) {
    return options.get(below(options.size()));
  }

  @SafeVarargs
  final <T> T of(T... options) {
    return options[below(options.length)];
  }

  String word(String words) {
    return among(List.of(words.split(" ")));
  }
}
