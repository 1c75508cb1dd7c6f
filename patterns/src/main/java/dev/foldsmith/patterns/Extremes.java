package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Minima, maxima and magnitudes. */
@Patterns
final class Extremes {
  /** min(min(x, y), x) → min(x, y). */
  @Fold
  Rule ofSameOperand(Extreme r, Int x, Int y) {
    Int inner = r.op.of(x, y);
    return match(r.op.of(inner, x)).to(inner);
  }

  /** min(max(x, y), x) → x. */
  @Fold
  Rule absorb(Extreme r, Int x, Int y) {
    return match(r.op.of(r.opposite.of(x, y), x)).to(x);
  }

  /** min(min(x, y), either of x and y) → min(x, y). */
  @Fold
  Rule ofAnyOfTheTwo(Extreme r, @AnyOf({SMIN, SMAX, UMIN, UMAX}) Binary<Int> other, Int x, Int y) {
    Int inner = r.op.of(x, y);
    return match(r.op.of(inner, other.of(x, y))).to(inner);
  }

  /** min(min(x, a), b) → min(x, min(a, b)). */
  @Fold
  Rule mergeBounds(Extreme r, Int x, IntConst a, IntConst b) {
    return match(r.op.of(r.op.of(x, a), b)).to(r.op.of(x, r.op.of(a, b)));
  }

  /** min(min(x, c), y) → min(min(x, y), c), so that constants meet. */
  @Fold(on = Stage.IR)
  Rule hoistBound(Extreme r, Int x, Int y, IntConst c) {
    return match(r.op.of(oneUse(r.op.of(x, c)), y))
        .when(isConstant(y).not())
        .to(r.op.of(r.op.of(x, y), c));
  }

  /** min(min(x, y), min(x, z)) → min(min(x, y), z). */
  @Fold
  Rule shareOperand(Extreme r, Int x, Int y, Int z) {
    Int left = r.op.of(x, y);
    return match(r.op.of(left, oneUse(r.op.of(x, z)))).to(r.op.of(left, z));
  }

  /** min(max(x, y), max(x, z)) → max(x, min(y, z)). */
  @Fold
  Rule factor(Extreme r, Int x, Int y, Int z) {
    return match(r.op.of(oneUse(r.opposite.of(x, y)), oneUse(r.opposite.of(x, z))))
        .to(r.opposite.of(x, r.op.of(y, z)));
  }

  /** umin(x, y) → x, where x is never above y. */
  @Fold
  Rule unsignedMinByBounds(Int x, Int y) {
    return match(umin(x, y)).when(unsignedMax(x).ule(unsignedMin(y))).to(x);
  }

  /** The same for umax. */
  @Fold
  Rule unsignedMaxByBounds(Int x, Int y) {
    return match(umax(x, y)).when(unsignedMax(x).ule(unsignedMin(y))).to(y);
  }

  /** The same for smin. */
  @Fold
  Rule signedMinByBounds(Int x, Int y) {
    return match(smin(x, y)).when(signedMax(x).sle(signedMin(y))).to(x);
  }

  /** The same for smax. */
  @Fold
  Rule signedMaxByBounds(Int x, Int y) {
    return match(smax(x, y)).when(signedMax(x).sle(signedMin(y))).to(y);
  }

  /** min(x, undef) → x, taking undef for x. */
  @Fold
  Rule ofUndef(@AnyOf({SMIN, SMAX}) Binary<Int> op, Int x) {
    return match(op.of(x, undef())).to(x);
  }

  /** Of truth values, these are and. */
  @Fold
  Rule ofTruthValues(@AnyOf({UMIN, SMAX}) Binary<Int> op, Bool s, Bool t) {
    return match(op.of(s, t)).to(and(s, t));
  }

  /** And these are or. */
  @Fold
  Rule ofTruthValuesOr(@AnyOf({UMAX, SMIN}) Binary<Int> op, Bool s, Bool t) {
    return match(op.of(s, t)).to(or(s, t));
  }

  /** min(sext(x), sext(y)) → sext(min(x, y)). */
  @Fold
  Rule beforeSignExtension(Extreme r, Int x, Int y, IntType wide) {
    return match(r.op.of(oneUse(sext(x, wide)), sext(y, wide))).to(sext(r.op.of(x, y), wide));
  }

  /** umin(zext(x), zext(y)) → zext(umin(x, y)). */
  @Fold
  Rule beforeExtension(@AnyOf({UMIN, UMAX}) Binary<Int> op, Int x, Int y, IntType wide) {
    return match(op.of(oneUse(zext(x, wide)), zext(y, wide))).to(zext(op.of(x, y), wide));
  }

  /** min(x + a, c) → min(x, c - a) + a, where nothing wraps. */
  @Fold(on = Stage.IR)
  Rule hoistAddend(@AnyOf({UMIN, UMAX}) Binary<Int> op, Int x, IntConst a, IntConst c) {
    return match(op.of(oneUse(add(x, a).with(NUW)), c))
        .when(c.uge(a))
        .to(add(op.of(x, c.minus(a)), a).with(NUW));
  }

  /** The same, signed. */
  @Fold(on = Stage.IR)
  Rule hoistSignedAddend(@AnyOf({SMIN, SMAX}) Binary<Int> op, Int x, IntConst a, IntConst c) {
    return match(op.of(oneUse(add(x, a).with(NSW)), c))
        .when(c.minusOverflowsSigned(a).not())
        .to(add(op.of(x, c.minus(a)), a).with(NSW));
  }

  /** umin(x + y, x + z) → x + umin(y, z), where neither wraps. */
  @Fold
  Rule factorAddend(@AnyOf({UMIN, UMAX}) Binary<Int> op, Int x, Int y, Int z) {
    return match(op.of(oneUse(add(x, y).with(NUW)), oneUse(add(x, z).with(NUW))))
        .to(add(x, op.of(y, z)).with(NUW));
  }

  /** The same, signed. */
  @Fold
  Rule factorSignedAddend(@AnyOf({SMIN, SMAX}) Binary<Int> op, Int x, Int y, Int z) {
    return match(op.of(oneUse(add(x, y).with(NSW)), oneUse(add(x, z).with(NSW))))
        .to(add(x, op.of(y, z)).with(NSW));
  }

  /** max(min(x, c + 1), c) → x above c ? c + 1 : c. */
  @Fold(on = Stage.IR)
  Rule clampToTwo(Extreme r, Int x, IntConst a, IntConst b) {
    return match(r.op.of(oneUse(r.opposite.of(x, a)), b))
        .when(r.order.holds(a, b), r.order.holdsIfLess().pick(a.plus(1), a.minus(1)).eq(b))
        .to(select(icmp(r.order, x, b), a, b));
  }

  /** x + y - min(x, y) → max(x, y). */
  @Fold
  Rule otherExtreme(Extreme r, Int x, Int y) {
    return match(either(sub(add(x, y), r.op.of(x, y)), xor(xor(x, y), r.op.of(x, y))))
        .to(r.opposite.of(x, y));
  }

  /** (umax(x, y)) - y → usubSat(x, y), and its other spellings. */
  @Fold
  Rule excess(Int x, Int y) {
    return match(either(sub(oneUse(umax(x, y)), y), sub(x, oneUse(umin(x, y))))).to(usubSat(x, y));
  }

  /** y - (umax(x, y)) → -usubSat(x, y), and its other spellings. */
  @Fold
  Rule shortfall(Int x, Int y) {
    return match(either(sub(y, oneUse(umax(x, y))), sub(oneUse(umin(x, y)), x)))
        .to(neg(usubSat(x, y)));
  }

  /** umax(x, c) - c → usub.sat(x, c). */
  @Fold
  Rule excessOverConstant(Int x, IntConst c, IntConst d) {
    return match(add(oneUse(umax(x, c)), d)).when(d.eq(c.negate())).to(usubSat(x, c));
  }

  /** smax(x, y) - smin(x, y) → abs(x - y), where it does not wrap. */
  @Fold
  Rule distance(@Widths(min = 2) Int x, Int y) {
    Int difference = sub(oneUse(smax(x, y)), oneUse(smin(x, y)));
    return match(difference)
        .when(difference.has(NSW).or(difference.has(NUW)))
        .to(abs(sub(x, y).with(NSW)).with(MIN_POISON));
  }

  /** smax(x, -x) → abs(x). */
  @Fold
  Rule magnitudeByMaximum(@AnyOf({SMAX, UMIN}) Binary<Int> op, Int x) {
    return match(op.of(x, neg(x))).to(abs(x));
  }

  /** abs(-x) → abs(x), and likewise a choice of sign. */
  @Fold
  Rule magnitudeOfNegation(Bool s, Int x) {
    Int magnitude = abs(either(neg(x), select(s, x, neg(x)), select(s, neg(x), x)));
    return match(magnitude).to(abs(x).withFlagsOf(magnitude));
  }

  /** abs(abs(x)) → abs(x). */
  @Fold
  Rule magnitudeTwice(Int x) {
    Int inner = abs(x);
    return match(abs(inner)).to(inner);
  }

  /** abs(x) → x or -x, where its sign is known. */
  @Fold
  Rule magnitudeBySign(Int x) {
    Int magnitude = abs(x);
    return match(magnitude)
        .when(isNonNegative(x))
        .to(x)
        .orWhen(signedMax(x).sle(lit(0)))
        .to(neg(x).with(NSW, magnitude.has(MIN_POISON)));
  }

  /** A truth value is its own magnitude. */
  @Fold
  Rule magnitudeOfTruth(Bool s) {
    return match(abs(s)).to(s);
  }

  /** abs(sext(x)) → zext(abs(x)). */
  @Fold(on = Stage.IR)
  Rule magnitudeBeforeExtension(Int x, IntType wide) {
    return match(abs(oneUse(sext(x, wide)))).to(zext(abs(x), wide));
  }

  /** abs(abs(x) * y) → abs(x * y). */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule magnitudeOfFactor(Int x, Int y) {
    return match(abs(oneUse(mul(abs(x), y)))).to(abs(mul(x, y)));
  }

  /** smin(-x, -y) → -smax(x, y), where neither wraps. */
  @Fold
  Rule ofNegations(Extreme r, Int x, Int y) {
    return match(r.op.of(oneUse(neg(x).with(NSW)), neg(y).with(NSW)))
        .when(r.order.isSigned())
        .to(neg(r.opposite.of(x, y)).with(NSW));
  }

  /** umin(x shl n, y shl n) → umin(x, y) shl n, where neither wraps. */
  @Fold
  Rule factorShifted(@AnyOf({UMIN, UMAX}) Binary<Int> op, Int x, Int y, Int n) {
    return match(op.of(oneUse(shl(x, n).with(NUW)), oneUse(shl(y, n).with(NUW))))
        .to(shl(op.of(x, y), n).with(NUW));
  }

  /** umin(x shl y, x shl z) → x shl umin(y, z), where neither wraps. */
  @Fold
  Rule factorShift(@AnyOf({UMIN, UMAX}) Binary<Int> op, @Widths({8, 16, 32}) Int x, Int y, Int z) {
    return match(op.of(oneUse(shl(x, y).with(NUW)), oneUse(shl(x, z).with(NUW))))
        .to(shl(x, op.of(y, z)).with(NUW));
  }

  /** umax(x, x ^ bit) → x | bit. */
  @Fold
  Rule withBitSet(Int x, IntConst c) {
    return match(umax(x, xor(x, c))).when(c.isPowerOfTwo()).to(or(x, c));
  }

  /** umin(x, x ^ bit) → x and ~bit. */
  @Fold
  Rule withBitClear(Int x, IntConst c) {
    return match(umin(x, xor(x, c))).when(c.isPowerOfTwo()).to(and(x, c.not()));
  }

  /** (x + y) - umin(y, z) → x + usub.sat(y, z). */
  @Fold
  Rule excessInSum(Int x, Int y, Int z) {
    return match(sub(oneUse(add(x, y)), oneUse(umin(y, z)))).to(add(x, usubSat(y, z)));
  }

  /** min(max(x, y), either of x and y) → the latter. */
  @Fold
  Rule ofOppositeAndAny(
      Extreme r, @AnyOf({SMIN, SMAX, UMIN, UMAX}) Binary<Int> other, Int x, Int y) {
    Int chosen = other.of(x, y);
    return match(r.op.of(r.opposite.of(x, y), chosen)).to(chosen);
  }
}
