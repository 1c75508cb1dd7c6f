package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** The integers whose complement is no dearer than they are, and the folds that use it. */
@Patterns
final class FreeInversions {
  /** ~~x → x. */
  @Fold
  Rule ofComplement(Int x) {
    return match(inverted(not(x))).to(x);
  }

  /** A constant's complement is a constant. */
  @Fold
  Rule ofConstant(IntConst c) {
    return match(inverted(c)).to(c.not());
  }

  /** ~(x p y) → x !p y. */
  @Fold
  Rule ofComparison(Pred p, Int x, Int y) {
    Bool test = icmp(p, x, y);
    return match(inverted(oneUse(test))).to(icmp(p.inverse(), x, y).withFlagsOf(test));
  }

  /** The same for pointers. */
  @Fold
  Rule ofPointerComparison(Pred p, Ptr g, Ptr h) {
    return match(inverted(oneUse(icmp(p, g, h)))).to(icmp(p.inverse(), g, h));
  }

  /** ~(x + y) → ~x - y. */
  @Fold
  Rule ofSum(Int x, Int y) {
    return match(inverted(oneUse(add(x, y)))).to(sub(inverted(x), y));
  }

  /** ~(x - y) → ~x + y. */
  @Fold
  Rule ofDifference(Int x, Int y) {
    return match(inverted(oneUse(sub(x, y)))).to(add(inverted(x), y));
  }

  /** ~(x ^ y) → ~x ^ y. */
  @Fold
  Rule ofXor(Int x, Int y) {
    return match(inverted(oneUse(xor(x, y)))).to(xor(inverted(x), y));
  }

  /** ~ashr(x, n) → ashr(~x, n). */
  @Fold
  Rule ofSignedShift(Int x, Int n) {
    return match(inverted(oneUse(ashr(x, n)))).to(ashr(inverted(x), n));
  }

  /** ~sext(x) → sext(~x), and likewise trunc. */
  @Fold
  Rule ofCast(@AnyOf({SEXT, TRUNC}) Cast cast, Int x, IntType wide) {
    return match(inverted(oneUse(cast.of(x, wide)))).to(cast.of(inverted(x), wide));
  }

  /** ~(s ? x : y) → s ? ~x : ~y. */
  @Fold
  Rule ofChoice(Bool s, @Widths(min = 2) Int x, Int y) {
    return match(inverted(oneUse(select(s, x, y)))).to(select(s, inverted(x), inverted(y)));
  }

  /** ~min(x, y) → max(~x, ~y). */
  @Fold
  Rule ofExtreme(Extreme r, Int x, Int y) {
    return match(inverted(oneUse(r.op.of(x, y)))).to(r.opposite.of(inverted(x), inverted(y)));
  }

  /** ~(x and y) → ~x | ~y. */
  @Fold
  Rule ofMask(Lattice l, Int x, Int y) {
    return match(inverted(oneUse(l.of(x, y)))).to(l.dual(inverted(x), inverted(y)));
  }

  /** The same for the select forms. */
  @Fold
  Rule ofLazyMask(Logic l, Bool s, Bool t) {
    return match(inverted(oneUse(l.lazy(s, t)))).to(l.lazyDual(inverted(s), inverted(t)));
  }

  /** ~x needs no instruction of its own, where it is free. */
  @Fold
  Rule complementFreely(Int x) {
    return match(not(x)).to(inverted(x));
  }

  /** ~(c lshr n) → ashr(~c, n), where c has no sign. */
  @Fold
  Rule complementOfShiftedConstant(Int n, IntConst c) {
    return match(not(oneUse(lshr(c, n)))).when(c.isNegative().not()).to(ashr(c.not(), n));
  }

  /** ~min(~x, y) → max(x, ~y). */
  @Fold
  Rule complementOfExtreme(Extreme r, Int x, Int y) {
    return match(not(oneUse(r.op.of(not(x), y)))).to(r.opposite.of(x, not(y)));
  }

  /** ~(~s and t) → s | ~t, in the select forms. */
  @Fold
  Rule complementOfLazy(Logic l, Bool s, Bool t) {
    return match(not(oneUse(l.lazy(oneUse(not(s)), t)))).to(l.lazyDual(s, not(t)));
  }

  /** ~(s and ~t) → ~s | t, in the select forms. */
  @Fold
  Rule complementOfLazySecond(Logic l, Bool s, Bool t) {
    return match(not(oneUse(l.lazy(s, oneUse(not(t)))))).to(l.lazyDual(not(s), t));
  }

  /** ~(~x + y) → x - y, whatever else uses the sum. */
  @Fold
  Rule complementOfSum(Int x, Int y) {
    return match(not(add(not(x), y))).to(sub(x, y));
  }

  /** min(~x, y) → ~max(x, ~y), where ~y is free. */
  @Fold
  Rule hoistFromExtreme(Extreme r, Int x, Int y) {
    return match(r.op.of(oneUse(not(x)), oneUse(not(y)))).to(not(r.opposite.of(x, y)));
  }

  /** ~x - ~y → y - x. */
  @Fold
  Rule subtractComplements(Int x, Int y) {
    Int difference = sub(not(x), not(y));
    return match(difference).to(sub(y, x).withFlagsOf(difference));
  }
}
