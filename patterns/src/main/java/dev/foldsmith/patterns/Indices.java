package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Elements of one array, and pointers that are chosen or reached by a distance. */
@Patterns
final class Indices {
  /** p[i][j - i] → p[j]. */
  @Fold
  Rule cancelIndex(Ptr p, Int i, Int j, IntConst size) {
    return match(ptrIndex(ptrIndex(p, i, size), sub(j, i), size)).to(ptrIndex(p, j, size));
  }

  /** p[j - i][i] → p[j]. */
  @Fold
  Rule restoreIndex(Ptr p, Int i, Int j, IntConst size) {
    return match(ptrIndex(ptrIndex(p, sub(j, i), size), i, size)).to(ptrIndex(p, j, size));
  }

  /** p[i][~i] → p - size. */
  @Fold
  Rule indexAndComplement(Ptr p, Int i, IntConst size) {
    return match(ptrIndex(ptrIndex(p, i, size), not(i), size)).to(ptrAdd(p, size.negate()));
  }

  /** (c ? p[i] : p[j]) → p[c ? i : j]. */
  @Fold
  Rule chooseIndex(Bool c, Ptr p, Int i, Int j, IntConst size) {
    Ptr first = ptrIndex(p, i, size), second = ptrIndex(p, j, size);
    return match(select(c, oneUse(first), oneUse(second)))
        .when(size.ne(lit(1)))
        .to(ptrIndex(p, select(c, i, j), size).withFlagsOf(first, second));
  }

  /** (c ? p + a : q + a) → (c ? p : q) + a. */
  @Fold
  Rule chooseBase(Bool c, Ptr p, Ptr q, IntConst a) {
    Ptr first = ptrAdd(p, a), second = ptrAdd(q, a);
    return match(select(c, oneUse(first), oneUse(second)))
        .to(ptrAdd(select(c, p, q), a).withFlagsOf(first, second));
  }

  /** x + (y - x) p z → y p z: a comparison sees only the address. */
  @Fold
  Rule compareAtDistance(Pred p, Ptr x, Ptr y, Ptr z) {
    return match(icmp(p, ptrAdd(x, sub(ptrtoint(y, I64), ptrtoint(x, I64))), z)).to(icmp(p, y, z));
  }

  /** c ? x p y : not (x p y) → c ^ not (x p y). */
  @Fold
  Rule oppositeTests(Pred p, Pred q, Bool c, Ptr x, Ptr y) {
    return match(select(c, icmp(p, x, y), oneUse(icmp(q, x, y))))
        .when(p.is(q.inverse()))
        .to(xor(c, icmp(q, x, y)));
  }

  /** (x | y) == 0 → x == null and y == null, for two addresses. */
  @Fold
  Rule bothNull(Pred p, Ptr x, Ptr y) {
    return match(icmp(p, oneUse(or(oneUse(ptrtoint(x, I64)), oneUse(ptrtoint(y, I64)))), lit(0)))
        .when(p.is(EQ))
        .to(and(icmp(p, x, nullPtr()), icmp(p, y, nullPtr())))
        .orWhen(p.is(NE))
        .to(or(icmp(p, x, nullPtr()), icmp(p, y, nullPtr())));
  }

  /** x == null or (x & m) == 0 → (x & m) == 0. */
  @Fold
  Rule nullHasNoBits(Ptr x, Int m) {
    Bool masked = icmp(EQ, and(ptrtoint(x, I64), m), lit(0));
    return match(or(icmp(EQ, x, nullPtr()), masked)).to(masked);
  }

  /** x != null and (x & m) != 0 → (x & m) != 0. */
  @Fold
  Rule bitsAreNotNull(Ptr x, Int m) {
    Bool masked = icmp(NE, and(ptrtoint(x, I64), m), lit(0));
    return match(and(icmp(NE, x, nullPtr()), masked)).to(masked);
  }
}
