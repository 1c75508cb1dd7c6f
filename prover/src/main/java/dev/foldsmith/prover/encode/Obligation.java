package dev.foldsmith.prover.encode;

import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Value;
import java.util.List;

/**
 * Something to prove: wherever the premise holds, some values of the open choices avoid failure.
 *
 * @param open the choices that are the proof's to make; the premise reads none of them
 * @param made the other choices, which the proof may copy
 * @param targets the values that the open choices should help to reach
 */
public record Obligation<W extends Word<W>>(
    W premise,
    W failure,
    List<Side.Choices<W>> open,
    List<Side.Choices<W>> made,
    List<Value<W>> targets) {
  /** The same under one more premise. */
  public Obligation<W> where(W condition) {
    return new Obligation<>(premise.and(condition), failure, open, made, targets);
  }
}
