package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of extended and truncated integers. */
@Patterns
final class ComparedCasts {
  /** zext(x) p c → x p c where c fits, and is decided elsewhere. */
  @Fold
  Rule zextWithConstant(Pred p, Int x, IntType wide, IntConst c) {
    return match(icmp(p, zext(x, wide), c))
        .when(c.fitsUnsigned(typeOf(x)))
        .to(icmp(p.unsigned(), x, c.trunc(typeOf(x))))
        .otherwise(p.holds(lit(0), c));
  }

  /** sext(x) p c → x p c where c fits; elsewhere only the sign of x can matter. */
  @Fold
  Rule sextWithConstant(Pred p, Int x, IntType wide, IntConst c) {
    return match(icmp(p, sext(x, wide), c))
        .when(c.fitsSigned(typeOf(x)))
        .to(icmp(p, x, c.trunc(typeOf(x))))
        .orWhen(p.isUnsigned().not())
        .to(p.holds(lit(0), c))
        .orWhen(p.holdsIfLess())
        .to(icmp(SGT, x, lit(-1)))
        .otherwise(icmp(SLT, x, lit(0)));
  }

  /** zext(x) p zext(y) → x p y, at the wider of their types. */
  @Fold
  Rule bothZext(Pred p, Int x, Int y, IntType wide) {
    Int right = zext(y, wide);
    return match(icmp(p, zext(x, wide), right))
        .when(typeOf(x).is(typeOf(y)))
        .to(icmp(p.unsigned(), x, y));
  }

  /** sext(x) p sext(y) → x p y. */
  @Fold
  Rule bothSext(Pred p, Int x, Int y, IntType wide) {
    return match(icmp(p, sext(x, wide), either(sext(y, wide), zext(y, wide).with(NNEG))))
        .to(icmp(p, x, y));
  }

  /** trunc(x) p c → x p c, where no bit was lost. */
  @Fold
  Rule losslessTrunc(Pred p, Int x, IntConst c) {
    Int low = trunc(x, typeOf(c));
    return match(icmp(p, low, c))
        .when(isCommonWidth(typeOf(x)), low.has(NSW))
        .to(icmp(p, x, c.sext(typeOf(x))))
        .orWhen(isCommonWidth(typeOf(x)), low.has(NUW), p.isSigned().not())
        .to(icmp(p, x, c.zext(typeOf(x))));
  }

  /** ptrtoint(x) p ptrtoint(y) → x p y. */
  @Fold
  Rule addresses(Pred p, Ptr x, Ptr y) {
    return match(icmp(p, ptrtoint(x, I64), ptrtoint(y, I64))).to(icmp(p, x, y));
  }

  /** ptrtoint(x) p 0 → x p null. */
  @Fold
  Rule addressWithZero(Pred p, Ptr x) {
    return match(icmp(p, ptrtoint(x, I64), lit(0))).to(icmp(p, x, nullPtr()));
  }

  static Condition isCommonWidth(IntType type) {
    return type.is(I8).or(type.is(I16)).or(type.is(I32)).or(type.is(I64));
  }

  /** zext(x) p zext(y) → zext(x) p y, where y is the wider. */
  @Fold
  Rule unevenZext(Pred p, Int x, Int y, IntType wide) {
    Int left = zext(x, wide), right = zext(y, wide);
    return match(icmp(p, left, right))
        .when(typeOf(y).isWiderThan(typeOf(x)), hasOneUse(left).or(hasOneUse(right)))
        .to(icmp(p.unsigned(), zext(x, typeOf(y)), y));
  }

  /** sext(x) p sext(y) → sext(x) p y, where y is the wider. */
  @Fold
  Rule unevenSext(Pred p, Int x, Int y, IntType wide) {
    Int left = sext(x, wide), right = sext(y, wide);
    return match(icmp(p, left, right))
        .when(typeOf(y).isWiderThan(typeOf(x)), hasOneUse(left).or(hasOneUse(right)))
        .to(icmp(p, sext(x, typeOf(y)), y));
  }

  /** trunc(x) p trunc(y) → x p y, where neither lost a bit. */
  @Fold
  Rule bothLossless(Pred p, Int x, Int y, IntType narrow) {
    Int left = trunc(x, narrow), right = trunc(y, narrow);
    return match(icmp(p, left, right))
        .when(allHave(NSW, left, right).or(allHave(NUW, left, right).and(p.isSigned().not())))
        .to(icmp(p, x, y));
  }

  /** trunc(x) p zext(y) → x p zext(y), where x lost no bit. */
  @Fold
  Rule losslessWithZext(Pred p, Int x, Int y, IntType mid) {
    Int left = trunc(x, mid);
    return match(icmp(p, left, oneUse(zext(y, mid))))
        .when(isCommonWidth(typeOf(x)), left.has(NSW).or(left.has(NUW).and(p.isSigned().not())))
        .to(icmp(p, x, zext(y, typeOf(x))));
  }

  /** trunc(x) p sext(y) → x p sext(y), where x lost no sign. */
  @Fold
  Rule losslessWithSext(Pred p, Int x, Int y, IntType mid) {
    return match(icmp(p, trunc(x, mid).with(NSW), oneUse(sext(y, mid))))
        .when(isCommonWidth(typeOf(x)))
        .to(icmp(p, x, sext(y, typeOf(x))));
  }

  /** (trunc(x) and m) == c → (x and m) == c. */
  @Fold
  Rule maskedTrunc(Pred p, Int x, IntConst m, IntConst c) {
    return match(icmp(p, oneUse(and(oneUse(trunc(x)), m)), c))
        .when(p.isEquality())
        .to(icmp(p, and(x, m.zext(typeOf(x))), c.zext(typeOf(x))));
  }

  /** The sign of the top part of x is that of x. */
  @Fold
  Rule signOfTopPart(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Pred p, Int x, IntConst n, IntConst c) {
    return match(icmp(p, trunc(shr.of(x, n)), c))
        .when(Orders.testsSign(p, c), n.plus(widthOf(c).zext(typeOf(x))).eq(widthOf(x)))
        .to(icmp(p, x, c.sext(typeOf(x))));
  }

  /** sext(x) p zext(y) → a comparison at the wider of their types, where y has no sign. */
  @Fold
  Rule unevenMixed(Pred p, Int x, Int y, IntType wide) {
    Int left = sext(x, wide), right = zext(y, wide).with(NNEG);
    Condition dies = hasOneUse(left).or(hasOneUse(right));
    return match(icmp(p, left, right))
        .when(typeOf(y).isWiderThan(typeOf(x)), dies)
        .to(icmp(p, sext(x, typeOf(y)), y))
        .orWhen(typeOf(x).isWiderThan(typeOf(y)), dies)
        .to(icmp(p, x, sext(y, typeOf(x))));
  }

  /** zext(x) == (y and m) → x == trunc(y), where m is all the bits of x. */
  @Fold
  Rule zextWithLowPart(Pred p, Int x, Int y, IntConst m) {
    return match(icmp(p, oneUse(zext(x)), oneUse(and(y, m))))
        .when(p.isEquality(), isCommonWidth(typeOf(x)), m.eq(zero(typeOf(x)).not().zext(typeOf(y))))
        .to(icmp(p, x, trunc(y, typeOf(x))));
  }

  /** zext(x) + zext(y) == 0 → (x | y) == 0, as for any sum that does not wrap. */
  @Fold
  Rule sumWithZero(Pred p, Int x, Int y) {
    return match(icmp(p, oneUse(add(x, y).with(NUW)), lit(0)))
        .when(p.isEquality())
        .to(icmp(p, or(x, y), lit(0)));
  }

  /** (sext(x) and m) == c → (x and m) == c, where both fit in x. */
  @Fold
  Rule maskedSext(Pred p, Int x, IntConst m, IntConst c) {
    return match(icmp(p, oneUse(and(sext(x), m)), c))
        .when(p.isEquality(), m.fitsUnsigned(typeOf(x)), c.fitsUnsigned(typeOf(x)))
        .to(icmp(p, and(x, m.trunc(typeOf(x))), c.trunc(typeOf(x))));
  }
}
