import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Either condition will do. */
@Patterns
final class ImpossibleGuardRepaired {
  @Fold
  Rule ownReversal(IntConst c, Int x) {
    return match(and(bitreverse(x), c))
        .when(c.isZero().or(c.isAllOnes()))
        .to(bitreverse(and(x, c)));
  }
}
