import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** sin(-x) → -sin(x) loses the sign of a denormal that is flushed to +0.0. */
@Patterns
final class LostSign {
  @Fold
  Rule hoistNegation(Fp x) {
    return match(sin(oneUse(fneg(x)))).to(fneg(sin(x)));
  }
}
