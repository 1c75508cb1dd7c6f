import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** A rule is found by the operation at its root, and a variable has none. */
@Patterns
final class BareVariable {
  @Fold
  Rule allBitsZero(Int x) {
    return match(x).when(knownZeros(x).isAllOnes()).to(lit(0));
  }
}
