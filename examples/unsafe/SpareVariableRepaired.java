import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Every variable takes part. */
@Patterns
final class SpareVariableRepaired {
  @Fold
  Rule absorb(Int x, Int y) {
    return match(and(x, or(x, y))).to(x);
  }
}
