package dev.foldsmith.prover;

import dev.foldsmith.prover.encode.Environment;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.semantics.Denormals;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes values, flags and modes as an author would. */
final class Notation {
  private static final List<String> MODES =
      List.of("ieee", "preservesign", "positivezero", "dynamic");
  private static final List<String> EXCEPTIONS =
      List.of("invalid", "division by zero", "overflow", "underflow", "inexact");
  private static final List<String> CLASSES =
      List.of(
          "snan",
          "qnan",
          "-inf",
          "-normal",
          "-denormal",
          "-0.0",
          "+0.0",
          "+denormal",
          "+normal",
          "+inf");
  private static final Map<Integer, String> FLAGS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry(Flags.NUW, "nuw"),
              Map.entry(Flags.NSW, "nsw"),
              Map.entry(Flags.EXACT, "exact"),
              Map.entry(Flags.DISJOINT, "disjoint"),
              Map.entry(Flags.NNEG, "nneg"),
              Map.entry(Flags.SAMESIGN, "samesign"),
              Map.entry(Flags.INBOUNDS, "inbounds"),
              Map.entry(Flags.NUSW, "nusw"),
              Map.entry(Flags.ZERO_POISON, "zero-is-poison"),
              Map.entry(Flags.MIN_POISON, "min-is-poison"),
              Map.entry(Flags.NNAN, "nnan"),
              Map.entry(Flags.NINF, "ninf"),
              Map.entry(Flags.NSZ, "nsz"),
              Map.entry(Flags.ARCP, "arcp"),
              Map.entry(Flags.CONTRACT, "contract"),
              Map.entry(Flags.AFN, "afn"),
              Map.entry(Flags.REASSOC, "reassoc"),
              Map.entry(Flags.ROUNDING, "directed rounding"),
              Map.entry(Flags.MAY_TRAP, "fpexcept.maytrap"),
              Map.entry(Flags.STRICT_EXCEPTIONS, "fpexcept.strict")));

  private Notation() {}

  static String flags(int flags) {
    return FLAGS.entrySet().stream()
        .filter(flag -> (flags & flag.getKey()) != 0)
        .map(Map.Entry::getValue)
        .collect(Collectors.joining(" "));
  }

  static String modes(Bits output, Bits input) {
    return MODES.get((int) output.unsignedLong()) + "|" + MODES.get((int) input.unsignedLong());
  }

  static String modes(Bits declared) {
    return modes(Denormals.outputMode(declared), Denormals.inputMode(declared));
  }

  /** Adds a line for each set of denormal modes that is not plain IEEE. */
  static void describeModes(Environment<Bits> environment, List<String> lines) {
    boolean hasTwo =
        environment.formats().stream().map(environment::declared).distinct().count() > 1;
    for (FloatFormat format : environment.formats()) {
      Bits declared = environment.declared(format);
      String inForce = modes(environment.outputMode(format), environment.inputMode(format));
      if (!declared.isZero().isTrue()) {
        String owner = hasTwo && format == FloatFormat.FLOAT ? "float: " : "";
        String modes = modes(declared);
        String line =
            "in a function with denormal_fpenv("
                + owner
                + modes
                + (modes.equals(inForce) ? ")" : "), running in " + inForce);
        if (!lines.contains(line)) {
          lines.add(line);
        }
      }
    }
  }

  static String classes(Bits set) {
    List<String> names = new ArrayList<>();
    for (int bit = 0; bit < CLASSES.size(); bit++) {
      if (set.testBit(bit)) {
        names.add(CLASSES.get(bit));
      }
    }
    return "{" + String.join(", ", names) + "}";
  }

  static String exceptions(Bits raised) {
    List<String> names =
        IntStream.range(0, EXCEPTIONS.size())
            .filter(raised::testBit)
            .mapToObj(EXCEPTIONS::get)
            .toList();
    return names.isEmpty() ? "no exception" : String.join(" and ", names);
  }

  /** A value with its type, and whatever else its short form hides. */
  static String inFull(Type type, Value<Bits> value) {
    String detail = type.toString();
    if (value instanceof Value.Number<Bits> number && !number.poison().isTrue()) {
      Bits bits = number.bits();
      if (type.isFloat()) {
        detail += " " + hex(bits) + (type.format().isDenormal(bits).isTrue() ? ", denormal" : "");
      } else if (bits.isNegative().isTrue() && bits.width() > 1) {
        detail += " " + hex(bits);
      }
    }
    return brief(type, value) + " (" + detail + ")";
  }

  static String brief(Type type, Value<Bits> value) {
    if (value instanceof Value.Group<Bits> group) {
      List<String> members = new ArrayList<>();
      group.members().forEach(member -> members.add(brief(type.member(members.size()), member)));
      return (type.isVector() ? "<" : "{")
          + String.join(", ", members)
          + (type.isVector() ? ">" : "}");
    }
    Bits bits = Values.bits(value);
    if (Values.anyPoison(value, bits).isTrue()) {
      return "poison";
    }
    if (value instanceof Value.Pointer<Bits> pointer) {
      return pointer.allocation().isZero().isTrue()
          ? (bits.isZero().isTrue() ? "null" : "null + " + bits.signedValue())
          : "0x"
              + bits.unsignedValue().toString(16)
              + " in allocation "
              + pointer.allocation().unsignedLong();
    }
    if (type.isFloat()) {
      return number(type.format(), bits);
    }
    return bits.width() == 1 ? String.valueOf(bits.isTrue()) : bits.signedValue().toString();
  }

  private static String number(FloatFormat format, Bits bits) {
    String sign = format.isSignSet(bits).isTrue() ? "-" : "+";
    if (format.isNaN(bits).isTrue()) {
      Bits payload = format.fractionField(bits).extract(format.precision() - 3, 0);
      return sign
          + (format.isSignalling(bits).isTrue() ? "snan" : "nan")
          + (payload.isZero().isTrue() ? "" : "(0x" + payload.unsignedValue().toString(16) + ")");
    }
    if (format.isInfinite(bits).or(format.isZero(bits)).isTrue()) {
      return sign + (format.isZero(bits).isTrue() ? "0.0" : "inf");
    }
    double value = format.toDouble(bits);
    if (!format.fromDouble(value).equals(bits)) {
      return hex(bits);
    }
    return (format.width() <= Float.SIZE ? Float.toString((float) value) : Double.toString(value))
        .toLowerCase(Locale.ROOT);
  }

  static String hex(Bits bits) {
    String digits = bits.unsignedValue().toString(16);
    return "0x" + "0".repeat((bits.width() + 3) / 4 - digits.length()) + digits;
  }
}
