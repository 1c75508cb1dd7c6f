package dev.foldsmith.fuzz.generate;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.SoftFloat;
import java.util.List;

/** A value in the text: a name or a constant. */
record Term(Type type, String text) {
  static Term of(Type type, long number) {
    return of(type, Bits.of(type.width(), number));
  }

  /** A number, or a vector with it in every lane. */
  static Term of(Type type, Bits bits) {
    Term lane = new Term(type.scalar(), spell(type.scalar(), bits));
    return type.isVector() ? new Term(type, "splat (" + lane + ")") : lane;
  }

  static Term group(Type type, List<Term> members) {
    String brackets = type.isVector() ? "<%s>" : type.kind() == Type.Kind.ARRAY ? "[%s]" : "{%s}";
    return new Term(type, brackets.formatted(list(members)));
  }

  static String list(List<?> items) {
    return items.stream().map(Object::toString).collect(joining(", "));
  }

  private static String spell(Type type, Bits bits) {
    if (type.isInteger()) {
      return type == Type.I1 ? String.valueOf(bits.isTrue()) : bits.signedValue().toString();
    }
    return switch (type.format()) {
      case HALF -> "0xH" + hex(bits);
      case BFLOAT -> "0xR" + hex(bits);
      case FLOAT, DOUBLE -> "0x" + hex(SoftFloat.convert(type.format(), FloatFormat.DOUBLE, bits));
      case X86_FP80 -> "0xK" + hex(bits);
      case FP128 -> "0xL" + hex(bits.extract(63, 0)) + hex(bits.extract(127, 64));
    };
  }

  private static String hex(Bits bits) {
    return ("%0" + bits.width() / 4 + "X").formatted(bits.unsignedValue());
  }

  /** With its type, as most operands are written. */
  @Override
  public String toString() {
    return type + " " + text;
  }
}
