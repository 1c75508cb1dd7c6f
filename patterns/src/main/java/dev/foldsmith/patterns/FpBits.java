package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Floating-point numbers seen as their bits. */
@Patterns
final class FpBits {

  /** Flipping the sign bit negates. */
  @Fold(on = Stage.IR)
  Rule flipSign(Fp x, IntConst k) {
    return match(bitcast(xor(bitcast(x, typeOf(k)), k), typeOf(x)))
        .when(k.isSignedMin())
        .to(fneg(x));
  }

  /** Clearing it gives the magnitude. */
  @Fold(on = Stage.IR)
  Rule clearSign(Fp x, IntConst k) {
    return match(bitcast(and(bitcast(x, typeOf(k)), k), typeOf(x)))
        .when(k.isSignedMax())
        .to(fabs(x));
  }

  /** Setting it gives the negated magnitude. */
  @Fold(on = Stage.IR)
  Rule setSign(Fp x, IntConst k) {
    return match(bitcast(oneUse(or(bitcast(x, typeOf(k)), k)), typeOf(x)))
        .when(k.isSignedMin())
        .to(fneg(fabs(x)));
  }

  /** Joining the sign bit of x to a number without one is copysign. */
  @Fold(on = Stage.IR)
  Rule borrowSign(Fp x, Int i, IntConst k) {
    return match(bitcast(or(and(bitcast(x, typeOf(k)), k), i), typeOf(x)))
        .when(k.isSignedMin(), isNonNegative(i))
        .to(copysign(bitcast(i, typeOf(x)), x));
  }

  /** The sign bit of x is set ? -c : c → copysign(c, x). */
  @Fold(on = Stage.IR)
  Rule constantBySign(Pred r, Fp x, FpConst a, FpConst b, IntConst k) {
    Pred given = r;
    return match(select(oneUse(icmp(r, bitcast(x, typeOf(k)), k)), a, b))
        .when(Orders.testsSign(r, k), a.is(b.negate()), a.isSignSet().xor(given.holdsIfGreater()))
        .to(copysign(a.magnitude(), x))
        .orWhen(Orders.testsSign(r, k), a.is(b.negate()))
        .to(copysign(a.magnitude(), fneg(x)));
  }

  /** The sign bit of x is set ? -x : x → |x|, and the reverse is -|x|. */
  @Fold(on = Stage.IR)
  Rule magnitudeBySign(Arm arm, Pred r, Fp x, IntConst k) {
    return match(arm.of(icmp(r, bitcast(x, typeOf(k)), k), fneg(x), x))
        .when(Orders.testsSign(r, k), arm.given(r).holdsIfLess())
        .to(fabs(x))
        .orWhen(Orders.testsSign(r, k))
        .to(fneg(fabs(x)));
  }

  /** Widening may keep the sign of a NaN, so long as no other code sees whether it did. */
  @Fold(on = Stage.IR)
  Rule signOfWidened(Pred r, Fp x, IntConst k) {
    return match(icmp(r, oneUse(bitcast(oneUse(fpext(as(FLOAT, x), DOUBLE)), I64)), k))
        .when(Orders.testsSign(r, k), neverFlushes(x))
        .to(icmp(r, bitcast(x, I32), k.trunc(I32)));
  }

  /** Only +0.0 has no bit set. */
  @Fold(on = Stage.IR)
  Rule zeroBits(Pred r, Fp x, IntType out) {
    return match(icmp(r, oneUse(bitcast(x, out)), lit(0)))
        .when(r.is(EQ))
        .to(isFpClass(x, POSITIVE_ZERO))
        .orWhen(r.is(NE))
        .to(isFpClass(x, POSITIVE_ZERO.complement()));
  }

  /** The classes of a number say what its sign is, and a zero has no other bit. */
  @Fact
  Rule signOfClasses(Fp x, IntType out) {
    IntConst none = zero(out), sign = none.signedMin();
    return match(bitcast(x, out))
        .hasZeros(
            isAlways(x, POSITIVE).pick(sign, none).or(isAlways(x, ANY_ZERO).pick(sign.not(), none)))
        .hasOnes(isAlways(x, NEGATIVE).pick(sign, none));
  }

  /** A magnitude has no sign, even if it is NaN. */
  @Fact
  Rule signOfMagnitude(Fp x, IntType out) {
    return match(bitcast(fabs(x), out)).hasZeros(zero(out).signedMin());
  }

  /** Its negation has one. */
  @Fact
  Rule signOfNegatedMagnitude(Fp x, IntType out) {
    Fp minus = fneg(fabs(x));
    return match(bitcast(minus, out)).when(minus.has(NSZ).not()).hasOnes(zero(out).signedMin());
  }

  /** A known sign bit rules out the classes of the other sign. */
  @Fact
  Rule classesOfBits(Int i, FpType to) {
    return match(bitcast(i, to))
        .isNever(
            isNonNegative(i).pick(NEGATIVE, NO_CLASS).or(isNegative(i).pick(POSITIVE, NO_CLASS)));
  }
}
