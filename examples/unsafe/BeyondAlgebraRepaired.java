import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** The rule claims only what follows from algebra. */
@Patterns
final class BeyondAlgebraRepaired {
  @Fold
  @Licensed(because = "a factor cancels its own division")
  Rule cancelSine(Fp x) {
    Fp sine = sin(x), cosine = cos(x);
    return match(fdiv(fmul(sine, cosine), sine).with(REASSOC, NNAN)).to(cosine);
  }
}
