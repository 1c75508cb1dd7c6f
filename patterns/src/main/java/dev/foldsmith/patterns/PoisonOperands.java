package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Integer operations on {@code poison} and {@code undef}. */
@Patterns
final class PoisonOperands {
  /** x op poison → poison. */
  @Fold
  Rule poisonOnTheRight(
      @AnyOf({
            ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR, SMIN, SMAX, UMIN,
            UMAX
          })
          Binary<Int> op,
      Int x) {
    return match(op.of(x, poison())).to(poison());
  }

  /** poison op x → poison. */
  @Fold
  Rule poisonOnTheLeft(
      @AnyOf({SUB, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR}) Binary<Int> op, Int x) {
    return match(op.of(poison(), x)).to(poison());
  }

  /** x + undef, x - undef, x ^ undef → undef. */
  @Fold
  Rule reachesEveryValue(@AnyOf({ADD, SUB, XOR}) Binary<Int> op, Int x) {
    return match(op.of(x, undef())).to(undef());
  }

  /** undef - x → undef. */
  @Fold
  Rule subtractFromUndef(Int x) {
    return match(sub(undef(), x)).to(undef());
  }

  /** undef op x → 0, taking undef for 0. */
  @Fold
  Rule undefAsZero(
      @AnyOf({MUL, AND, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, UMIN}) Binary<Int> op, Int x) {
    return match(op.of(undef(), x)).to(lit(0));
  }

  /** undef | x → -1, taking undef for -1. */
  @Fold
  Rule undefAsAllOnes(@AnyOf({OR, UMAX}) Binary<Int> op, Int x) {
    return match(op.of(undef(), x)).to(lit(-1));
  }

  /** x op undef → poison, where undef may be a divisor of zero or too long a shift. */
  @Fold
  Rule undefOutOfRange(@AnyOf({UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR}) Binary<Int> op, Int x) {
    return match(op.of(x, undef())).to(poison());
  }

  /** x p poison → poison. */
  @Fold
  Rule compareWithPoison(Pred p, Int x) {
    return match(icmp(p, x, Dsl.<Int>poison())).to(poison());
  }

  /** x p undef → x p x, taking undef for x. */
  @Fold
  Rule compareWithUndef(Pred p, Int x) {
    return match(icmp(p, x, Dsl.<Int>undef())).to(p.holdsIfEqual());
  }
}
