import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** One form is chosen as the simpler, and only the rule toward it stays. */
@Patterns
final class TwoFormsRepaired {
  @Fold
  Rule hoistNot(Int x) {
    return match(bitreverse(oneUse(not(x)))).to(not(bitreverse(x)));
  }
}
