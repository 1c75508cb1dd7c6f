package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** The removal of {@code freeze}. */
@Patterns
final class Freezes {
  /** freeze(x) → x, where x is neither poison nor undef. */
  @Fold
  Rule alreadyDefined(Value x) {
    return match(freeze(x)).when(notPoison(x), notUndef(x)).to(x);
  }
}
