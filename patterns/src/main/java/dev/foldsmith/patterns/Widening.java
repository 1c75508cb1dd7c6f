package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** An extension, and whether it copies the sign. */
@SuppressWarnings("ImmutableEnumChecker")
enum Widening {
  ZERO((x, to) -> zext(x, to), FALSE),
  SIGN((x, to) -> sext(x, to), TRUE);

  final Cast cast;
  final Condition isSigned;

  Widening(Cast cast, Condition isSigned) {
    this.cast = cast;
    this.isSigned = isSigned;
  }

  /** What it makes of true, at the type of another constant. */
  IntConst truth(IntConst like) {
    return isSigned.pick(zero(typeOf(like)).not(), lit(1));
  }

  /** What it makes of a constant. */
  IntConst of(IntConst c, IntType wide) {
    return isSigned.pick(c.sext(wide), c.zext(wide));
  }
}
