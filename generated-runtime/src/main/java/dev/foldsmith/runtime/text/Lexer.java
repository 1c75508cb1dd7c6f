package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.SizedTypes;
import dev.foldsmith.runtime.validity.Violation;
import java.nio.charset.StandardCharsets;

/** Tokens as the parsers take them: accepted, expected, converted or complained about. */
final class Lexer extends Tokenizer {
  private static final int MAX_SHOWN = 60;

  private int nesting;

  Lexer(Source source) {
    super(source);
  }

  boolean accept(int wanted) {
    if (kind != wanted) {
      return false;
    }
    next();
    return true;
  }

  boolean accept(Keyword wanted) {
    if (keyword != wanted) {
      return false;
    }
    next();
    return true;
  }

  /** Accepts a word that is in the {@link Vocabulary}. */
  boolean accept(String word) {
    return keyword.text.equals(word) && accept(keyword);
  }

  void expect(char mark) {
    if (kind != mark) {
      throw expectedWord(String.valueOf(mark));
    }
    next();
  }

  void expect(Keyword wanted) {
    if (!accept(wanted)) {
      throw expectedWord(wanted.text);
    }
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expectedWord(word);
    }
  }

  /** Accepts a comma, and says whether an operand follows it, not an attachment. */
  boolean moreOperands() {
    return accept(',') && kind != Token.METADATA_NAME;
  }

  /** Reads an integer from 0 to {@code limit}. */
  long unsigned(long limit, String what) {
    if (kind != Token.INTEGER) {
      throw expected(what);
    }
    long value = integer;
    boolean fits = !isLargeInteger || (end - start < 20 && text[start] != '-');
    if (!fits || value < 0 || value > limit) {
      throw error(start, "%s must be from 0 to %s", what, limit);
    }
    next();
    return value;
  }

  long alignment() {
    int at = start;
    long bytes = unsigned(1L << 32, "an alignment");
    if (Long.bitCount(bytes) != 1) {
      throw error(at, "an alignment must be a power of two");
    }
    return bytes;
  }

  byte[] stringBytes() {
    if (kind != Token.STRING) {
      throw expected("a string");
    }
    byte[] bytes = Characters.unescape(text, start + 1, end - 1);
    next();
    return bytes;
  }

  String string() {
    byte[] bytes = stringBytes();
    return Characters.utf8(bytes, 0, bytes.length);
  }

  /** Skips from an opening parenthesis to just after the one that closes it. */
  void skipParentheses() {
    int depth = 0;
    do {
      if (kind == Token.END) {
        throw expected("')'");
      }
      depth += kind == '(' ? 1 : kind == ')' ? -1 : 0;
      next();
    } while (depth > 0);
  }

  void enterNesting() {
    if (++nesting > SizedTypes.MAX_NESTING) {
      throw tooDeep(start);
    }
  }

  void leaveNesting() {
    nesting--;
  }

  /** The current token, a character for each byte. */
  String spelling() {
    return Characters.latin1(text, start, end);
  }

  /** The tokens from a position up to the current one, on one line and without comments. */
  String textFrom(int position) {
    return new Output(previousEnd - position).putTokens(text, position, previousEnd).toLatin1();
  }

  /** The current token in quotes, for a message. */
  String shown() {
    String shown =
        new String(text, start, Math.min(end - start, MAX_SHOWN), StandardCharsets.UTF_8);
    return "'" + shown + (end - start > MAX_SHOWN ? "...'" : "'");
  }

  IrException error(int position, String format, Object first) {
    return error(position, format, first, "", "");
  }

  IrException error(int position, String format, Object first, Object second) {
    return error(position, format, first, second, "");
  }

  /** Joining a message at each throw would add to the time that the JIT spends on the parsers. */
  IrException error(int position, String format, Object first, Object second, Object third) {
    return error(position, format.formatted(first, second, third));
  }

  IrException error(int position, Violation violation) {
    return error(violation.positionOr(position), violation.reason());
  }

  IrException expected(String what) {
    return error(
        "expected " + what + ", found " + (kind == Token.END ? "the end of the file" : shown()));
  }

  private IrException expectedWord(String word) {
    return expected("'" + word + "'");
  }

  IrException definedTwice() {
    return error(shown() + " is defined twice");
  }

  /** For a name that stands where a value of another type is wanted. */
  IrException wrongType(Type actual, Type wanted) {
    return error(shown() + " has type " + actual + ", not " + wanted);
  }

  IrException tooDeep(int position) {
    return error(
        position, "this nests deeper than the limit of " + SizedTypes.MAX_NESTING + " levels");
  }
}
