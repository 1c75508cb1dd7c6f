package dev.foldsmith.runtime.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/** Finds where bodies end without reading their tokens. No body is read until it is done. */
final class BraceFinder {
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final int WINDOW_WORDS = 1 << 11;

  private final byte[] text;
  private final LongBuffer words;

  /** A copy of some words, because the quick compiler makes a call of each read from a buffer. */
  private final long[] window;

  private int windowStart;
  private int windowLength;

  BraceFinder(byte[] text) {
    this.text = text;
    this.words = ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    this.window = new long[Math.min(WINDOW_WORDS, words.capacity())];
  }

  /** Just past the brace that closes the one before {@code from}, or -1. Calls go forwards. */
  int closing(int from) {
    int at = from;
    for (int depth = 1; depth > 0 && (at = next(at)) >= 0; ) {
      depth += text[at - 1] == '{' ? 1 : -1;
    }
    return at;
  }

  /** Just past the next brace that is not quoted or in a comment, or -1. */
  int next(int from) {
    boolean isQuoted = false;
    for (int at = skipPlain(from); at < text.length; at = skipPlain(at + 1)) {
      int c = text[at];
      if (c == '"' || isQuoted) {
        isQuoted ^= c == '"';
      } else if (c == '{' || c == '}') {
        return at + 1;
      } else {
        int after = Characters.commentEnd(text, at);
        if (after < 0) {
          break;
        }
        at = Math.max(at, after - 1);
      }
    }
    return -1;
  }

  /** Skips bytes, eight at a time, that cannot be a brace or a quote, or start a comment. */
  private int skipPlain(int from) {
    int i = (from >> 3) - windowStart;
    if (i >= windowLength) {
      return moveWindow(from >> 3) ? skipPlain(from) : from;
    }
    long[] window = this.window;
    int length = windowLength;
    long wanted = (EACH_BYTE << 7) << (from << 3);
    for (; i < length; i++, wanted = EACH_BYTE << 7) {
      long word = window[i];
      // The top bit of each byte that matches is set, and of a few others.
      long braces = word + EACH_BYTE * (0x80 - '{');
      long quotes = (word ^ (EACH_BYTE * '"')) - EACH_BYTE;
      long comments = ((word | (EACH_BYTE * (';' ^ '/'))) ^ (EACH_BYTE * (';' | '/'))) - EACH_BYTE;
      long hits = (braces | quotes | comments) & wanted;
      if (hits != 0) {
        return ((windowStart + i) << 3) + firstByte(hits);
      }
    }
    return (windowStart + length) << 3;
  }

  /**
   * The first byte whose top bit is set. The quick compiler has no instruction that counts zeros.
   */
  private static int firstByte(long topBits) {
    return (int) ((((topBits & -topBits) >>> 7) * 0x0001020304050607L) >>> 56);
  }

  /** Says whether a whole word is left there. */
  private boolean moveWindow(int word) {
    windowStart = word;
    windowLength = Math.min(window.length, words.capacity() - word);
    words.get(word, window, 0, windowLength);
    return windowLength > 0;
  }
}
