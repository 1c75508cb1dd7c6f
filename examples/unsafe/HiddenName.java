import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** In Java, a method hides every static import of its name. */
@Patterns
final class HiddenName {
  @Fold
  Rule not(Int x) {
    return match(not(not(x))).to(x);
  }
}
