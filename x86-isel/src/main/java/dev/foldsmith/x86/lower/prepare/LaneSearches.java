package dev.foldsmith.x86.lower.prepare;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;

/** The intrinsics with which a vectorised loop finds the lane that it was looking for. */
final class LaneSearches {
  private LaneSearches() {}

  /** {@code cttz.elts}: the number of the first lane that is not zero. */
  static Node first(Node call, DagBuilder builder) {
    Node bits = oneBitEach(call.operand(0), builder);
    return builder.resize(Op.ZEXT, builder.op(Op.CTTZ, bits), call.type());
  }

  /** {@code extract.last.active}: the last lane that is on, or the third argument if none is. */
  static Node last(Node call, DagBuilder builder) {
    Node bits = oneBitEach(call.operand(1), builder);
    Node above = builder.op(Op.CTLZ, builder.op(Op.OR, bits, 1));
    Node index = builder.op(Op.SUB, Constants.of(bits.type(), bits.type().width() - 1), above);
    Node lane = builder.build(Op.EXTRACT_ELEMENT, call.type(), 0, null, call.operand(0), index);
    return builder.select(builder.compare(Predicate.EQ, bits, 0), call.operand(2), lane);
  }

  private static Node oneBitEach(Node vector, DagBuilder builder) {
    Type type = vector.type();
    if (type.isScalable() || type.length() > Character.MAX_VALUE) {
      throw builder.unsupported("a search of " + type);
    }
    Node truths =
        type.width() == 1 ? vector : builder.compare(Predicate.NE, vector, Constants.zero(type));
    // The lanes past the one that is found may be poison.
    return builder.cast(
        Op.BITCAST, builder.op(Op.FREEZE, truths), Type.integer((int) type.length()));
  }
}
