import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The destination may be known only once the environment has been saved. */
@Patterns
final class TiedKnot {
  @Fold(on = Stage.DAG)
  Rule saveInPlace(Chain in, Address slot, Address place, @Widths(256) IntType whole) {
    Chain saved = getFpEnv(in, slot);
    Int bits = load(saved, slot, whole);
    return match(store(after(bits), oneUse(bits), place))
        .when(isOnlyUsedHere(slot))
        .to(getFpEnv(in, place));
  }
}
