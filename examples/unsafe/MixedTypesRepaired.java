import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** lit(0.0) is a floating-point number. */
@Patterns
final class MixedTypesRepaired {
  @Fold
  Rule subtractItself(Fp x) {
    return match(fsub(x, x).with(NNAN)).to(lit(0.0));
  }
}
