package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attachment;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.text.DebugVocabulary.Content;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads metadata. The fields of debug nodes are checked for form and references, not meaning. */
final class MetadataParser {
  private static final byte[] EXPRESSION = "DIExpression".getBytes(StandardCharsets.ISO_8859_1);

  private final Lexer in;
  private final ModuleIndex index;
  private final TypeParser types;
  private final ConstantParser constants;
  private final NameTable<String> kinds = new NameTable<>(16);
  private @Nullable DebugVocabulary vocabulary;

  MetadataParser(Lexer in, ModuleIndex index, TypeParser types, ConstantParser constants) {
    this.in = in;
    this.index = index;
    this.types = types;
    this.constants = constants;
  }

  /** The attachments that end an instruction, whose first comma may have been read. */
  @Nullable Attachment attachments() {
    if (in.text[in.previousEnd - 1] != ',' && !in.accept(',')) {
      return null;
    }
    Attachment list = attachment(null);
    if (in.kind != ',') {
      return list;
    }
    while (in.accept(',')) {
      list = attachment(list);
    }
    Attachment ordered = null;
    for (Attachment each = list; each != null; each = each.next()) {
      ordered = new Attachment(each.kind(), each.node(), ordered);
    }
    return ordered;
  }

  /** Reads {@code !kind !node}. */
  Attachment attachment(@Nullable Attachment next) {
    if (in.kind != Token.METADATA_NAME) {
      throw in.expected("metadata such as '!dbg !1'");
    }
    NameTable.Entry<String> kind = kinds.find(in);
    if (kind == null) {
      kind = kinds.add(in, in.spelling().substring(1).intern());
    }
    in.next();
    return new Attachment(kind.value, node(), next);
  }

  /** A reference to a node, or a node written in place. */
  Metadata node() {
    if (in.kind == Token.METADATA_NUMBER) {
      Metadata node = index.metadata(in).value;
      in.next();
      return node;
    }
    Metadata node = new Metadata(index.module, -1);
    body(node);
    return node;
  }

  /** Reads a tuple or a specialised node, and records where it is. */
  void body(Metadata node) {
    int start = in.start;
    if (in.kind == Token.METADATA_NAME) {
      specialised();
    } else if (in.accept('!')) {
      tuple(null);
    } else {
      throw in.expected("a metadata node");
    }
    node.setText(start, in.previousEnd);
  }

  /** The members of the node that starts here. */
  @Nullable Object[] members() {
    List<@Nullable Object> members = new ArrayList<>();
    if (in.accept('!')) {
      tuple(members);
    }
    return members.toArray();
  }

  private void tuple(@Nullable List<@Nullable Object> members) {
    in.enterNesting();
    in.expect('{');
    if (in.kind != '}') {
      do {
        Object member = in.accept(Keyword.NULL) ? null : operand();
        if (members != null) {
          members.add(member);
        }
      } while (in.accept(','));
    }
    in.expect('}');
    in.leaveNesting();
  }

  /** A string, a constant or a node. */
  Object operand() {
    if (in.kind == '!') {
      int start = in.start;
      in.next();
      if (in.kind == Token.STRING) {
        return in.string();
      }
      in.rewind(start);
    }
    return isAtMetadata() ? node() : constants.constant(types.value());
  }

  boolean isAtMetadata() {
    return in.kind == Token.METADATA_NUMBER || in.kind == Token.METADATA_NAME || in.kind == '!';
  }

  private void specialised() {
    DebugVocabulary known = vocabulary;
    if (known == null) {
      known = new DebugVocabulary();
      vocabulary = known;
    }
    known.checkKind(in);
    boolean isExpression =
        in.keyLength == EXPRESSION.length
            && NameTable.equal(in.text, in.start + 1, EXPRESSION, 0, EXPRESSION.length);
    in.enterNesting();
    in.next();
    in.expect('(');
    long seen = 0;
    if (in.kind != ')') {
      do {
        if (isExpression) {
          value(Content.DWARF);
          continue;
        }
        if (in.kind != Token.LABEL) {
          throw in.expected("a field such as 'line:'");
        }
        DebugVocabulary.Field field = known.field(in);
        if ((seen & field.bit()) != 0) {
          throw in.error(in.shown() + " is given twice");
        }
        seen |= field.bit();
        in.next();
        value(field.content());
      } while (in.accept(','));
    }
    in.expect(')');
    in.leaveNesting();
  }

  private void value(Content content) {
    require(content);
    if (in.kind == Token.METADATA_NUMBER) {
      node();
    } else if (in.kind == Token.STRING) {
      in.next();
    } else if (in.kind == '{') {
      tuple(null);
    } else if (isAtMetadata() || types.isAtType()) {
      operand();
    } else {
      word();
      while (in.accept('|')) {
        require(content);
        word();
      }
    }
  }

  private void require(Content content) {
    boolean isNumber = in.kind == Token.INTEGER && in.text[in.start] != '-';
    boolean fits;
    if (content == Content.NODE) {
      fits = isAtMetadata() || in.keyword == Keyword.NULL;
    } else if (content == Content.NUMBER) {
      fits = isNumber && !in.isLargeInteger && in.integer >>> Integer.SIZE == 0;
    } else if (content == Content.STRING) {
      fits = in.kind == Token.STRING;
    } else {
      fits =
          content == Content.ANY || isNumber || isAtWord('D', content == Content.DWARF ? 'W' : 'I');
    }
    if (!fits) {
      throw in.expected(content.description);
    }
  }

  private boolean isAtWord(char first, char second) {
    return in.kind == Token.WORD
        && in.end - in.start > 2
        && in.text[in.start] == first
        && in.text[in.start + 1] == second;
  }

  private void word() {
    if (!in.accept(Token.INTEGER) && !in.accept(Token.WORD)) {
      throw in.expected("a number or a word");
    }
  }
}
