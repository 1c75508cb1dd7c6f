import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** x < x is false, but a signalling comparison raises the invalid exception on NaN. */
@Patterns
final class DroppedException {
  @Fold
  Rule neverLess(Chain in, Fp x) {
    return match(strictFcmps(in, FpPred.F_OLT, x, x)).to(FALSE);
  }
}
