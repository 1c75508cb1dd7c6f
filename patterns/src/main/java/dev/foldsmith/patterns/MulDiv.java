package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Products, quotients and remainders. */
@Patterns
final class MulDiv {
  /** (x * a) * b → x * (a * b). */
  @Fold
  Rule mergeFactors(Int x, IntConst a, IntConst b) {
    return match(mul(mul(x, a), b)).to(mul(x, a.times(b)));
  }

  /** x * -1 → -x. */
  @Fold
  Rule multiplyByMinusOne(Int x) {
    Int product = mul(x, lit(-1));
    return match(product).to(neg(x).with(NSW, product.has(NSW)));
  }

  /** x * 2^n → shl(x, n). */
  @Fold
  Rule multiplyByShift(Int x, IntConst c) {
    Int product = mul(x, c);
    return match(product)
        .when(c.isPowerOfTwo())
        .to(
            shl(x, c.trailingZeros())
                .with(NUW, product.has(NUW))
                .with(NSW, product.has(NSW).and(c.isNegative().not())));
  }

  /** x / 2^n → lshr(x, n). */
  @Fold
  Rule divideByShift(Int x, IntConst c) {
    Int quotient = udiv(x, c);
    return match(quotient)
        .when(c.isPowerOfTwo())
        .to(lshr(x, c.trailingZeros()).withFlagsOf(quotient));
  }

  /** x / 2^n → ashr(x, n), where it is exact. */
  @Fold
  Rule divideExactlyByShift(Int x, IntConst c) {
    return match(sdiv(x, c).with(EXACT))
        .when(c.isPowerOfTwo(), c.isNegative().not())
        .to(ashr(x, c.trailingZeros()).with(EXACT));
  }

  /** x % 2^n → the low n bits of x. */
  @Fold
  Rule remainderByMask(Int x, IntConst c) {
    return match(urem(x, c)).when(c.isPowerOfTwo()).to(and(x, c.minus(1)));
  }

  /** x / -1 → -x. */
  @Fold
  Rule divideByMinusOne(Int x) {
    return match(sdiv(x, lit(-1))).to(neg(x).with(NSW));
  }

  /** A quotient of numbers without sign is unsigned. */
  @Fold
  Rule divideUnsigned(Int x, Int y) {
    Int quotient = sdiv(x, y);
    return match(quotient)
        .when(isNonNegative(y), isNonNegative(x))
        .to(udiv(x, y).withFlagsOf(quotient));
  }

  /** A remainder of numbers without sign is unsigned. */
  @Fold
  Rule remainderUnsigned(Int x, Int y) {
    return match(srem(x, y)).when(isNonNegative(y), isNonNegative(x)).to(urem(x, y));
  }
}
