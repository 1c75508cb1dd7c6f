package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A sum of products of words, modulo two to their width. Its normal form turns the ring laws, which
 * are out of reach of a search over bits, into equality of terms.
 */
final class Polynomial {
  private static final int MOST_PRODUCTS = 32;
  private static final int GREATEST_DEGREE = 8;

  private final Term zero;
  private final Map<List<Term>, Bits> coefficients = new TreeMap<>(Polynomial::compare);

  private Polynomial(Term zero) {
    this.zero = zero;
  }

  /** The polynomial that is just this word, which has a fixed width. */
  static Polynomial of(Term word) {
    Polynomial result = new Polynomial(word.zero());
    if (word.isConstant()) {
      result.add(List.of(), word.value());
    } else {
      result.add(List.of(word), word.constant(1).value());
    }
    return result;
  }

  private static int compare(List<Term> one, List<Term> other) {
    int order = other.size() - one.size();
    for (int i = 0; order == 0 && i < one.size(); i++) {
      order = one.get(i).id() - other.get(i).id();
    }
    return order;
  }

  private void add(List<Term> factors, Bits coefficient) {
    if (coefficients.merge(factors, coefficient, Bits::plus).isZero().isTrue()) {
      coefficients.remove(factors);
    }
  }

  Polynomial plus(Polynomial other) {
    Polynomial sum = new Polynomial(zero);
    sum.coefficients.putAll(coefficients);
    other.coefficients.forEach(sum::add);
    return sum;
  }

  Polynomial minus(Polynomial other) {
    return plus(other.times(of(zero.allOnes())));
  }

  Polynomial times(Polynomial other) {
    boolean scales = degree() == 0 || other.degree() == 0;
    if (!scales
        && (coefficients.size() * other.coefficients.size() > MOST_PRODUCTS
            || degree() + other.degree() > GREATEST_DEGREE)) {
      return of(toTerm().times(other.toTerm()));
    }
    Polynomial product = new Polynomial(zero);
    for (var left : coefficients.entrySet()) {
      for (var right : other.coefficients.entrySet()) {
        List<Term> factors = new ArrayList<>(left.getKey());
        factors.addAll(right.getKey());
        factors.sort(Comparator.comparingInt(Term::id));
        product.add(factors, left.getValue().times(right.getValue()));
      }
    }
    return product;
  }

  int degree() {
    return coefficients.isEmpty() ? 0 : coefficients.keySet().iterator().next().size();
  }

  /** A factor that is a one shifted left becomes that shift again. */
  private Term productOf(List<Term> factors) {
    Term one = zero.constant(1);
    Term product = one;
    List<Term> amounts = new ArrayList<>();
    for (Term factor : factors) {
      if (factor.kind() == Kind.SHL && factor.operand(0) == one) {
        amounts.add(factor.operand(1));
      } else {
        product = product.times(factor);
      }
    }
    return amounts.stream().reduce(product, Term::shl);
  }

  Term toTerm() {
    Term added = zero;
    List<Term> subtracted = new ArrayList<>();
    for (var entry : coefficients.entrySet()) {
      Bits coefficient = entry.getValue();
      Term product = productOf(entry.getKey());
      if (coefficient.isNegative().isTrue()) {
        subtracted.add(product.times(zero.terms().constant(coefficient.negate())));
      } else {
        added = added.plus(product.times(zero.terms().constant(coefficient)));
      }
    }
    return subtracted.stream().reduce(added, Term::minus);
  }
}
