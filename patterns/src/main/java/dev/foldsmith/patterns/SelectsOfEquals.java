package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Choices whose arms agree where a test for equality takes the special one. */
@Patterns
final class SelectsOfEquals {
  /** x == k ? k op a : x op a → x op a. */
  @Fold(on = Stage.IR)
  Rule operationEitherWay(Evaluated e, Int x, IntConst k, IntConst a, IntConst c) {
    return match(ifEqual(x, k, c, e.op.of(x, a))).when(e.gives(k, a, c)).to(e.op.of(x, a));
  }

  /** x == k ? x op a : z → x == k ? k op a : z. */
  @Fold(on = Stage.IR)
  Rule operationOfKnown(Evaluated e, Int x, IntConst k, IntConst a, Int z) {
    Bool test = icmp(EQ, x, k);
    return match(select(test, e.op.of(x, a), z))
        .when(isConstant(x).not())
        .to(select(test, e.op.of(k, a), z));
  }

  /** x == k ? ext(k) : ext(x) → ext(x). */
  @Fold(on = Stage.IR)
  Rule extensionEitherWay(Widening w, Int x, IntConst k, IntConst c) {
    return match(ifEqual(x, k, c, w.cast.of(x, typeOf(c))))
        .when(w.of(k, typeOf(c)).eq(c))
        .to(w.cast.of(x, typeOf(c)));
  }

  /** x == 0 ? 0 : f(x) → f(x), where f keeps zero. */
  @Fold(on = Stage.IR)
  Rule zeroEitherWay(
      @AnyOf({ABS, CTPOP, BSWAP, BITREVERSE}) Unary<Int> f, @Widths({8, 16, 32, 64}) Int x) {
    Int result = f.of(x);
    return match(ifEqual(x, lit(0), lit(0), result)).to(result);
  }

  /** x == 0 ? ±abs(x) : ∓abs(x) → the second. */
  @Fold(on = Stage.IR)
  Rule magnitudeOfZero(Int x) {
    Int size = abs(x), minus = neg(size);
    return match(ifEqual(x, lit(0), either(lit(0), size), minus)).to(minus);
  }

  /** x == 0 ? 0 : x op y → x op freeze(y), where zero absorbs y. */
  @Fold(on = Stage.IR)
  Rule zeroAbsorbs(@AnyOf({MUL, AND, UMIN}) Binary<Int> op, @Widths(min = 2) Int x, Int y) {
    Int result = op.of(x, y);
    return match(select(icmp(EQ, x, lit(0)), lit(0), oneUse(result)))
        .to(op.of(x, freeze(y)).withFlagsOf(result));
  }

  /** y == 1 ? x * y : z → y == 1 ? x : z, and likewise a quotient. */
  @Fold(on = Stage.IR)
  Rule unitInArm(
      @AnyOf({MUL, UDIV, SDIV}) Binary<Int> op,
      Arm arm,
      Pred p,
      @Widths({8, 16, 32, 64}) Int x,
      Int y,
      Int z) {
    Bool test = icmp(p, y, lit(1));
    return match(arm.of(test, op.of(x, y), z)).when(arm.given(p).is(EQ)).to(arm.of(test, x, z));
  }

  /** y == -1 ? x and y : z → y == -1 ? x : z. */
  @Fold(on = Stage.IR)
  Rule fullMaskInArm(Arm arm, Pred p, Int x, Int y, Int z) {
    Bool test = icmp(p, y, lit(-1));
    return match(arm.of(test, and(x, y), z)).when(arm.given(p).is(EQ)).to(arm.of(test, x, z));
  }

  /** y != 0 ? z : x op y → y != 0 ? z : x. */
  @Fold(on = Stage.IR)
  Rule zeroInSecondArm(
      @AnyOf({ADD, SUB, OR, XOR, SHL, LSHR, ASHR}) Binary<Int> op, Int x, Int y, Int z) {
    Bool test = icmp(NE, y, lit(0));
    return match(select(test, z, op.of(x, y))).to(select(test, z, x));
  }

  /** y == -1 ? x : x and y → x and y. */
  @Fold(on = Stage.IR)
  Rule fullMaskEitherWay(Int x, Int y) {
    Int result = and(x, y);
    return match(ifEqual(y, lit(-1), x, result)).to(result);
  }

  /** y == 1 ? x : x * y → x * y. */
  @Fold(on = Stage.IR)
  Rule unitEitherWay(Int x, Int y) {
    return match(ifEqual(y, lit(1), x, mul(x, y))).to(mul(x, y));
  }

  /** x == y ? x - y : z → x == y ? 0 : z, and likewise xor. */
  @Fold(on = Stage.IR)
  Rule differenceOfEquals(@AnyOf({SUB, XOR}) Binary<Int> op, Int x, Int y, Int z) {
    Bool test = icmp(EQ, x, y);
    return match(select(test, op.of(x, y), z)).to(select(test, lit(0), z));
  }

  /** x == y ? x op y : z → x == y ? x : z, where x op x is x. */
  @Fold(on = Stage.IR)
  Rule idempotentOfEquals(@AnyOf({AND, OR}) Binary<Int> op, Int x, Int y, Int z) {
    Bool test = icmp(EQ, x, y);
    return match(select(test, op.of(x, y), z))
        .when(isConstant(y).not(), notUndef(x))
        .to(select(test, x, z));
  }

  /** x == y ? x : x | y → x | y. */
  @Fold(on = Stage.IR)
  Rule unionEitherWay(Int x, Int y) {
    return match(ifEqual(x, y, x, or(x, y))).to(or(x, y));
  }

  /** x == y ? y op z : x op z → x op z. */
  @Fold(on = Stage.IR)
  Rule sameOperationOfEquals(@AnyOf({ADD, SUB, AND, OR, XOR}) Binary<Int> op, Int x, Int y, Int z) {
    Int special = op.of(y, z), general = op.of(x, z);
    return match(select(icmp(EQ, x, y), special, general))
        .to(op.of(x, z).withFlagsOf(special, general));
  }

  /** (x and y) == 0 ? x op y : x op' y → the second: without common bits, or, xor and add agree. */
  @Fold(on = Stage.IR)
  Rule withoutCommonBits(
      @AnyOf({OR, XOR, ADD}) Binary<Int> special,
      @AnyOf({OR, XOR, ADD}) Binary<Int> general,
      Int x,
      Int y) {
    Int result = general.of(x, y);
    return match(select(icmp(EQ, and(x, y), lit(0)), special.of(x, y), result)).to(result);
  }

  /** (x | y) == 0 ? x op y : x op' y → the second: all are zero there. */
  @Fold(on = Stage.IR)
  Rule withoutAnyBits(@AnyOf({AND, XOR}) Binary<Int> op, Int x, Int y) {
    Int result = op.of(x, y);
    return match(select(icmp(EQ, or(x, y), lit(0)), either(lit(0), and(x, y), xor(x, y)), result))
        .to(result);
  }

  /** n == 0 ? x : fshl(x, y, n) → fshl(x, y, n), where y is x or not poison. */
  @Fold(on = Stage.IR)
  Rule leftFunnelEitherWay(@Widths({8, 16, 32, 64}) Int x, Int y, Int n) {
    Int shifted = fshl(x, y, n);
    return match(ifEqual(n, lit(0), x, shifted)).when(notPoison(y)).to(shifted);
  }

  /** n == 0 ? fshl(x, y, n) : x → x, and likewise fshr. */
  @Fold(on = Stage.IR)
  Rule idleFunnel(@Widths({8, 16, 32, 64}) Int x, Int y, Int n) {
    return match(ifEqual(n, lit(0), either(fshl(x, y, n), fshr(y, x, n)), x)).to(x);
  }

  /** n == 0 ? x : shl(x, n) | lshr(y, width - n) → fshl(x, freeze(y), n). */
  @Fold(on = Stage.IR)
  Rule guardedLeftFunnel(@Widths({8, 16, 32}) Int x, Int y, Int n, IntConst w) {
    return match(select(icmp(EQ, n, lit(0)), x, oneUse(or(shl(x, n), lshr(y, sub(w, n))))))
        .when(w.eq(widthOf(x)))
        .to(fshl(x, freeze(y), n));
  }

  /** n == 0 ? y : shl(x, width - n) | lshr(y, n) → fshr(freeze(x), y, n). */
  @Fold(on = Stage.IR)
  Rule guardedRightFunnel(@Widths({8, 16, 32}) Int x, Int y, Int n, IntConst w) {
    return match(select(icmp(EQ, n, lit(0)), y, oneUse(or(shl(x, sub(w, n)), lshr(y, n)))))
        .when(w.eq(widthOf(x)))
        .to(fshr(freeze(x), y, n));
  }

  /** n == 0 ? x : shl(x, n) | lshr(x, width - n) → fshl(x, x, n). */
  @Fold(on = Stage.IR)
  Rule guardedLeftRotation(@Widths({8, 16, 32, 64}) Int x, Int n, IntConst w) {
    return match(select(icmp(EQ, n, lit(0)), x, oneUse(or(shl(x, n), lshr(x, sub(w, n))))))
        .when(w.eq(widthOf(x)))
        .to(fshl(x, x, n));
  }

  /** x == 0 ? width : cast(count(x)) → cast(count(x)), defined at zero. */
  @Fold(on = Stage.IR)
  Rule castCountEitherWay(
      @AnyOf({CTLZ, CTTZ}) Unary<Int> count,
      @AnyOf({ZEXT, TRUNC}) Cast cast,
      @Widths({8, 16, 32, 64}) Int x,
      @Widths({8, 16, 32, 64}) IntConst w) {
    return match(ifEqual(x, lit(0), w, cast.of(count.of(x), typeOf(w))))
        .when(w.eq(widthOf(x).zext(typeOf(w))))
        .to(cast.of(count.of(x), typeOf(w)));
  }

  /** x == y ? width : count(x ^ y) → count(x ^ y), defined at zero. */
  @Fold(on = Stage.IR)
  Rule countOfDifference(
      @AnyOf({CTLZ, CTTZ}) Unary<Int> count, @Widths({8, 16, 32, 64}) Int x, Int y, IntConst w) {
    Int difference = xor(x, y);
    return match(select(icmp(EQ, x, y), w, count.of(difference)))
        .when(w.eq(widthOf(x)))
        .to(count.of(difference));
  }

  /** x == 0 ? width : ctlz(x and -x) ^ (width - 1) → cttz(x). */
  @Fold(on = Stage.IR)
  Rule trailingByLeading(@Widths({8, 16, 32, 64}) Int x, IntConst w, IntConst top) {
    return match(select(icmp(EQ, x, lit(0)), w, xor(ctlz(and(x, neg(x))), top)))
        .when(w.eq(widthOf(x)), top.eq(w.minus(1)))
        .to(cttz(x));
  }

  /** x == 0 ? y : shift(y, n) → shift(y, n), where n is x, extended and perhaps scaled. */
  @Fold(on = Stage.IR)
  Rule scaledAmount(
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift,
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> scale,
      @Widths({8, 32}) Int x,
      IntConst k,
      @Widths({32, 64}) Int y) {
    Int result = shift.of(y, zext(scale.of(x, k)));
    return match(select(icmp(EQ, x, lit(0)), y, result)).when(k.ult(widthOf(x))).to(result);
  }

  /** (x | y) == 0 ? 0 : y → y, and likewise with x for the zero. */
  @Fold(on = Stage.IR)
  Rule partOfZero(Int x, Int y) {
    return match(ifEqual(or(x, y), lit(0), either(lit(0), x), y)).to(y);
  }

  /** (x and y) == -1 ? -1 : y → y, and likewise with x for the ones. */
  @Fold(on = Stage.IR)
  Rule partOfOnes(Int x, Int y) {
    return match(ifEqual(and(x, y), lit(-1), either(lit(-1), x), y)).to(y);
  }

  /** x is the lowest integer ? -abs(x) : abs(x) → abs(x). */
  @Fold(on = Stage.IR)
  Rule magnitudeOfLowest(Int x, IntConst k) {
    Int size = abs(x);
    return match(ifEqual(x, k, neg(size), size)).when(k.isSignedMin()).to(size);
  }

  /** The same with the arms swapped. */
  @Fold(on = Stage.IR)
  Rule negatedMagnitudeOfLowest(Int x, IntConst k) {
    Int size = abs(x);
    return match(ifEqual(x, k, size, neg(size))).when(k.isSignedMin()).to(neg(size));
  }

  /**
   * x == k ? y != k : x below y → x below y, where k is the lowest number; and likewise the
   * highest.
   */
  @Fold(on = Stage.IR)
  Rule orderAtItsEnd(Pred p, Int x, Int y, IntConst k) {
    IntConst lowest = p.isSigned().pick(k.signedMin(), lit(0));
    return match(select(icmp(EQ, x, k), icmp(NE, y, k), icmp(p, x, y)))
        .when(
            p.isEquality().not(),
            p.holdsIfEqual().not(),
            k.eq(p.holdsIfLess().pick(lowest, lowest.not())))
        .to(icmp(p, x, y));
  }

  /** x == y ? y p z : x p z → x p z. */
  @Fold(on = Stage.IR)
  Rule sameTestOfEquals(Pred p, Int x, Int y, Int z) {
    return match(select(icmp(EQ, x, y), icmp(p, y, z), icmp(p, x, z))).to(icmp(p, x, z));
  }

  /** i == 0 ? p : p[i] → p[i]. */
  @Fold(on = Stage.IR)
  Rule elementEitherWay(Ptr p, Int i, IntConst size) {
    return match(select(icmp(EQ, i, lit(0)), p, ptrIndex(p, i, size))).to(ptrIndex(p, i, size));
  }

  /** x == y ? x op y : x op' y → the second. */
  @Fold(on = Stage.IR)
  Rule commonOrUnion(
      @AnyOf({AND, OR}) Binary<Int> op, @AnyOf({AND, OR}) Binary<Int> other, Int x, Int y) {
    return match(select(icmp(EQ, x, y), op.of(x, y), other.of(x, y))).to(other.of(x, y));
  }

  /** (x and y) == -1 ? x ^ y : z → (x and y) == -1 ? 0 : z. */
  @Fold(on = Stage.IR)
  Rule differenceOfOnes(Int x, Int y, Int z) {
    Bool test = icmp(EQ, and(x, y), lit(-1));
    return match(select(test, xor(x, y), z)).to(select(test, lit(0), z));
  }

  /** (x ^ y) == -1 ? x | y : z → (x ^ y) == -1 ? -1 : z. */
  @Fold(on = Stage.IR)
  Rule complementsEitherWay(Int x, Int y, Int z) {
    Bool test = icmp(EQ, xor(x, y), lit(-1));
    return match(select(test, or(x, y), z)).to(select(test, lit(-1), z));
  }

  /** (x ^ y) == -1 ? x and y : z → (x ^ y) == -1 ? 0 : z. */
  @Fold(on = Stage.IR)
  Rule commonOfComplements(Int x, Int y, Int z) {
    Bool test = icmp(EQ, xor(x, y), lit(-1));
    return match(select(test, and(x, y), z)).to(select(test, lit(0), z));
  }

  /** (x | y) == 0 ? x op y : z → (x | y) == 0 ? 0 : z. */
  @Fold(on = Stage.IR)
  Rule differenceOfZero(Int x, Int y, Int z) {
    Bool test = icmp(EQ, or(x, y), lit(0));
    return match(select(test, either(and(x, y), xor(x, y)), z)).to(select(test, lit(0), z));
  }

  private static Int ifEqual(Int x, Int y, Int special, Int general) {
    return either(
        select(icmp(EQ, x, y), special, general), select(icmp(NE, x, y), general, special));
  }
}
