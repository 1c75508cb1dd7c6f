import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The rule says x twice where it means y. */
@Patterns
final class SpareVariable {
  @Fold
  Rule absorb(Int x, Int y) {
    return match(and(x, or(x, x))).to(x);
  }
}
