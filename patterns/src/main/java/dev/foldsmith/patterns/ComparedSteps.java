package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of sums, complements and addresses that can drop a step. */
@Patterns
final class ComparedSteps {
  /** x + a == y + b → x + (a - b) == y. */
  @Fold(on = Stage.IR)
  Rule mergeAddends(Pred p, Int x, IntConst a, Int y, IntConst b) {
    return match(icmp(p, oneUse(add(x, a)), oneUse(add(y, b))))
        .when(p.isEquality())
        .to(icmp(p, add(x, a.minus(b)), y));
  }

  /** x - 1 below c → x ≤ c, where x is not zero. */
  @Fold(on = Stage.IR)
  Rule predecessor(Pred p, Int x, IntConst c) {
    return match(icmp(p, add(x, lit(-1)), c))
        .when(p.isUnsigned(), c.ne(-1), isNonZero(x))
        .to(icmp(p, x, c.plus(1)));
  }

  /**
   * x + a below y → x ≤ y, where both are multiples of a power of two that the step does not
   * exceed.
   */
  @Fold(on = Stage.IR)
  Rule alignedStep(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst a, Int y) {
    Int sum = add(x, a);
    IntConst low = a.abs().minus(1);
    Condition rises = a.isNegative().not(),
        fits =
            ComparedSums.keepsOrder(p, sum)
                .and(p.isEquality().not())
                .and(a.abs().isPowerOfTwo())
                .and(a.abs().sgt(lit(1)));
    Condition drops = rises.xor(p.holdsIfLess().xor(p.holdsIfEqual()));
    return match(icmp(p, sum, y))
        .when(
            isConstant(y).not(),
            fits,
            rises.or(p.isSigned()),
            drops,
            hasZeros(y, low),
            hasZeros(x, low))
        .to(icmp(p.holdsIfEqual().pick(p.strict(), p.nonStrict()), x, y));
  }

  /**
   * zext(x) + a below c → x + a below c in the narrow type, where the run that it tests lies within
   * that type.
   */
  @Fold(on = Stage.IR)
  Rule narrowRange(
      Pred p, @Widths({8, 16, 32}) Int x, @Widths({16, 32, 64}) IntConst a, IntConst c) {
    IntType narrow = typeOf(x);
    IntConst count = Regions.cut(p, c), from = a.negate();
    return match(icmp(p, oneUse(add(zext(x), a)), c))
        .when(
            p.is(ULT).or(p.is(UGT)),
            count.ne(0),
            count.fitsUnsigned(narrow),
            from.fitsUnsigned(narrow),
            from.plus(count).minus(1).fitsUnsigned(narrow))
        .to(icmp(p, add(x, a.trunc(narrow)), c.trunc(narrow)));
  }

  /** zext(x) + zext(y) above the greatest x → ~y below x. */
  @Fold(on = Stage.IR)
  Rule wideSumTooLarge(Int x, Int y, IntConst c) {
    return match(icmp(UGT, oneUse(add(zext(x), zext(y))), c))
        .when(c.eq(zero(typeOf(x)).not().zext(typeOf(c))))
        .to(icmp(ULT, not(y), x));
  }

  /** A checked sum below its addend → it wraps. */
  @Fold(on = Stage.IR)
  Rule checkedSumBelowAddend(Pred p, Int x, Int y) {
    Checked sum = uaddWithOverflow(x, y);
    return match(icmp(p, resultOf(sum), x)).when(p.is(ULT)).to(overflowOf(sum));
  }

  /**
   * x - y p ext(x != y) is decided where the difference is never below that truth, or never above.
   */
  @Fold(on = Stage.IR)
  Rule differenceWithInequality(Widening w, Pred p, Int x, Int y) {
    return match(icmp(p, sub(x, y), w.cast.of(icmp(NE, x, y), typeOf(x))))
        .when(p.is(w.isSigned.pick(ULE, UGE)).or(p.is(w.isSigned.pick(UGT, ULT))))
        .to(p.holdsIfEqual());
  }

  /** ashr(x, n) p x → 0 p x but for -1, where n is not zero. */
  @Fold(on = Stage.IR)
  Rule halvedWithSign(Pred p, @Widths({8, 16, 32, 64}) Int x, IntConst n) {
    return match(icmp(p, ashr(x, n), x))
        .when(p.is(SLT).or(p.is(SGE)), n.ne(0))
        .to(icmp(p.swapped(), x, lit(0)));
  }

  /** shr(x, x) is zero. */
  @Fold(on = Stage.IR)
  Rule shiftedByItself(
      @AnyOf({LSHR, ASHR}) Binary<Int> shr, Pred p, @Widths({8, 16, 32, 64}) Int x) {
    return match(icmp(p, shr.of(x, x), lit(0))).to(p.holdsIfEqual());
  }

  /** (x and bit) == bit → (x and bit) != 0, for a bit that is computed. */
  @Fold(on = Stage.IR)
  Rule computedBit(Pred p, Int x, Int bit) {
    Int masked = and(x, bit);
    return match(icmp(p, masked, bit))
        .when(p.isEquality(), isConstant(bit).not(), isPowerOfTwo(bit))
        .to(icmp(p.inverse(), masked, lit(0)));
  }

  /** (x and (bit - 1)) == x → x ≤ bit - 1, where at most one bit is set. */
  @Fold(on = Stage.IR)
  Rule fitsBelowBit(Pred p, Int x, Int bit) {
    Int mask = add(bit, lit(-1));
    return match(icmp(p, and(x, mask), x))
        .when(p.isEquality(), hasAtMostOneBit(bit))
        .to(icmp(p.is(EQ).pick(ULE, UGT), x, mask));
  }

  /** (x ^ ashr(x, n)) above 2^k - 1 → x lies 2^k or more from zero. */
  @Fold(on = Stage.IR)
  Rule farFromZero(@Widths({8, 16, 32, 64}) Int x, IntConst n, IntConst c) {
    IntConst half = c.plus(1);
    return match(icmp(UGT, oneUse(xor(ashr(x, n), x)), c))
        .when(n.ne(0), half.isPowerOfTwo(), half.isNegative().not())
        .to(icmp(UGE, add(x, half), half.plus(half)));
  }

  /** ((a ^ b) | (c ^ d) | z) == 0 → a == b and ((c ^ d) | z) == 0. */
  @Fold(on = Stage.IR)
  Rule chainOfDifferences(Pred p, Int a, Int b, Int c, Int d, Int z) {
    Int rest = oneUse(or(oneUse(either(xor(c, d), sub(c, d))), z));
    return match(icmp(p, oneUse(or(oneUse(either(xor(a, b), sub(a, b))), rest)), lit(0)))
        .when(p.is(EQ), isConstant(b).not())
        .to(and(icmp(EQ, a, b), icmp(EQ, rest, lit(0))))
        .orWhen(p.is(NE), isConstant(b).not())
        .to(or(icmp(NE, a, b), icmp(NE, rest, lit(0))));
  }

  /** trunc(x) p trunc(y) → x p ext(y), where x is the wider and neither lost a bit. */
  @Fold(on = Stage.IR)
  Rule unevenTruncs(
      Pred p, @Widths({8, 16, 32, 64}) Int x, @Widths({8, 16, 32, 64}) Int y, IntType narrow) {
    Int left = trunc(x, narrow), right = trunc(y, narrow);
    return match(icmp(p, oneUse(left), oneUse(right)))
        .when(typeOf(x).isWiderThan(typeOf(y)), p.isSigned().not(), allHave(NUW, left, right))
        .to(icmp(p, x, zext(y, typeOf(x))))
        .orWhen(typeOf(x).isWiderThan(typeOf(y)), allHave(NSW, left, right))
        .to(icmp(p, x, sext(y, typeOf(x))));
  }

  /** (x q y) p b → logic on the opposite of x q y and on b, for an order between truth values. */
  @Fold(on = Stage.IR)
  Rule orderOfTruths(Pred p, Pred q, Int x, Int y, Bool b) {
    Pred order = p.isSigned().pick(p.unsigned().swapped(), p);
    return match(icmp(p, oneUse(icmp(q, x, y)), b))
        .when(order.is(ULT))
        .to(and(icmp(q.inverse(), x, y), b))
        .orWhen(order.is(ULE))
        .to(or(icmp(q.inverse(), x, y), b));
  }

  /** (s ? x : y) == (s ? y : x) → x == y. */
  @Fold(on = Stage.IR)
  Rule crossedChoices(Pred p, Bool s, Int x, Int y) {
    return match(icmp(p, select(s, x, y), select(s, y, x))).when(p.isEquality()).to(icmp(p, x, y));
  }

  /** (s ? x : y) p (s ? x : z) → s ? x p x : y p z. */
  @Fold(on = Stage.IR)
  Rule sharedArm(Arm arm, Pred p, Bool s, Int x, Int y, Int z) {
    return match(icmp(p, oneUse(arm.ofInts(s, x, y)), arm.ofInts(s, x, z)))
        .to(arm.of(s, p.holdsIfEqual(), icmp(p, y, z)));
  }

  /** x[i] p x[j] → i p j, where neither wraps. */
  @Fold(on = Stage.IR)
  Rule sameArray(Pointers.Scalar scalar, Pred p, Ptr x, Int i, Int j) {
    Ptr left = ptrIndex(x, i, scalar.size), right = ptrIndex(x, j, scalar.size);
    return match(icmp(p, left, right))
        .when(p.isSigned().not(), allHave(NUW, left, right))
        .to(icmp(p, i, j))
        .orWhen(p.isSigned().not(), allHave(NUSW, left, right))
        .to(icmp(p.signed(), i, j));
  }

  /** x[i] p x + j → i * size p j, where neither wraps. */
  @Fold(on = Stage.IR)
  Rule elementWithOffset(Pointers.Scalar scalar, Pred p, Ptr x, Int i, Int j) {
    Ptr left = ptrIndex(x, i, scalar.size), right = ptrAdd(x, j);
    return match(icmp(p, oneUse(left), right))
        .when(p.isSigned().not(), allHave(NUW, left, right))
        .to(icmp(p, mul(i, scalar.size).with(NUW), j))
        .orWhen(p.isSigned().not(), allHave(NUSW, left, right))
        .to(icmp(p.signed(), mul(i, scalar.size).with(NSW), j))
        .orWhen(p.isEquality())
        .to(icmp(p, mul(i, scalar.size), j));
  }

  /** x + i p y + i → x p y, where neither wraps. */
  @Fold(on = Stage.IR)
  Rule orderOfBases(Pred p, Ptr x, Ptr y, Int i) {
    Ptr left = ptrAdd(x, i), right = ptrAdd(y, i);
    return match(icmp(p, left, right))
        .when(p.isUnsigned(), allHave(NUW, left, right).or(allHave(NUSW, left, right)))
        .to(icmp(p, x, y));
  }

  /** x[i] == y[i] → x == y. */
  @Fold(on = Stage.IR)
  Rule sameIndex(Pred p, Ptr x, Ptr y, Int i, IntConst size) {
    return match(icmp(p, ptrIndex(x, i, size), ptrIndex(y, i, size)))
        .when(p.isEquality())
        .to(icmp(p, x, y));
  }
}
