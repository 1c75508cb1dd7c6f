package dev.foldsmith.runtime.text;

import static dev.foldsmith.runtime.text.Words.EACH_BYTE;

/**
 * The text of an instruction up to its attachments, with a hole for each local that it names.
 *
 * <p>It is found without parsing, so its end and its holes are guesses. They count only where the
 * parser has agreed with them: see {@link Templates}.
 */
final class Outline {
  static final int MAX_HOLES = 24;
  static final int PER_HOLE = 4;
  private static final int MAX_STRETCHES = 64;
  private static final int WINDOW_WORDS = 1 << 10;

  /** The window moves on when less than this is left of it. */
  private static final int REACH = 1 << 11;

  /** How far past a stretch the text is read without a test for its end. */
  private static final int MARGIN = 16;

  private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** Follows a {@code %} that starts no hole. No word of the text has two. */
  private static final long NO_HOLE = '%' << 8 | '%';

  /** The most digits that always make a valid number for a local. */
  private static final int MAX_DIGITS = 9;

  private final byte[] text;
  private final Words words;
  private final NameTable<?> types;

  /**
   * The stretches between the holes. A word ends early after a {@code %}, a {@code !} or a line.
   */
  final long[] key;

  int length;

  /** Its high bits are the best. */
  int hash;

  // The window serves instructions that start between these positions, and end before the limit.
  private int firstServed;
  private int lastServed = -1;
  private int limit;

  /** Just past the instruction, or past the comma before its attachments. */
  int end;

  boolean hasAttachments;

  int holeCount;

  /** For each hole, where its {@code %} is and where it ends, then its name as a table's key. */
  final int[] holes = new int[MAX_HOLES * PER_HOLE];

  Outline(ModuleIndex index) {
    this.text = index.source.bytes();
    this.words = new Words(text, WINDOW_WORDS);
    this.types = index.types;
    this.key = new long[words.window.length + 2 * MAX_STRETCHES];
  }

  /** Outlines the instruction at a position, unless it is too long or too near the text's end. */
  boolean scan(int from) {
    if (from > lastServed || from < firstServed) {
      moveWindow(from);
    }
    long[] window = words.window;
    long[] key = this.key;
    int count = 0;
    long sum = 0;
    holeCount = 0;
    for (int at = from, stretch = 0; at < limit && stretch < MAX_STRETCHES; stretch++) {
      int i = (at - firstServed) >> 3;
      int shift = at << 3;
      long low = window[i];
      long word;
      long stops;
      while (true) {
        long high = window[++i];
        word = (low >>> shift) | ((high + high) << ~shift);
        // The lowest top bit is that of the first %, !, line feed or byte beyond ASCII.
        stops =
            ((((word | EACH_BYTE * ('%' ^ '!')) ^ EACH_BYTE * '%') - EACH_BYTE)
                    | ((word ^ EACH_BYTE * '\n') - EACH_BYTE))
                & Words.TOP_BITS;
        if (stops != 0) {
          break;
        }
        key[count++] = word;
        sum += sum + sum + word;
        low = high;
      }
      word &= stops ^ (stops - 1);
      key[count++] = word;
      sum += sum + sum + word;
      int stop = firstServed + ((i - 1) << 3) + (at & 7) + Words.firstByte(stops);
      if (stop >= limit) {
        break;
      }
      at = stop + 1;
      int mark = text[stop];
      if (mark == '%') {
        at = hole(at);
        if (at == stop + 1) {
          key[count++] = NO_HOLE;
        }
      } else if (mark == '\n' ? !goesOn(stop) : mark == '!' && startsAttachment(stop)) {
        hasAttachments = mark == '!';
        end = mark == '!' ? stop - 1 : stop;
        length = count;
        hash = (int) (((sum ^ (sum >>> 29)) * ODD_MULTIPLIER) >>> Integer.SIZE);
        return true;
      }
    }
    return false;
  }

  private void moveWindow(int from) {
    words.moveTo(from >> 3);
    firstServed = from & -Long.BYTES;
    limit = Math.min(firstServed + words.length * Long.BYTES, text.length - MARGIN);
    lastServed = limit == text.length - MARGIN ? text.length : limit - REACH;
  }

  /** LLVM indents the further lines of an {@code invoke} or a {@code landingpad} deeply. */
  private boolean goesOn(int lineFeed) {
    return text[lineFeed + 3] == ' ' && text[lineFeed + 5] == ' ' && text[lineFeed + 1] == ' ';
  }

  private boolean startsAttachment(int mark) {
    return text[mark - 1] == ' ' && text[mark - 2] == ',';
  }

  /** Makes a hole of what follows a {@code %} if it looks like a local, and returns its end. */
  private int hole(int from) {
    byte[] text = this.text;
    int at = from;
    int keyLength = NameTable.NUMBERED;
    int keyHash = 0;
    int c = text[at];
    for (; c >= '0' && c <= '9'; c = text[++at]) {
      if (at == from + MAX_DIGITS) {
        return from;
      }
      keyHash = 10 * keyHash + c - '0';
    }
    if (at == from) {
      boolean[] inName = Characters.IN_NAME;
      for (; inName[c & 0xFF]; c = text[at]) {
        keyHash = NameTable.mix(keyHash, c);
        if (++at == text.length) {
          return from;
        }
      }
      keyLength = at - from;
      if (keyLength == 0 || types.find(text, from, keyLength, keyHash) != null) {
        return from;
      }
    }
    if (holeCount == MAX_HOLES) {
      return from;
    }
    int[] holes = this.holes;
    int next = PER_HOLE * holeCount++;
    holes[next] = from - 1;
    holes[next + 1] = at;
    holes[next + 2] = keyLength;
    holes[next + 3] = keyHash;
    return at;
  }
}
