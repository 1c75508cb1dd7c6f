package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Atomicity;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.AttributeNames;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A bare word of the language, with every role that it can play. */
final class Keyword {
  private static final int TABLE_BITS = 11;
  private static final @Nullable Keyword[] TABLE = new Keyword[1 << TABLE_BITS];

  /** Any word that is not in the table. */
  static final Keyword UNKNOWN = new Keyword("");

  static final Keyword ADDRSPACE = of("addrspace");
  static final Keyword ALIGN = of("align");
  static final Keyword ATOMIC = of("atomic");
  static final Keyword CALLER = of("caller");
  static final Keyword DEFINE = of("define");
  static final Keyword DISTINCT = of("distinct");
  static final Keyword ELLIPSIS = of("...");
  static final Keyword LABEL = of("label");
  static final Keyword NULL = of("null");
  static final Keyword TARGET = of("target");
  static final Keyword TO = of("to");
  static final Keyword UNWIND = of("unwind");
  static final Keyword VOLATILE = of("volatile");
  static final Keyword X = of("x");

  final String text;
  private final byte[] bytes;
  private final int length;
  private final long packed;
  @Nullable Op op;
  @Nullable Type type;
  @Nullable Predicate integerPredicate;
  @Nullable Predicate floatPredicate;
  CallSite.@Nullable Tail tail;
  Global.@Nullable Linkage linkage;
  Atomicity.@Nullable Ordering ordering;
  boolean isConvention;
  int flags;

  /** For an attribute, the bits of {@link AttributeNames} that it allows; otherwise 0. */
  int attribute;

  static {
    for (Op op : Op.values()) {
      Op.Form form = op.form();
      boolean written =
          form == Op.Form.INSTRUCTION || form == Op.Form.CAST || form == Op.Form.TERMINATOR;
      if (written && op != Op.DEBUG_RECORD) {
        of(op.spelling()).op = op;
      }
    }
    for (Type type :
        List.of(
            Type.VOID,
            Type.I1,
            Type.I8,
            Type.I16,
            Type.I32,
            Type.I64,
            Type.I128,
            Type.HALF,
            Type.BFLOAT,
            Type.FLOAT,
            Type.DOUBLE,
            Type.X86_FP80,
            Type.FP128,
            Type.PPC_FP128,
            Type.X86_AMX,
            Type.X86_MMX,
            Type.PTR,
            Type.LABEL,
            Type.METADATA,
            Type.TOKEN)) {
      of(type.toString()).type = type;
    }
    for (Predicate predicate : Predicate.values()) {
      if (predicate.isFloat()) {
        of(predicate.spelling()).floatPredicate = predicate;
      } else {
        of(predicate.spelling()).integerPredicate = predicate;
      }
    }
    for (Global.Linkage linkage : Global.Linkage.values()) {
      of(spelling(linkage)).linkage = linkage;
    }
    for (Atomicity.Ordering ordering : Atomicity.Ordering.values()) {
      of(spelling(ordering)).ordering = ordering;
    }
    of("tail").tail = CallSite.Tail.TAIL;
    of("musttail").tail = CallSite.Tail.MUST_TAIL;
    of("notail").tail = CallSite.Tail.NO_TAIL;
    for (int i = 0; i < FlagSpellings.WORDS.length; i++) {
      of(FlagSpellings.WORDS[i]).flags = FlagSpellings.BITS[i];
    }
    for (String word : Vocabulary.CONVENTIONS.split(" ", -1)) {
      of(word).isConvention = true;
    }
    for (String word : Vocabulary.OTHERS.split(" ", -1)) {
      of(word);
    }
    for (AttributeNames.Group group : AttributeNames.GROUPS) {
      for (String word : group.words()) {
        of(word).attribute |= group.allowed();
      }
    }
  }

  private Keyword(String text) {
    this.text = text;
    this.bytes = text.getBytes(StandardCharsets.ISO_8859_1);
    long code = 0;
    for (byte c : bytes) {
      code = NameTable.mix(code, c);
    }
    this.length = bytes.length;
    this.packed = code;
  }

  static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static Keyword of(String text) {
    Keyword fresh = new Keyword(text);
    Keyword known = find(fresh.bytes, 0, text.length(), fresh.packed);
    if (known != UNKNOWN) {
      return known;
    }
    int slot = firstSlot(fresh.packed);
    while (TABLE[slot] != null) {
      slot = (slot + 1) & (TABLE.length - 1);
    }
    TABLE[slot] = fresh;
    return fresh;
  }

  private static int firstSlot(long packed) {
    return (int) ((packed * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - TABLE_BITS));
  }

  /** {@code packed} is all of its {@link NameTable#mix}, which settles the last nine characters. */
  static Keyword find(byte[] text, int start, int length, long packed) {
    for (int slot = firstSlot(packed); ; slot = (slot + 1) & (TABLE.length - 1)) {
      Keyword known = TABLE[slot];
      if (known == null) {
        return UNKNOWN;
      }
      if (known.packed == packed
          && known.length == length
          && (length <= 9 || known.startsAs(text, start))) {
        return known;
      }
    }
  }

  private boolean startsAs(byte[] text, int start) {
    return NameTable.equal(bytes, 0, text, start, length - 9);
  }
}
