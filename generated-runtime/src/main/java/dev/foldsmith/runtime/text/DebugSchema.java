package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.validity.DebugLinks;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of one kind of debug node. */
final class DebugSchema {
  /** {@code bit} tells it from the other fields of its kind. */
  record Field(String label, DebugContent content, long bit) {}

  /**
   * A line for each kind: its name, then its fields. A {@code !} marks one that must be given. A
   * field holds a node, unless it names another {@link DebugContent}.
   */
  private static final String TABLE =
      """
      DILocation line:U32 column:U16 !scope:SOME_NODE inlinedAt isImplicitCode:TRUTH atomGroup:U64 \
      atomRank:U8
      DIExpression
      DIAssignID
      DILocalVariable name:STRING arg:U16 !scope:SOME_NODE file line:U32 type flags:FLAGS \
      align:U32 annotations
      DIDerivedType !tag:TAG name:STRING scope file line:U32 !baseType size:SIZE align:U32 \
      offset:SIZE flags:FLAGS extraData dwarfAddressSpace:U32 annotations ptrAuthKey:U3 \
      ptrAuthIsAddressDiscriminated:TRUTH ptrAuthExtraDiscriminator:U16 ptrAuthIsaPointer:TRUTH \
      ptrAuthAuthenticatesNullValues:TRUTH
      DISubprogram name:STRING linkageName:STRING scope file line:U32 type scopeLine:U32 \
      containingType virtualIndex:U32 thisAdjustment:I32 flags:FLAGS spFlags:SUBPROGRAM_FLAGS unit \
      templateParams declaration retainedNodes thrownTypes annotations targetFuncName:STRING \
      keyInstructions:TRUTH isLocal:TRUTH isDefinition:TRUTH isOptimized:TRUTH virtuality:VIRTUALITY
      DICompositeType !tag:TAG name:STRING scope file line:U32 baseType size:SIZE align:U32 \
      offset:SIZE flags:FLAGS elements runtimeLang:LANGUAGE enumKind:ENUM_KIND vtableHolder \
      templateParams identifier:STRING discriminator dataLocation associated allocated rank:BOUND \
      annotations num_extra_inhabitants:U32 specification bitStride
      DILexicalBlock !scope:SOME_NODE file line:U32 column:U16
      DILexicalBlockFile !scope:SOME_NODE file !discriminator:U32
      DISubroutineType flags:FLAGS cc:CONVENTION !types
      DIBasicType tag:TAG name:STRING size:SIZE align:U32 dataSize:U32 encoding:ENCODING \
      num_extra_inhabitants:U32 flags:FLAGS
      DIFile !filename:STRING !directory:STRING checksumkind:CHECKSUM checksum:STRING source:STRING
      DICompileUnit language:LANGUAGE sourceLanguageName:LANGUAGE_NAME sourceLanguageVersion:U32 \
      !file:SOME_NODE producer:STRING isOptimized:TRUTH flags:STRING runtimeVersion:U32 \
      splitDebugFilename:STRING emissionKind:EMISSION enums retainedTypes globals imports macros \
      dwoId:U64 splitDebugInlining:TRUTH debugInfoForProfiling:TRUTH nameTableKind:NAME_TABLE \
      rangesBaseAddress:TRUTH sysroot:STRING sdk:STRING
      DIEnumerator !name:STRING !value:INTEGER isUnsigned:TRUTH
      DISubrange count:COUNT lowerBound:BOUND upperBound:BOUND stride:BOUND
      DIGenericSubrange count:BOUND lowerBound:BOUND upperBound:BOUND stride:BOUND
      DISubrangeType name:STRING scope file line:U32 baseType size:SIZE align:U32 flags:FLAGS \
      lowerBound:BOUND upperBound:BOUND stride:BOUND bias:BOUND
      DIFixedPointType tag:TAG name:STRING size:SIZE align:U32 encoding:ENCODING flags:FLAGS \
      kind:FIXED_POINT factor:I64 numerator:INTEGER denominator:INTEGER
      DIStringType tag:TAG name:STRING stringLength stringLengthExpression \
      stringLocationExpression size:SIZE align:U32 encoding:ENCODING
      DINamespace name:STRING !scope exportSymbols:TRUTH
      DIModule !scope !name:STRING configMacros:STRING includePath:STRING apinotes:STRING file \
      line:U32 isDecl:TRUTH
      DICommonBlock !scope declaration name:STRING file line:U32
      DITemplateTypeParameter name:STRING !type defaulted:TRUTH
      DITemplateValueParameter tag:TAG name:STRING type defaulted:TRUTH !value
      DIGlobalVariable name:SOME_STRING linkageName:STRING scope file line:U32 type isLocal:TRUTH \
      isDefinition:TRUTH templateParams declaration align:U32 annotations
      DIGlobalVariableExpression !var !expr
      DILabel !scope:SOME_NODE !name:STRING !file !line:U32 column:U16 isArtificial:TRUTH \
      coroSuspendIdx:U64
      DIImportedEntity !tag:TAG name:STRING !scope entity file line:U32 elements
      DIObjCProperty name:STRING file line:U32 setter:STRING getter:STRING attributes:U32 type
      DIMacro !type:MACRO line:U32 !name:STRING value:STRING
      DIMacroFile type:MACRO line:U32 !file nodes
      GenericDINode !tag:TAG header:STRING operands:NODES
      """;

  private static final String[] LINES = TABLE.strip().split("\n", -1);

  final String kind;

  /** The bit of the field that {@link DebugLinks} follows, or 0. */
  final long link;

  final List<Field> fields = new ArrayList<>();

  /** The bits of the fields that must be given. */
  final long required;

  private final Map<String, Long> bits = new HashMap<>();
  private final NameTable<Field> byLabel = new NameTable<>(32);

  private DebugSchema(String[] line) {
    kind = line[0].intern();
    long marked = 0;
    long followed = 0;
    for (int i = 1; i < line.length; i++) {
      boolean isRequired = line[i].startsWith("!");
      int colon = line[i].indexOf(':');
      String label = line[i].substring(isRequired ? 1 : 0, colon < 0 ? line[i].length() : colon);
      DebugContent content =
          colon < 0 ? DebugContent.NODE : DebugContent.named(line[i].substring(colon + 1));
      Field field = new Field(label, content, 1L << i);
      byte[] key = label.getBytes(StandardCharsets.ISO_8859_1);
      byLabel.add(key, 0, key.length, NameTable.hash(key, 0, key.length), 0, field);
      fields.add(field);
      bits.put(field.label, field.bit);
      marked |= isRequired ? field.bit : 0;
      followed |= field.label.equals(DebugLinks.linkOf(kind)) ? field.bit : 0;
    }
    required = marked;
    link = followed;
  }

  /** Builds the schema of a kind, if there is such a kind. */
  static @Nullable DebugSchema of(String kind) {
    for (String line : LINES) {
      if (line.startsWith(kind) && (line.equals(kind) || line.charAt(kind.length()) == ' ')) {
        return new DebugSchema(line.split(" ", -1));
      }
    }
    return null;
  }

  static List<String> kinds() {
    return TABLE.lines().map(line -> line.split(" ", -1)[0]).toList();
  }

  /** The field whose label is the current token. */
  @Nullable Field field(Lexer in) {
    NameTable.Entry<Field> entry = byLabel.find(in);
    return entry == null ? null : entry.value;
  }

  /** Whether a label is among a set of fields. */
  boolean isAmong(long given, String label) {
    return (given & bits.getOrDefault(label, 0L)) != 0;
  }
}
