package dev.foldsmith.prover;

import java.util.List;

/** An input on which a claim fails. It has been replayed on concrete values. */
public interface Counterexample {
  /** How the claim fails. */
  enum Failure {
    VALUE_DIFFERS,
    MORE_POISON,
    NEW_UNDEFINED_BEHAVIOUR,
    /** It fails only where reads of an {@code undef} differ. */
    UNDEF_READ_TWICE,
    /** It leaves other memory, or another floating-point environment. */
    MEMORY_DIFFERS,
    FACT_FALSE,
    EXCEPTIONS_DIFFER
  }

  Failure failure();

  Example input();

  /**
   * The lines of a report.
   *
   * @param before the match, as the author would write it
   * @param after the replacement, or what the fact says
   */
  List<String> describe(String before, String after);
}
