package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Arithmetic on extended numbers that the narrow type can do. */
@Patterns
final class NarrowArithmetic {

  /** zext(x) + zext(y) → zext(x + y), where that cannot wrap. */
  @Fold(on = Stage.IR)
  Rule unsignedSum(@Widths({8, 16, 32}) Int x, Int y, @Widths({16, 32, 64}) IntType wide) {
    return match(add(oneUse(zext(x, wide)), oneUse(zext(y, wide))))
        .when(unsignedMax(x).plusOverflowsUnsigned(unsignedMax(y)).not())
        .to(zext(add(x, y).with(NUW), wide));
  }

  /** The same, signed. */
  @Fold(on = Stage.IR)
  Rule signedSum(@Widths({8, 16, 32}) Int x, Int y, @Widths({16, 32, 64}) IntType wide) {
    return match(add(oneUse(sext(x, wide)), oneUse(sext(y, wide))))
        .when(
            signedMax(x)
                .plusOverflowsSigned(signedMax(y))
                .or(signedMin(x).plusOverflowsSigned(signedMin(y)))
                .not())
        .to(sext(add(x, y).with(NSW), wide));
  }

  /** zext(x) - zext(y) → zext(x - y), where that cannot wrap. */
  @Fold(on = Stage.IR)
  Rule unsignedDifference(@Widths({8, 16, 32}) Int x, Int y, @Widths({16, 32, 64}) IntType wide) {
    return match(sub(oneUse(zext(x, wide)), oneUse(zext(y, wide))))
        .when(unsignedMin(x).uge(unsignedMax(y)))
        .to(zext(sub(x, y).with(NUW), wide));
  }

  /** The same, signed. */
  @Fold(on = Stage.IR)
  Rule signedDifference(@Widths({8, 16, 32}) Int x, Int y, @Widths({16, 32, 64}) IntType wide) {
    return match(sub(oneUse(sext(x, wide)), oneUse(sext(y, wide))))
        .when(
            signedMax(x)
                .minusOverflowsSigned(signedMin(y))
                .or(signedMin(x).minusOverflowsSigned(signedMax(y)))
                .not())
        .to(sext(sub(x, y).with(NSW), wide));
  }

  /** zext(x) * zext(y) → zext(x * y), where that cannot wrap. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 8, because = "wide products and quotients of variables")
  Rule unsignedProduct(Int x, Int y, IntType wide) {
    return match(mul(oneUse(zext(x, wide)), oneUse(zext(y, wide))))
        .when(unsignedMax(x).timesOverflowsUnsigned(unsignedMax(y)).not())
        .to(zext(mul(x, y).with(NUW), wide));
  }

  /** (zext(s) + zext(t)) lshr 1 → zext(s and t). */
  @Fold(on = Stage.IR)
  Rule carryOfTruths(Bool s, Bool t, IntType wide) {
    return match(lshr(add(zext(s, wide), zext(t, wide)), lit(1))).to(zext(and(s, t), wide));
  }

  /** trunc(ext(x) * y) → x * trunc(y). */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 8, because = "wide products and quotients of variables")
  Rule extendedOperand(@AnyOf({ZEXT, SEXT}) Cast ext, Int x, Int y) {
    return match(trunc(oneUse(mul(ext.of(x, typeOf(y)), y)), typeOf(x)))
        .to(mul(x, trunc(y, typeOf(x))));
  }
}
