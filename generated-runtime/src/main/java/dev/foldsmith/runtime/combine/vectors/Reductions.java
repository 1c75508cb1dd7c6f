package dev.foldsmith.runtime.combine.vectors;

import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** Folds {@code llvm.vector.reduce} of constants, splats, permutations and truth values. */
public final class Reductions {
  static final String PREFIX = "llvm.vector.reduce.";

  private Reductions() {}

  public static boolean fold(Node call, Edits editor) {
    Op op = Intrinsics.reducedOperation(Calls.intrinsicName(call));
    int last = call.argumentCount() - 1;
    boolean hasStart = op == Op.FADD || op == Op.FMUL;
    if (op == null || last != (hasStart ? 1 : 0)) {
      return false;
    }
    Node vector = call.operand(last);
    if (!vector.type().isVector()
        || vector.type().scalar() != call.type()
        || (hasStart && call.operand(0).type() != call.type())
        || call.type().isInteger() != (op.signature() == Signature.INT_BINARY)
        || (!call.type().isInteger() && editor.function().attributes().has("strictfp"))) {
      return false;
    }
    Node source = !hasStart || call.has(Flags.REASSOC) ? unpermuted(vector) : null;
    if (source != null) {
      editor.setOperand(call, last, source);
      return true;
    }
    Draft draft = new Draft(call, editor);
    Node value = vector.op() == Op.POISON ? Constants.poison(call.type()) : null;
    if (value == null && call.type().isInteger()) {
      value = ofSplat(op, vector, draft);
    }
    if (value == null && vector.isConstant() && Vectors.isListable(vector.type())) {
      Node folded = ofConstant(op, call, vector, draft);
      return draft.commit(folded != null && folded.isConstant() ? folded : null, Draft.ANY_SIZE);
    }
    if (value == null && call.type().isInteger() && !vector.type().isScalable()) {
      value = Vectors.length(vector) == 1 ? Vectors.extract(draft, vector, 0) : null;
      value = value == null ? ofTruths(op, vector, draft) : value;
    }
    return draft.commit(value, Draft.ANY_SIZE);
  }

  private static @Nullable Node unpermuted(Node vector) {
    if (Permutations.isReversal(vector) && vector.argumentCount() == 1) {
      return vector.operand(0);
    } else if (vector.op() != Op.SHUFFLE_VECTOR
        || !Vectors.isListable(vector.type())
        || vector.operand(0).type() != vector.type()) {
      return null;
    }
    long seen = 0;
    for (int from : Vectors.mask(vector)) {
      seen |= from != Vectors.NONE && from < Vectors.length(vector) ? 1L << from : 0;
    }
    return seen == Vectors.allLanes(vector.type()) ? vector.operand(0) : null;
  }

  private static @Nullable Node ofSplat(Op op, Node vector, Draft draft) {
    Node scalar = Vectors.splatted(vector);
    if (scalar == null || scalar.op() == Op.UNDEF) {
      return null;
    }
    int length = Vectors.length(vector);
    boolean isFixed = !vector.type().isScalable();
    return switch (op) {
      case ADD -> isFixed || Constants.isZero(scalar) ? draft.binary(Op.MUL, scalar, length) : null;
      case XOR -> length % 2 == 0 ? Constants.zero(scalar.type()) : isFixed ? scalar : null;
      case MUL -> scalar.op() == Op.CONSTANT && scalar.bits().atMost(2) < 2 ? scalar : null;
      default -> scalar;
    };
  }

  private static @Nullable Node ofConstant(Op op, Node call, Node vector, Draft draft) {
    Node result = call.argumentCount() == 2 ? call.operand(0) : null;
    for (int i = 0; i < Vectors.length(vector); i++) {
      Node lane = Constants.member(vector, i);
      if (lane == null) {
        return null;
      }
      result = result == null ? lane : draft.binary(op, 0, result, lane);
    }
    return result;
  }

  /** Truth values, extended or not, are the bits of an integer. */
  private static @Nullable Node ofTruths(Op op, Node vector, Draft draft) {
    boolean isExtended = vector.op() == Op.ZEXT || vector.op() == Op.SEXT;
    Node truths = isExtended ? vector.operand(0) : vector;
    if (truths.type().scalar() != Type.I1) {
      return null;
    }
    Type type = vector.type().scalar();
    boolean trueIsNegative = vector.op() != Op.ZEXT;
    Op extension = trueIsNegative ? Op.SEXT : Op.ZEXT;
    int length = Vectors.length(vector);
    Node bits = draft.bitcast(truths, Type.integer(length));
    if (op == Op.ADD || op == Op.XOR) {
      Node count = draft.build(Op.CTPOP, bits.type(), 0, bits);
      if (op == Op.XOR) {
        return draft.resize(extension, draft.resize(Op.ZEXT, count, Type.I1), type);
      }
      Node sum = draft.resize(Op.ZEXT, count, type);
      return vector.op() == Op.SEXT ? draft.binary(Op.SUB, 0, Constants.zero(type), sum) : sum;
    }
    boolean needsAll =
        switch (op) {
          case AND, MUL, UMIN -> true;
          case SMIN, SMAX -> trueIsNegative == (op == Op.SMAX);
          default -> false;
        };
    Node truth =
        needsAll ? draft.compare(Predicate.EQ, bits, -1) : draft.compare(Predicate.NE, bits, 0);
    return draft.resize(op == Op.MUL && length % 2 == 0 ? Op.ZEXT : extension, truth, type);
  }
}
