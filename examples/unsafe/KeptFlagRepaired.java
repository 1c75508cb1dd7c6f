import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** The subtraction promises only what both matched nodes did. */
@Patterns
final class KeptFlagRepaired {
  @Fold
  Rule subtractInstead(Int x, Int y) {
    Int minus = neg(y), sum = add(x, minus);
    return match(sum).to(sub(x, y).with(NSW, allHave(NSW, sum, minus)));
  }
}
