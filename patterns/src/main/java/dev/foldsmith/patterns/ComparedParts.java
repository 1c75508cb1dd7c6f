package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of a field of a number, and of two numbers field by field. */
@Patterns
final class ComparedParts {

  /** trunc(x shr a) == c → (x and the field) == c shl a. */
  @Fold(on = Stage.IR)
  Rule fieldWithConstant(
      @AnyOf({LSHR, ASHR}) Binary<Int> shr,
      Pred p,
      @Widths({16, 32, 64}) Int x,
      IntConst a,
      @Widths({8, 16, 32}) IntConst c) {
    IntConst field = zero(typeOf(c)).not().zext(typeOf(x));
    return match(icmp(p, oneUse(trunc(oneUse(shr.of(x, a)))), c))
        .when(p.isEquality(), field.shl(a).lshr(a).eq(field))
        .to(icmp(p, and(x, field.shl(a)), c.zext(typeOf(x)).shl(a)));
  }

  /** The sign of trunc(x shr a) is a bit of x. */
  @Fold(on = Stage.IR)
  Rule signOfField(
      @AnyOf({LSHR, ASHR}) Binary<Int> shr,
      Pred p,
      @Widths({16, 32, 64}) Int x,
      IntConst a,
      @Widths({8, 16, 32}) IntConst c) {
    IntConst bit = c.signedMin().zext(typeOf(x)).shl(a);
    return match(icmp(p, oneUse(trunc(oneUse(shr.of(x, a)))), c))
        .when(Orders.testsSign(p, c), bit.sgt(lit(0)))
        .to(icmp(p.is(SLT).pick(NE, EQ), and(x, bit), lit(0)));
  }

  /** trunc(x) == c → (x and the low bits) == c, where another test of x is at hand. */
  @Fold(on = Stage.IR)
  Rule lowPartWithConstant(
      Logic l,
      Pred p,
      Pred q,
      @Widths({16, 32, 64}) Int x,
      IntConst a,
      IntConst b,
      @Widths({8, 16, 32}) IntConst c) {
    Bool other = icmp(q, and(x, a), b);
    return match(l.plain(oneUse(icmp(p, oneUse(trunc(x)), c)), other))
        .when(p.isEquality(), q.isEquality())
        .to(
            l.plain(
                icmp(p, and(x, zero(typeOf(c)).not().zext(typeOf(x))), c.zext(typeOf(x))), other));
  }

  /** The signs of two parts of x are two of its bits. */
  @Fold(on = Stage.IR)
  Rule twoSigns(
      Logic l,
      Pred p,
      Pred q,
      @Widths({32, 64}) Int x,
      @Widths({8, 16, 32}) IntConst c,
      @Widths({8, 16, 32}) IntConst d) {
    return match(l.any(oneUse(icmp(p, trunc(x), c)), oneUse(icmp(q, trunc(x), d))))
        .when(Orders.testsSign(p, c), Orders.testsSign(q, d))
        .to(l.plain(signTest(p, x, c), signTest(q, x, d)));
  }

  /** x and y agree in their low part and in another → in the bits of both. */
  @Fold(on = Stage.IR)
  Rule lowAndMiddle(
      Logic l,
      @Widths({16, 32, 64}) Int x,
      Int y,
      IntConst a,
      @Widths({8, 16, 32}) IntType narrow) {
    return agree(
        l,
        x,
        y,
        low(l, x, y, narrow),
        ones(narrow, x),
        middle(l, x, y, a, narrow),
        ones(narrow, x).shl(a));
  }

  /** The same for two parts further up. */
  @Fold(on = Stage.IR)
  Rule twoMiddles(
      Logic l,
      @Widths({32, 64}) Int x,
      Int y,
      IntConst a,
      IntConst b,
      @Widths({8, 16, 32}) IntType narrow) {
    return agree(
        l,
        x,
        y,
        middle(l, x, y, a, narrow),
        ones(narrow, x).shl(a),
        middle(l, x, y, b, narrow),
        ones(narrow, x).shl(b));
  }

  /** The same for the low part and any bits. */
  @Fold(on = Stage.IR)
  Rule lowAndMasked(
      Logic l,
      @Widths({16, 32, 64}) Int x,
      Int y,
      IntConst c,
      @Widths({8, 16, 32}) IntType narrow) {
    return agree(l, x, y, low(l, x, y, narrow), ones(narrow, x), masked(l, x, y, c), c);
  }

  /** The same for another part and any bits. */
  @Fold(on = Stage.IR)
  Rule middleAndMasked(
      Logic l,
      @Widths({16, 32, 64}) Int x,
      Int y,
      IntConst a,
      IntConst c,
      @Widths({8, 16, 32}) IntType narrow) {
    return agree(
        l, x, y, middle(l, x, y, a, narrow), ones(narrow, x).shl(a), masked(l, x, y, c), c);
  }

  /** The same for the low part and the top. */
  @Fold(on = Stage.IR)
  Rule lowAndTop(
      Logic l,
      Pred p,
      @Widths({16, 32, 64}) Int x,
      Int y,
      IntConst c,
      @Widths({8, 16, 32}) IntType narrow) {
    return agree(
        l,
        x,
        y,
        low(l, x, y, narrow),
        ones(narrow, x),
        top(l, p, x, y, c),
        Regions.cut(p, c).negate());
  }

  /** The same for another part and the top. */
  @Fold(on = Stage.IR)
  Rule middleAndTop(
      Logic l,
      Pred p,
      @Widths({16, 32, 64}) Int x,
      Int y,
      IntConst a,
      IntConst c,
      @Widths({8, 16, 32}) IntType narrow) {
    return agree(
        l,
        x,
        y,
        middle(l, x, y, a, narrow),
        ones(narrow, x).shl(a),
        top(l, p, x, y, c),
        Regions.cut(p, c).negate());
  }

  /** The same for any bits and the top. */
  @Fold(on = Stage.IR)
  Rule maskedAndTop(Logic l, Pred p, Int x, Int y, IntConst a, IntConst c) {
    return agree(l, x, y, masked(l, x, y, a), a, top(l, p, x, y, c), Regions.cut(p, c).negate());
  }

  /** (sext(x) and a) == c → (x and a') == c', where the high bits of a stand for the sign. */
  @Fold(on = Stage.IR)
  Rule maskedSignExtension(Pred p, Int x, IntConst a, IntConst c) {
    IntType type = typeOf(x);
    IntConst high = zero(type).signedMax().zext(typeOf(a)).not(), sign = zero(type).signedMin();
    Condition setsSign = c.and(high).eq(a.and(high));
    return match(icmp(p, oneUse(and(sext(x), a)), c))
        .when(
            p.isEquality(),
            a.fitsUnsigned(type).not(),
            c.isSubsetOf(a),
            setsSign.or(c.intersects(high).not()))
        .to(icmp(p, and(x, a.trunc(type).or(sign)), c.trunc(type).or(setsSign.pick(sign, lit(0)))));
  }

  /** (x and a) == (y and a) ^ b → ((x ^ y) and a) == b. */
  @Fold(on = Stage.IR)
  Rule oppositeSigns(Pred p, Int x, Int y, IntConst a, IntConst b) {
    return match(icmp(p, oneUse(and(x, a)), oneUse(xor(oneUse(and(y, a)), b))))
        .when(p.isEquality())
        .to(icmp(p, and(xor(x, y), a), b));
  }

  /** (x | a) == (y | a) → ((x ^ y) and ~a) == 0. */
  @Fold(on = Stage.IR)
  Rule sameOnes(Pred p, Int x, Int y, IntConst a) {
    return match(icmp(p, oneUse(or(x, a)), oneUse(or(y, a))))
        .when(p.isEquality())
        .to(icmp(p, and(xor(x, y), a.not()), lit(0)));
  }

  private static Rule agree(
      Logic l, Int x, Int y, Bool first, IntConst some, Bool second, IntConst more) {
    return match(l.plain(oneUse(first), oneUse(second)))
        .to(icmp(l.eq, and(xor(x, y), some.or(more)), lit(0)));
  }

  private static Bool low(Logic l, Int x, Int y, IntType narrow) {
    return icmp(l.eq, trunc(x, narrow), trunc(y, narrow));
  }

  private static Bool middle(Logic l, Int x, Int y, IntConst from, IntType narrow) {
    return low(l, lshr(x, from), lshr(y, from), narrow);
  }

  private static Bool masked(Logic l, Int x, Int y, IntConst mask) {
    return icmp(l.eq, and(xor(x, y), mask), lit(0));
  }

  private static Bool top(Logic l, Pred p, Int x, Int y, IntConst c) {
    return where(
        icmp(p, xor(x, y), c), p.is(l.never.pick(UGT, ULT)), Regions.cut(p, c).isPowerOfTwo());
  }

  private static IntConst ones(IntType narrow, Int x) {
    return zero(narrow).not().zext(typeOf(x));
  }

  private static Bool signTest(Pred p, Int x, IntConst c) {
    return icmp(p.is(SLT).pick(NE, EQ), and(x, c.signedMin().zext(typeOf(x))), lit(0));
  }
}
