import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** A left shift that loses no bits is marked nuw. */
@Patterns
final class WrongFlagRepaired {
  @Fold
  Rule undoShift(Int x, Int y) {
    return match(lshr(shl(x, y).with(NUW), y)).to(x);
  }
}
