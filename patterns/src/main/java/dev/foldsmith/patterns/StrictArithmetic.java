package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Constrained arithmetic, which must keep its exceptions and its place in the chain. */
@Patterns
final class StrictArithmetic {
  /**
   * a + b → a - (-b), where -b is cheaper than b. With a = -0.0, a denormal b flushed to +0.0 would
   * change the sign of the result.
   */
  @Fold
  Rule subtractInstead(Chain in, Fp a, Fp b) {
    Fp sum = strictFadd(in, a, b);
    return match(sum)
        .when(inputNeverFlushesToPositiveZero(b), isLegal(STRICT_FSUB, a))
        .to(strictFsub(in, a, negated(b)).withFlagsOf(sum));
  }
}
