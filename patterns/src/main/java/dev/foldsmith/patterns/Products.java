package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Products: signs, factoring, and factors that are powers of two or truth values. */
@Patterns
final class Products {
  /** Truth values multiply by and. */
  @Fold
  Rule ofTruthValues(Bool s, Bool t) {
    return match(mul(s, t)).to(and(s, t));
  }

  /** -x * -y → x * y. */
  @Fold
  Rule ofNegations(Int x, Int y) {
    return match(mul(neg(x), neg(y))).to(mul(x, y));
  }

  /** -x * c → x * -c. */
  @Fold
  Rule negateConstant(Int x, IntConst c) {
    return match(mul(neg(x), c)).to(mul(x, c.negate()));
  }

  /** -x * y → -(x * y). */
  @Fold
  Rule hoistNegation(Int x, Int y) {
    return match(mul(oneUse(neg(x)), y)).when(isConstant(y).not()).to(neg(mul(x, y)));
  }

  /** (x shl a) * b → x * (b shl a). */
  @Fold
  Rule ofShifted(Int x, IntConst a, IntConst b) {
    return match(mul(shl(x, a), b)).to(mul(x, b.shl(a)));
  }

  /** (x * a) shl b → x * (a shl b). */
  @Fold
  Rule shiftProduct(Int x, IntConst a, IntConst b) {
    return match(shl(mul(x, a), b)).to(mul(x, a.shl(b)));
  }

  /** x * (1 shl n) → x shl n. */
  @Fold
  Rule byShiftedOne(Int x, Int n) {
    Int product = mul(x, shl(lit(1), n));
    return match(product).to(shl(x, n).with(NUW, product.has(NUW)));
  }

  /** (x + a) * b → x * b + a * b. */
  @Fold(on = Stage.IR)
  Rule distribute(Int x, IntConst a, IntConst b) {
    return match(mul(oneUse(add(x, a)), b)).to(add(mul(x, b), a.times(b)));
  }

  /** x * c + x → x * (c + 1). */
  @Fold
  Rule addOnceMore(Int x, IntConst c) {
    return match(either(add(mul(x, c), x), or(mul(x, c), x).with(DISJOINT))).to(mul(x, c.plus(1)));
  }

  /** (x shl c) + x → x * (2^c + 1). */
  @Fold(on = Stage.IR)
  Rule addToShifted(Int x, IntConst c) {
    return match(add(oneUse(shl(x, c)), x)).to(mul(x, lit(1).shl(c).plus(1)));
  }

  /** x * c - x → x * (c - 1). */
  @Fold
  Rule subtractOnce(Int x, IntConst c) {
    return match(sub(mul(x, c), x)).to(mul(x, c.minus(1)));
  }

  /** x - x * c → x * (1 - c). */
  @Fold
  Rule subtractMultiple(Int x, IntConst c) {
    return match(sub(x, mul(x, c))).to(mul(x, lit(1).minus(c)));
  }

  /** (x shl c) - x → x * (2^c - 1). */
  @Fold(on = Stage.IR)
  Rule subtractFromShifted(Int x, IntConst c) {
    return match(sub(oneUse(shl(x, c)), x)).to(mul(x, lit(1).shl(c).minus(1)));
  }

  /** x * y + x * z → x * (y + z). */
  @Fold
  Rule factor(@AnyOf({ADD, SUB}) Binary<Int> op, Int x, Int y, Int z) {
    Int left = mul(x, y);
    Int right = mul(x, z);
    return match(op.of(left, right))
        .when(hasOneUse(left).or(hasOneUse(right)).or(isConstant(y).and(isConstant(z))))
        .to(mul(x, op.of(y, z)));
  }

  /** x * a + (x shl b) → x * (a + 2^b). */
  @Fold
  Rule factorWithShift(Int x, IntConst a, IntConst b) {
    return match(add(mul(x, a), shl(x, b))).to(mul(x, a.plus(lit(1).shl(b))));
  }

  /** (x shl n) + (y shl n) → (x + y) shl n. */
  @Fold
  Rule factorShift(@AnyOf({ADD, SUB}) Binary<Int> op, Int x, Int y, Int n) {
    Int left = shl(x, n);
    Int right = shl(y, n);
    return match(op.of(left, right))
        .when(hasOneUse(left).or(hasOneUse(right)))
        .to(shl(op.of(x, y), n));
  }

  /** x * zext(s) → s ? x : 0. */
  @Fold(on = Stage.IR)
  Rule byTruth(Bool s, Int x) {
    return match(mul(x, zext(s, typeOf(x)))).to(select(s, x, lit(0)));
  }

  /** x * sext(s) → s ? -x : 0. */
  @Fold(on = Stage.IR)
  Rule bySignedTruth(Bool s, Int x) {
    return match(mul(x, oneUse(sext(s, typeOf(x))))).to(select(s, neg(x), lit(0)));
  }

  /** min(x, y) op max(x, y) → x op y. */
  @Fold
  Rule ofBothExtremes(@AnyOf({ADD, MUL, AND, OR, XOR}) Binary<Int> op, Int x, Int y) {
    return match(either(op.of(smin(x, y), smax(x, y)), op.of(umin(x, y), umax(x, y))))
        .to(op.of(x, y));
  }

  /** (x shr a) * b → x * (b shr a), where neither loses a bit. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofExactShift(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, IntConst a, IntConst b) {
    return match(mul(shr.of(x, a).with(EXACT), b))
        .when(b.intersects(a.lowBits()).not(), b.isNegative().not(), a.ult(widthOf(x)))
        .to(mul(x, b.lshr(a)));
  }

  /** x * (sign | 1) → abs(x). */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule byOwnSign(Int x, IntConst c) {
    return match(mul(x, or(ashr(x, c), lit(1)))).when(c.eq(widthOf(x).minus(1))).to(abs(x));
  }

  /** x * (s ? 1 : -1) → s ? x : -x. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule byChosenSign(Arm arm, Bool s, Int x) {
    return match(mul(x, oneUse(arm.ofInts(s, lit(1), lit(-1)))))
        .when(isConstant(x).not())
        .to(arm.of(s, x, neg(x)));
  }

  /** ext(s) * ext(t) → zext(s and t). */
  @Fold(on = Stage.IR)
  Rule ofTruths(@AnyOf({ZEXT, SEXT}) Cast ext, Bool s, Bool t, IntType wide) {
    return match(mul(ext.of(s, wide), ext.of(t, wide))).to(zext(and(s, t), wide));
  }

  /** zext(s) * sext(t) → sext(s and t). */
  @Fold(on = Stage.IR)
  Rule ofMixedTruths(Bool s, Bool t, IntType wide) {
    return match(mul(zext(s, wide), sext(t, wide))).to(sext(and(s, t), wide));
  }

  /** y * (x lshr (width - 1)) → x is negative ? y : 0. */
  @Fold(on = Stage.IR)
  Rule bySignBit(@Widths(min = 2) Int x, Int y, IntConst c) {
    return match(mul(oneUse(lshr(x, c)), y))
        .when(c.eq(widthOf(x).minus(1)))
        .to(select(icmp(SLT, x, lit(0)), y, lit(0)));
  }

  /** x * zext(1 shl n) → x shl zext(n). */
  @Fold(on = Stage.IR)
  Rule byExtendedShift(@Widths({16, 32, 64}) Int x, @Widths({8, 16, 32}) Int n) {
    return match(mul(x, oneUse(zext(shl(lit(1), n))))).to(shl(x, zext(n, typeOf(x))));
  }

  /** (x | a) * b → x * b + a * b, where the or is disjoint. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule distributeDisjoint(Int x, IntConst a, IntConst b) {
    return match(mul(oneUse(or(x, a).with(DISJOINT)), b)).to(add(mul(x, b), a.times(b)));
  }

  /** abs(x) * abs(x) → x * x. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule squareOfMagnitude(Int x) {
    Int size = abs(x);
    return match(mul(size, size)).when(notUndef(x)).to(mul(x, x));
  }

  /** (x and 1) * (y and 1) → x and y and 1. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofLowestBits(@Widths(min = 2) Int x, Int y) {
    return match(mul(oneUse(and(x, lit(1))), oneUse(and(y, lit(1))))).to(and(and(x, y), lit(1)));
  }

  /**
   * (x / a) * b → x * (b / a) or x / (a / b), where the division is exact and one divides the
   * other.
   */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 5, because = "wide products and quotients of variables")
  Rule ofExactQuotient(Signedness v, Int x, IntConst a, IntConst b) {
    Condition arePositive = a.sgt(lit(0)).and(b.sgt(lit(0)));
    return match(mul(v.div(x, a).with(EXACT), b))
        .when(arePositive, b.urem(a).isZero())
        .to(mul(x, b.udiv(a)))
        .orWhen(arePositive, a.urem(b).isZero())
        .to(v.div(x, a.udiv(b)).with(EXACT));
  }
}
