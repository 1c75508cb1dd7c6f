package dev.foldsmith.prover.smt;

/** Whether a formula can hold. */
public sealed interface Outcome {
  Outcome NEVER = new Never();
  Outcome UNKNOWN = new Unknown();

  /** It cannot. */
  record Never() implements Outcome {}

  /** It holds in this model. */
  record Found(Model model) implements Outcome {}

  /** The solver gave up. */
  record Unknown() implements Outcome {}
}
