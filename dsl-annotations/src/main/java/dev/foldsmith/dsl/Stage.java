package dev.foldsmith.dsl;

/** Where a {@link Fold} runs. */
public enum Stage {
  /** In {@code opt}. */
  IR,
  /**
   * In {@code llc}'s combines, before and after legalising. After it, a fold builds only what is
   * legal.
   */
  DAG,
  /** In {@code llc}, to rewrite an operation that the target lacks. */
  LEGALISE
}
