package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import dev.foldsmith.prover.term.Width;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the words of a formula that count bits from those that hold them. It is only a guess. */
final class Amounts {
  private final Set<Term> amounts = new HashSet<>();

  Amounts(Term formula) {
    List<Term> parts = Terms.within(formula);
    for (Term part : parts) {
      if (part.kind() == Kind.SHL || part.kind() == Kind.LSHR || part.kind() == Kind.ASHR) {
        addWithAddends(part.operand(1));
      }
    }
    for (Term part : parts) {
      if (isCount(part) || (isSum(part) && part.operands().stream().anyMatch(this::contains))) {
        amounts.add(part);
      }
    }
  }

  boolean contains(Term word) {
    return amounts.contains(word);
  }

  /** Whether it is a comparison of words that hold bits. */
  boolean comparesBits(Term comparison) {
    return comparison.operands().stream().noneMatch(this::contains);
  }

  private void addWithAddends(Term amount) {
    if (!amount.isConstant() && !amount.isTruth() && amounts.add(amount) && isSum(amount)) {
      amount.operands().forEach(this::addWithAddends);
    }
  }

  private static boolean isCount(Term word) {
    return switch (word.kind()) {
      case LEADING_ZEROS, TRAILING_ZEROS, COUNT_ONES -> true;
      case VARIABLE -> word.width().equals(Width.of(Width.SIZE_BITS));
      default -> false;
    };
  }

  private static boolean isSum(Term word) {
    return switch (word.kind()) {
      case PLUS, MINUS, PICK, RESIZE -> !word.isTruth();
      default -> false;
    };
  }
}
