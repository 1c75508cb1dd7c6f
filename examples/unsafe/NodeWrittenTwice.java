import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Each call of not(...) is a node of its own, so the guard asks about one that is not matched. */
@Patterns
final class NodeWrittenTwice {
  @Fold
  Rule incrementInstead(Int x) {
    return match(neg(not(x))).when(hasOneUse(not(x))).to(add(x, lit(1)));
  }
}
