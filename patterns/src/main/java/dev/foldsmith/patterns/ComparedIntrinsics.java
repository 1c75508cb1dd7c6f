package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Comparisons of minima, magnitudes, counts and three-way comparisons. */
@Patterns
final class ComparedIntrinsics {
  /** min(x, y) p x is decided, or compares x with y; and likewise max. */
  @Fold
  Rule extremeWithOperand(Extreme m, Pred p, Int x, Int y) {
    Condition ifTied = p.holdsIfEqual(),
        ifNot =
            m.order
                .holdsIfLess()
                .and(p.holdsIfLess())
                .or(m.order.holdsIfGreater().and(p.holdsIfGreater()));
    return match(icmp(p, m.op.of(x, y), x))
        .when(Orders.agree(p, m.order), ifTied.xor(ifNot))
        .to(icmp(ifTied.pick(m.order.nonStrict(), m.order.swapped()), x, y))
        .orWhen(Orders.agree(p, m.order))
        .to(ifTied);
  }

  /** min(x, a) p c → x p c, or a constant. */
  @Fold
  Rule extremeWithConstant(Extreme m, Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, m.op.of(x, a), c))
        .when(Orders.agree(p, m.order), m.order.holds(c, a))
        .to(icmp(p, x, c));
  }

  /** ucmp(x, y) p c → one comparison of x and y. */
  @Fold
  Rule threeWay(ThreeWay cmp, Pred p, Int x, Int y, @Widths(min = 2) IntConst c) {
    Condition less = p.holds(lit(-1), c), equal = p.holds(lit(0), c), greater = p.holds(lit(1), c);
    Pred order = less.pick(cmp.less, cmp.less.swapped());
    return match(icmp(p, cmp.op.of(x, y), c))
        .when(less.xor(greater))
        .to(icmp(equal.pick(order.nonStrict(), order), x, y))
        .orWhen(less.xor(equal))
        .to(icmp(equal.pick(EQ, NE), x, y))
        .otherwise(equal);
  }

  /** These are zero only for zero. */
  @Fold
  Rule zeroOnlyForZero(@AnyOf({ABS, CTPOP}) Unary<Int> op, Pred p, Int x) {
    return match(icmp(p, op.of(x), lit(0))).when(p.isEquality()).to(icmp(p, x, lit(0)));
  }

  /** Only zero has as many zeros as bits. */
  @Fold
  Rule allZeros(@AnyOf({CTLZ, CTTZ}) Unary<Int> count, Pred p, Int x, IntConst c) {
    return match(icmp(p, count.of(x), c))
        .when(p.isEquality(), c.eq(widthOf(x)))
        .to(icmp(p, x, lit(0)));
  }

  /** bswap(x) == c → x == bswap(c). */
  @Fold
  Rule swappedBytes(Pred p, Int x, IntConst c) {
    return match(icmp(p, bswap(x), c)).when(p.isEquality()).to(icmp(p, x, c.reverseBytes()));
  }

  /** bitreverse(x) == c → x == bitreverse(c). */
  @Fold
  Rule reversedBits(Pred p, Int x, IntConst c) {
    return match(icmp(p, bitreverse(x), c)).when(p.isEquality()).to(icmp(p, x, c.reverseBits()));
  }

  /** f(x) == f(y) → x == y, where f only moves bits. */
  @Fold
  Rule bothPermuted(@AnyOf({BSWAP, BITREVERSE}) Unary<Int> f, Pred p, Int x, Int y) {
    return match(icmp(p, f.of(x), f.of(y))).when(p.isEquality()).to(icmp(p, x, y));
  }

  /** usub.sat(x, y) == 0 → x ≤ y. */
  @Fold
  Rule saturatedToZero(Pred p, Int x, Int y) {
    return match(icmp(p, usubSat(x, y), lit(0)))
        .when(p.isEquality())
        .to(icmp(p.is(EQ).pick(ULE, UGT), x, y));
  }

  /** A three-way comparison, and the predicate for which it is -1. */
  enum ThreeWay {
    SIGNED(Dsl::scmp, SLT),
    UNSIGNED(Dsl::ucmp, ULT);

    @SuppressWarnings("ImmutableEnumChecker")
    final Binary<Int> op;

    final Pred less;

    ThreeWay(Binary<Int> op, Pred less) {
      this.op = op;
      this.less = less;
    }
  }

  /** min(x, y) is never above max(x, z). */
  @Fold
  Rule minWithMax(Extreme m, Pred p, Int x, Int y, Int z) {
    return match(icmp(p, m.op.of(x, y), m.opposite.of(x, z)))
        .when(p.is(m.order.nonStrict()).or(p.is(m.order.swapped())))
        .to(p.holdsIfEqual());
  }

  /** rotate(x, n) == rotate(y, n) → x == y. */
  @Fold
  Rule bothRotated(
      @AnyOf({FSHL, FSHR}) Ternary<Int> funnel, Pred p, @Widths({8, 16, 32}) Int x, Int y, Int n) {
    return match(icmp(p, funnel.of(x, x, n), funnel.of(y, y, n)))
        .when(p.isEquality())
        .to(icmp(p, x, y));
  }

  /** rotate(x, n) == 0 → x == 0, and likewise -1. */
  @Fold
  Rule rotatedWithUniform(
      @AnyOf({FSHL, FSHR}) Ternary<Int> funnel,
      Pred p,
      @Widths({8, 16, 32, 64}) Int x,
      Int n,
      IntConst c) {
    return match(icmp(p, funnel.of(x, x, n), c))
        .when(p.isEquality(), c.isZero().or(c.isAllOnes()))
        .to(icmp(p, x, c));
  }

  /** min(x, a) p c is decided, where a lies on the near side of c. */
  @Fold(on = Stage.IR)
  Rule extremeBeyondConstant(Extreme e, Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, e.op.of(x, a), c))
        .when(Orders.agree(p, e.order), e.order.holds(a, c))
        .to(p.holds(a, c));
  }

  /** umax(x, c) has the sign of x, where c has none; and likewise umin. */
  @Fold(on = Stage.IR)
  Rule signOfExtreme(Extreme e, Pred p, Int x, IntConst a, IntConst c) {
    return match(icmp(p, e.op.of(x, a), c))
        .when(
            Orders.testsSign(p, c),
            e.order.isUnsigned(),
            a.isNegative().xor(e.order.holdsIfGreater()))
        .to(icmp(p, x, c));
  }

  /** A checked x - y == 0 → x == y. */
  @Fold(on = Stage.IR)
  Rule checkedDifferenceWithZero(Pred p, Int x, Int y) {
    return match(icmp(p, resultOf(either(usubWithOverflow(x, y), ssubWithOverflow(x, y))), lit(0)))
        .when(p.isEquality())
        .to(icmp(p, x, y));
  }

  /** A checked sum is at least its addend → it does not wrap. */
  @Fold(on = Stage.IR)
  Rule checkedSumWithAddend(Int x, Int y) {
    Checked sum = uaddWithOverflow(x, y);
    return match(icmp(UGE, resultOf(sum), x)).to(not(overflowOf(sum)));
  }
}
