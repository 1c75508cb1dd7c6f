package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;

/** Computes a checked operation as the plain one and a comparison. */
final class Overflows {
  private Overflows() {}

  /** The wrapped result and the overflow bit. */
  static Node[] split(Node checked, DagBuilder builder) {
    return compute(checked.op(), checked.operand(0), checked.operand(1), builder);
  }

  static Node[] compute(Op checked, Node a, Node b, DagBuilder builder) {
    Op plain =
        switch (checked) {
          case UADD_WITH_OVERFLOW, SADD_WITH_OVERFLOW -> Op.ADD;
          case USUB_WITH_OVERFLOW, SSUB_WITH_OVERFLOW -> Op.SUB;
          default -> Op.MUL;
        };
    if (plain == Op.MUL) {
      return product(checked == Op.SMUL_WITH_OVERFLOW, a, b, builder);
    }
    Node result = builder.op(plain, a, b);
    Node overflow =
        switch (checked) {
          case UADD_WITH_OVERFLOW -> builder.compare(Predicate.ULT, result, a);
          case USUB_WITH_OVERFLOW -> builder.compare(Predicate.ULT, a, b);
          default -> {
            Node other = builder.op(Op.XOR, plain == Op.ADD ? result : a, b);
            Node signs = builder.op(Op.AND, builder.op(Op.XOR, result, a), other);
            yield builder.compare(Predicate.SLT, signs, 0);
          }
        };
    return new Node[] {result, overflow};
  }

  private static Node[] product(boolean signed, Node a, Node b, DagBuilder builder) {
    int width = a.type().width();
    if (width == Parts.WORD) {
      Node low = builder.op(Op.MUL, a, b);
      Node high = builder.op(signed ? Op.MUL_HIGH_SIGNED : Op.MUL_HIGH_UNSIGNED, a, b);
      Node expected = signed ? builder.op(Op.ASHR, low, width - 1) : Constants.zero(a.type());
      return new Node[] {low, builder.compare(Predicate.NE, high, expected)};
    }
    Op widen = signed ? Op.SEXT : Op.ZEXT;
    Type wide = Words.wholeWords(2 * width);
    Node exact = builder.op(Op.MUL, builder.cast(widen, a, wide), builder.cast(widen, b, wide));
    Node low = builder.cast(Op.TRUNC, exact, a.type());
    return new Node[] {low, builder.compare(Predicate.NE, exact, builder.cast(widen, low, wide))};
  }
}
