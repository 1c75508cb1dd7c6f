import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** lit(0) is an integer. */
@Patterns
final class MixedTypes {
  @Fold
  Rule subtractItself(Fp x) {
    return match(fsub(x, x).with(NNAN)).to(lit(0));
  }
}
