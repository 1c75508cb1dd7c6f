package dev.foldsmith.fuzz.generate;

import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FpClasses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Numbers at the edges of their types, and near those that the program already has. */
final class Numbers {
  private static final double[] ROUND = {
    0, 0, 1, 1, 2, 0.5, 1.5, 2.5, 3, 0.1, 10, 127, 128, 255.5, 256, 65504, 0x1p31, 0x1p32, 0x1p63,
    0x1p64
  };

  private final Dice dice;
  private final Style style;
  private final Map<Type, List<Bits>> seen = new HashMap<>();

  Numbers(Dice dice, Style style) {
    this.dice = dice;
    this.style = style;
  }

  /** Makes this number, and its neighbours, likely from now on. */
  Bits favour(Type scalar, Bits number) {
    seen.computeIfAbsent(scalar, unused -> new ArrayList<>()).add(number);
    return number;
  }

  Bits next(Type scalar) {
    List<Bits> earlier = seen.getOrDefault(scalar, List.of());
    Bits number;
    if (!earlier.isEmpty() && dice.percent(35)) {
      number = near(dice.among(earlier));
    } else {
      number = scalar.isFloat() ? floating(scalar.format()) : integer(scalar.width());
    }
    if (!scalar.isFloat()) {
      return number;
    }
    FloatFormat format = scalar.format();
    return format.pack(
        format.isSignSet(number), format.exponentField(number), format.fractionField(number));
  }

  Bits near(Bits number) {
    Bits one = number.constant(1);
    return switch (dice.below(10)) {
      case 0, 1 -> number.plus(one);
      case 2, 3 -> number.minus(one);
      case 4 -> dice.of(number.not(), number.negate(), number.xor(number.signedMin()));
      case 5 -> number.xor(one.shl(number.constant(dice.below(number.width()))));
      default -> number;
    };
  }

  private Bits integer(int width) {
    Bits position = Bits.of(width, dice.below(width));
    return switch (dice.below(10)) {
      case 0, 1 -> position.constant(dice.between(-2, 2));
      case 2 -> position.constant(dice.between(-20, 20));
      case 3 -> dice.of(position.signedMin(), position.signedMax(), position);
      case 4 -> position.constant(1).shl(position);
      case 5 -> dice.of(position.lowBits(), position.highBits());
      case 6 -> dice.bits(width).ashr(position);
      case 7 -> dice.bits(width).shl(position);
      default -> dice.bits(width);
    };
  }

  private Bits floating(FloatFormat format) {
    Bits one = Bits.of(format.width(), 1);
    Bits magnitude =
        switch (dice.below(10)) {
          case 0 -> dice.of(format.infinity(), format.quietNaN(), format.infinity().plus(one));
          case 1 -> dice.of(one, format.smallestNormal(), format.largest());
          case 2 -> dice.bits(format.precision()).zextOrTrunc(format.width());
          case 3 -> dice.bits(format.width());
          case 4, 5 -> format.fromDouble(Math.scalb(dice.below(1 << 30) + 0.0, -dice.below(40)));
          default -> format.fromDouble(ROUND[dice.below(ROUND.length)]);
        };
    return format.withSign(magnitude, Bits.of(dice.percent(40)));
  }

  /** A constant of any type, in which poison and undef may stand. */
  Term constant(Type type) {
    if (dice.percent(style.undefined)) {
      return new Term(type, dice.word("poison undef"));
    } else if (type.scalar().isPointer()) {
      return new Term(type, "zeroinitializer");
    } else if (!Scalars.isGroup(type)) {
      return Term.of(type, favour(type, next(type)));
    } else if (type.isVector() && dice.percent(50)) {
      return around(type, next(type.scalar()));
    }
    return Term.group(
        type,
        IntStream.range(0, (int) type.length()).mapToObj(i -> constant(type.member(i))).toList());
  }

  /** This number; in a vector, a lane may be poison, undef or a little different. */
  Term around(Type type, Bits number) {
    Type scalar = type.scalar();
    favour(scalar, number);
    if (!type.isVector() || dice.percent(50)) {
      return Term.of(type, number);
    }
    List<Term> lanes = new ArrayList<>();
    for (int i = 0; i < type.length(); i++) {
      lanes.add(
          dice.percent(15 + style.undefined)
              ? new Term(scalar, dice.word("poison poison undef"))
              : Term.of(scalar, scalar.isInteger() && dice.percent(40) ? near(number) : number));
    }
    return Term.group(type, lanes);
  }

  /** An attribute that describes a number, after a space; often none. */
  String promise(Type type) {
    if (!dice.percent(style.flags)) {
      return "";
    } else if (type.scalar().isFloat()) {
      int classes = dice.some(FpClasses.ALL, dice.of(10, 10, 40, 80));
      return classes == 0 ? "" : " nofpclass(" + classes + ")";
    }
    return type.scalar().isInteger() ? " range(" + type.scalar() + " " + range(type, "") + ")" : "";
  }

  /** Two bounds that differ, with a prefix before the second. */
  String range(Type type, String prefix) {
    Bits from = dice.percent(50) ? Bits.of(type.width(), 0) : next(type.scalar());
    Bits to = next(type.scalar());
    to = to.equals(from) ? to.not() : to;
    return from.signedValue() + ", " + prefix + to.signedValue();
  }
}
