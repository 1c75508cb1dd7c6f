package dev.foldsmith.prover.term;

import java.util.Map;

/** Puts terms in place of named variables. A constant in place of a width's name fixes it. */
public class Substitution extends Rewriter {
  private final Map<String, Term> values;

  public Substitution(Map<String, Term> values) {
    this.values = values;
  }

  protected Width widthFor(Width width) {
    Term size = width.name() == null ? null : values.get(width.name());
    return size == null ? width : Width.of((int) size.value().unsignedLong());
  }

  protected Term variable(Term variable, Width width) {
    Term value = values.get(variable.name());
    return value == null ? variable.terms().variable(variable.name(), width) : value.resize(width);
  }

  @Override
  protected Term rewrite(Term term) {
    Width width = widthFor(term.width());
    switch (term.kind()) {
      case CONSTANT -> {
        return width.equals(term.width()) ? term : term.terms().constant(width, term.value());
      }
      case VARIABLE -> {
        return variable(term, width);
      }
      case PICK -> {
        Term condition = apply(term.operand(0));
        if (condition.isConstant()) {
          return apply(term.operand(condition.isSet() ? 1 : 2));
        }
      }
      default -> {}
    }
    return term.terms().make(term.kind(), width, term.detail(), apply(term.operands()));
  }
}
