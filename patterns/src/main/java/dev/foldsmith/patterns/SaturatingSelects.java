package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Choices that spell a saturating operation . */
@Patterns
final class SaturatingSelects {
  /** x + y wraps ? -1 : x + y → uadd.sat(x, y), where the sum is compared with an addend. */
  @Fold(on = Stage.IR)
  Rule sumBelowAddend(Arm arm, Pred p, Int x, Int y) {
    Int sum = add(x, y);
    return match(arm.of(icmp(p, sum, x), lit(-1), sum))
        .when(arm.given(p).is(ULT))
        .to(uaddSat(x, y));
  }

  /** ~x below y ? -1 : x + y → uadd.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule noRoomLeft(Arm arm, Pred p, Int x, Int y) {
    return match(arm.of(icmp(p, not(x), y), lit(-1), add(x, y)))
        .when(arm.given(p).strict().is(ULT))
        .to(uaddSat(x, y));
  }

  /** x below y ? -1 : ~x + y → uadd.sat(~x, y). */
  @Fold(on = Stage.IR)
  Rule noRoomInComplement(Arm arm, Pred p, Int x, Int y) {
    Int other = not(x);
    return match(arm.of(icmp(p, x, y), lit(-1), add(other, y)))
        .when(arm.given(p).strict().is(ULT))
        .to(uaddSat(other, y));
  }

  /** x above ~a ? -1 : x + a → uadd.sat(x, a). */
  @Fold(on = Stage.IR)
  Rule noRoomForConstant(Arm arm, Pred p, Int x, IntConst c, IntConst a) {
    Pred q = arm.given(p);
    return match(arm.of(icmp(p, x, c), lit(-1), add(x, a)))
        .when(Regions.implies(q, c, UGE, a.not()), Regions.implies(q.inverse(), c, ULE, a.not()))
        .to(uaddSat(x, a));
  }

  /** x below a ? 0 : x - a → usub.sat(x, a). */
  @Fold(on = Stage.IR)
  Rule lessThanConstant(Arm arm, Pred p, Int x, IntConst c, IntConst minus) {
    Pred q = arm.given(p);
    IntConst a = minus.negate();
    return match(arm.of(icmp(p, x, c), lit(0), add(x, minus)))
        .when(Regions.implies(q, c, ULE, a), Regions.implies(q.inverse(), c, UGE, a))
        .to(usubSat(x, a));
  }

  /** x above a ? 0 : a - x → usub.sat(a, x). */
  @Fold(on = Stage.IR)
  Rule moreThanConstant(Arm arm, Pred p, Int x, IntConst c, IntConst a) {
    Pred q = arm.given(p);
    return match(arm.of(icmp(p, x, c), lit(0), sub(a, x)))
        .when(Regions.implies(q, c, UGE, a), Regions.implies(q.inverse(), c, ULE, a))
        .to(usubSat(a, x));
  }

  /** x above y ? y - x : 0 → -usub.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule negatedDifference(Arm arm, Pred p, Int x, Int y) {
    Bool test = icmp(p, x, y);
    Int difference = sub(y, x);
    return match(arm.of(test, difference, lit(0)))
        .when(arm.given(p).strict().is(UGT), hasOneUse(test).or(hasOneUse(difference)))
        .to(neg(usubSat(x, y)));
  }

  /** The sum wraps ? -1 : the sum → uadd.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule checkedSum(Int x, Int y) {
    Checked sum = uaddWithOverflow(x, y);
    return match(select(overflowOf(sum), lit(-1), resultOf(sum))).to(uaddSat(x, y));
  }

  /** The difference wraps ? 0 : the difference → usub.sat(x, y). */
  @Fold(on = Stage.IR)
  Rule checkedDifference(Int x, Int y) {
    Checked difference = usubWithOverflow(x, y);
    return match(select(overflowOf(difference), lit(0), resultOf(difference))).to(usubSat(x, y));
  }

  /**
   * x above the highest integer less a ? the highest integer : x + a → sadd.sat(x, a), and likewise
   * at the lowest.
   */
  @Fold(on = Stage.IR)
  Rule noSignedRoom(Arm arm, Pred p, Int x, IntConst c, IntConst a, IntConst end) {
    Pred q = arm.given(p), beyond = a.isNegative().pick(SLE, SGE);
    IntConst last = end.minus(a);
    return match(arm.of(icmp(p, x, c), end, add(x, a)))
        .when(
            end.eq(a.isNegative().pick(a.signedMin(), a.signedMax())),
            Regions.implies(q, c, beyond, last),
            Regions.implies(q.inverse(), c, beyond.swapped(), last))
        .to(saddSat(x, a));
  }

  /** It wraps ? the end that the sign of an operand shows : the result → the saturating form. */
  @Fold(on = Stage.IR)
  Rule checkedSigned(
      Wrapping wrapping,
      Arm arm,
      Pred p,
      @Widths({8, 16, 32, 64}) Int x,
      Int y,
      IntConst c,
      IntConst ifNegative,
      IntConst otherwise) {
    Checked checked = wrapping.checked.of(x, y);
    Value end = arm.of(icmp(p, wrapping.tested.of(x, y), c), ifNegative, otherwise);
    return match(select(overflowOf(checked), end, resultOf(checked)))
        .when(
            ifNegative.eq(wrapping.pullsDown.pick(ifNegative.signedMin(), ifNegative.signedMax())),
            otherwise.eq(ifNegative.not()),
            p.is(arm.truth.pick(SLT, SGT)),
            Regions.cut(p, c).minus(wrapping.neverWrapsAt).ule(lit(1)))
        .to(wrapping.saturating.of(x, y));
  }

  /** A signed operation, and an operand whose sign shows which way it wrapped. */
  @SuppressWarnings("ImmutableEnumChecker")
  enum Wrapping {
    BY_ADDEND(Dsl::saddWithOverflow, Dsl::saddSat, (x, y) -> x, TRUE, 0),
    BY_MINUEND(Dsl::ssubWithOverflow, Dsl::ssubSat, (x, y) -> x, TRUE, -1),
    BY_SUBTRAHEND(Dsl::ssubWithOverflow, Dsl::ssubSat, (x, y) -> y, FALSE, 0);

    final Overflows.Reporting checked;
    final Binary<Int> saturating;
    final Binary<Int> tested;

    /** Whether it wraps past the lowest integer where that operand is negative. */
    final Condition pullsDown;

    /** The value of that operand at which the test may go either way. */
    final long neverWrapsAt;

    Wrapping(
        Overflows.Reporting checked,
        Binary<Int> saturating,
        Binary<Int> tested,
        Condition pullsDown,
        long neverWrapsAt) {
      this.checked = checked;
      this.saturating = saturating;
      this.tested = tested;
      this.pullsDown = pullsDown;
      this.neverWrapsAt = neverWrapsAt;
    }
  }
}
