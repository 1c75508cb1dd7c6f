package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** Regroups the bits of a value into other lanes or words. The first member holds the lowest. */
final class Bitcasts {
  private Bitcasts() {}

  static Node split(Node cast, DagBuilder builder, Members members) {
    Node value = cast.operand(0);
    Type type = cast.type();
    if (!type.isVector() && !value.type().isVector()) {
      // No instruction moves a wide floating-point value to or from a pair of registers.
      long size = builder.layout().allocationSize(type.isFloat() ? type : value.type());
      Node slot = builder.frameSlot(size, Long.lowestOneBit(size));
      builder.store(value, slot);
      return builder.load(type, slot);
    }
    Node[] pieces = members.of(value);
    int step = pieces[0].type().width();
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = builder.cast(Op.BITCAST, pieces[i], Type.integer(pieces[i].type().width()));
    }
    Node[] results = new Node[Parts.isSplit(type) ? Parts.memberCount(type) : 1];
    int start = 0;
    for (int i = 0; i < results.length; i++) {
      Type member = Parts.isSplit(type) ? Parts.memberType(type, i) : type;
      Node bits = gather(pieces, step, start, Type.integer(member.width()), builder);
      results[i] = builder.cast(Op.BITCAST, bits, member);
      start += member.width();
    }
    return members.join(type, results);
  }

  /** The bits from {@code start} on, out of pieces that begin {@code step} bits apart. */
  private static Node gather(Node[] pieces, int step, int start, Type type, DagBuilder builder) {
    int first = start / step;
    Node bits = builder.resize(Op.ZEXT, builder.op(Op.LSHR, pieces[first], start % step), type);
    for (int i = first + 1; i < pieces.length && i * step < start + type.width(); i++) {
      Node piece = builder.op(Op.SHL, builder.resize(Op.ZEXT, pieces[i], type), i * step - start);
      bits = builder.op(Op.OR, bits, piece);
    }
    return bits;
  }
}
