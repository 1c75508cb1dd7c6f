package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Results that have at least one bit set, or at most one. */
@Patterns
final class SetBits {
  /** These keep some bit of their operand. */
  @Fact
  Rule rearranged(@AnyOf({ABS, BSWAP, BITREVERSE, CTPOP}) Unary<Int> op, Int x) {
    return match(op.of(x)).when(isNonZero(x)).isNonZero();
  }

  /** An extension keeps every bit. */
  @Fact
  Rule extended(@AnyOf({ZEXT, SEXT}) Cast ext, Int x, IntType wide) {
    return match(ext.of(x, wide)).when(isNonZero(x)).isNonZero();
  }

  /** So does a truncation that does not wrap. */
  @Fact
  Rule truncated(Int x, IntType narrow) {
    Int low = trunc(x, narrow);
    return match(low).when(low.has(NUW).or(low.has(NSW)), isNonZero(x)).isNonZero();
  }

  /** Only the negation of zero is zero. */
  @Fact
  Rule negation(Int x) {
    return match(neg(x)).when(isNonZero(x)).isNonZero();
  }

  /** These are at least as great as either operand. */
  @Fact
  Rule joined(Int x, Int y) {
    return match(either(or(x, y), umax(x, y), add(x, y).with(NUW)))
        .when(isNonZero(x).or(isNonZero(y)))
        .isNonZero();
  }

  /** These are one of their operands. */
  @Fact
  Rule extreme(@AnyOf({UMIN, SMIN, SMAX}) Binary<Int> m, Int x, Int y) {
    return match(m.of(x, y)).when(isNonZero(x), isNonZero(y)).isNonZero();
  }

  /** A shift that loses no bit. */
  @Fact
  Rule shifted(Int x, Int n) {
    return match(
            either(
                shl(x, n).with(NUW),
                shl(x, n).with(NSW),
                lshr(x, n).with(EXACT),
                ashr(x, n).with(EXACT)))
        .when(isNonZero(x))
        .isNonZero();
  }

  /** The lowest bit cannot be shifted out to the left. */
  @Fact
  Rule shiftedOdd(Int x, Int n) {
    return match(shl(x, n)).when(hasOnes(x, lit(1))).isNonZero();
  }

  /** Nor the highest to the right. */
  @Fact
  Rule shiftedNegative(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, Int n) {
    return match(shr.of(x, n)).when(isNegative(x)).isNonZero();
  }

  /** A product that does not wrap. */
  @Fact
  Rule product(Int x, Int y) {
    Int product = mul(x, y);
    return match(product)
        .when(product.has(NUW).or(product.has(NSW)), isNonZero(x), isNonZero(y))
        .isNonZero();
  }

  /** Both arms. */
  @Fact
  Rule chosen(Bool c, Int x, Int y) {
    return match(select(c, x, y)).when(isNonZero(x), isNonZero(y)).isNonZero();
  }

  /** Both arms, of pointers. */
  @Fact
  Rule chosenPointer(Bool c, Ptr x, Ptr y) {
    return match(select(c, x, y)).when(isNonNull(x), isNonNull(y)).isNonZero();
  }

  /** An address that does not wrap stays above null. */
  @Fact
  Rule advanced(Ptr p, Int i) {
    return match(ptrAdd(p, i).with(NUW)).when(isNonNull(p).or(isNonZero(i))).isNonZero();
  }

  /** An address is its pointer's. */
  @Fact
  Rule address(Ptr p) {
    return match(ptrtoint(p, I64)).when(isNonNull(p)).isNonZero();
  }

  /** A logical shift moves a single bit, or loses it. */
  @Fact
  Rule singleShifted(@AnyOf({SHL, LSHR}) Binary<Int> shift, Int x, Int n) {
    return match(shift.of(x, n)).when(hasAtMostOneBit(x)).hasAtMostOneBit();
  }

  /** A mask keeps a single bit, or loses it. */
  @Fact
  Rule singleMasked(Int x, Int y) {
    return match(and(x, y)).when(hasAtMostOneBit(x).or(hasAtMostOneBit(y))).hasAtMostOneBit();
  }

  /** x and -x is the lowest bit of x. */
  @Fact
  Rule lowestBit(Int x) {
    return match(and(x, neg(x))).hasAtMostOneBit();
  }

  /** A cast without sign keeps a single bit, or loses it. */
  @Fact
  Rule singleCast(@AnyOf({ZEXT, TRUNC}) Cast cast, Int x, IntType to) {
    return match(cast.of(x, to)).when(hasAtMostOneBit(x)).hasAtMostOneBit();
  }

  /** Both arms have a single bit. */
  @Fact
  Rule singleChosen(Bool c, Int x, Int y) {
    return match(select(c, x, y)).when(hasAtMostOneBit(x), hasAtMostOneBit(y)).hasAtMostOneBit();
  }

  /** Both operands have a single bit. */
  @Fact
  Rule singleExtreme(@AnyOf({UMIN, UMAX, SMIN, SMAX}) Binary<Int> m, Int x, Int y) {
    return match(m.of(x, y)).when(hasAtMostOneBit(x), hasAtMostOneBit(y)).hasAtMostOneBit();
  }

  /** The address of an element that does not wrap stays above null. */
  @Fact
  Rule indexed(Ptr p, Int i, IntConst size) {
    return match(ptrIndex(p, i, size).with(NUW)).when(isNonNull(p)).isNonZero();
  }

  /** A sum of numbers without sign cannot wrap round to zero. */
  @Fact
  Rule sumWithoutSign(Int x, Int y) {
    return match(add(x, y))
        .when(isNonNegative(y), isNonNegative(x), isNonZero(x).or(isNonZero(y)))
        .isNonZero();
  }

  /** A rotation keeps every bit. */
  @Fact
  Rule rotated(@AnyOf({FSHL, FSHR}) Ternary<Int> funnel, @Widths(min = 2) Int x, Int n) {
    return match(funnel.of(x, x, n)).when(isNonZero(x)).isNonZero();
  }

  /** A saturated sum is at least as great as either operand. */
  @Fact
  Rule saturated(Int x, Int y) {
    return match(uaddSat(x, y)).when(isNonZero(x).or(isNonZero(y))).isNonZero();
  }

  /** An exact quotient is zero only for zero. */
  @Fact
  Rule exactQuotient(@AnyOf({UDIV, SDIV}) Binary<Int> op, @Widths(min = 2) Int x, Int y) {
    return match(op.of(x, y).with(EXACT)).when(isNonZero(x)).isNonZero();
  }

  /** A signed maximum is at least a positive operand. */
  @Fact
  Rule positiveMaximum(Int x, Int y) {
    return match(smax(x, y)).when(isNonNegative(y), isNonZero(y)).isNonZero();
  }

  /** The lowest bit of a number that has one. */
  @Fact
  Rule lowestBitOfNonZero(Int x) {
    return match(and(x, neg(x))).when(isNonZero(x)).isNonZero();
  }

  /** Moving bits keeps a single one. */
  @Fact
  Rule singleRearranged(@AnyOf({BSWAP, BITREVERSE}) Unary<Int> f, @Widths(min = 2) Int x) {
    return match(f.of(x)).when(hasAtMostOneBit(x)).hasAtMostOneBit();
  }

  /** A mask of low bits, plus one, is a single bit or none. */
  @Fact
  Rule singleAfterMask(@Widths(min = 2) Int n) {
    return match(add(lshr(lit(-1), n), lit(1))).hasAtMostOneBit();
  }
}
