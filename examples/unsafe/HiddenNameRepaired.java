import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The rule is named for what it does. */
@Patterns
final class HiddenNameRepaired {
  @Fold
  Rule cancelNots(Int x) {
    return match(not(not(x))).to(x);
  }
}
