package dev.foldsmith.fuzz.run;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpClasses;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;

/** What the attributes and metadata of a value make poison or undefined. */
final class Promises {
  private Promises() {}

  static List<Possible> of(Attributes attributes, Type type, List<Possible> scalars) {
    if (attributes.isEmpty()) {
      return scalars;
    }
    List<Possible> kept = scalars;
    String range = attributes.value("range");
    if (range != null) {
      String[] bounds = range.split(",", -1);
      Bits from = Bits.of(type.width(), new BigInteger(bounds[0]));
      kept = within(from, Bits.of(type.width(), new BigInteger(bounds[1])), kept);
    }
    if (attributes.has("nofpclass")) {
      Bits classes = Bits.of(FpClasses.WIDTH, attributes.number("nofpclass"));
      kept = unless(x -> type.scalar().format().classOf(x).intersects(classes), kept);
    }
    return finish(attributes.has("nonnull"), attributes.has("noundef"), kept);
  }

  static List<Possible> ofLoad(Node load, List<Possible> scalars) {
    Metadata range = load.metadata("range");
    List<Possible> kept =
        range == null
            ? scalars
            : within(
                requireNonNull(range.value(0)).bits(),
                requireNonNull(range.value(1)).bits(),
                scalars);
    return finish(load.metadata("nonnull") != null, load.metadata("noundef") != null, kept);
  }

  private static List<Possible> finish(boolean nonNull, boolean defined, List<Possible> scalars) {
    List<Possible> kept = nonNull ? unless(Bits::isZero, scalars) : scalars;
    Undefined.unless(
        !defined || kept.stream().allMatch(Possible::isExact), "a noundef value is not defined");
    return kept;
  }

  private static List<Possible> within(Bits from, Bits to, List<Possible> scalars) {
    return unless(x -> x.minus(from).uge(to.minus(from)), scalars);
  }

  private static List<Possible> unless(UnaryOperator<Bits> isBroken, List<Possible> scalars) {
    Possible never = Possible.of(Bits.FALSE);
    return scalars.stream()
        .map(scalar -> never.allows(scalar.map(isBroken)) ? scalar : Possible.POISON)
        .toList();
  }
}
