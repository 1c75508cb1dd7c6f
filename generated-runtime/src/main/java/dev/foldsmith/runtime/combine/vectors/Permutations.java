package dev.foldsmith.runtime.combine.vectors;

import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** op(p(x), p(y)) becomes p(op(x, y)), where p is one shuffle of one operand, or a reversal. */
public final class Permutations {
  private Permutations() {}

  public static boolean sink(Node root, Edits editor) {
    Node permutation = null;
    for (int i = root.operandCount() - 1; i >= 0; i--) {
      Node operand = root.operand(i);
      boolean isCandidate = isReversal(operand) || isUnaryShuffle(operand);
      if (isCandidate && (permutation == null || !Vectors.isSplat(operand))) {
        permutation = operand;
      }
    }
    if (permutation == null || !Vectors.isLanewise(root) || !mayCross(root, permutation)) {
      return false;
    }
    Node[] operands = new Node[root.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Node source = before(permutation, root.operand(i), root.op() == Op.SELECT);
      if (source == null) {
        return false;
      }
      operands[i] = source;
    }
    Draft draft = new Draft(root, editor);
    Type type = permutation.operand(0).type().withScalar(root.type().scalar());
    Node result = draft.like(root, type, root.flags(), operands);
    if (permutation.op() == Op.CALL) {
      Node reversed = reversal(permutation, result, editor);
      return draft.commit(reversed == null ? null : draft.insert(reversed), Draft.NO_LARGER);
    }
    Node mask = permutation.operand(2);
    Node shuffled =
        draft.build(Op.SHUFFLE_VECTOR, root.type(), 0, result, Constants.poison(type), mask);
    boolean narrows = type.length() > root.type().length();
    return draft.commit(shuffled, narrows ? Draft.SMALLER : Draft.NO_LARGER);
  }

  private static boolean isUnaryShuffle(Node value) {
    return value.op() == Op.SHUFFLE_VECTOR
        && (value.type().isScalable()
            || (value.operand(1).op() == Op.POISON
                && Vectors.isListable(value.type())
                && Vectors.isListable(value.operand(0).type())));
  }

  /** A reversal of a whole vector, or of its first lanes under a mask. */
  static boolean isReversal(Node value) {
    if (value.op() != Op.CALL || value.argumentCount() == 0) {
      return false;
    }
    return value.operand(0).type() == value.type()
        && (value.argumentCount() == 1
            ? Calls.isIntrinsic(value, "llvm.vector.reverse.")
                || Calls.isIntrinsic(value, "llvm.experimental.vector.reverse.")
            : value.argumentCount() == 3
                && Calls.isIntrinsic(value, "llvm.experimental.vp.reverse."));
  }

  private static boolean mayCross(Node root, Node permutation) {
    if (permutation.op() == Op.CALL) {
      return permutation.argumentCount() == 1 || (Vectors.isTotal(root) && root.op() != Op.SELECT);
    }
    // LLVM keeps a cast or a negation behind a shuffle, unless it can meet its like.
    Node inner = permutation.operand(0);
    return (root.operandCount() > 1
            || (inner.op().form() == Op.Form.CAST && root.op().form() == Op.Form.CAST)
            || inner.op() == root.op())
        && root.op() != Op.GEP
        && (root.op() != Op.SELECT || root.operand(0).type().isVector())
        && Vectors.isTotal(root);
  }

  /** What the permutation turns into this operand. A select may hide the poison lanes of a mask. */
  private static @Nullable Node before(Node permutation, Node operand, boolean needsEveryLane) {
    Type source = permutation.operand(0).type();
    if (!operand.type().isVector()) {
      return operand;
    } else if (isSamePermutation(permutation, operand)) {
      return operand.operand(0);
    } else if (needsEveryLane && dropsLanes(permutation)) {
      return null;
    }
    Type type = source.withScalar(operand.type().scalar());
    if (operand.op() == Op.CONSTANT) {
      return Constants.of(type, operand.bits());
    } else if (operand.op() == Op.COMPOSITE && permutation.op() == Op.SHUFFLE_VECTOR) {
      return unshuffled(operand, Vectors.mask(permutation), type);
    }
    return Vectors.isSplat(operand) && operand.type() == type && !Vectors.isSplat(permutation)
        ? operand
        : null;
  }

  private static boolean dropsLanes(Node permutation) {
    for (int i = 0; permutation.op() != Op.CALL && i < Vectors.length(permutation); i++) {
      int from = Vectors.maskAt(permutation, i);
      if (from == Vectors.NONE || from >= Vectors.length(permutation.operand(0))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSamePermutation(Node one, Node other) {
    if (one.op() == Op.CALL) {
      return isReversal(other)
          && other.argumentCount() == one.argumentCount()
          && (one.argumentCount() == 1
              || (Node.same(one.operand(1), other.operand(1))
                  && Node.same(one.operand(2), other.operand(2))));
    }
    return isUnaryShuffle(other)
        && other.operand(0).type().length() == one.operand(0).type().length()
        && Node.same(one.operand(2), other.operand(2));
  }

  private static @Nullable Node unshuffled(Node constant, int[] mask, Type type) {
    Node[] members = new Node[(int) type.length()];
    Arrays.fill(members, Constants.poison(type.scalar()));
    for (int i = 0; i < mask.length; i++) {
      Node member = constant.operand(i);
      if (mask[i] == Vectors.NONE || mask[i] >= members.length || member.op() == Op.POISON) {
        continue;
      } else if (members[mask[i]].op() != Op.POISON && !Node.same(members[mask[i]], member)) {
        return null;
      }
      members[mask[i]] = member;
    }
    return Constants.composite(type, members);
  }

  private static @Nullable Node reversal(Node model, Node vector, Edits editor) {
    String name = Calls.intrinsicName(model);
    String stem = name.substring(0, name.indexOf(".reverse"));
    String overload = stem + ".reverse." + Intrinsics.suffix(vector.type());
    Node[] arguments =
        model.argumentCount() == 1
            ? new Node[] {vector}
            : new Node[] {vector, model.operand(1), model.operand(2)};
    return Calls.create(editor.function(), overload, "none", vector.type(), arguments);
  }

  /** Drops a reversal of a splat or of a reversal. */
  public static boolean cancel(Node reversal, Edits editor) {
    Node vector = reversal.operand(0);
    if (Vectors.isSplat(vector) || vector.op() == Op.UNDEF) {
      editor.replace(reversal, vector);
    } else if (isReversal(vector)
        && vector.argumentCount() == reversal.argumentCount()
        && (vector.argumentCount() == 1 || Node.same(vector.operand(2), reversal.operand(2)))) {
      editor.replace(reversal, vector.operand(0));
    } else {
      return false;
    }
    return true;
  }
}
