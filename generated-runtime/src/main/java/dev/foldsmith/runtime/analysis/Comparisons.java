package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Predicates;
import org.jspecify.annotations.Nullable;

/** What follows from the outcome of one comparison. */
final class Comparisons {
  private Comparisons() {}

  /**
   * The values from {@code from} up to but not including {@code to}, wrapping. Never all or none.
   */
  private record Range(Bits from, Bits to) {
    boolean contains(Range other) {
      Bits size = to.minus(from);
      Bits start = other.from.minus(from);
      return start.ult(size).isTrue() && other.to.minus(other.from).ule(size.minus(start)).isTrue();
    }

    Range complement() {
      return new Range(to, from);
    }
  }

  /** Adds to an answer about {@code value} what a condition with this outcome says of it. */
  static Bits improve(
      Analysis analysis, Node value, Bits soFar, Type type, Node condition, boolean truth) {
    if (condition == value) {
      return analysis.both(
          soFar, Annotations.ofRange(analysis, Bits.of(truth), Bits.of(!truth), type));
    }
    boolean asksBits = analysis == Analysis.ZEROS || analysis == Analysis.ONES;
    if (condition.op() == Op.TRUNC && asksBits && condition.operand(0) == value) {
      return soFar.or(
          OperandBits.of(
              value, analysis == Analysis.ONES, condition, Bits.of(!truth), Bits.of(truth)));
    }
    if (condition.op() != Op.ICMP || !type.isInteger()) {
      return soFar;
    }
    Node left = condition.operand(0);
    Node right = condition.operand(1);
    if (right != value && left != value && !OperandBits.tells(left, value)) {
      return value.op() == Op.SUB ? ofDifference(analysis, value, soFar, condition, truth) : soFar;
    }
    Predicate holds = outcome(condition, truth);
    if (analysis == Analysis.NON_ZERO
        && (holds == Predicate.UGT ? left == value : holds == Predicate.ULT && right == value)) {
      return Bits.TRUE;
    }
    Range range = rangeOf(value, holds, condition, type.width());
    if (range != null) {
      soFar = analysis.both(soFar, Annotations.ofRange(analysis, range.from(), range.to(), type));
    }
    return asksBits && OperandBits.tells(left, value)
        ? soFar.or(ofOperand(value, analysis == Analysis.ONES, holds, condition))
        : soFar;
  }

  /** The ones, or else the zeros, of an operand of what is compared. */
  private static Bits ofOperand(Node value, boolean wantsOnes, Predicate holds, Node comparison) {
    Node result = comparison.operand(0);
    Type type = result.type();
    Range range = rangeOf(result, holds, comparison, type.width());
    if (range == null) {
      return Bits.of(value.type().width(), 0);
    }
    Bits mask = result.op() == Op.AND ? result.operand(1).splat() : null;
    if (mask != null
        && mask.isPowerOfTwo().isTrue()
        && holds == Predicate.NE
        && !range.to().isTrue()) {
      range = new Range(mask, mask.plus(mask.constant(1)));
    }
    return OperandBits.of(
        value,
        wantsOnes,
        result,
        Annotations.ofRange(Analysis.ZEROS, range.from(), range.to(), type),
        Annotations.ofRange(Analysis.ONES, range.from(), range.to(), type));
  }

  /** x - y lies against zero as x does against y, unless it wraps. */
  private static Bits ofDifference(
      Analysis analysis, Node difference, Bits soFar, Node comparison, boolean truth) {
    Node x = difference.operand(0);
    Node y = difference.operand(1);
    boolean isSwapped = compares(comparison, y, x);
    if (!isSwapped && !compares(comparison, x, y)) {
      return soFar;
    }
    Predicate holds = isSwapped ? outcome(comparison, truth).swapped() : outcome(comparison, truth);
    boolean keepsOrder = difference.has(Flags.NSW) && Predicates.isSigned(holds.code()).isTrue();
    if (!keepsOrder && holds != Predicate.EQ) {
      if (Predicates.holdsIfEqual(holds.code()).isTrue()) {
        return soFar;
      }
      holds = Predicate.NE;
    }
    Type type = difference.type();
    Range range = rangeOf(holds, Bits.of(type.width(), 0));
    return range == null
        ? soFar
        : analysis.both(soFar, Annotations.ofRange(analysis, range.from(), range.to(), type));
  }

  /**
   * The constant that {@code asked} is where {@code known} has this outcome, if that decides it.
   */
  static @Nullable Node implied(Node known, boolean truth, Node asked) {
    Node left = asked.operand(0);
    Node right = asked.operand(1);
    if (known.operand(1) != left && !isAbout(known.operand(0), left)) {
      return null;
    }
    // Ranges say more of a constant.
    if (right.op() != Op.CONSTANT) {
      return ofOperands(known, truth, asked.predicate(), left, right);
    }
    Predicate holds = outcome(known, truth);
    int width = right.type().width();
    Range given = rangeOf(left, holds, known, width);
    Range tested = given == null ? null : rangeOf(left, asked.predicate(), asked, width);
    if (given == null || tested == null) {
      return null;
    }
    return verdict(tested.contains(given), tested.complement().contains(given));
  }

  /** The constant that {@code x p y} is, if {@code known} compares those values and decides it. */
  static @Nullable Node ofOperands(Node known, boolean truth, Predicate p, Node x, Node y) {
    if (compares(known, x, y)) {
      return ofSameOperands(outcome(known, truth), p);
    }
    return compares(known, y, x) ? ofSameOperands(outcome(known, truth).swapped(), p) : null;
  }

  private static @Nullable Node ofSameOperands(Predicate known, Predicate asked) {
    Bits given = known.code();
    Bits tested = asked.code();
    boolean shareAnOrder =
        Predicates.isEquality(given).or(Predicates.isEquality(tested)).isTrue()
            || Predicates.isSigned(given).equals(Predicates.isSigned(tested));
    Bits orderings = Predicates.unsigned(given);
    return verdict(
        shareAnOrder && orderings.isSubsetOf(tested).isTrue(),
        shareAnOrder && !orderings.intersects(tested).isTrue());
  }

  private static @Nullable Node verdict(boolean always, boolean never) {
    if (always || never) {
      return always ? Constants.TRUE : Constants.FALSE;
    }
    return null;
  }

  private static boolean compares(Node comparison, Node left, Node right) {
    return Node.same(comparison.operand(0), left) && Node.same(comparison.operand(1), right);
  }

  private static boolean isAbout(Node compared, Node value) {
    return compared == value
        || ((compared.op() == Op.ADD || compared.op() == Op.AND) && compared.operand(0) == value);
  }

  private static Predicate outcome(Node comparison, boolean truth) {
    return truth ? comparison.predicate() : comparison.predicate().inverse();
  }

  /** Where {@code value} lies if it, or it plus a constant, compares so with a constant. */
  private static @Nullable Range rangeOf(Node value, Predicate holds, Node comparison, int width) {
    Node left = comparison.operand(0);
    Node right = comparison.operand(1);
    boolean isShifted =
        left.op() == Op.ADD && left.operand(0) == value && left.operand(1).op() == Op.CONSTANT;
    if ((left != value && !isShifted) || (right.op() != Op.CONSTANT && right.op() != Op.NULL)) {
      return null;
    }
    Range range = rangeOf(holds, right.op() == Op.NULL ? Bits.of(width, 0) : right.bits());
    if (range == null || !isShifted) {
      return range;
    }
    Bits shift = left.operand(1).bits();
    return new Range(range.from().minus(shift), range.to().minus(shift));
  }

  /** The values that compare so with a bound, unless that is all or none. */
  private static @Nullable Range rangeOf(Predicate holds, Bits bound) {
    Bits after = bound.plus(bound.constant(1));
    Bits least = Predicates.isSigned(holds.code()).pick(bound.signedMin(), bound.zero());
    Range range =
        switch (holds) {
          case EQ -> new Range(bound, after);
          case NE -> new Range(after, bound);
          case ULT, SLT -> new Range(least, bound);
          case ULE, SLE -> new Range(least, after);
          case UGT, SGT -> new Range(after, least);
          default -> new Range(bound, least);
        };
    return range.from().equals(range.to()) ? null : range;
  }
}
