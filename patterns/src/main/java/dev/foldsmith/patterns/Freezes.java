package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** The removal of {@code freeze}. */
@Patterns
final class Freezes {
  /** freeze(x) → x, where x is neither poison nor undef. */
  @Fold
  Rule alreadyDefined(Value x) {
    return match(freeze(x)).when(notPoison(x), notUndef(x)).to(x);
  }

  /** freeze(x op c) → freeze(x) op c, where the operation has other folds to meet. */
  @Fold(on = Stage.IR)
  Rule pushIntoOperand(@AnyOf({ADD, MUL, AND, OR, XOR}) Binary<Int> op, Int x, IntConst c) {
    return match(freeze(oneUse(op.of(x, c)))).to(op.of(freeze(x), c));
  }

  /** freeze(x p c) → freeze(x) p c. */
  @Fold(on = Stage.IR)
  Rule pushIntoComparison(Pred p, Int x, IntConst c) {
    return match(freeze(oneUse(icmp(p, x, c)))).to(icmp(p, freeze(x), c));
  }

  /** freeze(cast(x)) → cast(freeze(x)). */
  @Fold(on = Stage.IR)
  Rule pushIntoCast(@AnyOf({ZEXT, SEXT, TRUNC}) Cast cast, Int x, IntType wide) {
    return match(freeze(oneUse(cast.of(x, wide)))).to(cast.of(freeze(x), wide));
  }

  /** freeze(x shl c) → freeze(x) shl c, where c is short enough. */
  @Fold(on = Stage.IR)
  Rule pushIntoShift(@AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift, Int x, IntConst c) {
    return match(freeze(oneUse(shift.of(x, c)))).when(c.ult(widthOf(x))).to(shift.of(freeze(x), c));
  }
}
