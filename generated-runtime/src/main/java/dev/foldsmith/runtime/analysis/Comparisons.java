package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Constants;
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
    if (condition.op() != Op.ICMP || !type.isInteger()) {
      return soFar;
    }
    Node left = condition.operand(0);
    Node right = condition.operand(1);
    if (right != value && !isAbout(left, value)) {
      return soFar;
    }
    Predicate holds = outcome(condition, truth);
    if (analysis == Analysis.NON_ZERO
        && (holds == Predicate.UGT ? left == value : holds == Predicate.ULT && right == value)) {
      return Bits.TRUE;
    }
    if (left.op() == Op.AND && left.operand(0) == value) {
      return right.op() == Op.CONSTANT && left.operand(1).op() == Op.CONSTANT
          ? ofMasked(analysis, soFar, holds, left.operand(1).bits(), right.bits())
          : soFar;
    }
    Range range = rangeOf(value, holds, condition, type.width());
    return range == null
        ? soFar
        : analysis.both(soFar, Annotations.ofRange(analysis, range.from(), range.to(), type));
  }

  private static Bits ofMasked(Analysis analysis, Bits soFar, Predicate holds, Bits mask, Bits to) {
    Bits masked = to;
    if (holds == Predicate.NE && !to.isTrue() && mask.isPowerOfTwo().isTrue()) {
      masked = mask;
    } else if (holds != Predicate.EQ) {
      return soFar;
    }
    return switch (analysis) {
      case ZEROS -> soFar.or(mask.andNot(masked));
      case ONES -> soFar.or(mask.and(masked));
      default -> soFar;
    };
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
    Predicate holds = outcome(known, truth);
    // Ranges say more of a constant, and whether two equal ones are one node is chance.
    if (known.operand(0) == left && known.operand(1) == right && right.op() != Op.CONSTANT) {
      return ofSameOperands(holds, asked.predicate());
    }
    if (known.operand(0) == right && known.operand(1) == left) {
      return ofSameOperands(holds.swapped(), asked.predicate());
    }
    if (right.op() != Op.CONSTANT) {
      return null;
    }
    int width = right.type().width();
    Range given = rangeOf(left, holds, known, width);
    Range tested = given == null ? null : rangeOf(left, asked.predicate(), asked, width);
    if (given == null || tested == null) {
      return null;
    }
    return verdict(tested.contains(given), tested.complement().contains(given));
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
    Bits zero = Bits.of(width, 0);
    Bits bound = right.op() == Op.NULL ? zero : right.bits();
    Bits after = bound.plus(Bits.of(width, 1));
    Bits least = Predicates.isSigned(holds.code()).pick(zero.signedMin(), zero);
    Range range =
        switch (holds) {
          case EQ -> new Range(bound, after);
          case NE -> new Range(after, bound);
          case ULT, SLT -> new Range(least, bound);
          case ULE, SLE -> new Range(least, after);
          case UGT, SGT -> new Range(after, least);
          default -> new Range(bound, least);
        };
    Bits shift = isShifted ? left.operand(1).bits() : zero;
    return range.from().equals(range.to())
        ? null
        : new Range(range.from().minus(shift), range.to().minus(shift));
  }
}
