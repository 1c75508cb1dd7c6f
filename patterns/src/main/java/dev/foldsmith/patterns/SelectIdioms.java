package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Choices that spell a minimum, a maximum or a magnitude. */
@Patterns
final class SelectIdioms {
  /** x p y ? x : y → min(x, y) or max(x, y). */
  @Fold
  Rule minOrMax(Pred p, Int x, Int y) {
    return match(select(icmp(p, x, y), x, y))
        .when(p.strict().is(SLT))
        .to(smin(x, y))
        .orWhen(p.strict().is(SGT))
        .to(smax(x, y))
        .orWhen(p.strict().is(ULT))
        .to(umin(x, y))
        .orWhen(p.strict().is(UGT))
        .to(umax(x, y));
  }

  /** x is negative ? -x : x → abs(x). */
  @Fold
  Rule magnitude(@Widths(min = 2) Int x, IntConst c) {
    Int minus = neg(x);
    return match(select(icmp(SLT, x, c), minus, x))
        .when(c.isZero().or(c.eq(1)))
        .to(abs(x).with(MIN_POISON, minus.has(NSW)));
  }

  /** x is positive ? x : -x → abs(x). */
  @Fold
  Rule magnitudeFromPositive(Int x, IntConst c) {
    Int minus = neg(x);
    return match(select(icmp(SGT, x, c), x, minus))
        .when(c.isZero().or(c.isAllOnes()))
        .to(abs(x).with(MIN_POISON, minus.has(NSW)));
  }
}
