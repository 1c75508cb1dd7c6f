package dev.foldsmith.runtime.text;

/** The kinds of token. A punctuation mark's kind is its character. */
final class Token {
  static final int END = 0;
  static final int WORD = 1;

  /** {@code %name} or {@code %7}. */
  static final int LOCAL = 2;

  /** {@code @name} or {@code @7}. */
  static final int GLOBAL = 3;

  /** {@code name:}, which is also how a field of a debug node starts. */
  static final int LABEL = 4;

  static final int INTEGER = 5;
  static final int FLOAT = 6;
  static final int STRING = 7;

  /** {@code !7}. */
  static final int METADATA_NUMBER = 8;

  /** {@code !name}. */
  static final int METADATA_NAME = 9;

  /** {@code #7}. */
  static final int GROUP = 10;

  /** {@code #dbg_value} and its like. */
  static final int DEBUG_RECORD = 11;

  /** {@code $name}. */
  static final int COMDAT = 12;

  /** {@code ^7}. */
  static final int SUMMARY = 13;

  private Token() {}
}
