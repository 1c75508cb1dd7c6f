package dev.foldsmith.runtime.text;

import java.nio.charset.StandardCharsets;

/**
 * A fault in the input. Its message is ready to print: {@code file:line:column: error: reason},
 * then the line, then a caret.
 */
public final class IrException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** How many bytes of a long line are shown on each side of the caret. */
  private static final int CONTEXT = 200;

  private final String reason;
  private final int offset;
  private final int line;
  private final int column;
  private final String report;

  /** A fault at a byte offset. */
  public IrException(Source source, int offset, String reason) {
    byte[] text = source.bytes();
    int lineStart = source.start();
    int lines = 1;
    for (int i = lineStart; i < offset; i++) {
      if (text[i] == '\n') {
        lines++;
        lineStart = i + 1;
      }
    }
    this.reason = visible(reason);
    this.offset = offset;
    this.line = lines;
    this.column = 1 + (int) decode(text, lineStart, offset).codePoints().count();
    this.report = heading(source) + "\n" + excerpt(text, lineStart, offset);
  }

  /** A fault in the input as a whole, which has no line worth showing. */
  public IrException(Source source, String reason) {
    this.reason = visible(reason);
    this.offset = 0;
    this.line = 1;
    this.column = 1;
    this.report = heading(source);
  }

  private String heading(Source source) {
    return visible(source.name()) + ":" + line + ":" + column + ": error: " + reason;
  }

  private static String excerpt(byte[] text, int lineStart, int offset) {
    int from = Math.max(lineStart, offset - CONTEXT);
    int to = offset;
    while (to < text.length && to - offset < CONTEXT && text[to] != '\n' && text[to] != '\r') {
      to++;
    }
    String before = (from > lineStart ? "..." : "") + visible(decode(text, from, offset));
    String after = visible(decode(text, offset, to)) + (to - offset == CONTEXT ? "..." : "");
    StringBuilder caret = new StringBuilder();
    before.codePoints().forEach(c -> caret.append(c == '\t' ? '\t' : ' '));
    return before + after + "\n" + caret + "^";
  }

  private static String decode(byte[] text, int from, int to) {
    return new String(text, from, Math.max(0, to - from), StandardCharsets.UTF_8);
  }

  /** Keeps control characters in the input from acting on a terminal. */
  private static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      shown.append(c != '\t' && Character.isISOControl(c) ? '?' : c);
    }
    return shown.toString();
  }

  /** What is wrong, without where. */
  public String reason() {
    return reason;
  }

  public int offset() {
    return offset;
  }

  public int line() {
    return line;
  }

  /** Counted in characters, from 1. */
  public int column() {
    return column;
  }

  @Override
  public String getMessage() {
    return report;
  }
}
