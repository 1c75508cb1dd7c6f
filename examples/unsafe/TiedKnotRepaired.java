import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** It fires only where the destination does not wait for the save. */
@Patterns
final class TiedKnotRepaired {
  @Fold(on = Stage.DAG)
  Rule saveInPlace(Chain in, Address slot, Address place, @Widths(256) IntType whole) {
    Chain saved = getFpEnv(in, slot);
    Int bits = load(saved, slot, whole);
    return match(store(after(bits), oneUse(bits), place))
        .when(isOnlyUsedHere(slot), independentOf(place, saved))
        .to(getFpEnv(in, place));
  }
}
