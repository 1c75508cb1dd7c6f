import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Without a NaN there is no exception to lose. */
@Patterns
final class DroppedExceptionRepaired {
  @Fold
  Rule neverLess(Chain in, Fp x) {
    return match(strictFcmps(in, FpPred.F_OLT, x, x)).when(isNever(x, NAN), notPoison(x)).to(FALSE);
  }
}
