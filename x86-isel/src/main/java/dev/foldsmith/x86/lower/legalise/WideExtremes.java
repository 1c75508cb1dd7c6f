package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;

/**
 * The minima and maxima of {@code x86_fp80} and {@code fp128}. The C library's {@code fmin} leaves
 * the order of the zeros open and lets a signalling NaN win, and folds rely on neither happening.
 */
final class WideExtremes {
  private WideExtremes() {}

  static boolean takes(Op op) {
    return switch (op) {
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM -> true;
      default -> false;
    };
  }

  static Node expand(Op op, Node a, Node b, DagBuilder builder) {
    Type integer = Type.integer(a.type().width());
    Node left = builder.cast(Op.BITCAST, a, integer);
    Node right = builder.cast(Op.BITCAST, b, integer);
    // The bits are in the order of the numbers, or in the reverse one if both are negative.
    Node areNegative = builder.compare(Predicate.SLT, builder.op(Op.AND, left, right), 0);
    Node precedes = builder.op(Op.XOR, builder.compare(Predicate.SLT, left, right), areNegative);
    boolean isLeast = op == Op.MINNUM || op == Op.MINIMUM || op == Op.MINIMUMNUM;
    Node ordered = builder.select(precedes, isLeast ? left : right, isLeast ? right : left);
    boolean nanWins = op == Op.MINIMUM || op == Op.MAXIMUM;
    Node result = builder.select(isNaN(a, builder), nanWins ? left : right, ordered);
    result = builder.select(isNaN(b, builder), nanWins ? right : left, result);
    return builder.cast(Op.BITCAST, result, a.type());
  }

  private static Node isNaN(Node value, DagBuilder builder) {
    return builder.compare(Predicate.F_UNO, value, value);
  }
}
