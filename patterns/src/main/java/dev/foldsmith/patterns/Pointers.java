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

  /** p + (i + j) → (p + i) + j, and likewise for an index. */
  @Fold
  Rule splitIndex(Ptr p, Int i, Int j, IntConst size) {
    return match(ptrIndex(p, oneUse(add(i, j)), size))
        .when(isConstant(j).not())
        .to(ptrIndex(ptrIndex(p, i, size), j, size));
  }

  /** p[i + c] → p[i] + c * size. */
  @Fold
  Rule splitConstantIndex(Ptr p, Int i, IntConst c, IntConst size) {
    return match(ptrIndex(p, oneUse(add(i, c)), size))
        .to(ptrAdd(ptrIndex(p, i, size), c.times(size)));
  }

  /** (p + a)[i] + b → p[i] + (a + b). */
  @Fold
  Rule gatherOffsets(Ptr p, IntConst a, Int i, IntConst size, IntConst b) {
    return match(ptrAdd(oneUse(ptrIndex(ptrAdd(p, a), i, size)), b))
        .to(ptrAdd(ptrIndex(p, i, size), a.plus(b)));
  }

  /** p[(q - p) / size] → p + (q - p), where the division is exact. */
  @Fold
  Rule undoShift(
      @AnyOf({ASHR, LSHR}) Binary<Int> shr, Ptr p, Int bytes, IntConst n, IntConst size) {
    return match(ptrIndex(p, shr.of(bytes, n).with(EXACT), size))
        .when(size.eq(lit(1).shl(n)))
        .to(ptrAdd(p, bytes));
  }

  /** The same for any size. */
  @Fold
  Rule undoDivision(@AnyOf({SDIV, UDIV}) Binary<Int> div, Ptr p, Int bytes, IntConst size) {
    return match(ptrIndex(p, div.of(bytes, size).with(EXACT), size)).to(ptrAdd(p, bytes));
  }

  /** (c ? p + i : p + j) → p + (c ? i : j). */
  @Fold
  Rule chooseOffset(Bool c, Ptr p, Int i, Int j) {
    Ptr first = ptrAdd(p, i), second = ptrAdd(p, j);
    return match(select(c, oneUse(first), oneUse(second)))
        .to(ptrAdd(p, select(c, i, j)).withFlagsOf(first, second));
  }

  /** (p + i) - (p + j) → i - j. */
  @Fold
  Rule distanceBetween(Ptr p, Int i, Int j) {
    return match(sub(ptrtoint(ptrAdd(p, i), I64), ptrtoint(ptrAdd(p, j), I64))).to(sub(i, j));
  }

  /** p - (p + i) → -i. */
  @Fold
  Rule distanceToBase(Ptr p, Int i) {
    return match(sub(ptrtoint(p, I64), ptrtoint(ptrAdd(p, i), I64))).to(neg(i));
  }

  /** p[i] - p → i * size. */
  @Fold
  Rule distanceOfElement(Ptr p, Int i, IntConst size) {
    Ptr element = ptrIndex(p, i, size);
    return match(sub(ptrtoint(element, I64), ptrtoint(p, I64)))
        .to(mul(i, size).with(NSW, element.has(NUSW)).with(NUW, element.has(NUW)));
  }

  /** x + i p x + j → i p j, where neither wraps. */
  @Fold
  Rule orderOfOffsets(Pred p, Ptr x, Int i, Int j) {
    Ptr left = ptrAdd(x, i), right = ptrAdd(x, j);
    return match(icmp(p, left, right))
        .when(p.isUnsigned(), allHave(NUW, left, right))
        .to(icmp(p, i, j))
        .orWhen(p.isUnsigned(), allHave(NUSW, left, right))
        .to(icmp(p.signed(), i, j));
  }

  /** x + i p x → i p 0, where it does not wrap. */
  @Fold
  Rule orderWithBase(Pred p, Ptr x, Int i) {
    Ptr moved = ptrAdd(x, i);
    return match(icmp(p, moved, x))
        .when(p.isUnsigned(), moved.has(NUW))
        .to(icmp(p, i, lit(0)))
        .orWhen(p.isUnsigned(), moved.has(NUSW))
        .to(icmp(p.signed(), i, lit(0)));
  }

  /** x[i] p x → i p 0, where it does not wrap. */
  @Fold
  Rule elementWithBase(Pred p, Ptr x, Int i, IntConst size) {
    return match(icmp(p, ptrIndex(x, i, size).with(NUSW), x))
        .when(p.isSigned().not(), size.sgt(lit(0)))
        .to(icmp(p.signed(), i, lit(0)));
  }

  /** x + i == y + i → x == y. */
  @Fold
  Rule sameOffset(Pred p, Ptr x, Ptr y, Int i) {
    return match(icmp(p, ptrAdd(x, i), ptrAdd(y, i))).when(p.isEquality()).to(icmp(p, x, y));
  }

  /** Nothing lies below null. */
  @Fold
  Rule belowNull(Pred p, Ptr x) {
    return match(icmp(p, x, nullPtr())).when(p.is(ULT).or(p.is(UGE))).to(p.is(UGE));
  }

  /** inttoptr(x) p null → x p 0. */
  @Fold
  Rule integerWithNull(Pred p, @Widths(64) Int x) {
    return match(icmp(p, inttoptr(x), nullPtr())).to(icmp(p, x, lit(0)));
  }

  /** inttoptr(x) p inttoptr(y) → x p y. */
  @Fold
  Rule bothIntegers(Pred p, @Widths(64) Int x, @Widths(64) Int y) {
    return match(icmp(p, inttoptr(x), inttoptr(y))).to(icmp(p, x, y));
  }

  /** ptrtoint(null + i) → i. */
  @Fold
  Rule offsetFromNull(Int i) {
    return match(ptrtoint(ptrAdd(nullPtr(), i), I64)).to(i);
  }

  /** (c ? null : y) == null → c or y == null. */
  @Fold
  Rule chosenNull(Pred p, Bool c, Ptr y) {
    return match(icmp(p, oneUse(select(c, nullPtr(), y)), nullPtr()))
        .to(select(c, p.holdsIfEqual(), icmp(p, y, nullPtr())));
  }

  /** (c ? x : null) == null → ~c or x == null. */
  @Fold
  Rule otherwiseNull(Pred p, Bool c, Ptr x) {
    return match(icmp(p, oneUse(select(c, x, nullPtr())), nullPtr()))
        .to(select(c, icmp(p, x, nullPtr()), p.holdsIfEqual()));
  }

  /**
   * p[sext(i + c)] → p[sext(i)] + c * size, in an array of scalars, where the sum does not wrap.
   */
  @Fold
  Rule splitExtendedIndex(Ptr p, @Widths(32) Int i, IntConst c, Scalar scalar) {
    IntConst size = scalar.size;
    return match(ptrIndex(p, oneUse(sext(oneUse(add(i, c).with(NSW)), I64)), size))
        .to(ptrAdd(ptrIndex(p, sext(i, I64), size), c.sext(I64).times(size)));
  }

  /** p[i] - p[j] → (i - j) * size. */
  @Fold
  Rule distanceOfElements(Ptr p, Int i, Int j, IntConst size) {
    return match(sub(ptrtoint(ptrIndex(p, i, size), I64), ptrtoint(ptrIndex(p, j, size), I64)))
        .to(mul(sub(i, j), size));
  }

  /** (p + i) + (j - i) → p + j. */
  @Fold
  Rule cancelOffset(Ptr p, Int i, Int j) {
    return match(ptrAdd(ptrAdd(p, i), sub(j, i))).to(ptrAdd(p, j));
  }

  /** ptrtoint(p + (q - p)) → ptrtoint(q). */
  @Fold
  Rule addressAtDistance(Ptr p, Int q) {
    return match(ptrtoint(ptrAdd(p, sub(q, ptrtoint(p, I64))), I64)).to(q);
  }

  /** ptrtoint(inttoptr(x) + i) → x + i. */
  @Fold
  Rule addressOfSum(@Widths(64) Int x, Int i) {
    return match(ptrtoint(oneUse(ptrAdd(oneUse(inttoptr(x)), i)), I64)).to(add(x, i));
  }

  /** The sizes of scalars, at which a product is easy to prove things of. */
  @SuppressWarnings("ImmutableEnumChecker")
  enum Scalar {
    BYTE(lit(1)),
    SHORT(lit(2)),
    INT(lit(4)),
    LONG(lit(8));
    final IntConst size;

    Scalar(IntConst size) {
      this.size = size;
    }
  }
}
