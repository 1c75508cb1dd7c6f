import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** A comma between guards means "and", and no constant is both. */
@Patterns
final class ImpossibleGuard {
  @Fold
  Rule ownReversal(IntConst c, Int x) {
    return match(and(bitreverse(x), c)).when(c.isZero(), c.isAllOnes()).to(bitreverse(and(x, c)));
  }
}
