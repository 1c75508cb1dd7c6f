package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Keeps recent answers, and gives one back only where working it out again would give the same. So
 * losing one to another in the same slot only costs time. An answer depends on the depth of the
 * question only if the search met its limit, and on the view only if a fact asked whether reads
 * agree, so each says where it holds.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only choose a slot.
final class Memo {
  /** A set of depths has a bit for each. This one has all at which a search goes on. */
  static final int BEFORE_LIMIT = (1 << Search.MAX_DEPTH) - 1;

  private static final int AT_LIMIT = BEFORE_LIMIT << Search.MAX_DEPTH;

  static final int ANY_DEPTH = BEFORE_LIMIT | AT_LIMIT;

  /** Beside a set of depths: the answer is the same in both views. */
  private static final int ANY_VIEW = 1 << 30;

  /** The slots of one node. No two analyses share one, so a slot need not name its analysis. */
  private static final int STRIDE = Analysis.values().length | 1;

  private static final int MIN_SLOTS = 1 << 6;
  private static final int MAX_SLOTS = 1 << 9;

  private static final class Answer {
    Node node;
    Facts view;
    Bits bits;
    int era;
    int holds;

    Answer(Node node, Facts view, Bits bits) {
      this.node = node;
      this.view = view;
      this.bits = bits;
    }
  }

  private final @Nullable Answer[] slots;
  private int eras;

  /** Only answers that were kept in this era are given back. */
  int era;

  /** The operations between the first question and the one that is being answered. */
  int depth;

  /**
   * How much deeper or less deep the open question could be with the same answers so far: the set
   * of its depths, shifted so that the true one is bit {@link Search#MAX_DEPTH}.
   */
  private int leeway;

  Memo(int nodes) {
    slots = new Answer[Math.min(Integer.highestOneBit(4 * nodes | MIN_SLOTS), MAX_SLOTS)];
  }

  /** An era in which nothing is kept yet. */
  int newEra() {
    return ++eras;
  }

  @Nullable Bits recall(Node node, Analysis analysis, Facts view) {
    Answer known = slots[(node.id() * STRIDE + analysis.ordinal()) & (slots.length - 1)];
    if (known == null || known.era != era || known.node != node) {
      return null;
    }
    int holds = known.holds;
    if ((holds >> depth & 1) == 0 || (holds < ANY_VIEW && known.view != view)) {
      return null;
    }
    leeway &= (holds & ANY_DEPTH) << (Search.MAX_DEPTH - depth) | (holds & ANY_VIEW);
    return known.bits;
  }

  /** Starts on an answer. Give the result to {@link #close} or {@link #resume}. */
  int open() {
    int outer = leeway;
    leeway = -1;
    return outer;
  }

  /** Goes back to the outer question, to which it does not matter how this one was answered. */
  void resume(int outer) {
    leeway = outer;
  }

  void meetLimit() {
    leeway &= AT_LIMIT | ANY_VIEW;
  }

  void dependOnView() {
    leeway &= ~ANY_VIEW;
  }

  /** Keeps the answer to the open question, which holds at no other depths than these. */
  void close(int outer, int depths, Node node, Analysis analysis, Facts view, Bits bits) {
    int shift = Search.MAX_DEPTH - depth;
    leeway &= depths << shift | ANY_VIEW;
    int slot = (node.id() * STRIDE + analysis.ordinal()) & (slots.length - 1);
    Answer answer = slots[slot];
    if (answer == null) {
      answer = new Answer(node, view, bits);
      slots[slot] = answer;
    } else {
      answer.node = node;
      answer.view = view;
      answer.bits = bits;
    }
    answer.era = era;
    answer.holds = (leeway & ~ANY_VIEW) >> shift | (leeway & ANY_VIEW);
    leeway &= outer;
  }
}
