package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;

/** Lets a fused multiply-add of {@code bfloat} be computed in {@code double} and rounded once. */
final class BfloatSums {
  /** 24 in the exponent field of a {@code double}: well beyond the 16 bits of a bfloat product. */
  private static final long NUDGE_EXPONENTS = 24L << 52;

  private BfloatSums() {}

  /**
   * Two doubles whose sum is exact, and rounds to the same {@code bfloat} as that of these does. No
   * format would hold every such sum, so a term that is too small to be more than a nudge is
   * raised.
   */
  static Node[] exactTerms(Node product, Node addend, DagBuilder builder) {
    return new Node[] {nudge(product, addend, builder), nudge(addend, product, builder)};
  }

  private static Node nudge(Node term, Node other, DagBuilder builder) {
    Node own = builder.cast(Op.BITCAST, builder.op(Op.FABS, term), Type.I64);
    Node least = builder.cast(Op.BITCAST, builder.op(Op.FABS, other), Type.I64);
    Node raised = builder.op(Op.SMAX, own, builder.op(Op.SUB, least, NUDGE_EXPONENTS));
    Node magnitude = builder.select(builder.compare(Predicate.EQ, own, 0), own, raised);
    return builder.op(Op.COPYSIGN, builder.cast(Op.BITCAST, magnitude, Type.DOUBLE), term);
  }
}
