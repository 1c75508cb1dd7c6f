package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.Architectures;
import dev.foldsmith.runtime.validity.GlobalRules;
import dev.foldsmith.runtime.validity.SizedTypes;
import dev.foldsmith.runtime.validity.Violation;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the top level of a module in one pass, stepping over the bodies of functions. */
final class ModuleParser {
  private static final List<String> SELECTIONS =
      List.of("any", "exactmatch", "largest", "nodeduplicate", "samesize");

  private static final List<String> SUMMARIES =
      List.of("gv:", "module:", "typeid:", "typeidCompatibleVTable:");

  private static final int MAX_ALIAS_LENGTH = 4096;

  private final ModuleIndex index;
  private final Parsers parsers;
  private final Lexer in;
  private final GlobalParser globals;
  private final List<NameTable.Entry<Type>> structs = new ArrayList<>();

  private boolean isAtTop = true;

  ModuleParser(ModuleIndex index) {
    this.index = index;
    this.parsers = new Parsers(index);
    this.in = parsers.in;
    this.globals = new GlobalParser(parsers);
  }

  void parse() {
    in.edits = index.edits;
    in.seek(index.source.start());
    while (in.kind != Token.END) {
      entity();
    }
    in.edits = null;
    index.complete = true;
    globals.resolveAttributes();
    int undefined =
        Math.min(
            Math.min(index.types.firstUndefined(), index.names.firstUndefined()),
            Math.min(index.metadata.firstUndefined(), index.comdats.firstUndefined()));
    if (undefined != Integer.MAX_VALUE) {
      in.seek(undefined);
      throw in.kind == Token.WORD
          ? in.error("no comdat has this global's name")
          : ModuleIndex.undefined(in);
    }
    Map<Type, Integer> depths = new HashMap<>();
    for (NameTable.Entry<Type> struct : structs) {
      if (SizedTypes.isTooDeep(struct.value, depths)) {
        throw in.error(
            struct.mention,
            struct.value
                + " contains itself, or nests deeper than the limit of "
                + SizedTypes.MAX_NESTING
                + " levels");
      }
    }
    index.isSound = true;
    try {
      index.misdeclared = GlobalRules.check(index.globals, index.mentionsIntrinsics);
      index.metadataRules.check(index.flags, index.layout, index.hasDebugNodes);
    } catch (Violation violation) {
      throw in.error(index.source.start(), violation);
    }
    index.blockAddresses.checkPending(index);
  }

  private void entity() {
    isAtTop =
        isAtTop && (in.keyword == Keyword.TARGET || in.keyword.text.equals("source_filename"));
    switch (in.kind) {
      case Token.METADATA_NUMBER -> metadata();
      case Token.METADATA_NAME -> namedMetadata();
      case Token.GLOBAL -> globals.variable();
      case Token.LOCAL -> namedType();
      case Token.COMDAT -> comdat();
      case Token.SUMMARY -> summary();
      default -> directive();
    }
  }

  private void directive() {
    int start = in.start;
    if (in.accept(Keyword.DEFINE)) {
      globals.function(start, true);
    } else if (in.accept("declare")) {
      globals.function(start, false);
    } else if (in.accept("attributes")) {
      attributeGroup();
    } else if (in.accept(Keyword.TARGET)) {
      requireTop("target", start);
      target();
    } else if (in.accept("source_filename")) {
      requireTop("source_filename", start);
      in.expect('=');
      in.stringBytes();
    } else if (in.accept("module")) {
      in.expect("asm");
      index.assembly.add(new String(in.stringBytes(), StandardCharsets.ISO_8859_1));
    } else if (skipUseListOrder(in)) {
      in.replace(start, in.previousEnd, "");
    } else {
      throw in.expected("a definition or a declaration");
    }
  }

  private void requireTop(String keyword, int start) {
    if (!isAtTop) {
      throw in.error(start, "'" + keyword + "' must come before all definitions and declarations");
    }
  }

  /** Skips a use-list order, if one is here. It means nothing, and any fold would invalidate it. */
  static boolean skipUseListOrder(Lexer in) {
    if (!in.accept("uselistorder") && !in.accept("uselistorder_bb")) {
      return false;
    }
    while (!(in.accept('{') && in.kind == Token.INTEGER)) {
      if (in.kind == Token.END) {
        throw in.expected("the indices of a use-list order");
      }
      in.next();
    }
    do {
      in.unsigned(Integer.MAX_VALUE, "an index");
    } while (in.accept(','));
    in.expect('}');
    return true;
  }

  private void target() {
    boolean isTriple = in.accept("triple");
    if (!isTriple && !in.accept("datalayout")) {
      throw in.expected("'triple' or 'datalayout'");
    }
    in.expect('=');
    int start = in.start;
    String text = in.string();
    if (isTriple) {
      String architecture = text.split("-", -1)[0];
      if (!Architectures.isKnown(architecture)) {
        throw in.error(start, "'%s' is not an architecture", architecture);
      }
      index.triple = text;
    } else if (!text.isEmpty()) {
      try {
        index.layout = new DataLayout(text);
      } catch (IllegalArgumentException e) {
        throw in.error(start, String.valueOf(e.getMessage()));
      }
      index.layoutIsGiven = true;
    }
    if (!index.layoutIsGiven) {
      index.layout = DataLayout.impliedBy(index.triple);
    }
  }

  private void namedType() {
    boolean mentioned = index.types.find(in) != null;
    NameTable.Entry<Type> entry = index.type(in);
    index.types.define(in, entry);
    in.next();
    in.expect('=');
    in.expect("type");
    if (in.accept("opaque")) {
      return;
    }
    int start = in.start;
    boolean packed = in.accept('<');
    if (in.kind == '{') {
      entry.value.setBody(packed, parsers.types.fields());
      structs.add(entry);
      if (packed) {
        in.expect('>');
      }
      return;
    }
    if (mentioned) {
      throw in.error(entry.mention, "only a struct may be used before it is defined");
    }
    in.rewind(start);
    entry.value = parsers.types.any();
    // Aliases of aliases could otherwise double a spelling with every line.
    if (entry.value.toString().length() > MAX_ALIAS_LENGTH) {
      throw in.error(start, "a type alias may stand for up to " + MAX_ALIAS_LENGTH + " characters");
    }
  }

  private void metadata() {
    NameTable.Entry<Metadata> entry = index.metadata(in);
    index.metadata.define(in, entry);
    in.next();
    in.expect('=');
    parsers.metadata.body(entry.value, in.accept(Keyword.DISTINCT));
    index.hasDebugNodes |= !entry.value.kind().isEmpty();
    index.metadataRules.defined(entry.value);
  }

  private void namedMetadata() {
    String name = in.spelling();
    in.next();
    in.expect('=');
    in.expect('!');
    in.expect('{');
    if (in.kind != '}') {
      do {
        if (in.kind != Token.METADATA_NUMBER && !in.spelling().equals("!DIExpression")) {
          throw in.expected("a numbered node");
        }
        Metadata member = parsers.metadata.node();
        if (name.equals("!llvm.module.flags")) {
          index.flags.add(member);
        } else {
          index.metadataRules.listed(name, member);
        }
      } while (in.accept(','));
    }
    in.expect('}');
  }

  private void attributeGroup() {
    if (in.kind != Token.GROUP) {
      throw in.expected("a group such as '#0'");
    }
    NameTable.Entry<List<Attribute>> entry = index.groups.find(in);
    if (entry == null) {
      entry = index.groups.add(in, new ArrayList<>());
    }
    in.next();
    in.expect('=');
    // As in LLVM, a second definition replaces the first.
    entry.value.clear();
    entry.value.addAll(parsers.attributes.group());
  }

  private void comdat() {
    NameTable.Entry<String> entry = index.comdats.find(in);
    index.comdats.define(in, entry == null ? index.comdats.add(in, "") : entry);
    int name = in.start;
    in.next();
    in.expect('=');
    in.expect("comdat");
    if (!in.accept("any")) {
      selection(name);
    }
  }

  private void selection(int name) {
    int start = in.start;
    if (in.kind != Token.WORD || !SELECTIONS.contains(in.spelling())) {
      throw in.expected("one of " + String.join(", ", SELECTIONS));
    }
    if (in.spelling().equals("nodeduplicate")) {
      in.seek(name);
      index.undeduplicated.add(ModuleIndex.plainName(in));
      in.seek(start);
    }
    in.next();
  }

  /** An entry of a link-time summary, which is carried through unread. */
  private void summary() {
    in.next();
    in.expect('=');
    String kind = in.spelling();
    boolean isCount = kind.equals("flags:") || kind.equals("blockcount:");
    if (!isCount && !SUMMARIES.contains(kind)) {
      throw in.expected("a summary entry");
    }
    in.next();
    if (in.kind != (isCount ? Token.INTEGER : '(')) {
      throw in.expected(isCount ? "a number" : "'('");
    }
    in.skipParentheses();
  }
}
