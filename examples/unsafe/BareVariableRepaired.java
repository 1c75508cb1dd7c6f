import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The rule names the operation that it is about. */
@Patterns
final class BareVariableRepaired {
  @Fold
  Rule allBitsZero(Int x) {
    return match(ctpop(x)).when(knownZeros(x).isAllOnes()).to(lit(0));
  }
}
