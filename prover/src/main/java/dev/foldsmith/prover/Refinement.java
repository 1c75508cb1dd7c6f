package dev.foldsmith.prover;

import java.util.List;

/** Whether one function may take the place of another. */
public sealed interface Refinement {
  /** It may. */
  record Holds() implements Refinement {}

  /** It may not, as these lines show on an input that has been replayed. */
  record Fails(String fault, List<String> counterexample) implements Refinement {}

  /** Neither is known. */
  record Open(String reason) implements Refinement {}
}
