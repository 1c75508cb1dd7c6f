package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;

/** Something that knows facts about nodes, such as a pack of proved rules. */
public interface FactSource {
  /** Adds what this source knows about {@code node} to the answer found so far. */
  Bits improve(Analysis analysis, Node node, Bits soFar, Facts facts);

  /** False if {@link #improve} never adds anything, and so need not be asked. */
  default boolean hasFacts() {
    return true;
  }
}
