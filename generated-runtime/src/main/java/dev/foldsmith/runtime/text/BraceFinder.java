package dev.foldsmith.runtime.text;

import static dev.foldsmith.runtime.text.Words.EACH_BYTE;

/**
 * Finds where bodies end without reading their tokens. This pass over every body is on one thread,
 * so its speed bounds that of the whole.
 */
final class BraceFinder {
  private static final int WINDOW_WORDS = 1 << 11;

  private final byte[] text;
  private final Words words;

  BraceFinder(byte[] text) {
    this.text = text;
    this.words = new Words(text, WINDOW_WORDS);
  }

  /** Just past the brace that closes the one before {@code from}, or -1. Calls go forwards. */
  int closing(int from) {
    int depth = 1;
    boolean isQuoted = false;
    for (int at = skipPlain(from); at < text.length; at = skipPlain(at + 1)) {
      int c = text[at];
      if (c == '"' || isQuoted) {
        isQuoted ^= c == '"';
      } else if (c == '{') {
        depth++;
      } else if (c != '}') {
        int after = Characters.commentEnd(text, at);
        if (after < 0) {
          break;
        }
        at = Math.max(at, after - 1);
      } else if (--depth == 0) {
        return at + 1;
      }
    }
    return -1;
  }

  /** Skips bytes, eight at a time, that cannot be a brace or a quote, or start a comment. */
  private int skipPlain(int from) {
    int i = (from >> 3) - words.first;
    if (i >= words.length) {
      return words.moveTo(from >> 3) ? skipPlain(from) : from;
    }
    long[] window = words.window;
    int length = words.length;
    long wanted = Words.TOP_BITS << (from << 3);
    for (; i < length; i++, wanted = Words.TOP_BITS) {
      long word = window[i];
      // The top bit of each byte that matches is set, and of a few others.
      long braces = word + EACH_BYTE * (0x80 - '{');
      long quotes = (word ^ (EACH_BYTE * '"')) - EACH_BYTE;
      long comments = ((word | (EACH_BYTE * (';' ^ '/'))) ^ (EACH_BYTE * (';' | '/'))) - EACH_BYTE;
      long hits = (braces | quotes | comments) & wanted;
      if (hits != 0) {
        return ((words.first + i) << 3) + Words.firstByte(hits);
      }
    }
    return (words.first + length) << 3;
  }
}
