package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.select.Operands.isImmediate;

import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Checked;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.x86.rules.instructions.Comparisons;
import dev.foldsmith.x86.rules.instructions.Comparisons.Compare;
import dev.foldsmith.x86.rules.instructions.Eflags.Code;

/**
 * Checked arithmetic. The result and the overflow bit are selected apart, so that the flags go
 * straight to their reader.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class OverflowSelection {
  /** A checked operation. */
  interface Checking {
    Checked of(Int x, Int y);
  }

  /** A checked operation, the plain one, and the instruction that sets OF as it overflows. */
  enum Check {
    SUM(Dsl::saddWithOverflow, Dsl::add, Comparisons::flagsOfAdd),
    DIFFERENCE(Dsl::ssubWithOverflow, Dsl::sub, (x, y) -> Compare.CMP.rr(x, y)),
    PRODUCT(Dsl::smulWithOverflow, Dsl::mul, Comparisons::flagsOfImul),
    UNSIGNED_PRODUCT(Dsl::umulWithOverflow, Dsl::mul, Comparisons::flagsOfMul);

    final Checking checked;
    final Binary<Int> plain;
    final Binary<Int> flags;

    Check(Checking checked, Binary<Int> plain, Binary<Int> flags) {
      this.checked = checked;
      this.plain = plain;
      this.flags = flags;
    }

    Bool overflows(Int x, Int y) {
      return overflowOf(checked.of(x, y));
    }
  }

  /** The wrapped result is the plain operation's. */
  @Select
  Rule wrapped(Check k, @Widths({32, 64}) Int x, Int y) {
    return match(resultOf(k.checked.of(x, y))).to(k.plain.of(x, y));
  }

  /** A branch on overflow → jo */
  @Select
  Rule jumpOnOverflow(Check k, @Widths({32, 64}) Int x, Int y) {
    return match(taken(k.overflows(x, y))).to(Code.O.jump(k.flags.of(x, y)));
  }

  /** The same of x + c */
  @Select
  Rule jumpOnOverflowByImmediate(@Widths({32, 64}) Int x, IntConst c) {
    return match(taken(Check.SUM.overflows(x, c)))
        .when(isImmediate(c))
        .to(Code.O.jump(Comparisons.flagsOfAddImmediate(x, c)));
  }

  /** A choice on overflow → cmovo */
  @Select
  Rule chooseOnOverflow(Check k, @Widths({32, 64}) Int x, Int y, Int a, Int b) {
    return match(select(k.overflows(x, y), a, b)).to(Code.O.move(b, a, k.flags.of(x, y)));
  }

  /** The overflow bit → seto */
  @Select
  Rule overflowBit(Check k, @Widths({32, 64}) Int x, Int y) {
    return match(k.overflows(x, y)).to(truncToBool(Code.O.set(k.flags.of(x, y))));
  }
}
