package dev.foldsmith.prover.term;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Local identities that hold at every width. A commutative term has its constant last. Each method
 * gives null where it knows nothing simpler.
 */
final class Simplifier {
  private Simplifier() {}

  static @Nullable Term simplify(Kind kind, Width width, Object detail, List<Term> operands) {
    if (operands.isEmpty()) {
      return null;
    }
    Term a = operands.get(0);
    Term b = operands.get(operands.size() - 1);
    return switch (kind) {
      case NOT -> a.kind() == Kind.NOT ? a.operand(0) : null;
      case AND -> and(a, b);
      case OR -> or(a, b);
      case XOR -> xor(a, b);
      case PLUS -> b.isClear() ? a : null;
      case MINUS -> b.isClear() ? a : a == b ? a.zero() : null;
      case TIMES -> b.isClear() ? b : b == b.constant(1) ? a : null;
      case SHL, LSHR, ASHR -> a.isClear() || b.isClear() ? a : null;
      case EQ -> eq(a, b);
      case ULT -> a == b || b.isClear() || a.isSet() ? a.terms().truth(false) : null;
      case SLT -> slt(a, b);
      case PICK -> pick(a, operands.get(1), b);
      case RESIZE -> resize(a, width);
      case SIGNED_RESIZE -> signedResize(a, width);
      case EXTRACT -> extract(a, (Integer) detail + width.max() - 1, (Integer) detail);
      case CONCAT -> concat(a, b);
      default -> null;
    };
  }

  private static boolean areOpposite(Term a, Term b) {
    return (a.kind() == Kind.NOT && a.operand(0) == b)
        || (b.kind() == Kind.NOT && b.operand(0) == a);
  }

  private static @Nullable Term and(Term a, Term b) {
    if (a == b || b.isSet()) {
      return a;
    }
    if (b.isClear() || areOpposite(a, b)) {
      return a.zero();
    }
    return byParts(Kind.AND, a, b);
  }

  private static @Nullable Term or(Term a, Term b) {
    if (a == b || b.isClear()) {
      return a;
    }
    if (b.isSet() || areOpposite(a, b)) {
      return a.allOnes();
    }
    return byParts(Kind.OR, a, b);
  }

  private static @Nullable Term xor(Term a, Term b) {
    if (b.isClear()) {
      return a;
    }
    if (b.isSet()) {
      return a.not();
    }
    if (a == b || areOpposite(a, b)) {
      return a == b ? a.zero() : a.allOnes();
    }
    return byParts(Kind.XOR, a, b);
  }

  /** Masks each part of a concatenation, so that a test of one flag reads only that flag. */
  private static @Nullable Term byParts(Kind kind, Term a, Term b) {
    if (a.kind() != Kind.CONCAT || !b.isConstant()) {
      return null;
    }
    Term high = a.operand(0);
    Term low = a.operand(1);
    Terms terms = a.terms();
    return terms
        .make(kind, high.width(), Terms.NO_DETAIL, List.of(high, above(b, low)))
        .concat(terms.make(kind, low.width(), Terms.NO_DETAIL, List.of(low, b.zextOrTrunc(low))));
  }

  private static Term above(Term whole, Term low) {
    return whole.extract(whole.width().max() - 1, low.width().max());
  }

  private static @Nullable Term eq(Term a, Term b) {
    if (a == b) {
      return a.terms().truth(true);
    }
    if (a.isTruth()) {
      return a.xor(b).not();
    }
    if (b.isConstant() && a.kind() == Kind.CONCAT) {
      Term low = a.operand(1);
      return a.operand(0).eq(above(b, low)).and(low.eq(b.zextOrTrunc(low)));
    }
    if (b.isConstant() && picksConstants(a)) {
      return a.operand(0).pick(a.operand(1).eq(b), a.operand(2).eq(b));
    }
    return null;
  }

  private static boolean picksConstants(Term term) {
    return term.kind() == Kind.PICK && term.operand(1).isConstant() && term.operand(2).isConstant();
  }

  private static @Nullable Term slt(Term a, Term b) {
    if (a == b) {
      return a.terms().truth(false);
    }
    return b.isClear() && a.width().isFixed() ? a.bit(a.width().max() - 1) : null;
  }

  private static @Nullable Term pick(Term condition, Term ifTrue, Term ifFalse) {
    if (condition.isConstant() || ifTrue == ifFalse) {
      return condition.isSet() ? ifTrue : ifFalse;
    }
    if (condition.kind() == Kind.NOT) {
      return condition.operand(0).pick(/* ifTrue= */ ifFalse, /* ifFalse= */ ifTrue);
    }
    if (ifTrue.isTruth() && ifTrue.isConstant()) {
      return ifTrue.isSet() ? condition.or(ifFalse) : ifFalse.andNot(condition);
    }
    if (ifFalse.isTruth() && ifFalse.isConstant()) {
      return ifFalse.isSet() ? condition.implies(ifTrue) : condition.and(ifTrue);
    }
    return null;
  }

  private static @Nullable Term resize(Term a, Width to) {
    Width from = a.width();
    if (from.equals(to)) {
      return a;
    }
    if (a.isClear() || (a.isConstant() && from.isFixed())) {
      return a.terms().constant(to, a.value().zextOrTrunc(to.max()));
    }
    if (!from.isFixed() || !to.isFixed()) {
      return null;
    }
    return to.max() < from.max()
        ? a.extract(to.max() - 1, 0)
        : a.constant(to.max() - from.max(), 0).concat(a);
  }

  private static @Nullable Term signedResize(Term a, Width to) {
    Width from = a.width();
    if (from.equals(to)) {
      return a;
    }
    if (a.isClear() || a.isSet() || (a.isConstant() && from.isFixed())) {
      return a.terms().constant(to, a.value());
    }
    return from.isFixed() && to.max() <= from.max() ? a.resize(to) : null;
  }

  private static @Nullable Term extract(Term a, int high, int low) {
    if (low == 0 && high == a.width().max() - 1) {
      return a;
    }
    if (a.kind() == Kind.EXTRACT) {
      int offset = (Integer) a.detail();
      return a.operand(0).extract(high + offset, low + offset);
    }
    if (a.kind() == Kind.CONCAT) {
      int split = a.operand(1).width().max();
      if (high < split) {
        return a.operand(1).extract(high, low);
      }
      return low >= split
          ? a.operand(0).extract(high - split, low - split)
          : a.operand(0).extract(high - split, 0).concat(a.operand(1).extract(split - 1, low));
    }
    if (picksConstants(a)) {
      return a.operand(0).pick(a.operand(1).extract(high, low), a.operand(2).extract(high, low));
    }
    boolean isBitwise = a.kind() == Kind.AND || a.kind() == Kind.OR || a.kind() == Kind.XOR;
    if (isBitwise && a.operand(1).isConstant()) {
      List<Term> parts = List.of(a.operand(0).extract(high, low), a.operand(1).extract(high, low));
      return a.terms().make(a.kind(), parts.get(0).width(), Terms.NO_DETAIL, parts);
    }
    return null;
  }

  private static @Nullable Term concat(Term high, Term low) {
    if (high.kind() == Kind.EXTRACT
        && low.kind() == Kind.EXTRACT
        && high.operand(0) == low.operand(0)
        && (Integer) high.detail() == (Integer) low.detail() + low.width().max()) {
      int top = (Integer) high.detail() + high.width().max() - 1;
      return low.operand(0).extract(top, (Integer) low.detail());
    }
    return null;
  }
}
