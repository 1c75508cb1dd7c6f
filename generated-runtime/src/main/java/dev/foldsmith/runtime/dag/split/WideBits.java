package dev.foldsmith.runtime.dag.split;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;

/** Shifts, counts and reverses the bits of a wide integer. */
final class WideBits {
  private final DagBuilder builder;
  private final Words words;

  WideBits(DagBuilder builder, Words words) {
    this.builder = builder;
    this.words = words;
  }

  /**
   * Moves whole words by each bit of the amount from the sixth up, then bits between neighbours.
   */
  Node shift(Op op, Node value, Node amount) {
    Op widening = op == Op.SHL ? Op.ANYEXT : op == Op.LSHR ? Op.ZEXT : Op.SEXT;
    Node[] moved = words.of(value, widening);
    Node fill = words.fill(moved, widening);
    Node by = words.of(amount, Op.ANYEXT)[0];
    int toSource = op == Op.SHL ? -1 : 1;
    for (int step = 1; step < moved.length; step *= 2) {
      Node bit = builder.op(Op.AND, by, (long) step * Parts.WORD);
      Node moves = builder.compare(Predicate.NE, bit, 0);
      Node[] before = moved.clone();
      for (int i = 0; i < moved.length; i++) {
        moved[i] = builder.select(moves, word(before, i + toSource * step, fill), before[i]);
      }
    }
    Node bits = builder.op(Op.AND, by, Parts.WORD - 1);
    Node[] result = moved.clone();
    for (int i = 0; i < moved.length && !Constants.isZero(bits); i++) {
      Node neighbour = word(moved, i + toSource, fill);
      if (neighbour == fill && (op != Op.ASHR || i == moved.length - 1)) {
        result[i] = builder.op(op, moved[i], bits);
      } else if (op == Op.SHL) {
        result[i] = builder.op(Op.FSHL, moved[i], neighbour, bits);
      } else {
        result[i] = builder.op(Op.FSHR, neighbour, moved[i], bits);
      }
    }
    return words.join(value.type(), result);
  }

  private static Node word(Node[] all, int index, Node fill) {
    return index >= 0 && index < all.length ? all[index] : fill;
  }

  Node countOnes(Node value) {
    Node count = null;
    for (Node word : words.of(value, Op.ZEXT)) {
      Node ones = builder.op(Op.CTPOP, word);
      count = count == null ? ones : builder.op(Op.ADD, count, ones);
    }
    return words.join(value.type(), requireNonNull(count));
  }

  /** Goes towards the end that is counted from, so the last word that is not zero decides. */
  Node countZeros(Op op, Node value) {
    int width = value.type().width();
    Node[] all = words.of(value, Op.ZEXT);
    Node count = Constants.of(Type.I64, width);
    for (int step = 0; step < all.length; step++) {
      int i = op == Op.CTLZ ? step : all.length - 1 - step;
      int passed = op == Op.CTLZ ? width - (i + 1) * Parts.WORD : i * Parts.WORD;
      Node here = builder.build(op, Type.I64, Flags.ZERO_POISON, null, all[i]);
      Node isZero = builder.compare(Predicate.EQ, all[i], 0);
      count = builder.select(isZero, count, builder.op(Op.ADD, here, passed));
    }
    return words.join(value.type(), count);
  }

  Node reverse(Op op, Node value) {
    Node[] all = words.of(value, Op.ANYEXT);
    Node[] reversed = new Node[all.length];
    for (int i = 0; i < all.length; i++) {
      reversed[i] = builder.op(op, all[all.length - 1 - i]);
    }
    Type whole = Words.wholeWords(value.type().width());
    int padding = whole.width() - value.type().width();
    Node lowered = builder.op(Op.LSHR, words.join(whole, reversed), padding);
    return builder.cast(Op.TRUNC, lowered, value.type());
  }
}
