package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import org.jspecify.annotations.Nullable;

/** Computes the vector intrinsics that have no {@link Op}, lane by lane. */
final class VectorIntrinsics {

  /** Each lane of these is a call of the same intrinsic, which the target then expands. */
  private static final String[] LANE_WISE = {
    "powi", "ldexp", "atan2", "lrint", "llrint", "lround", "llround", "experimental.constrained"
  };

  private final DagBuilder builder;
  private final Members members;

  VectorIntrinsics(DagBuilder builder, Members members) {
    this.builder = builder;
    this.members = members;
  }

  /** Null if the node is no call of one of them. */
  @Nullable Node split(Node call) {
    String name = Nodes.intrinsicName(call);
    Op reduced = Intrinsics.reducedOperation("llvm." + name);
    if (reduced != null) {
      return reduce(call, reduced);
    }
    if (name.startsWith("masked.")) {
      return new MaskedAccesses(builder, members).split(call, name);
    }
    if (name.isEmpty() || !call.type().isVector()) {
      return null;
    }
    for (String stem : LANE_WISE) {
      if (Nodes.hasStem(name, stem)) {
        return Groups.memberByMember(call, builder, members);
      }
    }
    Node[] lanes = new Node[Parts.memberCount(call.type())];
    for (int i = 0; i < lanes.length; i++) {
      Node lane = lane(call, name, i, lanes.length);
      if (lane == null) {
        return null;
      }
      lanes[i] = lane;
    }
    return members.join(call.type(), lanes);
  }

  private @Nullable Node lane(Node call, String name, int index, int count) {
    Node first = call.operand(0);
    if (Nodes.hasStem(name, "vector.reverse")) {
      return members.at(first, count - 1 - index);
    } else if (Nodes.hasStem(name, "vector.interleave2")) {
      return members.at(call.operand(index % 2), index / 2);
    } else if (Nodes.hasStem(name, "stepvector")) {
      return Constants.of(call.type().scalar(), index);
    } else if (Nodes.hasStem(name, "get.active.lane.mask")) {
      if (Integer.SIZE - Integer.numberOfLeadingZeros(index) > first.type().width()) {
        return Constants.FALSE;
      }
      Node position = builder.op(Op.UADD_SAT, first, index);
      return builder.compare(Predicate.ULT, position, call.operand(1));
    } else if (Nodes.hasStem(name, "vector.extract")) {
      int length = Parts.memberCount(first.type());
      return members.at(first, Math.min(length - 1, index + call.operand(1).bits().atMost(length)));
    } else if (Nodes.hasStem(name, "vector.insert")) {
      int inner = index - call.operand(2).bits().atMost(count);
      boolean isInserted = inner >= 0 && inner < call.operand(1).type().length();
      return isInserted ? members.at(call.operand(1), inner) : members.at(first, index);
    }
    return null;
  }

  /** In the order of the lanes, which a floating-point sum or product must keep. */
  private @Nullable Node reduce(Node call, Op op) {
    Node total = call.argumentCount() == 2 ? call.operand(0) : null;
    for (Node lane : members.of(call.operand(call.argumentCount() - 1))) {
      total =
          total == null ? lane : builder.build(op, call.type(), call.flags(), null, total, lane);
    }
    return total;
  }
}
