import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** A fast-math identity may be used only where the program has allowed it. */
@Patterns
final class TakenLicence {
  @Fold
  @Licensed(because = "adding and subtracting y cancel, but for rounding")
  Rule cancel(Fp x, Fp y) {
    return match(fsub(fadd(x, y), y)).to(x);
  }
}
