package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;

/** Adds, subtracts and multiplies word by word. A carry is an unsigned comparison. */
final class WideArithmetic {
  /** A product takes nodes by the square of its words. */
  static final int MAX_WIDTH = 128 * Parts.WORD;

  private final DagBuilder builder;
  private final Words words;

  WideArithmetic(DagBuilder builder, Words words) {
    this.builder = builder;
    this.words = words;
  }

  Node sum(Op op, Node left, Node right) {
    Node[] result = words.of(left, Op.ANYEXT);
    Node[] other = words.of(right, Op.ANYEXT);
    Node carry = Words.ZERO;
    for (int i = 0; i < result.length; i++) {
      Node first = accumulate(op, result, i, other[i]);
      carry = plus(first, accumulate(op, result, i, carry));
    }
    return words.join(left.type(), result);
  }

  Node product(Node left, Node right) {
    if (left.type().width() > MAX_WIDTH) {
      throw builder.unsupported("a multiplication of " + left.type());
    }
    Node[] a = words.of(left, Op.ANYEXT);
    Node[] b = words.of(right, Op.ANYEXT);
    Node[] result = new Node[a.length];
    Arrays.fill(result, Words.ZERO);
    for (int i = 0; i < a.length; i++) {
      Node carry = Words.ZERO;
      for (int j = 0; i + j < result.length && !Constants.isZero(a[i]); j++) {
        carry = accumulate(Op.ADD, result, i + j, carry);
        if (!Constants.isZero(b[j])) {
          carry = plus(carry, accumulate(Op.ADD, result, i + j, builder.op(Op.MUL, a[i], b[j])));
          if (i + j + 1 < result.length) {
            carry = plus(carry, builder.op(Op.MUL_HIGH_UNSIGNED, a[i], b[j]));
          }
        }
      }
    }
    return words.join(left.type(), result);
  }

  /** Adds to or subtracts from one word, and gives the carry or borrow, unless it is the last. */
  private Node accumulate(Op op, Node[] total, int index, Node term) {
    Node old = total[index];
    total[index] = op == Op.ADD ? plus(old, term) : builder.op(Op.SUB, old, term);
    if (Constants.isZero(term) || total[index] == term || index == total.length - 1) {
      return Words.ZERO;
    }
    Node wrapped = builder.compare(Predicate.ULT, op == Op.ADD ? total[index] : old, term);
    return builder.cast(Op.ZEXT, wrapped, Type.I64);
  }

  private Node plus(Node a, Node b) {
    return Constants.isZero(a) ? b : Constants.isZero(b) ? a : builder.op(Op.ADD, a, b);
  }
}
