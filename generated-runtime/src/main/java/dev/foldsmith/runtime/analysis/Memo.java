package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Recent answers, one to a slot. It is emptied in constant time, since nearly every fold empties
 * it.
 */
final class Memo {
  private static final int MIN_SLOTS = 64;

  /** Few enough to stay in the processor's cache. */
  private static final int MAX_SLOTS = 1024;

  private static final int GENERATION_SHIFT = 42;

  private final int slots;
  private long[] keys = {};
  private Bits[] answers = {};

  /** Part of each key, so that those from before the last {@link #clear} match nothing. */
  private long generation = 1L << GENERATION_SHIFT;

  private boolean isEmpty = true;

  Memo(int nodes) {
    slots = Math.min(MAX_SLOTS, Math.max(MIN_SLOTS, Integer.highestOneBit(nodes)));
  }

  @SuppressWarnings("EnumOrdinal") // A key never leaves this table.
  static long key(Node node, Analysis analysis, int depth, boolean forConstant) {
    return (long) node.id() << 10 | analysis.ordinal() << 5 | depth << 1 | (forConstant ? 1 : 0);
  }

  @Nullable Bits get(long key) {
    int slot = slotOf(key);
    return !isEmpty && keys[slot] == (key | generation) ? answers[slot] : null;
  }

  void put(long key, Bits answer) {
    if (keys.length == 0) {
      keys = new long[slots];
      answers = new Bits[slots];
    }
    int slot = slotOf(key);
    keys[slot] = key | generation;
    answers[slot] = answer;
    isEmpty = false;
  }

  void clear() {
    if (!isEmpty) {
      isEmpty = true;
      generation += 1L << GENERATION_SHIFT;
      if (generation == 0) {
        keys = new long[0];
        generation = 1L << GENERATION_SHIFT;
      }
    }
  }

  private int slotOf(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> 40) & (slots - 1);
  }
}
