package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of sums and differences. */
@Patterns
final class ComparedSums {
  /** x + a p c → x p c - a, where the order is kept. */
  @Fold
  Rule moveAddend(Pred p, Int x, IntConst a, IntConst c) {
    Int sum = add(x, a);
    return match(icmp(p, sum, c))
        .when(
            p.isEquality()
                .and(hasOneUse(sum).or(c.isZero().not()))
                .or(p.isSigned().and(sum.has(NSW)).and(c.minusOverflowsSigned(a).not()))
                .or(p.isUnsigned().and(sum.has(NUW)).and(c.uge(a))))
        .to(icmp(p, x, c.minus(a)));
  }

  /** a - x == c → x == a - c. */
  @Fold
  Rule moveMinuend(Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, sub(a, x), c)).when(p.isEquality()).to(icmp(p, x, a.minus(c)));
  }

  /** x - y p 0 → x p y. */
  @Fold
  Rule differenceWithZero(Pred p, Int x, Int y) {
    Int difference = sub(x, y);
    return match(icmp(p, oneUse(difference), lit(0)))
        .when(keepsOrder(p, difference))
        .to(icmp(p, x, y));
  }

  /** x + y p x → y p 0. */
  @Fold
  Rule sumWithAddend(Pred p, Int x, Int y) {
    Int sum = add(x, y);
    return match(icmp(p, sum, x)).when(keepsOrder(p, sum)).to(icmp(p, y, lit(0)));
  }

  /** x - y p x → 0 p y. */
  @Fold
  Rule differenceWithMinuend(Pred p, Int x, Int y) {
    Int difference = sub(x, y);
    return match(icmp(p, difference, x))
        .when(keepsOrder(p, difference))
        .to(icmp(p.swapped(), y, lit(0)));
  }

  /** x + z p y + z → x p y, and likewise x - z. */
  @Fold
  Rule cancelCommonTerm(@AnyOf({ADD, SUB}) Binary<Int> op, Pred p, Int x, Int y, Int z) {
    Int left = op.of(x, z), right = op.of(y, z);
    return match(icmp(p, left, right))
        .when(keepsOrder(p, left), keepsOrder(p, right))
        .to(icmp(p, x, y));
  }

  /** z - x p z - y → y p x. */
  @Fold
  Rule cancelCommonMinuend(Pred p, Int x, Int y, Int z) {
    Int left = sub(z, x), right = sub(z, y);
    return match(icmp(p, left, right))
        .when(keepsOrder(p, left), keepsOrder(p, right))
        .to(icmp(p, y, x));
  }

  /** Whether the operation cannot wrap in a way that the predicate would notice. */
  static Condition keepsOrder(Pred p, Int operation) {
    return p.isEquality()
        .or(p.isSigned().and(operation.has(NSW)))
        .or(p.isUnsigned().and(operation.has(NUW)));
  }
}
