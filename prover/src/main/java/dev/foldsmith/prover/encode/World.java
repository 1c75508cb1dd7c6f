package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Machine;

/** Where the words of a run come from: the solver's variables, or a model's values for them. */
public interface World<W extends Word<W>> {
  /** Any word; the same one each time that it is named. */
  W input(String name, Width width);

  /** A value, sign-extended or truncated. */
  W constant(Bits value, Width width);

  /** The number of bits in a width. */
  W sizeOf(Width width);

  /** A machine for one step, which does its own arithmetic and leaves the rest to the effects. */
  Machine<W> machine(Effects<W> effects);

  default W truth(boolean value) {
    return constant(Bits.of(value), Width.TRUTH);
  }

  default W zero(Width width) {
    return constant(Bits.FALSE, width);
  }
}
