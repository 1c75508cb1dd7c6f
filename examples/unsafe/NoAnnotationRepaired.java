import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** It is marked as a fold. */
@Patterns
final class NoAnnotationRepaired {
  @Fold
  Rule cancelNegations(Int x) {
    return match(neg(neg(x))).to(x);
  }
}
