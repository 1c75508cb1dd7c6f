package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Address arithmetic, and comparisons of pointers. */
@Patterns
final class Pointers {
  /** p + 0 → p. */
  @Fold
  Rule zeroOffset(Ptr p) {
    return match(ptrAdd(p, lit(0))).to(p);
  }

  /** (p + a) + b → p + (a + b). */
  @Fold
  Rule mergeOffsets(Ptr p, IntConst a, IntConst b) {
    Ptr inner = ptrAdd(p, a), outer = ptrAdd(inner, b);
    return match(outer)
        .to(
            ptrAdd(p, a.plus(b))
                .with(INBOUNDS, allHave(INBOUNDS, inner, outer))
                .with(NUW, allHave(NUW, inner, outer)));
  }

  /** x p x is decided by p. */
  @Fold
  Rule withItself(Pred p, Ptr x) {
    return match(icmp(p, x, x)).to(p.holdsIfEqual());
  }

  /** x == null is false where x is known not to be null. */
  @Fold
  Rule nonNullWithNull(Pred p, Ptr x) {
    return match(icmp(p, x, nullPtr()))
        .when(p.isSigned().not(), isNonNull(x))
        .to(p.holdsIfGreater());
  }

  /** x + i == x + j → i == j. */
  @Fold
  Rule sameBase(Pred p, Ptr x, Int i, Int j) {
    return match(icmp(p, ptrAdd(x, i), ptrAdd(x, j))).when(p.isEquality()).to(icmp(p, i, j));
  }

  /** x + i == x → i == 0. */
  @Fold
  Rule withBase(Pred p, Ptr x, Int i) {
    return match(icmp(p, ptrAdd(x, i), x)).when(p.isEquality()).to(icmp(p, i, lit(0)));
  }

  /** (p + i) - p → i. */
  @Fold
  Rule distanceFromBase(Ptr p, Int i) {
    return match(sub(ptrtoint(ptrAdd(p, i), I64), ptrtoint(p, I64))).to(i);
  }
}
