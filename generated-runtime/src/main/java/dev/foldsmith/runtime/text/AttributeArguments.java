package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.validity.AttributeRules;
import java.math.BigInteger;
import java.util.List;

/**
 * Reads what stands in the parentheses of the attributes that have a grammar of their own. Each
 * method gives it as text without spaces.
 */
final class AttributeArguments {
  private static final List<String> ACCESSES = List.of("none", "read", "write", "readwrite");
  private static final List<String> LOCATIONS =
      List.of("argmem", "inaccessiblemem", "errnomem", "target_mem", "target_mem0", "target_mem1");
  private static final List<String> DENORMAL_MODES =
      List.of("ieee", "preservesign", "positivezero", "dynamic");
  private static final List<String> ALLOCATION_KINDS =
      List.of("alloc", "realloc", "free", "uninitialized", "zeroed", "aligned");

  /** The classes of {@code nofpclass}, each followed by its mask. */
  private static final List<String> FLOAT_CLASSES =
      List.of(
          "snan", "1", "qnan", "2", "nan", "3", "ninf", "4", "nnorm", "8", "nsub", "16", "nzero",
          "32", "pzero", "64", "psub", "128", "pnorm", "256", "pinf", "512", "inf", "516", "norm",
          "264", "sub", "144", "zero", "96", "all", "1023");

  private static final long MAX_INDEX = 0xFFFFFFFFL;

  private final Lexer in;

  AttributeArguments(Lexer in) {
    this.in = in;
  }

  String memory() {
    StringBuilder value = new StringBuilder();
    boolean sawLocation = false;
    do {
      String location = label(LOCATIONS);
      if (sawLocation && location.isEmpty()) {
        throw in.expected("a location such as 'argmem:', since the default comes first");
      }
      sawLocation = !location.isEmpty();
      value.append(location).append(oneOf(ACCESSES));
    } while (continues(value));
    return value.toString();
  }

  String captures() {
    StringBuilder value = new StringBuilder();
    boolean sawResult = false;
    String previous = "";
    do {
      String location = sawResult ? "" : label(List.of("ret"));
      sawResult |= !location.isEmpty();
      int start = in.start;
      String part = oneOf(AttributeRules.CAPTURES);
      if (location.isEmpty()
          && !previous.isEmpty()
          && (part.equals("none") || previous.equals("none"))) {
        throw in.error(start, "'none' must stand alone");
      }
      previous = part;
      value.append(location).append(part);
    } while (continues(value));
    return value.toString();
  }

  String denormalModes() {
    StringBuilder value = new StringBuilder();
    do {
      value.append(label(List.of("float"))).append(oneOf(DENORMAL_MODES));
      if (in.accept('|')) {
        value.append('|').append(oneOf(DENORMAL_MODES));
      }
    } while (continues(value));
    return value.toString();
  }

  String allocationKind() {
    int start = in.start;
    String kinds = in.string();
    for (String kind : kinds.split(",", -1)) {
      if (!ALLOCATION_KINDS.contains(kind)) {
        throw in.error(start, "'" + kind + "' is not a value of allockind");
      }
    }
    return '"' + kinds + '"';
  }

  /** One number or two, which must differ if they are the indices of parameters. */
  String numbers(boolean areIndices) {
    long first = in.unsigned(MAX_INDEX, "a number");
    if (!in.accept(',')) {
      return Long.toString(first);
    }
    int start = in.start;
    long second = in.unsigned(MAX_INDEX, "a number");
    if (areIndices && first == second) {
      throw in.error(start, "allocsize names this parameter twice");
    }
    return first + "," + second;
  }

  String byteRanges() {
    StringBuilder value = new StringBuilder();
    long end = 0;
    do {
      int start = in.start;
      in.expect('(');
      long from = offset();
      in.expect(',');
      long to = offset();
      in.expect(')');
      if (from >= to || (value.length() > 0 && from <= end)) {
        throw in.error(start, "these ranges must rise, and be neither empty nor touching");
      }
      end = to;
      value.append('(').append(from).append(',').append(to).append(')');
    } while (continues(value));
    return value.toString();
  }

  /** As in LLVM, it wraps at 64 bits. */
  private long offset() {
    long value = in.integer;
    if (!in.accept(Token.INTEGER)) {
      throw in.expected("an offset");
    }
    return value;
  }

  String alignment() {
    return Long.toString(in.alignment());
  }

  String byteCount() {
    String count = in.spelling();
    if (in.kind != Token.INTEGER
        || count.startsWith("-")
        || (in.isLargeInteger
            ? count.length() > 20 || new BigInteger(count).bitLength() > Long.SIZE
            : in.integer == 0)) {
      throw in.expected("a positive number of bytes");
    }
    in.next();
    return count;
  }

  String floatClasses() {
    if (in.kind == Token.INTEGER && in.integer != 0) {
      return Long.toString(in.unsigned(1023, "a mask of classes"));
    }
    int mask = 0;
    do {
      int at = in.kind == Token.WORD ? FLOAT_CLASSES.indexOf(in.spelling()) : -1;
      if (at < 0) {
        throw in.expected("a floating-point class");
      }
      mask |= Integer.parseInt(FLOAT_CLASSES.get(at + 1));
      in.next();
    } while (in.kind != ')');
    return Integer.toString(mask);
  }

  String oneOf(List<String> choices) {
    String word = in.spelling();
    if (!choices.contains(word)) {
      throw in.expected("one of " + String.join(", ", choices));
    }
    in.next();
    return word;
  }

  /** An optional label with its colon, before which a space may stand here. */
  private String label(List<String> choices) {
    String word = in.spelling();
    if (in.kind == Token.LABEL) {
      if (!choices.contains(word.substring(0, word.length() - 1))) {
        throw in.expected("one of " + String.join(":, ", choices) + ":");
      }
      in.next();
      return word;
    }
    if (!choices.contains(word)) {
      return "";
    }
    in.next();
    in.expect(':');
    return word + ":";
  }

  private boolean continues(StringBuilder value) {
    boolean more = in.accept(',');
    if (more) {
      value.append(',');
    }
    return more;
  }
}
