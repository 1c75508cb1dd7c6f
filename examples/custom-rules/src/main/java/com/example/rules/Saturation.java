package com.example.rules;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Subtraction that stops at zero. */
@Patterns
final class Saturation {
  /** max(x - y, 0) + min(x, y) → x: what is over the limit and what is under it make the whole. */
  @Fold
  Rule rejoinParts(Int x, Int y) {
    return match(add(usubSat(x, y), umin(x, y))).to(x);
  }

  /** It never makes a number larger. */
  @Fact
  Rule neverGrows(Int x, Int y) {
    return match(usubSat(x, y)).isAtMostUnsigned(unsignedMax(x));
  }
}
