package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Comparisons of choices. */
@Patterns
final class ComparedSelects {
  /** (c ? a : b) p k → c, ~c or a constant. */
  @Fold
  Rule betweenConstants(Pred p, Bool c, IntConst a, IntConst b, IntConst k) {
    return match(icmp(p, select(c, a, b), k)).to(select(c, p.holds(a, k), p.holds(b, k)));
  }

  /** (c ? a : y) p k → c ? a p k : y p k. */
  @Fold
  Rule constantTrueArm(Pred p, Bool c, IntConst a, Int y, IntConst k) {
    return match(icmp(p, oneUse(select(c, a, y)), k)).to(select(c, p.holds(a, k), icmp(p, y, k)));
  }

  /** (c ? x : b) p k → c ? x p k : b p k. */
  @Fold
  Rule constantFalseArm(Pred p, Bool c, Int x, IntConst b, IntConst k) {
    return match(icmp(p, oneUse(select(c, x, b)), k)).to(select(c, icmp(p, x, k), p.holds(b, k)));
  }

  /** (c ? x : y) p x → c ? x p x : y p x. */
  @Fold
  Rule withTrueArm(Pred p, Bool c, Int x, Int y) {
    return match(icmp(p, oneUse(select(c, x, y)), x))
        .to(select(c, p.holdsIfEqual(), icmp(p, y, x)));
  }

  /** (c ? x : y) p y → c ? x p y : y p y. */
  @Fold
  Rule withFalseArm(Pred p, Bool c, Int x, Int y) {
    return match(icmp(p, oneUse(select(c, x, y)), y))
        .to(select(c, icmp(p, x, y), p.holdsIfEqual()));
  }

  /** (c ? x : y) p (c ? z : w) → c ? x p z : y p w. */
  @Fold
  Rule sameCondition(Pred p, Bool c, Int x, Int y, Int z, Int w) {
    return match(icmp(p, oneUse(select(c, x, y)), oneUse(select(c, z, w))))
        .when(isConstant(x).and(isConstant(z)).or(isConstant(y).and(isConstant(w))))
        .to(select(c, icmp(p, x, z), icmp(p, y, w)));
  }

  /** (s ? x : y) == x + c → s ? false : y == x + c. */
  @Fold(on = Stage.IR)
  Rule withStepOfArm(Arm arm, Pred p, Bool s, Int x, IntConst a, IntConst c) {
    Int next = add(x, c);
    return match(icmp(p, oneUse(arm.ofInts(s, x, a)), next))
        .when(p.isEquality(), c.ne(0))
        .to(arm.of(s, p.is(NE), icmp(p, next, a)));
  }

  /** (s ? x + c : a) == x → s ? false : a == x. */
  @Fold(on = Stage.IR)
  Rule withArmOfStep(Arm arm, Pred p, Bool s, Int x, IntConst a, IntConst c) {
    return match(icmp(p, oneUse(arm.ofInts(s, add(x, c), a)), x))
        .when(p.isEquality(), c.ne(0))
        .to(arm.of(s, p.is(NE), icmp(p, x, a)));
  }

  /** (s ? a : b) == x + c → (s ? a - c : b - c) == x. */
  @Fold(on = Stage.IR)
  Rule constantsWithSum(Pred p, Bool s, Int x, IntConst a, IntConst b, IntConst c) {
    return match(icmp(p, oneUse(select(s, a, b)), oneUse(add(x, c))))
        .when(p.isEquality())
        .to(icmp(p, select(s, a.minus(c), b.minus(c)), x));
  }
}
