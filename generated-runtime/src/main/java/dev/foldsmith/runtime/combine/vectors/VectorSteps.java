package dev.foldsmith.runtime.combine.vectors;

import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;

/** Offers an instruction to the steps of this package that may concern it. */
public final class VectorSteps {
  private VectorSteps() {}

  /** For an operation that gives a vector, an extraction or a bitcast. */
  public static boolean fold(Node node, Edits editor) {
    return switch (node.op()) {
      case EXTRACT_ELEMENT ->
          Extractions.fold(node, editor) || DemandedLanes.simplify(node, editor);
      case INSERT_ELEMENT, SHUFFLE_VECTOR ->
          Rearrangements.fold(node, editor)
              || ShuffledOperations.fold(node, editor)
              || (node.op() == Op.INSERT_ELEMENT && PackedLanes.joinHalves(node, editor))
              || DemandedLanes.simplify(node, editor);
      case BITCAST -> Reinterpretations.fold(node, editor) || PackedLanes.fold(node, editor);
      case SELECT -> Rearrangements.foldSelect(node, editor) || Permutations.sink(node, editor);
      default -> ShuffledOperations.foldCommuted(node, editor) || Permutations.sink(node, editor);
    };
  }

  /** For a call of an intrinsic that takes or gives a vector. */
  public static boolean foldCall(Node call, Edits editor) {
    if (Calls.isIntrinsic(call, Reductions.PREFIX)) {
      return Reductions.fold(call, editor);
    } else if (Calls.isIntrinsic(call, MaskedAccesses.PREFIX)) {
      return MaskedAccesses.fold(call, editor);
    }
    return Subvectors.fold(call, editor)
        || (Permutations.isReversal(call) && Permutations.cancel(call, editor));
  }
}
