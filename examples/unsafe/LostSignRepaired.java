import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The rule fires only in functions whose flushing keeps signs. */
@Patterns
final class LostSignRepaired {
  @Fold
  Rule hoistNegation(Fp x) {
    return match(sin(oneUse(fneg(x)))).when(neverFlushesToPositiveZero(x)).to(fneg(sin(x)));
  }
}
