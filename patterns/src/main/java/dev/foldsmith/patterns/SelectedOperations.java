package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Operations that move into the arms of a choice, or out of them. */
@Patterns
final class SelectedOperations {
  /** (c ? a : b) op k → c ? a op k : b op k. */
  @Fold
  Rule intoConstantArms(
      @AnyOf({ADD, MUL, AND, OR, XOR, SHL, LSHR, ASHR, SMIN, SMAX, UMIN, UMAX}) Binary<Int> op,
      Bool c,
      IntConst a,
      IntConst b,
      IntConst k) {
    return match(op.of(select(c, a, b), k)).to(select(c, op.of(a, k), op.of(b, k)));
  }

  /** k op (c ? a : b) → c ? k op a : k op b. */
  @Fold
  Rule intoConstantArmsOnTheRight(
      @AnyOf({SUB, SHL, LSHR, ASHR}) Binary<Int> op, Bool c, IntConst a, IntConst b, IntConst k) {
    return match(op.of(k, select(c, a, b))).to(select(c, op.of(k, a), op.of(k, b)));
  }

  /** cast(c ? a : b) → c ? cast(a) : cast(b). */
  @Fold
  Rule castOfConstantArms(
      @AnyOf({ZEXT, SEXT, TRUNC}) Cast cast, Bool c, IntConst a, IntConst b, IntType to) {
    return match(cast.of(select(c, a, b), to)).to(select(c, cast.of(a, to), cast.of(b, to)));
  }

  /** (c ? a : y) op k → c ? a op k : y op k. */
  @Fold
  Rule intoTrueArm(
      @AnyOf({ADD, AND, OR, XOR}) Binary<Int> op,
      Bool c,
      @Widths(min = 2) IntConst a,
      Int y,
      IntConst k) {
    return match(op.of(oneUse(select(c, a, y)), k)).to(select(c, op.of(a, k), op.of(y, k)));
  }

  /** (c ? x : b) op k → c ? x op k : b op k. */
  @Fold
  Rule intoFalseArm(
      @AnyOf({ADD, AND, OR, XOR}) Binary<Int> op,
      Bool c,
      Int x,
      @Widths(min = 2) IntConst b,
      IntConst k) {
    return match(op.of(oneUse(select(c, x, b)), k)).to(select(c, op.of(x, k), op.of(b, k)));
  }

  /** c ? x op y : x op z → x op (c ? y : z). */
  @Fold
  Rule commonLeftOperand(
      @AnyOf({ADD, SUB, MUL, AND, OR, XOR, SHL, LSHR, ASHR, SMIN, SMAX, UMIN, UMAX}) Binary<Int> op,
      Bool c,
      Int x,
      Int y,
      Int z) {
    Int first = op.of(x, y), second = op.of(x, z);
    return match(select(c, oneUse(first), oneUse(second)))
        .to(op.of(x, select(c, y, z)).withFlagsOf(first, second));
  }

  /** c ? y op x : z op x → (c ? y : z) op x. */
  @Fold
  Rule commonRightOperand(
      @AnyOf({SUB, SHL, LSHR, ASHR}) Binary<Int> op, Bool c, Int x, Int y, Int z) {
    Int first = op.of(y, x), second = op.of(z, x);
    return match(select(c, oneUse(first), oneUse(second)))
        .to(op.of(select(c, y, z), x).withFlagsOf(first, second));
  }

  /** c ? cast(x) : cast(y) → cast(c ? x : y). */
  @Fold
  Rule commonCast(@AnyOf({ZEXT, SEXT, TRUNC}) Cast cast, Bool c, Int x, Int y, IntType to) {
    return match(select(c, oneUse(cast.of(x, to)), oneUse(cast.of(y, to))))
        .to(cast.of(select(c, x, y), to));
  }

  /**
   * c ? x op y : x → x op (c ? y : 0), unless that chooses between two constants that are no
   * extension.
   */
  @Fold
  Rule optionalOperand(
      @AnyOf({ADD, SUB, OR, XOR}) Binary<Int> op, Bool c, @Widths(min = 2) Int x, Int y) {
    Int changed = op.of(x, y);
    return match(select(c, oneUse(changed), x))
        .when(isConstant(x).not(), isConstant(y).not())
        .to(op.of(x, select(c, y, lit(0))).withFlagsOf(changed));
  }

  /** c ? x : x op y → x op (c ? 0 : y). */
  @Fold
  Rule skippedOperand(
      @AnyOf({ADD, SUB, OR, XOR}) Binary<Int> op, Bool c, @Widths(min = 2) Int x, Int y) {
    Int changed = op.of(x, y);
    return match(select(c, x, oneUse(changed)))
        .when(isConstant(x).not(), isConstant(y).not())
        .to(op.of(x, select(c, lit(0), y)).withFlagsOf(changed));
  }

  /** c ? x op 1 : x → x op zext(c), and likewise -1. */
  @Fold
  Rule optionalStep(
      @AnyOf({ADD, OR, XOR}) Binary<Int> op, Bool c, @Widths(min = 2) Int x, IntConst k) {
    Int changed = op.of(x, k);
    return match(select(c, oneUse(changed), x))
        .when(k.eq(1).or(k.isAllOnes()))
        .to(op.of(x, select(c, k, lit(0))).withFlagsOf(changed));
  }

  /** c ? x : x op 1 → x op zext(~c), and likewise -1. */
  @Fold
  Rule skippedStep(
      @AnyOf({ADD, OR, XOR}) Binary<Int> op, Bool c, @Widths(min = 2) Int x, IntConst k) {
    Int changed = op.of(x, k);
    return match(select(c, x, oneUse(changed)))
        .when(k.eq(1).or(k.isAllOnes()))
        .to(op.of(x, select(c, lit(0), k)).withFlagsOf(changed));
  }

  /** (c ? x : y) op (c ? z : w) → c ? x op z : y op w, where one of those is constant. */
  @Fold
  Rule sameCondition(
      @AnyOf({ADD, SUB, AND, OR, XOR}) Binary<Int> op, Bool c, Int x, Int y, Int z, Int w) {
    return match(op.of(oneUse(select(c, x, y)), oneUse(select(c, z, w))))
        .when(isConstant(x).and(isConstant(z)).or(isConstant(y).and(isConstant(w))))
        .to(select(c, op.of(x, z), op.of(y, w)));
  }

  /** c ? y / x : z / x → (c ? y : z) / x. */
  @Fold
  Rule commonDivisor(@AnyOf({UDIV, UREM}) Binary<Int> op, Bool c, Int x, Int y, Int z) {
    Int first = op.of(y, x), second = op.of(z, x);
    return match(select(c, oneUse(first), oneUse(second)))
        .to(op.of(select(c, y, z), x).withFlagsOf(first, second));
  }

  /** c ? x p y : x p z → x p (c ? y : z). */
  @Fold
  Rule commonComparand(Pred p, Bool c, Int x, Int y, Int z) {
    return match(select(c, oneUse(icmp(p, x, y)), oneUse(icmp(p, x, z))))
        .to(icmp(p, x, select(c, y, z)));
  }

  /** c ? x p y : x !p y → c ^ (x !p y). */
  @Fold
  Rule oppositeComparisons(Pred p, Pred q, Bool c, Int x, Int y) {
    return match(select(c, icmp(p, x, y), oneUse(icmp(q, x, y))))
        .when(q.is(p.inverse()))
        .to(xor(c, icmp(q, x, y)));
  }

  /** (c ? x : y) op (c ? y : x) → x op y, where op commutes. */
  @Fold
  Rule swappedOperands(
      @AnyOf({ADD, MUL, AND, OR, XOR, SMIN, SMAX, UMIN, UMAX, UADD_SAT, SADD_SAT}) Binary<Int> op,
      Bool c,
      Int x,
      Int y) {
    Int result = op.of(select(c, x, y), select(c, y, x));
    return match(result).to(op.of(x, y).withFlagsOf(result));
  }

  /** (c ? x : y) op ext(c) → c ? x op ext(true) : y op 0, where an arm is constant. */
  @Fold
  Rule extendedCondition(
      @AnyOf({ADD, SUB, MUL}) Binary<Int> op, @AnyOf({ZEXT, SEXT}) Cast ext, Bool c, Int x, Int y) {
    return match(op.of(oneUse(select(c, x, y)), ext.of(c, typeOf(x))))
        .when(isConstant(x))
        .to(select(c, op.of(x, ext.of(TRUE, typeOf(x))), op.of(y, lit(0))));
  }

  /** A cast of a choice between a constant and the opposite cast chooses in its own type. */
  @Fold
  Rule truncOfArms(@AnyOf({ZEXT, SEXT}) Cast ext, Bool c, IntConst a, Int y) {
    return match(trunc(oneUse(select(c, a, ext.of(y, typeOf(a)))), typeOf(y)))
        .to(select(c, a.trunc(typeOf(y)), y));
  }

  /** (s ? x : c) op x → s ? x : c op x, where that is an existing value. */
  @Fold(on = Stage.IR)
  Rule withOwnArm(
      @AnyOf({AND, OR, SMIN, SMAX, UMIN, UMAX}) Binary<Int> op,
      Arm arm,
      Bool s,
      @Widths(min = 2) Int x,
      IntConst c) {
    Condition isEnd = c.isZero().or(c.isAllOnes());
    return match(op.of(oneUse(arm.ofInts(s, x, c)), x)).when(isEnd).to(arm.of(s, x, op.of(x, c)));
  }

  /** (s ? x : c) - x → s ? 0 : c - x, and likewise xor. */
  @Fold(on = Stage.IR)
  Rule cancelledInArm(
      @AnyOf({SUB, XOR}) Binary<Int> op, Arm arm, Bool s, @Widths(min = 2) Int x, IntConst c) {
    return match(op.of(oneUse(arm.ofInts(s, x, c)), x)).to(arm.of(s, lit(0), op.of(c, x)));
  }

  /** x - (s ? x : y) → s ? 0 : x - y. */
  @Fold(on = Stage.IR)
  Rule subtractOwnArm(Arm arm, Bool s, @Widths(min = 2) Int x, Int y) {
    return match(sub(x, oneUse(arm.ofInts(s, x, y)))).to(arm.of(s, lit(0), sub(x, y)));
  }

  /** (s ? 0 : y - x) + x → s ? x : y. */
  @Fold(on = Stage.IR)
  Rule addBackInArm(Arm arm, Bool s, @Widths(min = 2) Int x, Int y) {
    return match(add(arm.ofInts(s, lit(0), sub(y, x)), x)).to(arm.of(s, x, y));
  }

  /** (s ? x : y) op (s ? 0 : z) → s ? x : y op z. */
  @Fold(on = Stage.IR)
  Rule sameConditionWithZero(
      @AnyOf({ADD, OR, XOR}) Binary<Int> op,
      Arm arm,
      Bool s,
      @Widths(min = 2) Int x,
      Int y,
      Int z) {
    return match(op.of(oneUse(arm.ofInts(s, x, y)), oneUse(arm.ofInts(s, lit(0), z))))
        .to(arm.of(s, x, op.of(y, z)));
  }

  /** (s ? a : x) shl c → s ? a shl c : x shl c, where x is a shift too. */
  @Fold(on = Stage.IR)
  Rule shiftIntoArm(
      @AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift,
      Arm arm,
      Bool s,
      @Widths(min = 2) Int x,
      IntConst a,
      IntConst b,
      IntConst c) {
    return match(shift.of(oneUse(arm.ofInts(s, a, oneUse(shift.of(x, b)))), c))
        .when(c.ult(widthOf(x)))
        .to(arm.of(s, shift.of(a, c), shift.of(shift.of(x, b), c)));
  }

  /** zext(s ? trunc(x) : a) → s ? x and the low bits : a. */
  @Fold(on = Stage.IR)
  Rule extensionOfTruncatedArm(
      Arm arm, Bool s, @Widths({16, 32, 64}) Int x, @Widths({8, 16, 32}) IntConst a) {
    return match(zext(oneUse(arm.ofInts(s, oneUse(trunc(x)), a)), typeOf(x)))
        .to(arm.of(s, and(x, zero(typeOf(a)).not().zext(typeOf(x))), a.zext(typeOf(x))));
  }

  /** s ? x op y : x op z → x op (s ? y : z), for the operations that saturate. */
  @Fold(on = Stage.IR)
  Rule commonSaturation(
      @AnyOf({UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT}) Binary<Int> op,
      Bool s,
      Int x,
      Int y,
      Int z) {
    return match(select(s, oneUse(op.of(x, y)), oneUse(op.of(x, z)))).to(op.of(x, select(s, y, z)));
  }

  /** s ? (t ? x : y) : (t ? x : z) → t ? x : (s ? y : z). */
  @Fold(on = Stage.IR)
  Rule commonInnerArm(Arm arm, Bool s, Bool t, @Widths(min = 2) Int x, Int y, Int z) {
    return match(select(s, oneUse(arm.ofInts(t, x, y)), oneUse(arm.ofInts(t, x, z))))
        .to(arm.of(t, x, select(s, y, z)));
  }
}
