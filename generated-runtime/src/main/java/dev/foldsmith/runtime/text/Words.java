package dev.foldsmith.runtime.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * A moving window on a text, as words of eight bytes with the first byte lowest. It is a copy,
 * because the quick compiler makes a call of each read from a buffer.
 */
final class Words {
  static final long EACH_BYTE = 0x0101010101010101L;
  static final long TOP_BITS = EACH_BYTE << 7;

  private final LongBuffer all;

  /** Two words of line feeds follow those that are filled, so a search for one always ends. */
  final long[] window;

  /** The index in the text of the window's first word. */
  int first;

  /** How many of the window's words are filled. */
  int length;

  Words(byte[] text, int capacity) {
    this.all = ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    this.window = new long[Math.min(capacity, all.capacity()) + 2];
  }

  /** Starts the window at a word, and says whether a whole word is left there. */
  boolean moveTo(int word) {
    first = word;
    length = Math.min(window.length - 2, all.capacity() - word);
    all.get(word, window, 0, length);
    window[length] = EACH_BYTE * '\n';
    window[length + 1] = EACH_BYTE * '\n';
    return length > 0;
  }

  /**
   * The first byte whose top bit is set. The quick compiler has no instruction that counts zeros.
   */
  static int firstByte(long topBits) {
    return (int) ((((topBits & -topBits) >>> 7) * 0x0001020304050607L) >>> 56);
  }
}
