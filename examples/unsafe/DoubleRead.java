import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** x * 2 → x + x reads x twice, and two reads of an undef may differ: the sum can be odd. */
@Patterns
final class DoubleRead {
  @Fold
  Rule addToItself(Int x) {
    return match(mul(x, lit(2))).to(add(x, x));
  }
}
