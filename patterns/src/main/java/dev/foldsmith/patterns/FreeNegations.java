package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** The floating-point values whose negation is cheaper than they are. */
@Patterns
final class FreeNegations {
  /** -(-x) → x. */
  @Fold
  Rule ofNegation(Fp x) {
    return match(negated(fneg(x))).to(x);
  }

  /** -(x * y) → (-x) * y. */
  @Fold
  Rule ofLeftFactor(@AnyOf({FMUL, FDIV}) Binary<Fp> op, Fp x, Fp y) {
    Fp result = op.of(x, y);
    return match(negated(oneUse(result)))
        .when(neverFlushesToPositiveZero(x))
        .to(op.of(negated(x), y).withFlagsOf(result));
  }

  /** -(x / y) → x / (-y). */
  @Fold
  Rule ofDivisor(Fp x, Fp y) {
    Fp quotient = fdiv(x, y);
    return match(negated(oneUse(quotient)))
        .when(neverFlushesToPositiveZero(x))
        .to(fdiv(x, negated(y)).withFlagsOf(quotient));
  }

  /** -(x * y) → (-x) * y when strict. Rounding up or down would round the other way. */
  @Fold
  Rule ofStrictFactor(Chain in, Fp x, Fp y) {
    Fp product = strictFmul(in, x, y);
    return match(negated(oneUse(product)))
        .when(roundsSymmetrically(product), neverFlushesToPositiveZero(x))
        .to(strictFmul(in, negated(x), y).withFlagsOf(product));
  }

  /** -(x / y) → (-x) / y when strict. */
  @Fold
  Rule ofStrictDividend(Chain in, Fp x, Fp y) {
    Fp quotient = strictFdiv(in, x, y);
    return match(negated(oneUse(quotient)))
        .when(roundsSymmetrically(quotient), neverFlushesToPositiveZero(x))
        .to(strictFdiv(in, negated(x), y).withFlagsOf(quotient));
  }

  /** -(x / y) → x / (-y) when strict. */
  @Fold
  Rule ofStrictDivisor(Chain in, Fp x, Fp y) {
    Fp quotient = strictFdiv(in, x, y);
    return match(negated(oneUse(quotient)))
        .when(roundsSymmetrically(quotient), neverFlushesToPositiveZero(x))
        .to(strictFdiv(in, x, negated(y)).withFlagsOf(quotient));
  }
}
