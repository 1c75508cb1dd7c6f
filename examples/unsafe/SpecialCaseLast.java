import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** The general rule comes first, so the one that keeps a flag never gets its turn. */
@Patterns
final class SpecialCaseLast {
  @Fold
  Rule cancel(Int x, Int y) {
    return match(sub(x, neg(y))).to(add(x, y));
  }

  @Fold
  Rule cancelWithoutWrapping(Int x, Int y) {
    return match(sub(x, neg(y).with(NSW)).with(NSW)).to(add(x, y).with(NSW));
  }
}
