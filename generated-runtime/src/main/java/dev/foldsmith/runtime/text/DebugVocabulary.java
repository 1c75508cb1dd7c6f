package dev.foldsmith.runtime.text;

import java.nio.charset.StandardCharsets;

/**
 * The kinds of debug nodes, and their fields. Each version of LLVM adds some, so an unknown name is
 * refused only if it is one slip from a known one.
 */
final class DebugVocabulary {
  /** What a field holds. */
  enum Content {
    STRING("a string"),
    NUMBER("a number from 0 to 4294967295"),
    NODE("a node or 'null'"),
    DWARF("a number or a name that starts with DW_"),
    FLAGS("numbers or names that start with DI"),
    ANY("a value");

    final String description;

    Content(String description) {
      this.description = description;
    }
  }

  /** A field, with a bit of its own if it is known. */
  record Field(Content content, long bit) {}

  private static final String KINDS =
      "DIAssignID DIBasicType DICommonBlock DICompileUnit DICompositeType DIDerivedType "
          + "DIEnumerator DIExpression DIFile DIFixedPointType DIGenericSubrange DIGlobalVariable "
          + "DIGlobalVariableExpression DIImportedEntity DILabel DILexicalBlock DILexicalBlockFile "
          + "DILocalVariable DILocation DIMacro DIMacroFile DIModule DINamespace DIObjCProperty "
          + "DIStringType DISubprogram DISubrange DISubrangeType DISubroutineType "
          + "DITemplateTypeParameter DITemplateValueParameter GenericDINode";

  /** In the order of {@link Content}. */
  private static final String[] FIELDS = {
    "name linkageName filename directory producer identifier checksum",
    "line column scopeLine arg align",
    "scope file unit baseType elements types inlinedAt declaration retainedNodes templateParams "
        + "entity containingType var expr enums retainedTypes globals imports",
    "tag encoding language",
    "spFlags",
    "type flags size offset value count lowerBound upperBound isLocal isDefinition isOptimized "
        + "isUnsigned emissionKind runtimeVersion checksumkind extraData discriminator "
        + "splitDebugInlining nameTableKind virtualIndex vtableHolder defaulted"
  };

  private static final Field UNKNOWN = new Field(Content.ANY, 0);
  private static final NameTable<Field> KNOWN_KINDS = new NameTable<>(64);
  private static final NameTable<Field> KNOWN_FIELDS = new NameTable<>(256);

  static {
    for (String kind : KINDS.split(" ", -1)) {
      add(KNOWN_KINDS, kind, UNKNOWN);
    }
    long bit = 1;
    for (int i = 0; i < FIELDS.length; i++) {
      for (String name : FIELDS[i].split(" ", -1)) {
        add(KNOWN_FIELDS, name, new Field(Content.values()[i], bit));
        bit <<= 1;
      }
    }
  }

  /** The other names that one thread has met. */
  private final NameTable<Field> others = new NameTable<>(8);

  private static void add(NameTable<Field> table, String name, Field field) {
    byte[] key = name.getBytes(StandardCharsets.ISO_8859_1);
    table.add(key, 0, key.length, NameTable.hash(key, 0, key.length), 0, field);
  }

  /** Checks the name of a kind, which is the current token. */
  void checkKind(Lexer in) {
    if (KNOWN_KINDS.find(in) == null) {
      admit(in, true);
    }
  }

  /** The field whose label is the current token. */
  Field field(Lexer in) {
    NameTable.Entry<Field> known = KNOWN_FIELDS.find(in);
    if (known != null) {
      return known.value;
    }
    admit(in, false);
    return UNKNOWN;
  }

  private void admit(Lexer in, boolean isKind) {
    if (!isKind && others.find(in) != null) {
      return;
    }
    String name = ModuleIndex.plainName(in);
    String fault = in.shown() + " is not " + (isKind ? "a kind of metadata node" : "a field");
    if (!isIdentifier(name) || (isKind && !name.startsWith("DI"))) {
      throw in.error(fault);
    }
    for (String known : (isKind ? KINDS : String.join(" ", FIELDS)).split(" ", -1)) {
      if (isSlip(name, known)) {
        throw in.error(fault + "; did you mean '" + known + "'?");
      }
    }
    if (!isKind) {
      others.add(in, UNKNOWN);
    }
  }

  private static boolean isIdentifier(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (!Character.isLetterOrDigit(name.charAt(i)) && name.charAt(i) != '_') {
        return false;
      }
    }
    return !name.isEmpty();
  }

  /** Whether two words differ by one character that is added, dropped or changed. */
  private static boolean isSlip(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int same = 0;
    while (same < shorter && a.charAt(same) == b.charAt(same)) {
      same++;
    }
    for (int back = 1;
        same < shorter && a.charAt(a.length() - back) == b.charAt(b.length() - back);
        back++) {
      same++;
    }
    return Math.max(a.length(), b.length()) - same == 1;
  }
}
