package dev.foldsmith.runtime.dag.build;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Offsets;

/** Spells out a {@code getelementptr} as integer arithmetic. */
final class Pointers {
  private Pointers() {}

  /** The base, plus each scaled index, plus all constant offsets last, as addresses take them. */
  static Node address(Type source, Type type, Node[] operands, DagBuilder builder) {
    DataLayout layout = builder.layout();
    if (operands.length > 1 && !layout.hasFixedSize(source)) {
      throw builder.unsupported("a getelementptr over " + source);
    }
    Node sum = spread(operands[0], type, builder);
    long offset = 0;
    Type outer = null;
    for (int i = 1; i < operands.length; i++) {
      Node index = operands[i];
      Type inner = outer == null ? source : Offsets.member(outer, index);
      if (index.op() == Op.CONSTANT) {
        offset += Offsets.part(outer, inner, index, layout);
      } else if (layout.allocationSize(inner) != 0) {
        Node count = builder.resize(Op.SEXT, index, index.type().withScalar(Type.I64));
        Node bytes = scale(count, layout.allocationSize(inner), builder);
        sum = builder.op(Op.ADD, sum, spread(bytes, type, builder));
      }
      outer = inner;
    }
    return builder.op(Op.ADD, sum, offset);
  }

  private static Node scale(Node count, long size, DagBuilder builder) {
    return Long.bitCount(size) == 1
        ? builder.op(Op.SHL, count, Long.numberOfTrailingZeros(size))
        : builder.op(Op.MUL, count, size);
  }

  private static Node spread(Node value, Type type, DagBuilder builder) {
    return value.type() == type ? value : builder.splat(value, type);
  }
}
