import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** One match has two outcomes. */
@Patterns
final class PlainJavaRepaired {
  @Fold
  Rule trivialMask(Int x, IntConst c) {
    return match(and(x, c)).when(c.isZero()).to(c).orWhen(c.isAllOnes()).to(x);
  }
}
