import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Each rule is right, and each undoes the other. */
@Patterns
final class TwoForms {
  @Fold
  Rule hoistNot(Int x) {
    return match(bitreverse(oneUse(not(x)))).to(not(bitreverse(x)));
  }

  @Fold
  Rule sinkNot(Int x) {
    return match(not(oneUse(bitreverse(x)))).to(bitreverse(not(x)));
  }
}
