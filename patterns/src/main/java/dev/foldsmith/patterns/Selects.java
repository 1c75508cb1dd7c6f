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
}
