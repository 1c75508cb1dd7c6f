package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.ModuleMetadataRules;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names that a module defines, and where its functions are. One thread fills it; once it is
 * complete, only {@link #undeclared} changes, and any thread may read it.
 */
final class ModuleIndex implements Module.Contents {
  final Source source;
  final Module module;
  final Edits edits = new Edits();
  final NameTable<Type> types = new NameTable<>(16);
  final NameTable<Global> names = new NameTable<>(64);
  final NameTable<Metadata> metadata = new NameTable<>(64);
  final NameTable<List<Attribute>> groups = new NameTable<>(16);
  final NameTable<String> comdats = new NameTable<>(16);
  final List<Global> globals = new ArrayList<>();
  final List<Definition> definitions = new ArrayList<>();

  final BlockAddresses blockAddresses = new BlockAddresses();

  DataLayout layout = DataLayout.DEFAULT;
  String triple = "";
  final List<String> assembly = new ArrayList<>();
  final Set<String> undeduplicated = new HashSet<>();

  boolean layoutIsGiven;
  final List<Metadata> flags = new ArrayList<>();

  final ModuleMetadataRules metadataRules = new ModuleMetadataRules();

  /** Intrinsics that are declared with a wrong type, which is a fault only once they are called. */
  Set<Global> misdeclared = Set.of();

  final UndeclaredIntrinsics undeclared = new UndeclaredIntrinsics();

  /** Whether a constant outside the bodies names a global that starts with {@code llvm.}. */
  boolean mentionsIntrinsics;

  /** Whether there are debug nodes outside the bodies. */
  boolean hasDebugNodes;

  /** Until this is set, a name that is not known may still be defined further on. */
  boolean complete;

  /** Set once every name that is mentioned outside the bodies is known to be defined. */
  boolean isSound;

  ModuleIndex(Source source) {
    this.source = source;
    this.module = new Module(source.bytes(), this);
  }

  static ModuleIndex of(Module module) {
    return (ModuleIndex) module.contents();
  }

  /** The name that is the current token, as LLVM spells it. */
  static String spell(Lexer in, char sigil) {
    Output out = new Output(in.keyLength + 3).put(sigil);
    if (in.keyLength == NameTable.NUMBERED) {
      return out.putNumber(in.hash).toLatin1();
    }
    return out.putName(in.key, in.keyStart, in.keyStart + in.keyLength).toLatin1();
  }

  /** The entry of the named type that is the current token. */
  NameTable.Entry<Type> type(Lexer in) {
    NameTable.Entry<Type> entry = types.find(in);
    if (entry == null) {
      requireIncomplete(in);
      return types.add(in, Type.namedStruct(spell(in, '%')));
    }
    return entry;
  }

  NameTable.Entry<Global> global(Lexer in, Type pointer) {
    NameTable.Entry<Global> entry = names.find(in);
    if (entry == null) {
      requireIncomplete(in);
      return names.add(in, newGlobal(in, pointer));
    }
    return entry;
  }

  @Override
  public @Nullable Global global(String name) {
    byte[] key = name.getBytes(StandardCharsets.UTF_8);
    NameTable.Entry<Global> entry =
        names.find(key, 0, key.length, NameTable.hash(key, 0, key.length));
    return entry == null ? null : entry.value;
  }

  Global newGlobal(Lexer in, Type pointer) {
    boolean isBare = in.keyLength > 0 && in.text[in.start + 1] != '"';
    return isBare
        ? new Global(module, in.keyStart, in.keyLength, pointer)
        : new Global(module, plainName(in), spell(in, '@'), pointer);
  }

  /** The name that is the current token, without quotes or escapes; empty for a number. */
  static String plainName(Lexer in) {
    return in.keyLength < 0 ? "" : Characters.utf8(in.key, in.keyStart, in.keyStart + in.keyLength);
  }

  NameTable.Entry<Metadata> metadata(Lexer in) {
    NameTable.Entry<Metadata> entry = metadata.find(in);
    if (entry == null) {
      requireIncomplete(in);
      return metadata.add(in, new Metadata(in.hash));
    }
    return entry;
  }

  private void requireIncomplete(Lexer in) {
    if (complete) {
      throw undefined(in);
    }
  }

  static IrException undefined(Lexer in) {
    return in.error(in.shown() + " is not defined");
  }

  /** Null unless it is a function whose body has been found. */
  @Nullable Definition definitionOf(Global global) {
    int low = 0;
    for (int high = definitions.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      Definition definition = definitions.get(middle);
      if (definition.global() == global) {
        return definition;
      }
      if (definition.bodyStart() < global.contentStart()) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return null;
  }

  @Override
  public DataLayout dataLayout() {
    return layout;
  }

  @Override
  public List<Metadata> flags() {
    return flags;
  }

  @Override
  public String triple() {
    return triple;
  }

  @Override
  public List<String> assembly() {
    return assembly;
  }

  @Override
  public boolean isDeduplicated(String comdat) {
    return !undeduplicated.contains(comdat);
  }

  @Override
  public List<Global> globals() {
    return globals;
  }

  @Override
  public Function body(Global function) {
    return new BodyParser(this).parse(Objects.requireNonNull(definitionOf(function)));
  }

  @Override
  public Node initializer(Global variable) {
    Parsers parsers = new Parsers(this);
    parsers.in.seek(variable.contentStart());
    return variable.kind() == Global.Kind.ALIAS || variable.kind() == Global.Kind.IFUNC
        ? parsers.constants.aliasee()
        : parsers.constants.constant(variable.valueType());
  }
}
