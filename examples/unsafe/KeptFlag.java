import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** x + -y → x - y keeps a promise that the subtraction cannot: -y may have wrapped. */
@Patterns
final class KeptFlag {
  @Fold
  Rule subtractInstead(Int x, Int y) {
    Int sum = add(x, neg(y));
    return match(sum).to(sub(x, y).with(NSW, sum.has(NSW)));
  }
}
