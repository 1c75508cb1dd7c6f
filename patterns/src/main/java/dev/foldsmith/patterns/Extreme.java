package dev.foldsmith.patterns;

import dev.foldsmith.dsl.*;

/** A minimum or maximum, its opposite, and the strict order in which it takes its first operand. */
@SuppressWarnings("ImmutableEnumChecker")
enum Extreme {
  SIGNED_MIN(Dsl::smin, Dsl::smax, Pred.SLT),
  SIGNED_MAX(Dsl::smax, Dsl::smin, Pred.SGT),
  UNSIGNED_MIN(Dsl::umin, Dsl::umax, Pred.ULT),
  UNSIGNED_MAX(Dsl::umax, Dsl::umin, Pred.UGT);

  final Binary<Int> op;
  final Binary<Int> opposite;
  final Pred order;

  Extreme(Binary<Int> op, Binary<Int> opposite, Pred order) {
    this.op = op;
    this.opposite = opposite;
    this.order = order;
  }
}
