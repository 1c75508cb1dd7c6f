package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.validity.AttributeNames;
import dev.foldsmith.runtime.validity.AttributeRules;
import dev.foldsmith.runtime.validity.SignatureRules;
import dev.foldsmith.runtime.validity.TypeRules;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads attributes and calling conventions. A run that has been seen before is not read again. */
final class AttributeParser {
  private static final int ANYWHERE = -1;

  /**
   * Attributes, with the {@code AttributeNames.ON_} and {@code FOR_} bits that all of them allow.
   */
  private record Run(Attributes attributes, int allowed, @Nullable Type range) {}

  private final Lexer in;
  private final ModuleIndex index;
  private final TypeParser types;
  private final ConstantParser constants;
  private final AttributeArguments arguments;
  private final NameTable<Run> seen = new NameTable<>(16);
  private @Nullable Run last;
  private Keyword lastWord = Keyword.UNKNOWN;
  private @Nullable Run lastWordRun;

  private int lastStart;
  private boolean bindsSignature;

  AttributeParser(Lexer in, ModuleIndex index, TypeParser types, ConstantParser constants) {
    this.constants = constants;
    this.in = in;
    this.index = index;
    this.types = types;
    this.arguments = new AttributeArguments(in);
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
    Attributes attributes = read(AttributeNames.ON_PARAMETER);
    requireFits(type);
    return attributes;
  }

  /** The attributes before a result type. Call {@link #requireFits} once that is known. */
  Attributes ofResult() {
    return read(AttributeNames.ON_RESULT);
  }

  Attributes ofFunction() {
    return read(AttributeNames.ON_FUNCTION);
  }

  /** Whether {@link SignatureRules} concern any attribute that was read since this was asked. */
  boolean takeBindsSignature() {
    boolean binds = bindsSignature;
    bindsSignature = false;
    return binds;
  }

  /** Checks that the attributes last read can describe a type. */
  void requireFits(Type type) {
    Run last = this.last;
    if (last == null) {
      return;
    }
    Type scalar = type.scalar();
    int needed =
        scalar.isPointer()
            ? AttributeNames.FOR_POINTER
            : scalar.isInteger()
                ? AttributeNames.FOR_INTEGER
                : TypeRules.holdsOnlyFloats(type)
                    ? AttributeNames.FOR_FLOAT
                    : AttributeNames.FOR_OTHER;
    needed |= type.isVector() ? AttributeNames.FOR_VECTOR : 0;
    if ((last.allowed & needed) != needed
        || (type == Type.VOID && last.attributes.has("noundef"))
        || (last.range != null && last.range != scalar)) {
      throw in.error(lastStart, "'%s' cannot describe a value of type %s", last.attributes, type);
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
    if (!isAtAttribute()) {
      last = null;
      return Attributes.NONE;
    }
    lastStart = in.start;
    Run run = run(place);
    last = run;
    bindsSignature |= run.attributes.bindsSignature();
    return run.attributes;
  }

  private Run run(int place) {
    int start = in.start;
    int firstEnd = in.end;
    Keyword first = in.keyword;
    skip();
    if (in.previousEnd != firstEnd || first == Keyword.UNKNOWN) {
      return lookUp(start, place);
    }
    // Most runs are one word, and nearly always the same.
    if (lastWordRun == null || first != lastWord || (lastWordRun.allowed & place) == 0) {
      lastWordRun = lookUp(start, place);
      lastWord = first;
    }
    return lastWordRun;
  }

  /** The run from a position up to the current token. */
  private Run lookUp(int start, int place) {
    int length = in.previousEnd - start;
    int hash = NameTable.hash(in.text, start, in.previousEnd);
    NameTable.Entry<Run> entry = seen.find(in.text, start, length, hash);
    if (entry == null || (entry.value.allowed & place) == 0) {
      // Which thread has seen a run before must not decide whether an instruction is copied.
      int irregularEnd = in.irregularEnd();
      entry = seen.add(in.text, start, length, hash, start, parseRun(start, place));
      in.setIrregularEnd(irregularEnd);
      if (in.previousEnd != start + length) {
        throw in.expected("the next attribute, since this one takes no argument");
      }
    }
    return entry.value;
  }

  private Run parseRun(int start, int place) {
    in.rewind(start);
    List<Attribute> list = new ArrayList<>();
    int allowed = ANYWHERE;
    while (isAtAttribute()) {
      allowed &=
          in.kind == Token.STRING
              ? ANYWHERE
              : in.kind == Token.GROUP ? AttributeNames.ON_FUNCTION : in.keyword.attribute;
      if ((allowed & place) == 0) {
        throw misplaced(place);
      }
      if (in.kind == Token.GROUP) {
        // As in LLVM, a group that is never defined is empty.
        NameTable.Entry<List<Attribute>> group = index.groups.find(in);
        list.addAll(group == null ? List.of() : group.value);
        in.next();
      } else {
        list.add(attribute(false));
      }
    }
    Attributes attributes = new Attributes(in.textFrom(start), list);
    String conflict =
        list.size() > 1 || place == AttributeNames.ON_FUNCTION
            ? AttributeRules.fault(attributes, place == AttributeNames.ON_FUNCTION)
            : null;
    if (conflict != null) {
      throw in.error(start, conflict);
    }
    Attribute range = attributes.get("range");
    return new Run(attributes, allowed, range == null ? null : range.type());
  }

  private IrException misplaced(int place) {
    String where =
        place == AttributeNames.ON_FUNCTION
            ? "function"
            : place == AttributeNames.ON_RESULT ? "result" : "parameter";
    return in.error(in.shown() + " is not an attribute of a " + where);
  }

  /** The attributes of a group, with their braces. */
  List<Attribute> group() {
    in.expect('{');
    List<Attribute> list = new ArrayList<>();
    do {
      if (in.kind != Token.STRING && (in.keyword.attribute & AttributeNames.ON_FUNCTION) == 0) {
        throw in.kind == Token.WORD
            ? misplaced(AttributeNames.ON_FUNCTION)
            : in.expected(list.isEmpty() ? "an attribute" : "an attribute or '}'");
      }
      list.add(attribute(true));
    } while (!in.accept('}'));
    return list;
  }

  private Attribute attribute(boolean isInGroup) {
    if (in.kind == Token.STRING) {
      String key = '"' + in.string() + '"';
      return new Attribute(key, in.accept('=') ? in.string() : "", null);
    }
    String name = in.keyword.text;
    in.next();
    boolean isAlignment = name.equals("align") || name.equals("alignstack");
    if (isAlignment && (isInGroup || (in.kind != '(' && name.equals("align")))) {
      if (isInGroup) {
        in.expect('=');
      }
      return new Attribute(name, arguments.alignment(), null);
    }
    String value = "";
    Type type = null;
    switch (name) {
      case "align", "alignstack" -> value = opened().alignment();
      case "dereferenceable", "dereferenceable_or_null" -> value = opened().byteCount();
      case "byval", "byref", "sret", "inalloca", "preallocated", "elementtype" -> {
        in.expect('(');
        type = types.any();
      }
      case "range" -> {
        in.expect('(');
        type = types.value();
        value = range(type);
      }
      case "nofpclass" -> value = opened().floatClasses();
      case "memory" -> value = opened().memory();
      case "captures" -> value = opened().captures();
      case "denormal_fpenv" -> value = opened().denormalModes();
      case "allockind" -> value = opened().allocationKind();
      case "allocsize", "vscale_range" -> value = opened().numbers(name.equals("allocsize"));
      case "initializes" -> value = opened().byteRanges();
      default -> {
        if (in.kind != '(' || !(name.equals("uwtable") || name.equals("dead_on_return"))) {
          return new Attribute(name, "", null);
        }
        value =
            name.equals("uwtable")
                ? opened().oneOf(List.of("sync", "async"))
                : opened().byteCount();
      }
    }
    in.expect(')');
    return new Attribute(name, value, type);
  }

  private AttributeArguments opened() {
    in.expect('(');
    return arguments;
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

  private int neededBits() {
    if (!in.isLargeInteger || in.end - in.start > ConstantParser.MAX_DIGITS) {
      return Long.SIZE - Long.numberOfLeadingZeros(in.integer < 0 ? ~(2 * in.integer) : in.integer);
    }
    BigInteger value = new BigInteger(in.spelling());
    return value.bitLength() + (value.signum() < 0 ? 1 : 0);
  }

  private Bits bound(Type type) {
    int start = in.start;
    if (in.kind == Token.INTEGER && type.isInteger() && neededBits() > type.width()) {
      throw in.error(in.shown() + " does not fit in " + type);
    }
    boolean isKeyword = in.keyword != Keyword.UNKNOWN;
    Node bound = constants.constant(type);
    if (isKeyword || bound.op() != Op.CONSTANT || !type.isInteger()) {
      throw in.error(start, "the bound of a range must be an integer");
    }
    return bound.bits();
  }
}
