import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** A local variable names the matched node. */
@Patterns
final class NodeWrittenTwiceRepaired {
  @Fold
  Rule incrementInstead(Int x) {
    Int flipped = not(x);
    return match(neg(flipped)).when(hasOneUse(flipped)).to(add(x, lit(1)));
  }
}
