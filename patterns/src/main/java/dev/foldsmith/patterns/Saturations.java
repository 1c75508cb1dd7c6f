package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Arithmetic that saturates. */
@Patterns
final class Saturations {
  /** x + 0 and x - 0 are x. */
  @Fold
  Rule saturateNothing(
      @AnyOf({UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT, USHL_SAT, SSHL_SAT}) Binary<Int> op, Int x) {
    return match(op.of(x, lit(0))).to(x);
  }

  /** x - x and 0 - x saturate to 0. */
  @Fold
  Rule saturateToZero(Int x) {
    return match(
            either(
                usubSat(x, x),
                ssubSat(x, x),
                usubSat(lit(0), x),
                usubSat(x, lit(-1)),
                usubSat(x, undef()),
                usubSat(undef(), x),
                ssubSat(x, undef()),
                ssubSat(undef(), x)))
        .to(lit(0));
  }

  /** x + -1 saturates to -1. */
  @Fold
  Rule saturateToAllOnes(Int x) {
    return match(either(uaddSat(x, lit(-1)), uaddSat(x, undef()), saddSat(x, undef()))).to(lit(-1));
  }

  /** Poison spreads. */
  @Fold
  Rule saturatePoison(@AnyOf({UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT}) Binary<Int> op, Int x) {
    return match(either(op.of(x, poison()), op.of(poison(), x))).to(poison());
  }

  /** A saturating sum is plain, or constant, where bounds settle it. */
  @Fold
  Rule sumByBounds(Int x, Int y) {
    return match(uaddSat(x, y))
        .when(unsignedMax(x).plusOverflowsUnsigned(unsignedMax(y)).not())
        .to(add(x, y).with(NUW))
        .orWhen(unsignedMin(x).plusOverflowsUnsigned(unsignedMin(y)))
        .to(lit(-1));
  }

  /** The same for a difference. */
  @Fold
  Rule differenceByBounds(Int x, Int y) {
    return match(usubSat(x, y))
        .when(unsignedMin(x).uge(unsignedMax(y)))
        .to(sub(x, y).with(NUW))
        .orWhen(unsignedMax(x).ule(unsignedMin(y)))
        .to(lit(0));
  }

  /** The same, signed. */
  @Fold
  Rule signedSumByBounds(Int x, Int y) {
    return match(saddSat(x, y))
        .when(
            signedMax(x).plusOverflowsSigned(signedMax(y)).not(),
            signedMin(x).plusOverflowsSigned(signedMin(y)).not())
        .to(add(x, y).with(NSW));
  }

  /** The same for a signed difference. */
  @Fold
  Rule signedDifferenceByBounds(Int x, Int y) {
    return match(ssubSat(x, y))
        .when(
            signedMax(x).minusOverflowsSigned(signedMin(y)).not(),
            signedMin(x).minusOverflowsSigned(signedMax(y)).not())
        .to(sub(x, y).with(NSW));
  }

  /** ssub.sat(x, c) → sadd.sat(x, -c). */
  @Fold
  Rule addNegatedConstant(Int x, IntConst c) {
    return match(ssubSat(x, c)).when(c.isSignedMin().not()).to(saddSat(x, c.negate()));
  }

  /** Two saturating steps by constants are one. */
  @Fold
  Rule mergeSaturated(@AnyOf({UADD_SAT, USUB_SAT}) Binary<Int> op, Int x, IntConst a, IntConst b) {
    return match(op.of(op.of(x, a), b)).to(op.of(x, uaddSat(a, b)));
  }

  /** The same, signed, where they go the same way. */
  @Fold
  Rule mergeSignedSaturated(Int x, IntConst a, IntConst b) {
    return match(saddSat(saddSat(x, a), b))
        .when(a.xor(b).isNegative().not(), a.plusOverflowsSigned(b).not())
        .to(saddSat(x, a.plus(b)));
  }

  /** usub.sat(x, y) + y → umax(x, y). */
  @Fold
  Rule restoreSubtrahend(Int x, Int y) {
    return match(add(oneUse(usubSat(x, y)), y)).to(umax(x, y));
  }

  /** x - usub.sat(x, y) → umin(x, y). */
  @Fold
  Rule whatWasTaken(Int x, Int y) {
    return match(sub(x, oneUse(usubSat(x, y)))).to(umin(x, y));
  }

  /** umin(x, ~y) + y → uadd.sat(x, y). */
  @Fold
  Rule sumByMinimum(Int x, Int y) {
    return match(add(umin(x, not(y)), y)).to(uaddSat(x, y));
  }

  /** The same for a constant. */
  @Fold
  Rule sumByConstantMinimum(Int x, IntConst a, IntConst b) {
    return match(add(umin(x, a), b)).when(a.eq(b.not())).to(uaddSat(x, b));
  }

  /** The same without sign. */
  @Fold(on = Stage.IR)
  Rule clampedUnsignedSum(Int x, Int y, IntConst a, IntType wide) {
    return match(umin(oneUse(add(zext(x, wide), zext(y, wide))), a))
        .when(a.eq(zero(typeOf(x)).not().zext(wide)))
        .to(zext(uaddSat(x, y), wide));
  }

  /** usub.sat(~x, ~y) → usub.sat(y, x). */
  @Fold(on = Stage.IR)
  Rule excessOfComplements(Int x, Int y) {
    return match(usubSat(not(x), not(y))).to(usubSat(y, x));
  }

  /** usub.sat(~x, c) → usub.sat(~c, x). */
  @Fold(on = Stage.IR)
  Rule excessOfComplement(Int x, IntConst c) {
    return match(usubSat(not(x), c)).to(usubSat(c.not(), x));
  }

  /** usub.sat(c, ~x) → usub.sat(x, ~c). */
  @Fold(on = Stage.IR)
  Rule excessOverComplement(Int x, IntConst c) {
    return match(usubSat(c, not(x))).to(usubSat(x, c.not()));
  }

  /** usub.sat(a - x, b) → usub.sat(usub.sat(a, b), x), where the difference does not wrap. */
  @Fold(on = Stage.IR)
  Rule excessOfDifference(Int x, IntConst a, IntConst b) {
    return match(usubSat(sub(a, x).with(NUW), b)).to(usubSat(a.umax(b).minus(b), x));
  }

  /** A sum or difference of extended numbers, clamped to their range, saturates. */
  @Fold(on = Stage.IR)
  Rule clamped(
      Step step,
      @Widths({8, 16, 32}) Int x,
      Int y,
      IntConst a,
      IntConst b,
      @Widths({16, 32, 64}) IntType wide) {
    Int result = oneUse(step.plain.of(sext(x, wide), sext(y, wide)));
    return match(either(smax(oneUse(smin(result, a)), b), smin(oneUse(smax(result, b)), a)))
        .when(a.eq(zero(typeOf(x)).signedMax().sext(wide)), b.eq(a.not()))
        .to(sext(step.saturating.of(x, y), wide));
  }

  /** The same for any operands that fit the type to which it is truncated. */
  @Fold(on = Stage.IR)
  Rule clampedAndTruncated(
      Step step,
      @Widths({16, 32, 64}) Int x,
      Int y,
      IntConst a,
      IntConst b,
      @Widths({8, 16, 32}) IntType narrow) {
    Int result = oneUse(step.plain.of(x, y));
    return match(
            trunc(
                oneUse(either(smax(oneUse(smin(result, a)), b), smin(oneUse(smax(result, b)), a))),
                narrow))
        .when(
            a.eq(zero(narrow).signedMax().sext(typeOf(x))),
            b.eq(a.not()),
            signedMin(x).sge(b),
            signedMax(x).sle(a),
            signedMin(y).sge(b),
            signedMax(y).sle(a))
        .to(step.saturating.of(trunc(x, narrow), trunc(y, narrow)));
  }

  /** A signed operation, and the one that saturates. */
  @SuppressWarnings("ImmutableEnumChecker")
  enum Step {
    SUM(Dsl::add, Dsl::saddSat),
    DIFFERENCE(Dsl::sub, Dsl::ssubSat);

    final Binary<Int> plain;
    final Binary<Int> saturating;

    Step(Binary<Int> plain, Binary<Int> saturating) {
      this.plain = plain;
      this.saturating = saturating;
    }
  }
}
