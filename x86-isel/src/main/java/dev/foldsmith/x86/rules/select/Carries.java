package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.ULT;
import static dev.foldsmith.x86.rules.instructions.Comparisons.flagsOfAdd;
import static dev.foldsmith.x86.rules.instructions.Eflags.addCarry;
import static dev.foldsmith.x86.rules.instructions.Eflags.addWithCarry;
import static dev.foldsmith.x86.rules.instructions.Eflags.spreadCarry;
import static dev.foldsmith.x86.rules.instructions.Eflags.subtractCarry;
import static dev.foldsmith.x86.rules.instructions.Eflags.subtractWithCarry;
import static dev.foldsmith.x86.rules.select.Operands.variable;

import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.x86.rules.instructions.Comparisons.Compare;

/** Arithmetic on an unsigned comparison, which the carry flag holds. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class Carries {
  /** A condition on two values. */
  interface Testing {
    Bool of(Int x, Int y);
  }

  /** A condition, and the instruction that leaves it in CF. */
  enum Carry {
    BORROW((x, y) -> icmp(ULT, x, y), (x, y) -> Compare.CMP.rr(x, y)),
    WRAP((x, y) -> icmp(ULT, add(variable(x), variable(y)), x), (x, y) -> flagsOfAdd(x, y));

    final Testing holds;
    final Binary<Int> flags;

    Carry(Testing holds, Binary<Int> flags) {
      this.holds = holds;
      this.flags = flags;
    }
  }

  /** z + carry → adc */
  @Select
  Rule addCondition(Carry c, Int z, Int x, Int y) {
    return match(add(z, oneUse(zext(c.holds.of(x, y))))).to(addCarry(z, c.flags.of(x, y)));
  }

  /** z + w + carry → adc */
  @Select
  Rule upperSum(Carry c, Int z, Int w, Int x, Int y) {
    return match(add(oneUse(add(z, variable(w))), oneUse(zext(c.holds.of(x, y)))))
        .to(addWithCarry(z, w, c.flags.of(x, y)));
  }

  /** (z + one carry) + another → adc, which leaves the first to an adc of its own */
  @Select
  Rule secondCarry(Carry c, Int z, Int u, Int v, Int x, Int y) {
    Int first = oneUse(add(z, oneUse(zext(icmp(ULT, u, v)))));
    return match(add(first, oneUse(zext(c.holds.of(x, y))))).to(addCarry(first, c.flags.of(x, y)));
  }

  /** z - (x <u y) → sbb */
  @Select
  Rule subtractCondition(Int z, Int x, Int y) {
    return match(less(z, icmp(ULT, x, y))).to(subtractCarry(z, Compare.CMP.rr(x, y)));
  }

  /** z - w - (x <u y) → sbb */
  @Select
  Rule upperDifference(Int z, Int w, Int x, Int y) {
    return match(less(oneUse(sub(z, w)), icmp(ULT, x, y)))
        .to(subtractWithCarry(z, w, Compare.CMP.rr(x, y)));
  }

  /** sext (x <u y) → sbb */
  @Select
  Rule spreadCondition(Int x, Int y, IntType to) {
    return match(sext(icmp(ULT, x, y), to)).to(spreadCarry(Compare.CMP.rr(x, y), to));
  }

  private static Int less(Int z, Bool borrow) {
    return either(sub(z, oneUse(zext(borrow))), add(z, oneUse(sext(borrow))));
  }
}
