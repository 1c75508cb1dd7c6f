import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** The root must carry the flags that allow it. */
@Patterns
final class TakenLicenceRepaired {
  @Fold
  @Licensed(because = "adding and subtracting y cancel, but for rounding")
  Rule cancel(Fp x, Fp y) {
    return match(fsub(fadd(x, y), y).with(REASSOC, NSZ)).to(x);
  }
}
