package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Word;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The meanings of the attributes on an argument or a result. */
final class ValueAttributes {
  /** These concern the calling convention or memory, or make no value poison. */
  private static final Set<String> WITHOUT_POISON =
      Set.of(
          "noundef",
          "zeroext",
          "signext",
          "noext",
          "inreg",
          "immarg",
          "noalias",
          "nocapture",
          "captures",
          "nofree",
          "readnone",
          "readonly",
          "writeonly",
          "writable",
          "dead_on_unwind",
          "dead_on_return");

  private ValueAttributes() {}

  /** Whether a value that is poison or undef is undefined behaviour. */
  static boolean requireDefined(Attributes attributes) {
    return attributes.has("noundef")
        || attributes.has("dereferenceable")
        || attributes.has("dereferenceable_or_null");
  }

  /** The value, with poison in each scalar that breaks a promise. */
  static <W extends Word<W>> Value<W> apply(
      Machine<W> machine, Attributes attributes, Type type, Value<W> value) {
    if (attributes.isEmpty()) {
      return value;
    }
    if (value instanceof Value.Group<W> group) {
      List<Value<W>> members = new ArrayList<>();
      for (int i = 0; i < group.members().size(); i++) {
        members.add(apply(machine, attributes, type.member(i), group.members().get(i)));
      }
      return new Value.Group<>(members);
    }
    W broken = machine.constant(1, 0);
    for (Attribute attribute : attributes.all()) {
      if (!WITHOUT_POISON.contains(attribute.name()) && !attribute.name().startsWith("\"")) {
        broken = broken.or(isBroken(machine, attribute, type, value));
      }
    }
    return Values.poisonIf(broken, value);
  }

  private static <W extends Word<W>> W isBroken(
      Machine<W> machine, Attribute attribute, Type type, Value<W> value) {
    W bits = Values.bits(value);
    return switch (attribute.name()) {
      case "nonnull" -> bits.isZero();
      case "align" -> bits.intersects(bits.constant(number(attribute) - 1));
      case "nofpclass" -> {
        W actual = type.format().classOf(bits);
        yield actual.intersects(actual.constant(number(attribute)));
      }
      case "range" -> {
        String[] bounds = attribute.value().split(",", -1);
        W low = Bits.of(type.width(), new BigInteger(bounds[0])).asWord(bits);
        W high = Bits.of(type.width(), new BigInteger(bounds[1])).asWord(bits);
        yield bits.minus(low).uge(high.minus(low));
      }
      case "dereferenceable" -> PointerMeanings.spans(machine, value, number(attribute)).not();
      case "dereferenceable_or_null" ->
          PointerMeanings.spans(machine, value, number(attribute)).or(bits.isZero()).not();
      default -> throw new UnsupportedException("the attribute " + attribute.name());
    };
  }

  private static long number(Attribute attribute) {
    return Long.parseUnsignedLong(attribute.value());
  }
}
