package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** A hash table of answers that is emptied in constant time, since every fold empties it. */
final class Memo {
  private static final int INITIAL_SLOTS = 64;

  /** Few enough to stay in the processor's cache. */
  private static final int KEPT_BETWEEN_QUESTIONS = 1024;

  private long[] keys = new long[INITIAL_SLOTS];
  private Bits[] answers = new Bits[INITIAL_SLOTS];

  /** A slot is in use only if it was written in the current generation. */
  private int[] generations = new int[INITIAL_SLOTS];

  private int generation = 1;
  private int size;

  @SuppressWarnings("EnumOrdinal") // A key never leaves this table.
  static long key(Node node, Analysis analysis, int depth, boolean forConstant) {
    return (long) node.id() << 10 | analysis.ordinal() << 5 | depth << 1 | (forConstant ? 1 : 0);
  }

  @Nullable Bits get(long key) {
    int slot = slotOf(key);
    return generations[slot] == generation ? answers[slot] : null;
  }

  void put(long key, Bits answer) {
    if (2 * ++size > keys.length) {
      grow();
    }
    store(key, answer);
  }

  void clear() {
    generation++;
    size = 0;
  }

  void trim() {
    if (size > KEPT_BETWEEN_QUESTIONS) {
      clear();
    }
  }

  private void store(long key, Bits answer) {
    int slot = slotOf(key);
    keys[slot] = key;
    answers[slot] = answer;
    generations[slot] = generation;
  }

  private int slotOf(long key) {
    int mask = keys.length - 1;
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 40) & mask;
    while (generations[slot] == generation && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldKeys = keys;
    Bits[] oldAnswers = answers;
    int[] oldGenerations = generations;
    keys = new long[4 * oldKeys.length];
    answers = new Bits[keys.length];
    generations = new int[keys.length];
    for (int i = 0; i < oldKeys.length; i++) {
      if (oldGenerations[i] == generation) {
        store(oldKeys[i], oldAnswers[i]);
      }
    }
  }
}
