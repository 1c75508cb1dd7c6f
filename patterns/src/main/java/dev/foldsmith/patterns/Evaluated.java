package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** An operation that cannot trap, and its value for two constants. */
@SuppressWarnings("ImmutableEnumChecker")
enum Evaluated {
  SUM(Dsl::add, (a, b) -> a.plus(b), FALSE),
  PRODUCT(Dsl::mul, (a, b) -> a.times(b), FALSE),
  MASK(Dsl::and, (a, b) -> a.and(b), FALSE),
  UNION(Dsl::or, (a, b) -> a.or(b), FALSE),
  FLIP(Dsl::xor, (a, b) -> a.xor(b), FALSE),
  MIRROR((x, a) -> sub(a, x), (x, a) -> a.minus(x), FALSE),
  LEFT(Dsl::shl, (a, b) -> a.shl(b), TRUE),
  RIGHT(Dsl::lshr, (a, b) -> a.lshr(b), TRUE),
  SIGNED_RIGHT(Dsl::ashr, (a, b) -> a.ashr(b), TRUE);

  final Binary<Int> op;
  private final Binary<IntConst> value;
  private final Condition shifts;

  Evaluated(Binary<Int> op, Binary<IntConst> value, Condition shifts) {
    this.op = op;
    this.value = value;
    this.shifts = shifts;
  }

  /** Whether the operation makes {@code result} of these operands. */
  Condition gives(IntConst left, IntConst right, IntConst result) {
    return value.of(left, right).eq(result).and(shifts.implies(right.ult(widthOf(right))));
  }
}
