package dev.foldsmith.runtime.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of names that are stretches of text, or numbers. Looking one up allocates nothing. */
final class NameTable<T> {
  /** The length of a key that is a number, which is then its hash. */
  static final int NUMBERED = -1;

  /** A name, with where it was first mentioned and whether it has been defined since. */
  static final class Entry<T> {
    private final byte[] text;
    private final int start;
    private final int length;
    private final int hash;
    private @Nullable Entry<T> next;
    final int mention;
    T value;
    private boolean defined;

    private Entry(byte[] text, int start, int length, int hash, int mention, T value) {
      this.text = text;
      this.start = start;
      this.length = length;
      this.hash = hash;
      this.mention = mention;
      this.value = value;
    }
  }

  private @Nullable Entry<T>[] buckets;
  private int size;
  private int defined;

  NameTable(int expected) {
    buckets = allocate(Integer.highestOneBit(Math.max(8, expected)) * 2);
  }

  @SuppressWarnings("unchecked") // The array is empty.
  private static <T> @Nullable Entry<T>[] allocate(int length) {
    return (Entry<T>[]) new Entry<?>[length];
  }

  /** Adds a character to a hash. All 64 bits tell apart any ASCII words of up to nine. */
  static long mix(long hash, int character) {
    return hash * 129 + character;
  }

  static int hash(byte[] text, int start, int end) {
    long hash = 0;
    for (int i = start; i < end; i++) {
      hash = mix(hash, text[i]);
    }
    return (int) hash;
  }

  static boolean equal(byte[] a, int aStart, byte[] b, int bStart, int length) {
    if (length > 2 * Long.BYTES) {
      return Arrays.equals(a, aStart, aStart + length, b, bStart, bStart + length);
    }
    for (int i = 0; i < length; i++) {
      if (a[aStart + i] != b[bStart + i]) {
        return false;
      }
    }
    return true;
  }

  int size() {
    return size;
  }

  private int bucket(int hash) {
    return (hash + (hash >>> 11) + (hash >>> 22)) & (buckets.length - 1);
  }

  /** The entry for the lexer's current token. */
  @Nullable Entry<T> find(Lexer in) {
    return find(in.key, in.keyStart, in.keyLength, in.hash);
  }

  @Nullable Entry<T> find(byte[] text, int start, int length, int hash) {
    Entry<T> entry = buckets[bucket(hash)];
    while (entry != null
        && !(entry.hash == hash
            && entry.length == length
            && (length == NUMBERED || equal(entry.text, entry.start, text, start, length)))) {
      entry = entry.next;
    }
    return entry;
  }

  /** Adds the lexer's current token, which must be new. */
  Entry<T> add(Lexer in, T value) {
    return add(in.key, in.keyStart, in.keyLength, in.hash, in.start, value);
  }

  Entry<T> add(byte[] text, int start, int length, int hash, int mention, T value) {
    if (++size > buckets.length) {
      grow();
    }
    Entry<T> entry = new Entry<>(text, start, length, hash, mention, value);
    link(entry);
    return entry;
  }

  private void grow() {
    @Nullable Entry<T>[] old = buckets;
    buckets = allocate(old.length * 4);
    for (Entry<T> chain : old) {
      relink(chain);
    }
  }

  private void relink(@Nullable Entry<T> chain) {
    for (Entry<T> entry = chain; entry != null; ) {
      Entry<T> next = entry.next;
      link(entry);
      entry = next;
    }
  }

  private void link(Entry<T> entry) {
    int bucket = bucket(entry.hash);
    entry.next = buckets[bucket];
    buckets[bucket] = entry;
  }

  /** Marks the entry of the lexer's current token as defined, which it must not be yet. */
  void define(Lexer in, Entry<T> entry) {
    if (entry.defined) {
      throw in.definedTwice();
    }
    entry.defined = true;
    defined++;
  }

  /** The first mention of a name that was never defined, or {@link Integer#MAX_VALUE}. */
  int firstUndefined() {
    int first = Integer.MAX_VALUE;
    if (defined < size) {
      for (Entry<T> entry : entries()) {
        first = entry.defined ? first : Math.min(first, entry.mention);
      }
    }
    return first;
  }

  List<Entry<T>> entries() {
    List<Entry<T>> all = new ArrayList<>();
    for (Entry<T> entry : buckets) {
      for (; entry != null; entry = entry.next) {
        all.add(entry);
      }
    }
    return all;
  }
}
