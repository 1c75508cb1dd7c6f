import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** A rule is read and never run, so Java's own operators and branches mean nothing in it. */
@Patterns
final class PlainJava {
  @Fold
  Rule trivialMask(Int x, IntConst c) {
    if (c.equals(lit(0))) {
      return match(and(x, c)).to(c);
    }
    return match(and(x, c)).when(c.isAllOnes()).to(x);
  }
}
