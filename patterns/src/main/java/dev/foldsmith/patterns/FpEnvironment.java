package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The floating-point environment moves through memory, so it need not stop at a temporary. */
@Patterns
final class FpEnvironment {
  /** Saves it straight to its destination. */
  @Fold(on = Stage.DAG)
  Rule saveInPlace(Chain in, Address slot, Address place, @Widths(256) IntType whole) {
    Chain saved = getFpEnv(in, slot);
    Int bits = load(saved, slot, whole);
    return match(store(after(bits), oneUse(bits), place))
        .when(isOnlyUsedHere(slot), independentOf(place, saved))
        .to(getFpEnv(in, place));
  }

  /** Restores it straight from its source. */
  @Fold(on = Stage.DAG)
  Rule restoreInPlace(Chain in, Address slot, Address place, @Widths(256) IntType whole) {
    Int bits = load(in, place, whole);
    Chain copied = store(after(bits), oneUse(bits), slot);
    return match(setFpEnv(copied, slot)).when(isOnlyUsedHere(slot)).to(setFpEnv(in, place));
  }
}
