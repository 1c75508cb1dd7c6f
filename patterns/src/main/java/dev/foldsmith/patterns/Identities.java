package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Integer operations that change nothing, or whose result is a constant. */
@Patterns
final class Identities {
  /** x op 0 → x. */
  @Fold
  Rule zeroOnTheRight(@AnyOf({ADD, SUB, OR, XOR, SHL, LSHR, ASHR}) Binary<Int> op, Int x) {
    return match(op.of(x, lit(0))).to(x);
  }

  /** 0 op x → 0. */
  @Fold
  Rule zeroOnTheLeft(
      @AnyOf({MUL, AND, SHL, LSHR, ASHR, UDIV, SDIV, UREM, SREM}) Binary<Int> op, Int x) {
    return match(op.of(lit(0), x)).to(lit(0));
  }

  /** x * 1, x / 1 → x. */
  @Fold
  Rule byOne(@AnyOf({MUL, UDIV, SDIV}) Binary<Int> op, Int x) {
    return match(op.of(x, lit(1))).to(x);
  }

  /** x % 1 → 0. */
  @Fold
  Rule remainderByOne(@AnyOf({UREM, SREM}) Binary<Int> rem, Int x) {
    return match(rem.of(x, lit(1))).to(lit(0));
  }

  /** x % -1 → 0. */
  @Fold
  Rule remainderByMinusOne(Int x) {
    return match(srem(x, lit(-1))).to(lit(0));
  }

  /** x and -1 → x. */
  @Fold
  Rule andAllOnes(Int x) {
    return match(and(x, lit(-1))).to(x);
  }

  /** x | -1 → -1. */
  @Fold
  Rule orAllOnes(Int x) {
    return match(or(x, lit(-1))).to(lit(-1));
  }

  /** x op x → x. */
  @Fold
  Rule idempotent(@AnyOf({AND, OR, SMIN, SMAX, UMIN, UMAX}) Binary<Int> op, Int x) {
    return match(op.of(x, x)).to(x);
  }

  /** x - x, x ^ x, x % x → 0. */
  @Fold
  Rule cancelsItself(@AnyOf({SUB, XOR, UREM, SREM}) Binary<Int> op, Int x) {
    return match(op.of(x, x)).to(lit(0));
  }

  /** x / x → 1. */
  @Fold
  Rule dividesItself(@AnyOf({UDIV, SDIV}) Binary<Int> div, Int x) {
    return match(div.of(x, x)).to(lit(1));
  }

  /** x and ~x → 0. */
  @Fold
  Rule andComplement(Int x) {
    return match(and(x, not(x))).to(lit(0));
  }

  /** x op ~x → -1. */
  @Fold
  Rule withComplement(@AnyOf({OR, XOR, ADD}) Binary<Int> op, Int x) {
    return match(op.of(x, not(x))).to(lit(-1));
  }

  /** x / 0 → poison. */
  @Fold
  Rule byZero(@AnyOf({UDIV, SDIV, UREM, SREM}) Binary<Int> op, Int x) {
    return match(op.of(x, lit(0))).to(poison());
  }

  /** A shift by the width or more is poison. */
  @Fold
  Rule shiftTooFar(@AnyOf({SHL, LSHR, ASHR}) Binary<Int> shift, Int x, Int n) {
    return match(shift.of(x, n)).when(knownOnes(n).uge(widthOf(x))).to(poison());
  }

  /** ashr(x, n) → x, where x is 0 or -1. */
  @Fold
  Rule shiftOnlySigns(Int x, Int n) {
    return match(ashr(x, n)).when(knownSignBits(x).eq(widthOf(x))).to(x);
  }

  /** An operation whose bits are all known is a constant. */
  @Fold
  Rule allBitsKnown(@AnyOf({AND, OR, SHL, LSHR, ASHR}) Binary<Int> op, Int x, Int y) {
    Int result = op.of(x, y);
    return match(result)
        .when(knownZeros(result).or(knownOnes(result)).isAllOnes())
        .to(knownOnes(result));
  }

  /** The same for an extreme or a remainder. */
  @Fold(on = Stage.IR)
  Rule allBitsKnownElsewhere(@AnyOf({UMIN, UMAX, SMIN, SMAX, UREM}) Binary<Int> op, Int x, Int y) {
    Int result = op.of(x, y);
    return match(result).when(unsignedMin(result).eq(unsignedMax(result))).to(unsignedMin(result));
  }
}
