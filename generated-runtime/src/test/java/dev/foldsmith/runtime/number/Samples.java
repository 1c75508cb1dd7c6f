package dev.foldsmith.runtime.number;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Edge values, and random ones that lean toward the edges. */
public final class Samples {
  private Samples() {}

  public static List<Bits> edges(int width) {
    Bits zero = Bits.of(width, 0);
    return List.of(
            zero,
            zero.constant(1),
            zero.constant(2),
            zero.allOnes(),
            zero.constant(-2),
            zero.signedMin(),
            zero.signedMax(),
            zero.bitWidth(),
            zero.constant(width - 1))
        .stream()
        .distinct()
        .toList();
  }

  public static List<Bits> edges(FloatFormat format) {
    Bits unit = Bits.of(format.width(), 1);
    List<Bits> edges = new ArrayList<>();
    for (Bits positive :
        List.of(
            format.zero(),
            unit,
            unit.constant(format.precision() - 1).lowBits(),
            format.smallestNormal(),
            format.fromDouble(0.5),
            format.one(),
            format.fromDouble(2.5),
            format.largest(),
            format.infinity(),
            format.quietNaN().or(unit),
            format.infinity().or(unit.constant(2)))) {
      edges.add(positive);
      edges.add(format.negate(positive));
    }
    return edges;
  }

  public static Bits random(int width, Random random) {
    Bits any = Bits.of(width, new BigInteger(width, random));
    Bits amount = any.constant(random.nextInt(width));
    return switch (random.nextInt(6)) {
      case 0 -> pick(edges(width), random);
      case 1 -> amount;
      case 2 -> any.ashr(amount);
      case 3 -> any.shl(amount);
      default -> any;
    };
  }

  /** A canonical pattern, often near one or at either end of the range. */
  public static Bits random(FloatFormat format, Random random) {
    int near = random.nextInt(4);
    int exponent =
        switch (random.nextInt(6)) {
          case 0 -> near;
          case 1 -> 2 * format.bias() - near;
          case 2 -> random.nextInt();
          case 3 -> format.bias() + random.nextInt(Math.min(70, format.bias()));
          default -> format.bias() - 2 + near;
        };
    Bits sign = Bits.of(random.nextBoolean());
    Bits fraction = random(format.precision() - 1, random);
    return random.nextInt(12) == 0
        ? pick(edges(format), random)
        : format.pack(sign, Bits.of(format.exponentBits(), exponent), fraction);
  }

  public static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
