package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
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

  /** -fpext(x) → fpext(-x). */
  @Fold(on = Stage.IR)
  Rule ofWidening(Fp x, FpType wide) {
    Fp widened = fpext(x, wide);
    return match(negated(oneUse(widened)))
        .when(neverFlushes(x), neverFlushes(widened))
        .to(fpext(negated(x), wide));
  }

  /** -fptrunc(x) → fptrunc(-x). */
  @Fold(on = Stage.IR)
  Rule ofNarrowing(Fp x, FpType narrow) {
    Fp narrowed = fptrunc(x, narrow);
    return match(negated(oneUse(narrowed)))
        .when(neverFlushes(x), neverFlushes(narrowed))
        .to(fptrunc(negated(x), narrow));
  }
}
