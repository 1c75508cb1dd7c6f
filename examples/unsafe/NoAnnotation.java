import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Without its annotation the rule would be neither proved nor run. */
@Patterns
final class NoAnnotation {
  Rule cancelNegations(Int x) {
    return match(neg(neg(x))).to(x);
  }
}
