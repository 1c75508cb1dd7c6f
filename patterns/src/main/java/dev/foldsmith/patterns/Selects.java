package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Choices that are already made, and choices that are something simpler. */
@Patterns
final class Selects {
  /** true ? x : y → x, and false ? x : y → y. */
  @Fold
  Rule constantCondition(Value x, Value y) {
    return match(either(select(TRUE, x, y), select(FALSE, y, x))).to(x);
  }

  /** c ? x : x → x. */
  @Fold
  Rule equalArms(Bool c, Value x) {
    return match(select(c, x, x)).to(x);
  }

  /** c ? x : poison → x. */
  @Fold
  Rule poisonArm(Bool c, Value x) {
    return match(either(select(c, x, Dsl.<Value>poison()), select(c, Dsl.<Value>poison(), x)))
        .to(x);
  }

  /** c ? x : undef → x, where x is not poison. */
  @Fold
  Rule undefArm(Bool c, Value x) {
    return match(either(select(c, x, Dsl.<Value>undef()), select(c, Dsl.<Value>undef(), x)))
        .when(notPoison(x))
        .to(x);
  }

  /** poison ? x : y → poison. */
  @Fold
  Rule poisonCondition(Value x, Value y) {
    return match(select(Dsl.<Bool>poison(), x, y)).to(poison());
  }

  /** undef ? x : y → y. */
  @Fold
  Rule undefCondition(Value x, Value y) {
    return match(select(Dsl.<Bool>undef(), x, y)).to(y);
  }

  /** c ? (c ? x : y) : z → c ? x : z. */
  @Fold
  Rule repeatedInTrueArm(Bool c, Value x, Value y, Value z) {
    return match(select(c, select(c, x, y), z)).to(select(c, x, z));
  }

  /** c ? x : (c ? y : z) → c ? x : z. */
  @Fold
  Rule repeatedInFalseArm(Bool c, Value x, Value y, Value z) {
    return match(select(c, x, select(c, y, z))).to(select(c, x, z));
  }

  /** c ? 1 : 0 → zext(c), c ? -1 : 0 → sext(c), and their opposites. */
  @Fold
  Rule extendCondition(Bool c, @Widths(min = 2) IntConst a, IntConst b) {
    IntType type = typeOf(a);
    return match(select(c, a, b))
        .when(b.isZero(), a.eq(1))
        .to(zext(c, type))
        .orWhen(b.isZero(), a.isAllOnes())
        .to(sext(c, type))
        .orWhen(a.isZero(), b.eq(1))
        .to(zext(not(c), type))
        .orWhen(a.isZero(), b.isAllOnes())
        .to(sext(not(c), type));
  }

  /** x == y ? x : y → y. */
  @Fold
  Rule equalEitherWay(Int x, Int y) {
    return match(either(select(icmp(EQ, x, y), x, y), select(icmp(NE, x, y), y, x))).to(y);
  }

  /** ~c ? x : y → c ? y : x, unless that would hide a logical and or or. */
  @Fold
  Rule dropNegatedCondition(Bool c, @Widths(min = 2) Int x, Int y) {
    return match(select(not(c), x, y)).to(select(c, y, x));
  }

  /** ~c ? x : y → c ? y : x, for pointers. */
  @Fold
  Rule dropNegatedPointerCondition(Bool c, Ptr x, Ptr y) {
    return match(select(not(c), x, y)).to(select(c, y, x));
  }

  /** a ? (b ? x : y) : y → a and b ? x : y. */
  @Fold
  Rule joinByAnd(Bool a, Bool b, @Widths(min = 2) Int x, Int y) {
    return match(select(a, oneUse(select(b, x, y)), y)).to(select(logicalAnd(a, b), x, y));
  }

  /** a ? x : (b ? x : y) → a or b ? x : y. */
  @Fold
  Rule joinByOr(Bool a, Bool b, @Widths(min = 2) Int x, Int y) {
    return match(select(a, x, oneUse(select(b, x, y)))).to(select(logicalOr(a, b), x, y));
  }

  /** x == k ? x : y → x == k ? k : y. */
  @Fold
  Rule knownInTrueArm(Int x, IntConst k, Int y) {
    Bool test = icmp(EQ, x, k);
    return match(select(test, x, y)).when(isConstant(x).not()).to(select(test, k, y));
  }

  /** x != y ? a : b → x == y ? b : a. */
  @Fold
  Rule preferEquality(Int x, Int y, @Widths(min = 2) Int a, Int b) {
    return match(select(oneUse(icmp(NE, x, y)), a, b)).to(select(icmp(EQ, x, y), b, a));
  }

  /** y == 0 ? x : x op y → x op y. */
  @Fold
  Rule identityEitherWay(
      @AnyOf({ADD, SUB, OR, XOR, SHL, LSHR, ASHR}) Binary<Int> op, Int x, Int y) {
    Int result = op.of(x, y);
    return match(select(icmp(EQ, y, lit(0)), x, result)).to(result);
  }

  /** y == 0 ? x op y : z → y == 0 ? x : z. */
  @Fold
  Rule identityInTrueArm(
      @AnyOf({ADD, SUB, OR, XOR, SHL, LSHR, ASHR}) Binary<Int> op, Int x, Int y, Int z) {
    Bool test = icmp(EQ, y, lit(0));
    return match(select(test, op.of(x, y), z)).to(select(test, x, z));
  }

  /** x == y ? 0 : x - y → x - y, and likewise xor. */
  @Fold
  Rule zeroEitherWay(@AnyOf({SUB, XOR}) Binary<Int> op, Int x, Int y) {
    Int result = op.of(x, y);
    return match(select(icmp(EQ, x, y), lit(0), result)).to(result);
  }

  /** x == y ? x : x op y → x op y, where x op x is x. */
  @Fold
  Rule idempotentEitherWay(@AnyOf({AND, SMIN, SMAX, UMIN, UMAX}) Binary<Int> op, Int x, Int y) {
    Int result = op.of(x, y);
    return match(select(icmp(EQ, x, y), x, result)).to(result);
  }

  /** x == k ? k + a : x + a → x + a. */
  @Fold
  Rule sumEitherWay(Int x, IntConst k, IntConst a, IntConst b) {
    return match(select(icmp(EQ, x, k), b, add(x, a))).when(k.plus(a).eq(b)).to(add(x, a));
  }

  /** x == 0 ? width : count(x) → count(x), defined at zero. */
  @Fold
  Rule countEitherWay(@AnyOf({CTLZ, CTTZ}) Unary<Int> count, Int x, IntConst w) {
    return match(select(icmp(EQ, x, lit(0)), w, count.of(x)))
        .when(w.eq(widthOf(x)))
        .to(count.of(x));
  }

  /** a ? (b ? x : y) : (b ? y : x) → a ^ b ? y : x. */
  @Fold
  Rule crossedArms(Bool a, Bool b, Value x, Value y) {
    return match(select(a, oneUse(select(b, x, y)), oneUse(select(b, y, x))))
        .to(select(xor(a, b), y, x));
  }

  /** x == y and c ? x : y → y. */
  @Fold
  Rule equalAndMore(Bool c, Int x, Int y) {
    return match(either(select(and(icmp(EQ, x, y), c), x, y), select(or(icmp(NE, x, y), c), y, x)))
        .to(y);
  }

  /** (x | y) == 0 ? y : x | y → x | y. */
  @Fold
  Rule zeroIfBothZero(Int x, Int y) {
    Int union = or(x, y);
    return match(select(icmp(EQ, union, lit(0)), y, union)).to(union);
  }

  /** (x and y) == -1 ? y : x and y → x and y. */
  @Fold
  Rule onesIfBothOnes(Int x, Int y) {
    Int common = and(x, y);
    return match(select(icmp(EQ, common, lit(-1)), y, common)).to(common);
  }

  /** i == 0 ? p : p + i → p + i. */
  @Fold
  Rule offsetEitherWay(Ptr p, Int i) {
    return match(select(icmp(EQ, i, lit(0)), p, ptrAdd(p, i))).to(ptrAdd(p, i));
  }
}
