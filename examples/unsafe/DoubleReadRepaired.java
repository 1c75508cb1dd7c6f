import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** A shift reads x once. A one-bit integer cannot be shifted by one, so it is left out. */
@Patterns
final class DoubleReadRepaired {
  @Fold
  Rule shiftInstead(@Widths(min = 2) Int x) {
    return match(mul(x, lit(2))).to(shl(x, lit(1)));
  }
}
