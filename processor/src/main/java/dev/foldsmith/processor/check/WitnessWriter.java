package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.prover.Example;

/** Writes the solver's example of a case as a module on which the case's matcher must fire. */
final class WitnessWriter {
  WitnessWriter(Case source, Example example) {}

  String write() {
    return "";
  }
}
