package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The {@code atoi}, {@code strtol} and {@code nan} families, of constant strings. A string that is
 * not wholly a number in range is left alone: locales and libraries differ on it, and in {@code
 * errno}.
 */
final class ParsedNumbers {
  private static final int MAX_BASE = 36;
  private static final int MAX_LENGTH = 128;

  private ParsedNumbers() {}

  static @Nullable Node integer(LibraryCall call) {
    String text = call.string(0);
    boolean hasEnd = call.argumentCount() == 3;
    int base = hasEnd ? call.count(2) : 10;
    if (text == null || base < 0 || base == 1 || base > MAX_BASE) {
      return null;
    }
    int start = 0;
    while (start < text.length() && " \t\n\u000B\f\r".indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    boolean isNegative = text.startsWith("-", start);
    start += isNegative || text.startsWith("+", start) ? 1 : 0;
    BigInteger magnitude = magnitude(text.substring(start), base);
    if (magnitude == null) {
      return null;
    }
    BigInteger value = isNegative ? magnitude.negate() : magnitude;
    int width = call.type().width();
    if (call.name.startsWith("strtou")
        ? magnitude.bitLength() > width
        : value.bitLength() >= width) {
      return null;
    }
    if (hasEnd && call.argument(1).op() != Op.NULL) {
      if (!call.facts().answer(Analysis.NON_ZERO, call.argument(1)).isTrue()) {
        return null;
      }
      call.store(call.at(0, text.length()), call.argument(1));
    }
    return call.result(value.longValue());
  }

  /** With base 0, a prefix chooses the base as it does in C. */
  private static @Nullable BigInteger magnitude(String text, int base) {
    boolean isHex = (base == 0 || base == 16) && text.regionMatches(true, 0, "0x", 0, 2);
    String digits = isHex ? text.substring(2) : text;
    int radix = isHex ? 16 : base != 0 ? base : text.startsWith("0") ? 8 : 10;
    for (int i = 0; i < digits.length(); i++) {
      if (digits.charAt(i) > 'z' || Character.digit(digits.charAt(i), radix) < 0) {
        return null;
      }
    }
    return digits.isEmpty() || digits.length() > MAX_LENGTH ? null : new BigInteger(digits, radix);
  }

  static @Nullable Node nan(LibraryCall call) {
    String text = call.string(0);
    BigInteger payload =
        text == null ? null : text.isEmpty() ? BigInteger.ZERO : magnitude(text, 0);
    FloatFormat format = call.type().format();
    if (payload == null || payload.bitLength() > Math.min(format.precision() - 2, Long.SIZE)) {
      return null;
    }
    return Constants.of(call.type(), format.quietNaN().or(Bits.of(format.width(), payload)));
  }
}
