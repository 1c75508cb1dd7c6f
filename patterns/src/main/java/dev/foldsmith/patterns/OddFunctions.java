package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Math functions that are symmetric about zero. */
@Patterns
final class OddFunctions {
  /** f(-x) → -f(x). A denormal flushed to +0.0 would lose the sign. */
  @Fold
  Rule hoistNegation(@AnyOf({SIN, SINH, TAN, TANH, ERF}) Unary<Fp> f, Fp x) {
    Fp call = f.of(oneUse(fneg(x)));
    return match(call)
        .when(neverFlushesToPositiveZero(x))
        .to(fneg(f.of(x).withFlagsOf(call)).withFlagsOf(call).without(NSZ));
  }

  /** f(±x) → f(x) for an even f, which gives the same at both zeros and so needs no gate. */
  @Fold
  Rule dropSign(@AnyOf({COS, COSH}) Unary<Fp> f, Fp x, Fp sign) {
    Fp call = f.of(either(fneg(x), fabs(x), copysign(x, sign)));
    return match(call).to(f.of(x).withFlagsOf(call));
  }
}
