package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Quotients and remainders. */
@Patterns
final class Quotients {
  /** A divisor that is 0 or 1 must be 1. */
  @Fold
  Rule byTruth(@AnyOf({UDIV, SDIV}) Binary<Int> div, Bool s, Int x) {
    return match(div.of(x, zext(s, typeOf(x)))).to(x);
  }

  /** Likewise a truth value as divisor. */
  @Fold
  Rule ofTruthValues(@AnyOf({UDIV, SDIV}) Binary<Int> div, Bool s, Bool t) {
    return match(div.of(s, t)).to(s);
  }

  /** Nothing remains of a division by 1 or -1. */
  @Fold
  Rule remainderByTruth(@AnyOf({UREM, SREM}) Binary<Int> rem, Bool s, Bool t) {
    return match(rem.of(s, t)).to(FALSE);
  }

  /** The same, for an extended truth value. */
  @Fold
  Rule remainderByExtendedTruth(Bool s, Int x) {
    return match(
            either(
                urem(x, zext(s, typeOf(x))),
                srem(x, zext(s, typeOf(x))),
                srem(x, sext(s, typeOf(x)))))
        .to(lit(0));
  }

  /** x / (s ? y : 0) → x / y. */
  @Fold
  Rule byChoiceOfZero(@AnyOf({UDIV, SDIV, UREM, SREM}) Binary<Int> op, Bool s, Int x, Int y) {
    return match(op.of(x, either(select(s, y, lit(0)), select(s, lit(0), y)))).to(op.of(x, y));
  }

  /** k / (s ? a : b) → s ? k / a : k / b. */
  @Fold
  Rule constantByChoice(
      @AnyOf({UDIV, SDIV, UREM, SREM}) Binary<Int> op, Bool s, IntConst a, IntConst b, IntConst k) {
    return match(op.of(k, select(s, a, b)))
        .when(a.ne(0), b.ne(0), k.isSignedMin().not())
        .to(select(s, op.of(k, a), op.of(k, b)));
  }

  /** x / y → 0, where x below y. */
  @Fold
  Rule ofSmall(Int x, Int y) {
    return match(udiv(x, y)).when(unsignedMax(x).ult(unsignedMin(y))).to(lit(0));
  }

  /** x % y → x, where x below y. */
  @Fold
  Rule remainderOfSmall(Int x, Int y) {
    return match(urem(x, y)).when(unsignedMax(x).ult(unsignedMin(y))).to(x);
  }

  /** x / c → 0, where x is nearer zero than c. */
  @Fold
  Rule ofSmallSigned(Int x, IntConst c) {
    return match(sdiv(x, c))
        .when(signedMax(x).slt(c.abs()), signedMin(x).sgt(c.abs().negate()))
        .to(lit(0));
  }

  /** x % c → x, where x is nearer zero than c. */
  @Fold
  Rule remainderOfSmallSigned(Int x, IntConst c) {
    return match(srem(x, c))
        .when(signedMax(x).slt(c.abs()), signedMin(x).sgt(c.abs().negate()))
        .to(x);
  }

  /** x / c → zext(x ≥ c), where c has its highest bit. */
  @Fold
  Rule byLarge(@Widths(min = 2) Int x, IntConst c) {
    return match(udiv(x, c))
        .when(c.isNegative(), c.isPowerOfTwo().not())
        .to(zext(icmp(UGE, x, c), typeOf(x)));
  }

  /** x / lowest → zext(x == lowest). */
  @Fold
  Rule byLowest(@Widths(min = 2) Int x, IntConst c) {
    return match(sdiv(x, c)).when(c.isSignedMin()).to(zext(icmp(EQ, x, c), typeOf(x)));
  }

  /** x % -c → x % c. */
  @Fold
  Rule remainderIgnoresSign(Int x, IntConst c) {
    return match(srem(x, c)).when(c.isNegative(), c.isSignedMin().not()).to(srem(x, c.negate()));
  }

  /** 1 % x → zext(x != 1). */
  @Fold
  Rule remainderOfOne(@Widths(min = 2) Int x) {
    return match(urem(lit(1), x)).to(zext(icmp(NE, x, lit(1)), typeOf(x)));
  }

  /** x / (1 shl n) → x lshr n. */
  @Fold
  Rule byShiftedOne(Int x, Int n) {
    return match(udiv(x, shl(lit(1), n))).to(lshr(x, n));
  }

  /** x % y → x and (y - 1), where y is a power of two. */
  @Fold(on = Stage.IR)
  Rule remainderByShiftedOne(Int x, Int y) {
    return match(urem(x, y))
        .when(isConstant(y).not(), hasAtMostOneBit(y), notUndef(y))
        .to(and(x, add(y, lit(-1))));
  }

  /** x / -x → -1, where the negation does not wrap. */
  @Fold
  Rule byOwnNegation(Int x) {
    return match(either(sdiv(x, neg(x).with(NSW)), sdiv(neg(x).with(NSW), x))).to(lit(-1));
  }

  /** srem(x, -x) → 0, and its other spellings. */
  @Fold
  Rule remainderByOwnNegation(Int x) {
    return match(either(srem(x, neg(x)), srem(neg(x), x))).to(lit(0));
  }

  /** (x % y) % y → x % y. */
  @Fold
  Rule remainderTwice(Signedness v, Int x, Int y) {
    Int inner = v.rem(x, y);
    return match(v.rem(inner, y)).to(inner);
  }

  /** (x % y) / y → 0. */
  @Fold
  Rule ofRemainder(Signedness v, Int x, Int y) {
    return match(v.div(v.rem(x, y), y)).to(lit(0));
  }

  /** (x * y) / y → x, where the product does not wrap. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule undoProduct(Signedness v, Int x, Int y) {
    return match(v.div(mul(x, y).with(v.noWrap), y)).to(x);
  }

  /** (x * y) % y → 0, where the product does not wrap. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule remainderOfMultiple(Signedness v, Int x, Int y) {
    return match(v.rem(either(mul(x, y).with(v.noWrap), shl(y, x).with(v.noWrap)), y)).to(lit(0));
  }

  /** (x / y) * y → x, where the division is exact. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule undoExactQuotient(Signedness v, Int x, Int y) {
    return match(mul(v.div(x, y).with(EXACT), y)).to(x);
  }

  /** x - (x / y) * y → x % y. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule spellRemainder(Signedness v, Int x, Int y) {
    return match(sub(x, mul(v.div(x, y), y))).to(v.rem(x, y));
  }

  /** x + (x / c) * -c → x % c. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule spellRemainderByConstant(Signedness v, Int x, IntConst c, IntConst d) {
    return match(add(x, mul(v.div(x, c), d))).when(d.eq(c.negate())).to(v.rem(x, c));
  }

  /** x + ((x / -2^n) shl n) → x % 2^n. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule spellRemainderByShift(Int x, IntConst c, IntConst d) {
    return match(add(x, shl(sdiv(x, c), d))).when(c.eq(lit(-1).shl(d))).to(srem(x, c.negate()));
  }

  /** (x / a) / b → x / (a * b). */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule mergeDivisors(Int x, IntConst a, IntConst b) {
    return match(udiv(udiv(x, a), b))
        .when(a.timesOverflowsUnsigned(b))
        .to(lit(0))
        .otherwise(udiv(x, a.times(b)));
  }

  /** The same, signed. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule mergeSignedDivisors(Int x, IntConst a, IntConst b) {
    return match(sdiv(sdiv(x, a), b)).when(a.timesOverflowsSigned(b).not()).to(sdiv(x, a.times(b)));
  }

  /** (x * a) / b → x * (a / b) or x / (b / a), where one divides the other. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule reduce(Int x, IntConst a, IntConst b) {
    return match(udiv(mul(x, a).with(NUW), b))
        .when(a.urem(b).isZero())
        .to(mul(x, a.udiv(b)).with(NUW))
        .orWhen(b.urem(a).isZero())
        .to(udiv(x, b.udiv(a)));
  }

  /** The same, signed. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule reduceSigned(Int x, IntConst a, IntConst b) {
    return match(sdiv(mul(x, a).with(NSW), b))
        .when(a.srem(b).isZero(), b.ne(-1))
        .to(mul(x, a.sdiv(b)).with(NSW))
        .orWhen(b.srem(a).isZero(), a.ne(-1))
        .to(sdiv(x, b.sdiv(a)));
  }

  /** (x * a) % b → 0, where b divides a. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule remainderOfConstantMultiple(Int x, IntConst a, IntConst b) {
    return match(urem(mul(x, a).with(NUW), b)).when(a.urem(b).isZero()).to(lit(0));
  }

  /** The same, signed. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule remainderOfSignedMultiple(Int x, IntConst a, IntConst b) {
    return match(srem(mul(x, a).with(NSW), b)).when(a.srem(b).isZero()).to(lit(0));
  }

  /** (x * y) / (x * z) → y / z, where neither wraps. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule cancelFactor(Int x, Int y, Int z) {
    return match(udiv(mul(x, y).with(NUW), mul(x, z).with(NUW))).to(udiv(y, z));
  }

  /** (x * a) % (x * b) → x * (a % b), where the greater product does not wrap. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule remainderOfMultiples(Int x, IntConst a, IntConst b) {
    return commonMultiple(x, mul(x, a), a, mul(x, b), b);
  }

  /** The same, with a shift for the divisor. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule remainderOfShiftedMultiple(Int x, IntConst a, IntConst b) {
    return commonMultiple(x, mul(x, a), a, shl(x, b), lit(1).shl(b));
  }

  /** The same, with a shift for the dividend. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule remainderByMultiple(Int x, IntConst a, IntConst b) {
    return commonMultiple(x, shl(x, a), lit(1).shl(a), mul(x, b), b);
  }

  /** The same, signed. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule signedRemainderOfMultiples(Int x, IntConst a, IntConst b) {
    Int dividend = mul(x, a);
    Int divisor = mul(x, b);
    return match(srem(dividend, divisor))
        .when(dividend.has(NSW), a.srem(b).isZero())
        .to(lit(0))
        .orWhen(divisor.has(NSW), a.srem(b).eq(a))
        .to(mul(x, a))
        .orWhen(dividend.has(NSW), divisor.has(NSW))
        .to(mul(x, a.srem(b)));
  }

  /** x % a + ((x / a) % b) * a → x % (a * b). */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule joinDigits(Int x, IntConst a, IntConst b) {
    return match(add(urem(x, a), mul(urem(udiv(x, a), b), a)))
        .when(a.timesOverflowsUnsigned(b).not())
        .to(urem(x, a.times(b)));
  }

  /** The same, signed. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule joinSignedDigits(Int x, IntConst a, IntConst b) {
    return match(add(srem(x, a), mul(srem(sdiv(x, a), b), a)))
        .when(a.timesOverflowsSigned(b).not())
        .to(srem(x, a.times(b)));
  }

  /** zext(x) / zext(y) → zext(x / y). */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule beforeExtension(@AnyOf({UDIV, UREM}) Binary<Int> op, Int x, Int y, IntType wide) {
    Int left = zext(x, wide);
    Int right = zext(y, wide);
    return match(op.of(left, right))
        .when(hasOneUse(left).or(hasOneUse(right)))
        .to(zext(op.of(x, y), wide));
  }

  /** zext(x) / c → zext(x / c), where c fits. */
  @Fold
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule constantBeforeExtension(
      @AnyOf({UDIV, UREM}) Binary<Int> op, Int x, IntConst c, IntType wide) {
    return match(op.of(oneUse(zext(x, wide)), c))
        .when(c.fitsUnsigned(typeOf(x)), c.isPowerOfTwo().not())
        .to(zext(op.of(x, c.trunc(typeOf(x))), wide));
  }

  /** The remainder of x * a by x * b, however they are spelled. */
  static Rule commonMultiple(Int x, Int dividend, IntConst a, Int divisor, IntConst b) {
    return match(urem(dividend, divisor))
        .when(dividend.has(NUW).and(a.uge(b)).or(divisor.has(NUW).and(a.ult(b))))
        .to(mul(x, a.urem(b)));
  }
}
