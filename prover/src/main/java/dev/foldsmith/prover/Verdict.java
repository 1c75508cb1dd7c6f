package dev.foldsmith.prover;

/** What the prover found out about a claim. */
public sealed interface Verdict {
  /**
   * The claim holds.
   *
   * @param example an ordinary input on which it applies
   * @param needsAgreeingReads whether it is a fact that holds only where all reads of each variable
   *     agree, which those of {@code undef} need not
   * @param keepsErrno whether the match's root may be a library call, and the one new node of the
   *     same operation in the replacement sets {@code errno} just as the root does
   */
  record Proved(Example example, boolean needsAgreeingReads, boolean keepsErrno)
      implements Verdict {}

  /** The claim is false. */
  record Refuted(Counterexample counterexample) implements Verdict {}

  /** No well-typed input satisfies the match and the guards. */
  record Unreachable() implements Verdict {}

  /** Neither a proof nor a counterexample was found. */
  record Undecided(String reason) implements Verdict {}
}
