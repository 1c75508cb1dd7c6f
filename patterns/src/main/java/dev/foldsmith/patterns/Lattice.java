package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** And and or, each the dual of the other. Rules over it are described for and. */
@SuppressWarnings("ImmutableEnumChecker")
enum Lattice {
  MEET(Dsl::and, Dsl::or, 0),
  JOIN(Dsl::or, Dsl::and, -1);

  private final Binary<Int> op;
  private final Binary<Int> dual;
  private final long absorbing;

  Lattice(Binary<Int> op, Binary<Int> dual, long absorbing) {
    this.op = op;
    this.dual = dual;
    this.absorbing = absorbing;
  }

  Int of(Int x, Int y) {
    return op.of(x, y);
  }

  Int dual(Int x, Int y) {
    return dual.of(x, y);
  }

  /** The operand that decides the result. */
  IntConst absorbing() {
    return lit(absorbing);
  }
}
