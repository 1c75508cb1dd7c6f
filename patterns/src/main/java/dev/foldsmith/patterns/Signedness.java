package dev.foldsmith.patterns;

import dev.foldsmith.dsl.*;

/** Division with and without sign. */
@SuppressWarnings("ImmutableEnumChecker")
enum Signedness {
  UNSIGNED(Dsl::udiv, Dsl::urem, Flag.NUW),
  SIGNED(Dsl::sdiv, Dsl::srem, Flag.NSW);

  private final Binary<Int> div;
  private final Binary<Int> rem;
  final Flag noWrap;

  Signedness(Binary<Int> div, Binary<Int> rem, Flag noWrap) {
    this.div = div;
    this.rem = rem;
    this.noWrap = noWrap;
  }

  Int div(Int x, Int y) {
    return div.of(x, y);
  }

  Int rem(Int x, Int y) {
    return rem.of(x, y);
  }
}
