import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** Only divisions and right shifts can be exact. */
@Patterns
final class WrongFlag {
  @Fold
  Rule undoShift(Int x, Int y) {
    return match(lshr(shl(x, y).with(EXACT), y)).to(x);
  }
}
