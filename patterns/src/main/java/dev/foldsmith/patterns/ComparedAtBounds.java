package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/**
 * Comparisons that the bounds of an operation decide. They come before the rules that would solve
 * for its operand, and forget those bounds.
 */
@Patterns
final class ComparedAtBounds {
  /** x op a p c is decided where all results lie on one side of c. */
  @Fold(on = Stage.IR)
  Rule withConstantOperand(
      @AnyOf({ADD, SHL, LSHR, ASHR}) Binary<Int> op, Pred p, Int x, IntConst a, IntConst c) {
    return decided(p, op.of(x, a), c);
  }

  /** The same for a op x. */
  @Fold(on = Stage.IR)
  Rule withConstantFirst(
      @AnyOf({SUB, SHL, LSHR, ASHR, SDIV, SSUB_SAT}) Binary<Int> op,
      Pred p,
      Int x,
      IntConst a,
      IntConst c) {
    return decided(p, op.of(a, x), c);
  }

  /** abs(x) has no sign, where the lowest integer is poison. */
  @Fold(on = Stage.IR)
  Rule withMagnitude(Pred p, Int x, IntConst c) {
    return match(icmp(p, abs(x).with(MIN_POISON), c))
        .when(Regions.implies(SGE, zero(typeOf(x)), p, c))
        .to(TRUE)
        .orWhen(Regions.implies(SGE, zero(typeOf(x)), p.inverse(), c))
        .to(FALSE);
  }

  /** The run between the bounds is on one side of c if its ends are, and it does not hold c. */
  private static Rule decided(Pred p, Int result, IntConst c) {
    IntConst least = unsignedMin(result),
        most = unsignedMax(result),
        lowest = signedMin(result),
        highest = signedMax(result);
    return match(icmp(p, result, c))
        .when(p.isUnsigned(), p.holds(least, c).xor(p.holds(most, c)).not())
        .to(p.holds(least, c))
        .orWhen(p.isSigned(), p.holds(lowest, c).xor(p.holds(highest, c)).not())
        .to(p.holds(lowest, c))
        .orWhen(p.isEquality(), c.ult(least).or(c.ugt(most)).or(c.slt(lowest)).or(c.sgt(highest)))
        .to(p.is(NE));
  }
}
