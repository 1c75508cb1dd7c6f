package dev.foldsmith.runtime.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A variable, function or alias. Only the reader changes one, before it shares the module. */
public final class Global {
  /** What a global is. */
  public enum Kind {
    VARIABLE,
    CONSTANT,
    FUNCTION,
    ALIAS,
    IFUNC
  }

  /** How a global links. Each is spelled as its name in lower case. */
  public enum Linkage {
    EXTERNAL,
    PRIVATE,
    INTERNAL,
    AVAILABLE_EXTERNALLY,
    LINKONCE,
    LINKONCE_ODR,
    WEAK,
    WEAK_ODR,
    COMMON,
    APPENDING,
    EXTERN_WEAK
  }

  /** The {@link #position()} of a function that a fold calls, which the writer declares. */
  public static final int NOT_IN_TEXT = -1;

  private static final String INTRINSIC_PREFIX = "llvm.";
  private static final String[] NO_PROPERTIES = {};

  /** The kind of metadata that makes a global {@link #isAbsolute()}, which is a property too. */
  public static final String ABSOLUTE_SYMBOL = "absolute_symbol";

  private final Module module;

  /** Null until it is asked for, if it is a stretch of the text. Threads may race to set it. */
  private @Nullable String name;

  private final int nameStart;
  private final int nameLength;
  private final @Nullable String spelling;
  private final Node address;
  private final boolean isIntrinsic;
  private final @Nullable Op intrinsic;
  private String stem = "";
  private @Nullable Kind kind;
  private Type valueType = Type.VOID;
  private Linkage linkage = Linkage.EXTERNAL;
  private String[] properties = NO_PROPERTIES;
  private Attributes attributes = Attributes.NONE;
  private Attributes returnAttributes = Attributes.NONE;
  private List<Attributes> parameters = List.of();
  private @Nullable Node personality;
  private @Nullable Node prefix;
  private @Nullable Node prologue;
  private @Nullable Attachment attachments;
  private int position;
  private int contentStart = -1;
  private volatile @Nullable Node initializer;

  /**
   * A global that is only named so far. {@code spelling} is its name in IR, if that is more than
   * {@code @} and the name.
   */
  public Global(Module module, String name, @Nullable String spelling, Type pointer) {
    this(module, name, 0, 0, spelling, pointer);
  }

  /** A global whose name is a stretch of its module's text that needs no quotes. */
  public Global(Module module, int nameStart, int nameLength, Type pointer) {
    this(module, null, nameStart, nameLength, null, pointer);
  }

  private Global(
      Module module,
      @Nullable String name,
      int nameStart,
      int nameLength,
      @Nullable String spelling,
      Type pointer) {
    this.module = module;
    this.name = name;
    this.nameStart = nameStart;
    this.nameLength = nameLength;
    this.spelling = spelling;
    this.address = new Node(Op.GLOBAL, pointer, this, Constants.NO_NODES);
    this.isIntrinsic =
        (name != null || module.text()[nameStart] == 'l') && name().startsWith(INTRINSIC_PREFIX);
    this.intrinsic = isIntrinsic ? Intrinsics.named(name()) : null;
  }

  /** {@code contentStart} is where its initializer or body starts in the text, or -1. */
  public void define(Kind kind, Type valueType, Linkage linkage, int contentStart) {
    this.kind = kind;
    this.valueType = valueType;
    this.linkage = linkage;
    this.contentStart = contentStart;
  }

  /** Each keyword is followed by its {@link #property}. The array must not change afterwards. */
  public void setProperties(String[] properties) {
    this.properties = properties;
  }

  public void setStem(String stem) {
    this.stem = stem;
  }

  public void setAttributes(Attributes attributes) {
    this.attributes = attributes;
  }

  public void setSignatureAttributes(Attributes result, List<Attributes> parameters) {
    this.returnAttributes = result;
    this.parameters = parameters;
  }

  public void setPersonality(@Nullable Node personality) {
    this.personality = personality;
  }

  public void setPrefix(Node prefix) {
    this.prefix = prefix;
  }

  public void setPrologue(Node prologue) {
    this.prologue = prologue;
  }

  public void setAttachments(@Nullable Attachment attachments) {
    this.attachments = attachments;
  }

  public void setPosition(int position) {
    this.position = position;
  }

  public Module module() {
    return module;
  }

  /** The name without {@code @}, quotes or escapes; empty for a numbered global. */
  @SuppressWarnings("deprecation") // This constructor copies bytes that need no decoding.
  public String name() {
    String known = name;
    if (known == null) {
      known = new String(module.text(), 0, nameStart, nameLength);
      name = known;
    }
    return known;
  }

  /** Where its name is in the module's text, if it has a {@link #nameLength()}. */
  public int nameStart() {
    return nameStart;
  }

  /** The length of its name in the module's text; 0 unless that is how it is spelled. */
  public int nameLength() {
    return nameLength;
  }

  /** The {@link Op#GLOBAL} node that points to it. */
  public Node address() {
    return address;
  }

  /** Null while it has only been mentioned. */
  public @Nullable Kind kind() {
    return kind;
  }

  public boolean isFunction() {
    return kind == Kind.FUNCTION;
  }

  /** Whether it is a variable that is never written. */
  public boolean isConstant() {
    return kind == Kind.CONSTANT;
  }

  public boolean isDeclaration() {
    return contentStart < 0;
  }

  public boolean isIntrinsic() {
    return isIntrinsic;
  }

  /** The operation of an intrinsic that has one. */
  public @Nullable Op intrinsic() {
    return intrinsic;
  }

  /**
   * The name of an intrinsic without {@code llvm.} and its suffixes, if the reader checks the types
   * of its calls; else empty. Code that relies on those types goes by this name.
   */
  public String stem() {
    return stem;
  }

  /** The type of what it holds: a function type for a function. */
  public Type valueType() {
    return valueType;
  }

  public Linkage linkage() {
    return linkage;
  }

  /** Whether the initializer here is the value that it has when the program starts. */
  public boolean hasDefinitiveInitializer() {
    return (kind == Kind.VARIABLE || kind == Kind.CONSTANT)
        && !isDeclaration()
        && !isInterposable()
        && linkage != Linkage.APPENDING
        && property("externally_initialized") == null;
  }

  /** Whether the linker or the loader may choose a different definition, or none. */
  public boolean isInterposable() {
    return linkage == Linkage.LINKONCE
        || linkage == Linkage.WEAK
        || linkage == Linkage.COMMON
        || linkage == Linkage.EXTERN_WEAK
        || (isPreemptable() && module.number("SemanticInterposition", 0) != 0);
  }

  private boolean isPreemptable() {
    return linkage != Linkage.PRIVATE
        && linkage != Linkage.INTERNAL
        && property("dso_local") == null
        && property("hidden") == null
        && property("protected") == null;
  }

  /** Whether it is a name for a number, which may be zero or the address of anything else. */
  public boolean isAbsolute() {
    return property(ABSOLUTE_SYMBOL) != null;
  }

  /**
   * The argument of a keyword in its definition, such as {@code section}, {@code comdat}, {@code
   * thread_local}, {@code dso_local} or {@code hidden}: empty if the keyword has none, null if it
   * is absent. A function's calling convention is under {@code cc}.
   */
  public @Nullable String property(String keyword) {
    for (int i = properties.length - 2; i >= 0; i -= 2) {
      if (properties[i].equals(keyword)) {
        return properties[i + 1];
      }
    }
    return null;
  }

  /** In bytes; 0 if none is given. */
  public long alignment() {
    String bytes = property("align");
    return bytes == null ? attributes.number("align") : Long.parseLong(bytes);
  }

  public @Nullable String section() {
    return property("section");
  }

  /** The calling convention, such as {@code fastcc}; empty for C's. */
  public String convention() {
    return Objects.requireNonNullElse(property("cc"), "");
  }

  /** A variable's initial value, or what an alias stands for. It is parsed when first asked for. */
  public @Nullable Node initializer() {
    if (isFunction() || isDeclaration()) {
      return null;
    }
    Node known = initializer;
    if (known == null) {
      known = module.contents().initializer(this);
      initializer = known;
    }
    return known;
  }

  public @Nullable Node personality() {
    return personality;
  }

  /** The data that goes just before a function. */
  public @Nullable Node prefix() {
    return prefix;
  }

  /** The bytes that a function starts with. */
  public @Nullable Node prologue() {
    return prologue;
  }

  /** What it has attached under this kind. */
  public @Nullable Metadata metadata(String kind) {
    return Attachment.find(attachments, kind);
  }

  public Attributes attributes() {
    return attributes;
  }

  public Attributes returnAttributes() {
    return returnAttributes;
  }

  public Attributes parameterAttributes(int index) {
    return index < parameters.size() ? parameters.get(index) : Attributes.NONE;
  }

  /** Where in the text it is defined, or else first mentioned. */
  public int position() {
    return position;
  }

  /** Where its initializer or its body starts in the text, or -1. */
  public int contentStart() {
    return contentStart;
  }

  /** Its name as IR spells it, with the {@code @}. */
  @Override
  public String toString() {
    return spelling == null ? "@" + name() : spelling;
  }
}
