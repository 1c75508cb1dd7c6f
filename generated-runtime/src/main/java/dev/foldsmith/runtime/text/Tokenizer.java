package dev.foldsmith.runtime.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Splits text into tokens. Its fields describe the current one, and nothing is allocated. */
abstract sealed class Tokenizer permits Lexer {
  private static final byte[] BLANKS = " ".repeat(64).getBytes(StandardCharsets.ISO_8859_1);

  final Source source;
  final byte[] text;

  /** A constant of {@link Token}, or a punctuation mark. */
  int kind;

  int start;
  int end;
  int previousEnd;

  /** The keyword, or {@link Keyword#UNKNOWN} for any other token. */
  Keyword keyword = Keyword.UNKNOWN;

  /** The value of an integer that has at most 18 digits. */
  long integer;

  boolean isLargeInteger;

  // A name, as the key of a NameTable.
  byte[] key;
  int keyStart;
  int keyLength;
  int hash;

  /** Collects what to drop or respell when the text is copied; null inside a function. */
  @Nullable Edits edits;

  private boolean afterOddSpace;
  private int lastIrregular;

  Tokenizer(Source source) {
    this.source = source;
    this.text = source.bytes();
    this.key = text;
  }

  /** Makes the first token at or after a position the current one. */
  final void seek(int position) {
    rewind(position);
    lastIrregular = 0;
  }

  /** Goes back to read tokens again, and remembers what was irregular so far. */
  final void rewind(int position) {
    afterOddSpace = false;
    end = position;
    next();
  }

  /** Takes another lexer's current token, a name, as its own. */
  final void restOn(Tokenizer other) {
    kind = other.kind;
    start = other.start;
    end = other.end;
    key = other.key;
    keyStart = other.keyStart;
    keyLength = other.keyLength;
    hash = other.hash;
  }

  final void next() {
    if (afterOddSpace) {
      lastIrregular = start;
      afterOddSpace = false;
    }
    byte[] text = this.text;
    int at = end;
    previousEnd = at;
    int c = at < text.length ? text[at] : 0;
    if (c == ' ') {
      c = ++at < text.length ? text[at] : 0;
    } else if (c == '\n' && at + 3 < text.length && text[at + 1] == ' ' && text[at + 2] == ' ') {
      afterOddSpace = true;
      at += 3;
      c = text[at];
    }
    if (c <= ' ' || c == ';' || c == '/') {
      afterOddSpace = true;
      at = skipSpace(at);
      c = at < text.length ? text[at] : 0;
    }
    start = at;
    if (c >= 'a' && c <= 'z') {
      word(at);
      return;
    }
    keyword = Keyword.UNKNOWN;
    if (c == '%') {
      name(Token.LOCAL, at + 1);
    } else if (c == ',' || c == '=') {
      kind = c;
      end = ++at;
      if (at == text.length || text[at] != ' ') {
        afterOddSpace = true;
      }
    } else {
      otherToken(at, c);
    }
  }

  private void otherToken(int at, int c) {
    if (c >= '0' && c <= '9') {
      number(at);
      return;
    }
    switch (c) {
      case '!' -> metadata(at + 1);
      case '@' -> name(Token.GLOBAL, at + 1);
      case '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', ':' -> {
        kind = c;
        end = at + 1;
      }
      case '-', '+' -> number(at);
      default -> rareToken(at, c);
    }
  }

  private int peek(int at) {
    return at < text.length ? text[at] : 0;
  }

  private int skipSpace(int from) {
    byte[] text = this.text;
    int at = from;
    while (at < text.length) {
      int c = text[at];
      if (c == ' ') {
        at = at + 2 < text.length && text[at + 2] == ' ' ? skipBlanks(at) : at + 1;
      } else if (c == '\n' || c == '\t') {
        at++;
      } else if (c == '\r') {
        replace(at, at + 1, peek(at + 1) == '\n' ? "" : "\n");
        at++;
      } else if (c == ';' || (c == '/' && peek(at + 1) == '*')) {
        at = skipComment(at);
      } else {
        break;
      }
    }
    return at;
  }

  /** LLVM pads each label to column 50, which adds up to a tenth of a module. */
  private int skipBlanks(int from) {
    int length = Math.min(BLANKS.length, text.length - from);
    int same = Arrays.mismatch(text, from, from + length, BLANKS, 0, length);
    return from + (same < 0 ? length : same);
  }

  private int skipComment(int at) {
    int after = Characters.commentEnd(text, at);
    if (after < 0) {
      throw error(at, "this comment is never closed");
    }
    if (edits == null || text[at] == '/') {
      replace(at, after, " ");
      return after;
    }
    int from = at;
    while (from > previousEnd && (text[from - 1] == ' ' || text[from - 1] == '\t')) {
      from--;
    }
    if (from == source.start() || text[from - 1] == '\n') {
      after += peek(after) == '\r' ? 1 : 0;
      after += peek(after) == '\n' ? 1 : 0;
    }
    replace(from, after, "");
    return after;
  }

  /** Has a stretch of the text outside functions written differently. */
  final void replace(int from, int to, String replacement) {
    if (edits != null) {
      edits.replace(from, to, replacement);
    }
  }

  private void rareToken(int at, int c) {
    if (at == text.length) {
      kind = Token.END;
      end = at;
    } else if (c == '"') {
      quoted(Token.STRING, at);
      if (peek(end) == ':') {
        quotedName(Token.LABEL, at);
        end++;
      }
    } else if (c == '#') {
      name(Characters.isDigit(peek(at + 1)) ? Token.GROUP : Token.DEBUG_RECORD, at + 1);
    } else if (c == '^') {
      name(Token.SUMMARY, at + 1);
    } else if (Characters.IN_NAME[c & 0xFF]) {
      word(at);
      if (c == '$' && kind == Token.WORD) {
        name(Token.COMDAT, at + 1);
      }
    } else {
      throw error(c < 0 ? Characters.stray(text, at) : "unexpected character");
    }
  }

  /** Reads the characters of a name as the key, and returns where they end. */
  private int scanName(int from) {
    byte[] text = this.text;
    boolean[] inName = Characters.IN_NAME;
    long sum = 0;
    int at = from;
    for (; at < text.length; at++) {
      int c = text[at];
      if (!inName[c & 0xFF]) {
        break;
      }
      sum = NameTable.mix(sum, c);
    }
    useTextAsKey(from, at, sum);
    return at;
  }

  private void useTextAsKey(int from, int to, long sum) {
    if (key != text) {
      key = text;
    }
    keyStart = from;
    keyLength = to - from;
    hash = (int) sum;
  }

  private void word(int from) {
    byte[] text = this.text;
    boolean[] inName = Characters.IN_NAME;
    long packed = 0;
    int at = from;
    int c = 0;
    for (; at < text.length; at++) {
      c = text[at];
      if (!inName[c & 0xFF]) {
        break;
      }
      packed = NameTable.mix(packed, c);
    }
    if (c == ':') {
      kind = Token.LABEL;
      keyword = Keyword.UNKNOWN;
      end = at + 1;
      useTextAsKey(from, at, packed);
    } else {
      kind = Token.WORD;
      end = at;
      keyword = Keyword.find(text, from, at - from, packed);
    }
  }

  private void name(int nameKind, int from) {
    int at = scanDigits(from);
    if (at > from) {
      end = at;
      useNumberAsKey();
    } else {
      end = scanName(from);
      if (end == from) {
        unusualName(nameKind, from);
      }
    }
    kind = nameKind;
  }

  private void unusualName(int nameKind, int from) {
    if (peek(from) != '"') {
      throw error("expected a name after '" + (char) text[start] + "'");
    }
    quotedName(nameKind, from);
  }

  private int scanDigits(int from) {
    byte[] text = this.text;
    long value = 0;
    int at = from;
    for (; at < text.length; at++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      value = value * 10 + digit;
    }
    integer = value;
    isLargeInteger = at - from > 18;
    return at;
  }

  private void useNumberAsKey() {
    if (isLargeInteger || integer >= Integer.MAX_VALUE) {
      throw error("this number is too large for a name");
    }
    keyLength = NameTable.NUMBERED;
    hash = (int) integer;
  }

  private void quoted(int quotedKind, int quote) {
    int close = Characters.find(text, quote + 1, '"');
    if (close == text.length) {
      throw error(quote, "this string is never closed");
    }
    kind = quotedKind;
    end = close + 1;
  }

  private void quotedName(int nameKind, int quote) {
    quoted(nameKind, quote);
    byte[] text = this.text;
    long sum = 0;
    int at = quote + 1;
    for (int c = text[at]; c != '"' && c != '\\' && c != 0; c = text[++at]) {
      sum = NameTable.mix(sum, c);
    }
    if (text[at] == '"' && at > quote + 1) {
      useTextAsKey(quote + 1, at, sum);
      return;
    }
    key = Characters.unescape(text, quote + 1, end - 1);
    if (key.length == 0 || Characters.find(key, 0, '\0') < key.length) {
      throw error("a name may not be empty or hold a zero byte");
    }
    keyStart = 0;
    keyLength = key.length;
    hash = NameTable.hash(key, 0, key.length);
  }

  private void metadata(int from) {
    end = scanDigits(from);
    if (end > from) {
      useNumberAsKey();
      kind = Token.METADATA_NUMBER;
      return;
    }
    end = scanName(from);
    if (peek(end) == '\\') {
      while (peek(end) == '\\') {
        end = scanName(end + 1);
      }
      keyStart = from;
      keyLength = end - from;
    }
    kind = end == from ? '!' : Token.METADATA_NAME;
    if (kind == '!' && peek(from) <= ' ') {
      spacedNumber(from);
    }
  }

  /** As in LLVM, space may stand between a {@code !} and its number. */
  private void spacedNumber(int from) {
    int at = from;
    while (peek(at) == ' ' || peek(at) == '\t' || peek(at) == '\r' || peek(at) == '\n') {
      at++;
    }
    if (Characters.isDigit(peek(at))) {
      name(Token.METADATA_NUMBER, at);
      afterOddSpace = true;
    }
  }

  private void number(int from) {
    int sign = text[from];
    int digits = Characters.isDigit(sign) ? from : from + 1;
    int at = scanDigits(digits);
    int after = peek(at);
    if (after == ':' && digits == from) {
      useNumberAsKey();
      kind = Token.LABEL;
      end = at + 1;
    } else if ((after == ':' || Characters.IN_NAME[after & 0xFF])
        && sign != '+'
        && peek(scanName(from)) == ':') {
      word(from);
    } else if (at > digits && sign != '+' && after != '.' && (after != 'x' || integer != 0)) {
      integer = sign == '-' ? -integer : integer;
      kind = Token.INTEGER;
      end = at;
    } else {
      // Whatever else starts like a number is taken whole, for FloatLiterals to judge.
      at = scanName(digits);
      if (peek(at) == '+') {
        at = scanName(at + 1);
      } else if (peek(at) == '(' && text[at - 1] == 'n') {
        at = Math.min(text.length, scanName(at + 1) + 1);
      }
      kind = Token.FLOAT;
      end = at;
    }
  }

  /**
   * Notes that the current instruction is not as LLVM prints it, so its text is not to be copied.
   */
  final void markIrregular() {
    lastIrregular = previousEnd;
  }

  /** Lets an instruction be copied though a line breaks here, if LLVM leaves just this space. */
  final void expectSpace(String space) {
    boolean same = start - previousEnd == space.length();
    for (int i = 0; same && i < space.length(); i++) {
      same = text[previousEnd + i] == space.charAt(i);
    }
    afterOddSpace = !same;
  }

  /** How far the text is known to be irregular, for {@link #setIrregularEnd}. */
  final int irregularEnd() {
    return lastIrregular;
  }

  final void setIrregularEnd(int position) {
    lastIrregular = position;
  }

  final boolean isRegularSince(int position) {
    return lastIrregular <= position;
  }

  final IrException error(String reason) {
    return error(start, reason);
  }

  final IrException error(int position, String reason) {
    return new IrException(source, position, reason);
  }
}
