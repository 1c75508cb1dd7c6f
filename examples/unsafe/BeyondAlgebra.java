import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** A licensed proof knows the algebra of real numbers, and nothing of what sin is. */
@Patterns
final class BeyondAlgebra {
  @Fold
  @Licensed(because = "the squares of a sine and its cosine add up to one")
  Rule pythagoras(Fp x) {
    Fp sine = sin(x), cosine = cos(x);
    return match(fadd(fmul(sine, sine), fmul(cosine, cosine)).with(REASSOC)).to(lit(1.0));
  }
}
