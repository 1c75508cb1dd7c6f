package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads attributes and calling conventions. A run that has been seen before is not read again. */
final class AttributeParser {
  private static final int ANYWHERE = -1;

  /** The classes of {@code nofpclass}, each followed by its mask. */
  private static final List<String> FLOAT_CLASSES =
      List.of(
          "snan", "1", "qnan", "2", "nan", "3", "ninf", "4", "nnorm", "8", "nsub", "16", "nzero",
          "32", "pzero", "64", "psub", "128", "pnorm", "256", "pinf", "512", "inf", "516", "norm",
          "264", "sub", "144", "zero", "96", "all", "1023");

  /** Attributes, with the {@code Keyword.ON_} and {@code FOR_} bits that all of them allow. */
  private record Run(Attributes attributes, int allowed, @Nullable Type range) {}

  private static final Run EMPTY = new Run(Attributes.NONE, ANYWHERE, null);

  private final Lexer in;
  private final ModuleIndex index;
  private final TypeParser types;
  private final ConstantParser constants;
  private final NameTable<Run> seen = new NameTable<>(16);
  private Run last = EMPTY;
  private int lastStart;

  AttributeParser(Lexer in, ModuleIndex index, TypeParser types, ConstantParser constants) {
    this.constants = constants;
    this.in = in;
    this.index = index;
    this.types = types;
  }

  /** An optional calling convention; empty for C's. */
  String convention() {
    Keyword word = in.keyword;
    int start = in.start;
    if (!word.isConvention) {
      boolean joined =
          word == Keyword.UNKNOWN && in.kind == Token.WORD && isNumberedConvention(in.spelling());
      return joined && in.accept(Token.WORD) ? in.textFrom(start) : "";
    }
    in.next();
    if (word.text.equals("cc")) {
      in.unsigned(1023, "a calling convention");
    } else if (in.kind == '(' && word.text.equals("riscv_vls_cc")) {
      in.skipParentheses();
    } else {
      return word.text.equals("ccc") ? "" : word.text;
    }
    return in.textFrom(start);
  }

  private static boolean isNumberedConvention(String word) {
    boolean digits = word.length() > 2 && word.startsWith("cc");
    for (int i = 2; digits && i < word.length(); i++) {
      digits = Characters.isDigit(word.charAt(i));
    }
    return digits;
  }

  Attributes ofParameter(Type type) {
    Attributes attributes = read(Keyword.ON_PARAMETER);
    requireFits(type);
    return attributes;
  }

  /** The attributes before a result type. Call {@link #requireFits} once that is known. */
  Attributes ofResult() {
    return read(Keyword.ON_RESULT);
  }

  Attributes ofFunction() {
    return read(Keyword.ON_FUNCTION);
  }

  /** Checks that the attributes last read can describe a type. */
  void requireFits(Type type) {
    if (last.attributes().isEmpty()) {
      return;
    }
    Type scalar = type.scalar();
    int needed =
        scalar.isPointer()
            ? Keyword.FOR_POINTER
            : scalar.isInteger()
                ? Keyword.FOR_INTEGER
                : TypeRules.holdsOnlyFloats(type) ? Keyword.FOR_FLOAT : Keyword.FOR_OTHER;
    if ((last.allowed & needed) == 0
        || (type == Type.VOID && last.attributes.has("noundef"))
        || (last.range != null && last.range != scalar)) {
      throw in.error(
          lastStart, "'" + last.attributes + "' cannot describe a value of type " + type);
    }
  }

  private boolean isAtAttribute() {
    return in.keyword.attribute != 0 || in.kind == Token.GROUP || in.kind == Token.STRING;
  }

  /** Moves past a run of attributes, and says whether there was one. */
  boolean skip() {
    int start = in.start;
    while (isAtAttribute()) {
      boolean isString = in.kind == Token.STRING;
      boolean isAlign = in.keyword == Keyword.ALIGN;
      in.next();
      if (in.kind == '(') {
        in.skipParentheses();
      } else if (isAlign || (isString && in.accept('='))) {
        in.next();
      }
    }
    return in.start != start;
  }

  private Attributes read(int place) {
    int start = in.start;
    int firstEnd = in.end;
    Keyword first = in.keyword;
    if (!skip()) {
      last = EMPTY;
      return Attributes.NONE;
    }
    int length = in.previousEnd - start;
    boolean isOneWord = in.previousEnd == firstEnd && first != Keyword.UNKNOWN;
    int hash = isOneWord ? first.text.hashCode() : NameTable.hash(in.text, start, in.previousEnd);
    NameTable.Entry<Run> entry = seen.find(in.text, start, length, hash);
    if (entry == null || (entry.value.allowed & place) == 0) {
      entry = seen.add(in.text, start, length, hash, start, parseRun(start, place));
    }
    last = entry.value;
    lastStart = start;
    return last.attributes;
  }

  private Run parseRun(int start, int place) {
    in.rewind(start);
    List<Attribute> list = new ArrayList<>();
    int allowed = ANYWHERE;
    while (isAtAttribute()) {
      allowed &=
          in.kind == Token.STRING
              ? ANYWHERE
              : in.kind == Token.GROUP ? Keyword.ON_FUNCTION : in.keyword.attribute;
      if ((allowed & place) == 0) {
        throw misplaced(place);
      }
      if (in.kind == Token.GROUP) {
        // As in LLVM, a group that is never defined is empty.
        NameTable.Entry<List<Attribute>> group = index.groups.find(in);
        list.addAll(group == null ? List.of() : group.value);
        in.next();
      } else {
        list.add(checkedAttribute());
      }
    }
    Attributes attributes = new Attributes(in.textFrom(start), list);
    String conflict =
        list.size() > 1 || place == Keyword.ON_FUNCTION
            ? AttributeRules.conflict(attributes, place == Keyword.ON_FUNCTION)
            : null;
    if (conflict != null) {
      throw in.error(start, conflict);
    }
    Attribute range = attributes.get("range");
    return new Run(attributes, allowed, range == null ? null : range.type());
  }

  private IrException misplaced(int place) {
    String where =
        place == Keyword.ON_FUNCTION
            ? "function"
            : place == Keyword.ON_RESULT ? "result" : "parameter";
    return in.error(in.shown() + " is not an attribute of a " + where);
  }

  /** The attributes of a group, with their braces. */
  List<Attribute> group() {
    in.expect('{');
    List<Attribute> list = new ArrayList<>();
    while (!in.accept('}')) {
      if (in.kind != Token.STRING && (in.keyword.attribute & Keyword.ON_FUNCTION) == 0) {
        throw in.kind == Token.WORD
            ? misplaced(Keyword.ON_FUNCTION)
            : in.expected("an attribute or '}'");
      }
      list.add(checkedAttribute());
    }
    return list;
  }

  private Attribute checkedAttribute() {
    int start = in.start;
    Attribute attribute = attribute();
    String fault = AttributeRules.misspelling(attribute);
    if (fault != null) {
      throw in.error(start, fault);
    }
    return attribute;
  }

  private Attribute attribute() {
    if (in.kind == Token.STRING) {
      String key = '"' + in.string() + '"';
      return new Attribute(key, in.accept('=') ? in.string() : "", null);
    }
    String name = in.keyword.text;
    in.next();
    String value = "";
    Type type = null;
    switch (name) {
      case "align", "alignstack" -> {
        boolean parenthesised = !in.accept('=') && in.accept('(');
        value = Long.toString(in.alignment());
        if (!parenthesised) {
          return new Attribute(name, value, null);
        }
      }
      case "dereferenceable", "dereferenceable_or_null" -> {
        in.expect('(');
        value = byteCount();
      }
      case "byval", "byref", "sret", "inalloca", "preallocated", "elementtype" -> {
        in.expect('(');
        type = types.any();
      }
      case "range" -> {
        in.expect('(');
        type = types.value();
        value = range(type);
      }
      case "nofpclass" -> {
        in.expect('(');
        value = Long.toString(floatClasses());
      }
      case "memory" ->
          value =
              words(
                  "none read write readwrite",
                  "argmem: inaccessiblemem: errnomem: target_mem: target_mem0: target_mem1:");
      case "captures" ->
          value = words("none address address_is_null provenance read_provenance", "ret:");
      case "denormal_fpenv" -> value = words("ieee preservesign positivezero dynamic", "float:");
      case "allockind", "allocsize", "vscale_range", "initializes" -> value = words("", "");
      default -> {
        if (in.kind != '(' || !(name.equals("uwtable") || name.equals("dead_on_return"))) {
          return new Attribute(name, "", null);
        }
        value = words("sync async", "");
      }
    }
    in.expect(')');
    return new Attribute(name, value, type);
  }

  private String byteCount() {
    String count = in.spelling();
    if (in.kind != Token.INTEGER
        || count.length() > 20
        || count.startsWith("-")
        || count.equals("0")
        || new BigInteger(count).bitLength() > 64) {
      throw in.expected("a positive number of bytes");
    }
    in.next();
    return count;
  }

  private String range(Type type) {
    int start = in.start;
    Bits from = bound(type);
    in.expect(',');
    Bits to = bound(type);
    if (from.equals(to) && !from.isZero().isTrue()) {
      throw in.error(start, "the bounds of a range must differ, unless both are 0");
    }
    return from.signedValue() + "," + to.signedValue();
  }

  private Bits bound(Type type) {
    int start = in.start;
    if (in.kind == Token.INTEGER && type.isInteger() && !in.isLargeInteger) {
      int needed =
          Long.SIZE - Long.numberOfLeadingZeros(in.integer < 0 ? ~(2 * in.integer) : in.integer);
      if (needed > type.width()) {
        throw in.error(in.shown() + " does not fit in " + type);
      }
    }
    Node bound = constants.constant(type);
    if (bound.op() != Op.CONSTANT || !type.isInteger()) {
      throw in.error(start, "the bound of a range must be an integer");
    }
    return bound.bits();
  }

  private long floatClasses() {
    if (in.kind == Token.INTEGER) {
      return in.unsigned(1023, "a mask of classes");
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
    return mask;
  }

  /**
   * Reads a list up to its closing parenthesis. Each item is one of the choices, after one of the
   * labels if it likes, or a number; with no choices it may be a string or a pair too.
   */
  private String words(String choices, String labels) {
    StringBuilder value = new StringBuilder();
    in.expect('(');
    while (true) {
      if (in.kind == Token.LABEL) {
        value.append(oneOf(labels));
      }
      int start = in.start;
      if (in.kind == '(' && choices.isEmpty()) {
        in.skipParentheses();
      } else if (!in.accept(Token.INTEGER) && !(choices.isEmpty() && in.accept(Token.STRING))) {
        oneOf(choices);
      }
      value.append(in.textFrom(start));
      if (in.kind != ',' && in.kind != '|') {
        return value.toString();
      }
      value.append((char) in.kind);
      in.next();
    }
  }

  private String oneOf(String choices) {
    String word = in.spelling();
    if (word.isEmpty() || !(" " + choices + " ").contains(" " + word + " ")) {
      throw in.expected(choices.isEmpty() ? "an argument" : "one of " + choices.replace(" ", ", "));
    }
    in.next();
    return word;
  }
}
