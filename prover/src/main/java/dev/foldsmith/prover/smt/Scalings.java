package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import java.util.ArrayList;
import java.util.List;

/**
 * The identities that make a shift a product or a quotient. {@link Naturals} knows shifts by their
 * bits and products by their values, and sees no link between them without these.
 */
final class Scalings {
  private Scalings() {}

  /** The identities about the parts of a formula, if it multiplies or divides. */
  static List<Term> of(Term formula) {
    List<Term> parts = Terms.within(formula);
    List<Term> identities = new ArrayList<>();
    boolean multiplies = parts.stream().anyMatch(part -> part.kind() == Kind.TIMES);
    boolean divides = parts.stream().anyMatch(Scalings::divides);
    for (Term part : parts) {
      if (part.kind() == Kind.SHL && (multiplies || divides)) {
        identities.add(leftShift(part.operand(0), part.operand(1)));
      } else if (part.kind() == Kind.LSHR && divides) {
        identities.add(rightShift(part.operand(0), part.operand(1)));
      } else if (part.kind() == Kind.TRAILING_ZEROS && (multiplies || divides)) {
        identities.add(exponent(part.operand(0)));
      } else if (part.kind() == Kind.UREM && parts.contains(part.operand(1).isPowerOfTwo())) {
        identities.add(remainder(part.operand(0), part.operand(1)));
      }
    }
    return identities;
  }

  /** The identities of each quotient, were its divisor a word that is tested for a power of two. */
  static List<Term> ofDivisors(Term formula) {
    List<Term> parts = Terms.within(formula);
    List<Term> identities = new ArrayList<>();
    for (Term part : parts.stream().filter(Scalings::divides).toList()) {
      for (Term power : Terms.within(part.operand(1))) {
        if (power.width().equals(part.width())
            && !power.isConstant()
            && parts.contains(power.isPowerOfTwo())) {
          identities.add(division(part.operand(0), part.operand(1), power));
        }
      }
    }
    return identities.stream().distinct().toList();
  }

  static Term division(Term a, Term divisor, Term power) {
    Term quotient = a.udiv(divisor).eq(a.lshr(power.trailingZeros()));
    Term rest = a.urem(divisor).eq(a.and(power.minus(a.constant(1))));
    return power.isPowerOfTwo().and(divisor.eq(power)).implies(quotient.and(rest));
  }

  private static boolean divides(Term term) {
    return term.kind() == Kind.UDIV || term.kind() == Kind.UREM;
  }

  static Term leftShift(Term a, Term amount) {
    Term power = a.constant(1).shl(amount);
    Term shifted = a.shl(amount);
    Term keepsSigned = shifted.ashr(amount).eq(a);
    return amount
        .ult(a.bitWidth())
        .implies(
            shifted
                .eq(a.times(power))
                .and(shifted.lshr(amount).eq(a).xor(a.timesOverflowsUnsigned(power)))
                .and(power.isNegative().or(keepsSigned.xor(a.timesOverflowsSigned(power)))));
  }

  static Term rightShift(Term a, Term amount) {
    Term power = a.constant(1).shl(amount);
    Term lost = a.and(amount.lowBits());
    return amount
        .ult(a.bitWidth())
        .implies(
            a.lshr(amount).eq(a.udiv(power)).and(lost.eq(a.urem(power))).andNot(power.isZero()));
  }

  static Term exponent(Term power) {
    return power.isPowerOfTwo().implies(power.eq(power.constant(1).shl(power.trailingZeros())));
  }

  static Term remainder(Term a, Term power) {
    return power.isPowerOfTwo().implies(a.urem(power).eq(a.and(power.minus(a.constant(1)))));
  }
}
