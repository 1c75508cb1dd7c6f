import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** The special case comes first. */
@Patterns
final class SpecialCaseLastRepaired {
  @Fold
  Rule cancelWithoutWrapping(Int x, Int y) {
    return match(sub(x, neg(y).with(NSW)).with(NSW)).to(add(x, y).with(NSW));
  }

  @Fold
  Rule cancel(Int x, Int y) {
    return match(sub(x, neg(y))).to(add(x, y));
  }
}
