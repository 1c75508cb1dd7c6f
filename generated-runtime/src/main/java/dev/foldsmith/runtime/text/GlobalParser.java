package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attachment;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads variables, aliases and the headers of functions. */
final class GlobalParser {
  private static final List<String> THREAD_MODELS =
      List.of("localdynamic", "initialexec", "localexec");

  /** Attributes that may name groups, which are defined at the end of a module. */
  private record Pending(Global global, int start) {}

  private final ModuleIndex index;
  private final Parsers parsers;
  private final Lexer in;

  /** Rests on a global's name until its address space, which comes later, is known. */
  private final Lexer name;

  private final List<Pending> pending = new ArrayList<>();
  private final List<Global> intrinsics = new ArrayList<>();
  private final BraceScout braces;
  private final Parameters parameters = new Parameters();

  /** Of the global being read: each keyword, and then its argument. */
  private final List<String> properties = new ArrayList<>();

  private long nextNumber;

  GlobalParser(Parsers parsers) {
    this.parsers = parsers;
    this.index = parsers.index;
    this.in = parsers.in;
    this.name = new Lexer(index.source);
    this.braces = new BraceScout(in.text);
    braces.start();
  }

  void resolveAttributes() {
    for (int i = 0, count = pending.size(); i < count; i++) {
      resolve(i);
    }
    for (Global global : intrinsics) {
      IntrinsicCalls.addImpliedAttributes(global);
    }
  }

  private void resolve(int i) {
    Pending each = pending.get(i);
    in.seek(each.start);
    each.global.setAttributes(parsers.attributes.ofFunction());
  }

  /** Reads a variable, an alias or an ifunc. */
  void variable() {
    int start = in.start;
    name.restOn(in);
    in.next();
    in.expect('=');
    boolean external =
        in.keyword.linkage == Global.Linkage.EXTERNAL
            || in.keyword.linkage == Global.Linkage.EXTERN_WEAK;
    Global.Linkage linkage = linkage();
    threadLocal();
    oneOf("unnamed_addr", "local_unnamed_addr");
    boolean isAlias = in.accept("alias");
    if (isAlias || in.accept("ifunc")) {
      alias(isAlias ? Global.Kind.ALIAS : Global.Kind.IFUNC, linkage, start);
      return;
    }
    Global global = declare(Type.pointer(parsers.types.addressSpace(0)), start);
    flag("externally_initialized");
    boolean constant = in.accept("constant");
    if (!constant && !in.accept("global")) {
      throw in.expected("'global' or 'constant'");
    }
    Type type = external ? parsers.types.value() : parsers.types.sized();
    global.define(
        constant ? Global.Kind.CONSTANT : Global.Kind.VARIABLE,
        type,
        linkage,
        external ? -1 : in.start);
    if (!external) {
      parsers.constants.constant(type);
    }
    trailingProperties(global);
    keepProperties(global);
    int attributes = in.start;
    if (parsers.attributes.skip()) {
      pending.add(new Pending(global, attributes));
    }
  }

  private void alias(Global.Kind kind, Global.Linkage linkage, int start) {
    Type type = parsers.types.any();
    in.expect(',');
    int content = in.start;
    Type pointer = parsers.constants.aliasee().type();
    if (!pointer.isPointer()) {
      throw in.error(content, "an alias needs a pointer, not %s", pointer);
    }
    Global global = declare(pointer, start);
    global.define(kind, type, linkage, content);
    trailingProperties(global);
    keepProperties(global);
  }

  private void property(String keyword, String argument) {
    properties.add(keyword);
    properties.add(argument);
  }

  private void keepProperties(Global global) {
    global.setProperties(properties.toArray(new String[properties.size()]));
  }

  private Global declare(Type pointer, int position) {
    NameTable.Entry<Global> entry = index.global(name, pointer);
    index.names.define(name, entry);
    if (name.keyLength == NameTable.NUMBERED) {
      if (name.hash < nextNumber) {
        throw name.error(name.start, "this global must be numbered %s or higher", nextNumber);
      }
      nextNumber = name.hash + 1L;
    }
    Global global = entry.value;
    if (global.address().type() != pointer) {
      throw in.error(
          entry.mention, "%s has type %s, not %s", global, pointer, global.address().type());
    }
    global.setPosition(position);
    index.globals.add(global);
    if (global.isIntrinsic()) {
      intrinsics.add(global);
    }
    return global;
  }

  /** Starts a global's properties, with those that variables and functions share. */
  private Global.Linkage linkage() {
    properties.clear();
    Global.Linkage linkage = in.keyword.linkage;
    if (linkage != null) {
      in.next();
    }
    oneOf("dso_local", "dso_preemptable");
    int start = in.start;
    if (!in.accept("default")
        && oneOf("hidden", "protected")
        && (linkage == Global.Linkage.PRIVATE || linkage == Global.Linkage.INTERNAL)) {
      throw in.error(start, "a private or internal global has no visibility");
    }
    oneOf("dllimport", "dllexport");
    return linkage == null ? Global.Linkage.EXTERNAL : linkage;
  }

  private boolean oneOf(String word, String other) {
    return flag(word) || flag(other);
  }

  private boolean flag(String word) {
    boolean found = in.accept(word);
    if (found) {
      property(word, "");
    }
    return found;
  }

  private void threadLocal() {
    if (flag("thread_local") && in.accept('(')) {
      if (!THREAD_MODELS.contains(in.spelling())) {
        throw in.expected("one of " + String.join(", ", THREAD_MODELS));
      }
      property("thread_local", in.spelling());
      in.next();
      in.expect(')');
    }
  }

  private void trailingProperties(Global global) {
    Attachment attachment = null;
    while (in.accept(',')) {
      if (in.kind == Token.METADATA_NAME) {
        attachment = parsers.metadata.attachment(attachment);
        if (attachment.kind().equals(Global.ABSOLUTE_SYMBOL)) {
          property(Global.ABSOLUTE_SYMBOL, "");
        }
      } else if (!(alignment()
          || comdat()
          || string("section")
          || string("partition")
          || string("code_model")
          || oneOf("no_sanitize_address", "no_sanitize_hwaddress")
          || oneOf("sanitize_memtag", "sanitize_address_dyninit"))) {
        throw in.expected("a property such as 'align' or 'section'");
      }
    }
    global.setAttachments(attachment);
    index.metadataRules.attached(global, attachment);
  }

  private boolean string(String keyword) {
    if (!in.accept(keyword)) {
      return false;
    }
    property(keyword, in.string());
    return true;
  }

  private boolean alignment() {
    if (!in.accept(Keyword.ALIGN)) {
      return false;
    }
    property("align", Long.toString(in.alignment()));
    return true;
  }

  /** The property's value is the comdat's name, or empty if that is the global's own. */
  private boolean comdat() {
    int start = in.start;
    if (!in.accept("comdat")) {
      return false;
    }
    boolean named = in.accept('(');
    if (named && in.kind != Token.COMDAT) {
      throw in.expected("a comdat such as '$name'");
    }
    Lexer key = named ? in : name;
    if (index.comdats.find(key) == null) {
      index.comdats.add(
          key.key, key.keyStart, key.keyLength, key.hash, named ? in.start : start, "");
    }
    property("comdat", named ? ModuleIndex.plainName(in) : "");
    if (named) {
      in.next();
      in.expect(')');
    }
    return true;
  }

  /** Reads a function from just after {@code define} or {@code declare}. */
  void function(int start, boolean hasBody) {
    Attachment leading = hasBody ? null : attachments();
    int linkageStart = in.start;
    Global.Linkage linkage = linkage();
    boolean fits =
        hasBody
            ? linkage != Global.Linkage.EXTERN_WEAK
                && linkage != Global.Linkage.COMMON
                && linkage != Global.Linkage.APPENDING
            : linkage == Global.Linkage.EXTERN_WEAK || linkage == Global.Linkage.EXTERNAL;
    if (!fits) {
      throw wrongLinkage(linkage, linkageStart, hasBody);
    }
    String convention = parsers.attributes.convention();
    if (!convention.isEmpty()) {
      property("cc", convention);
    }
    Attributes returned = parsers.attributes.ofResult();
    int resultStart = in.start;
    Type result = parsers.types.any();
    parsers.types.requireResult(result, resultStart);
    parsers.attributes.requireFits(result);
    if (in.kind != Token.GLOBAL) {
      throw in.expected("the function's name");
    }
    name.restOn(in);
    in.next();
    parameters.read(hasBody);
    oneOf("unnamed_addr", "local_unnamed_addr");
    Global global =
        declare(
            Type.pointer(parsers.types.addressSpace(index.layout.programAddressSpace())), start);
    if (global.isIntrinsic() ? hasBody : parameters.takesMetadata) {
      throw name.error(
          hasBody && global.isIntrinsic()
              ? "an intrinsic cannot have a body"
              : "only an intrinsic may take metadata");
    }
    global.setSignatureAttributes(returned, new ArrayList<>(parameters.attributes));
    functionProperties(global);
    Attachment attached = hasBody ? attachments() : leading;
    index.metadataRules.attached(global, attached);
    if (hasBody) {
      global.setAttachments(attached);
      if (in.kind != '{') {
        throw in.expected("'{'");
      }
    }
    Type type = Type.function(result, parameters.types, parameters.variadic);
    global.define(Global.Kind.FUNCTION, type, linkage, hasBody ? in.end : -1);
    keepProperties(global);
    if (hasBody) {
      skipBody(global, Arrays.copyOf(parameters.names, parameters.types.size()));
    }
  }

  private IrException wrongLinkage(Global.Linkage linkage, int position, boolean hasBody) {
    String what = hasBody ? "definition" : "declaration";
    return in.error(position, "a function's " + what + " cannot be " + Keyword.spelling(linkage));
  }

  private void functionProperties(Global global) {
    int attributes = in.start;
    if (parsers.attributes.skip()) {
      pending.add(new Pending(global, attributes));
    }
    string("section");
    string("partition");
    comdat();
    alignment();
    if (flag("prefalign")) {
      in.expect('(');
      property("prefalign", Long.toString(in.alignment()));
      in.expect(')');
    }
    string("gc");
    if (flag("prefix")) {
      global.setPrefix(parsers.constants.typed());
    }
    if (flag("prologue")) {
      global.setPrologue(parsers.constants.typed());
    }
    if (in.accept("personality")) {
      global.setPersonality(parsers.constants.typed());
    }
  }

  private @Nullable Attachment attachments() {
    Attachment list = null;
    while (in.kind == Token.METADATA_NAME) {
      list = parsers.metadata.attachment(list);
    }
    return list;
  }

  private void skipBody(Global global, int[] argumentNames) {
    int end = braces.closing(in.end);
    Definition definition = new Definition(global, end < 0 ? in.text.length : end, argumentNames);
    index.definitions.add(definition);

    if (end < 0) {
      throw in.error(in.text.length, "the body of %s is never closed", global);
    }
    in.seek(end);
  }

  /** The parameter list that was read last. */
  private final class Parameters {
    final List<Type> types = new ArrayList<>();
    final List<Attributes> attributes = new ArrayList<>();
    int[] names = new int[4];
    boolean variadic;
    boolean takesMetadata;
    private long nextArgument;

    void read(boolean hasBody) {
      types.clear();
      attributes.clear();
      variadic = false;
      takesMetadata = false;
      nextArgument = 0;
      in.expect('(');
      if (in.kind != ')') {
        do {
          variadic = in.accept(Keyword.ELLIPSIS);
          if (!variadic) {
            parameter(hasBody);
          }
        } while (!variadic && in.accept(','));
      }
      in.expect(')');
    }

    private void parameter(boolean hasBody) {
      if (types.size() == names.length) {
        names = Arrays.copyOf(names, 2 * names.length);
      }
      Type type = parsers.types.parameter();
      attributes.add(parsers.attributes.ofParameter(type));
      names[types.size()] = in.kind == Token.LOCAL ? in.start : -1;
      types.add(type);
      takesMetadata |= type == Type.METADATA;
      if (in.kind == Token.LOCAL) {
        if (in.keyLength == NameTable.NUMBERED && in.hash < nextArgument && !hasBody) {
          throw in.error("the numbers of parameters must rise");
        }
        nextArgument = in.keyLength == NameTable.NUMBERED ? in.hash + 1L : nextArgument;
        in.next();
      } else if (hasBody) {
        in.replace(in.start, in.start, " %" + nextArgument++);
      } else {
        nextArgument++;
      }
    }
  }
}
