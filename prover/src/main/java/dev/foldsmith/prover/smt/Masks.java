package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Rewriter;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import dev.foldsmith.prover.term.Width;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lowers terms to what SMT-LIB has. A word of unknown width becomes the low bits of a word of its
 * greatest width, whose other bits are zero, so that one query covers every width.
 */
final class Masks extends Rewriter {
  private final Terms terms;
  private final Map<Term, Polynomial> polynomials = new HashMap<>();

  Masks(Terms terms) {
    this.terms = terms;
  }

  private static Width carrier(Width width) {
    return Width.of(width.max());
  }

  private Term mask(Width width) {
    Term ones = terms.truth(true).signedResize(carrier(width));
    return width.isFixed() ? ones : ones.shl(terms.sizeOf(width).zextOrTrunc(ones)).not();
  }

  private Term signBit(Width width) {
    Term mask = mask(width);
    return mask.andNot(mask.lshr(mask.constant(1)));
  }

  private Term isNegative(Term word) {
    return word.width().isFixed()
        ? apply(word).isNegative()
        : apply(word).intersects(signBit(word.width()));
  }

  @Override
  protected Term rewrite(Term term) {
    Width width = term.width();
    return switch (term.kind()) {
      case CONSTANT -> {
        Term value = terms.constant(term.value());
        yield value == value.constant(1) ? value : value.and(mask(width));
      }
      case VARIABLE -> terms.variable(term.name(), carrier(width)).and(mask(width));
      case PLUS, MINUS, TIMES -> polynomial(term).toTerm().and(mask(width));
      case FLOAT, UNKNOWN, EXTRACT, CONCAT -> term.with(apply(term.operands()));
      default -> operation(term, term.operand(0), apply(term.operands()));
    };
  }

  private Term operation(Term term, Term first, List<Term> operands) {
    Width width = term.width();
    Width from = first.width();
    Term a = operands.get(0);
    Term b = operands.get(operands.size() - 1);
    return switch (term.kind()) {
      case NOT -> a.xor(mask(width));
      case SHL -> (isArithmetic(first) ? polynomial(term).toTerm() : a.shl(b)).and(mask(width));
      case UDIV -> a.udiv(b).and(mask(width));
      case ASHR -> {
        Term fill = isNegative(first).pick(mask(width), a.zero());
        yield width.isFixed() ? a.ashr(b) : a.xor(fill).lshr(b).xor(fill);
      }
      case SLT -> {
        Term negative = isNegative(first);
        yield negative.eq(isNegative(term.operand(1))).pick(a.ult(b), negative);
      }
      case TIMES_OVERFLOWS ->
          a.timesOverflowsUnsigned(b).or(a.times(b).intersects(mask(from).not()));
      case RESIZE -> a.resize(carrier(width)).and(mask(width));
      case SIGNED_RESIZE -> {
        Term above = mask(from).resize(carrier(width)).not();
        Term fill = isNegative(first).pick(above, above.zero());
        yield a.resize(carrier(width)).or(fill).and(mask(width));
      }
      case COUNT_ONES -> Circuits.countOnes(a).zextOrTrunc(a);
      case LEADING_ZEROS -> Circuits.leadingZeros(a, terms.sizeOf(width)).zextOrTrunc(a);
      case TRAILING_ZEROS -> Circuits.trailingZeros(a.or(mask(width).not())).zextOrTrunc(a);
      case REVERSE_BITS -> reverse(a, width, 1);
      case REVERSE_BYTES -> reverse(a, width, Byte.SIZE);
      default -> terms.make(term.kind(), carrier(width), term.detail(), operands);
    };
  }

  private static boolean isArithmetic(Term term) {
    return term.kind() == Kind.PLUS || term.kind() == Kind.MINUS || term.kind() == Kind.TIMES;
  }

  private Term reverse(Term word, Width width, int step) {
    Width whole = Width.of((width.max() + step - 1) / step * step);
    Term unused = terms.sizeOf(whole).minus(terms.sizeOf(width)).resize(whole);
    return Circuits.reverse(word.resize(whole), step).lshr(unused).zextOrTrunc(word);
  }

  /** A polynomial over lowered words that agrees with the term within its width. */
  private Polynomial polynomial(Term term) {
    Polynomial known = polynomials.get(term);
    if (known == null) {
      known = expand(term);
      polynomials.put(term, known);
    }
    return known;
  }

  private Polynomial expand(Term term) {
    return switch (term.kind()) {
      case CONSTANT -> Polynomial.of(terms.constant(term.value()));
      case PLUS -> polynomial(term.operand(0)).plus(polynomial(term.operand(1)));
      case MINUS -> polynomial(term.operand(0)).minus(polynomial(term.operand(1)));
      case TIMES -> polynomial(term.operand(0)).times(polynomial(term.operand(1)));
      case NOT -> polynomial(term.allOnes()).minus(polynomial(term.operand(0)));
      case SHL -> {
        Term amount = apply(term.operand(1));
        yield polynomial(term.operand(0)).times(Polynomial.of(amount.constant(1).shl(amount)));
      }
      default -> Polynomial.of(apply(term));
    };
  }
}
