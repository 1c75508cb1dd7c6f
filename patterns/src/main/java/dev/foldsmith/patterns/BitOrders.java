package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Byte swaps, bit reversals and counts of bits. */
@Patterns
final class BitOrders {
  /** f(f(x)) → x. */
  @Fold
  Rule twice(@AnyOf({BSWAP, BITREVERSE}) Unary<Int> f, @Widths({8, 16, 32, 64, 128}) Int x) {
    return match(f.of(f.of(x))).to(x);
  }

  /** One bit is its own reversal and its own count. */
  @Fold
  Rule reverseTruth(@AnyOf({BITREVERSE, CTPOP}) Unary<Int> f, Bool s) {
    return match(f.of(s)).to(s);
  }

  /** f(f(x) op y) → x op f(y). */
  @Fold
  Rule aroundOperation(
      @AnyOf({BSWAP, BITREVERSE}) Unary<Int> f,
      @AnyOf({AND, OR, XOR}) Binary<Int> op,
      @Widths({8, 16, 32, 64}) Int x,
      Int y) {
    return match(f.of(oneUse(op.of(f.of(x), y)))).to(op.of(x, f.of(y)));
  }

  /** f(x) op f(y) → f(x op y). */
  @Fold
  Rule afterOperation(
      @AnyOf({BSWAP, BITREVERSE}) Unary<Int> f,
      @AnyOf({AND, OR, XOR}) Binary<Int> op,
      @Widths({8, 16, 32, 64}) Int x,
      Int y) {
    return match(op.of(oneUse(f.of(x)), oneUse(f.of(y)))).to(f.of(op.of(x, y)));
  }

  /** A rotation of two bytes swaps them. */
  @Fold(on = Stage.IR)
  Rule swapByRotation(@Widths(16) Int x) {
    return match(fshl(x, x, lit(8))).to(bswap(x));
  }

  /** Moving bits does not change how many there are. */
  @Fold
  Rule countMovedBits(@Widths({8, 16, 32}) Int x) {
    return match(either(ctpop(bswap(x)), ctpop(bitreverse(x)))).to(ctpop(x));
  }

  /** width - ctpop(~x) → ctpop(x). */
  @Fold
  Rule countZeros(@Widths({8, 16}) Int x, IntConst c) {
    return match(sub(c, oneUse(ctpop(oneUse(not(x)))))).to(add(ctpop(x), c.minus(widthOf(x))));
  }

  /** ctpop(~x and (x - 1)) → cttz(x). */
  @Fold(on = Stage.IR)
  Rule countBelowLowestBit(@Widths({8, 16, 32}) Int x) {
    return match(ctpop(and(not(x), add(x, lit(-1))))).to(cttz(x));
  }

  /** ctlz(bitreverse(x)) → cttz(x). */
  @Fold
  Rule leadingOfReversed(@Widths({8, 16, 32, 64}) Int x) {
    Int count = ctlz(bitreverse(x));
    return match(count).to(cttz(x).withFlagsOf(count));
  }

  /** cttz(bitreverse(x)) → ctlz(x). */
  @Fold
  Rule trailingOfReversed(@Widths({8, 16, 32, 64}) Int x) {
    Int count = cttz(bitreverse(x));
    return match(count).to(ctlz(x).withFlagsOf(count));
  }

  /** cttz(-x) → cttz(x), and likewise whatever keeps the lowest bit. */
  @Fold
  Rule sameLowestBit(@Widths({8, 16, 32, 64}) Int x) {
    Int count = cttz(either(neg(x), and(x, neg(x)), abs(x), neg(abs(x))));
    return match(count).to(cttz(x).withFlagsOf(count));
  }

  /** A truth value has a zero if it is false. */
  @Fold
  Rule zerosOfTruth(@AnyOf({CTLZ, CTTZ}) Unary<Int> f, Bool s) {
    return match(f.of(s)).to(not(s));
  }

  /** cttz(c shl n) → n + cttz(c), where zero gives poison. */
  @Fold
  Rule trailingOfShifted(@Widths({8, 16, 32, 64}) Int n, IntConst c) {
    return match(cttz(shl(c, n)).with(ZERO_POISON)).to(add(n, c.trailingZeros()));
  }

  /** ctlz(c lshr n) → n + ctlz(c), where zero gives poison. */
  @Fold
  Rule leadingOfShifted(@Widths({8, 16, 32, 64}) Int n, IntConst c) {
    return match(ctlz(lshr(c, n)).with(ZERO_POISON)).to(add(n, c.leadingZeros()));
  }

  /** cttz(c lshr n) → cttz(c) - n, where no bit is lost. */
  @Fold
  Rule trailingOfExact(@Widths({8, 16, 32, 64}) Int n, IntConst c) {
    return match(cttz(lshr(c, n).with(EXACT)).with(ZERO_POISON)).to(sub(c.trailingZeros(), n));
  }

  /** ctlz(c shl n) → ctlz(c) - n, where no bit is lost. */
  @Fold
  Rule leadingOfLossless(@Widths({8, 16, 32, 64}) Int n, IntConst c) {
    return match(ctlz(shl(c, n).with(NUW)).with(ZERO_POISON)).to(sub(c.leadingZeros(), n));
  }

  /** A count of zeros in what is not zero says so. */
  @Fold
  Rule neverZero(@AnyOf({CTLZ, CTTZ}) Unary<Int> f, @Widths({8, 16, 32, 64}) Int x) {
    Int count = f.of(x);
    return match(count)
        .when(count.has(ZERO_POISON).not(), isNonZero(x))
        .to(f.of(x).with(ZERO_POISON));
  }

  /** cttz(x) is a constant, where the bits are known up to a one. */
  @Fold
  Rule knownTrailing(@Widths({8, 16, 32, 64}) Int x) {
    return match(cttz(x))
        .when(knownOnes(x).trailingZeros().eq(knownZeros(x).trailingOnes()))
        .to(knownOnes(x).trailingZeros());
  }

  /** The same for ctlz. */
  @Fold
  Rule knownLeading(@Widths({8, 16, 32, 64}) Int x) {
    return match(ctlz(x))
        .when(knownOnes(x).leadingZeros().eq(knownZeros(x).leadingOnes()))
        .to(knownOnes(x).leadingZeros());
  }

  /** umin(cttz(x), c) → cttz(x | 2^c). */
  @Fold(on = Stage.IR)
  Rule boundTrailing(@Widths({8, 16, 32, 64}) Int x, IntConst c) {
    return match(umin(oneUse(cttz(x)), c))
        .when(c.ult(widthOf(x)))
        .to(cttz(or(x, lit(1).shl(c))).with(ZERO_POISON));
  }

  /** f(f(x) shl c) → x lshr c, where whole bytes move. */
  @Fold(on = Stage.IR)
  Rule aroundShift(
      @AnyOf({BSWAP, BITREVERSE}) Unary<Int> f, @Widths({16, 32, 64}) Int x, IntConst c) {
    return match(f.of(shl(f.of(x), c))).when(c.intersects(lit(7)).not()).to(lshr(x, c));
  }

  /** f(f(x) lshr c) → x shl c, likewise. */
  @Fold(on = Stage.IR)
  Rule aroundRightShift(
      @AnyOf({BSWAP, BITREVERSE}) Unary<Int> f, @Widths({16, 32, 64}) Int x, IntConst c) {
    return match(f.of(lshr(f.of(x), c))).when(c.intersects(lit(7)).not()).to(shl(x, c));
  }

  /** bswap(x) → a shift, where only the lowest byte can be set. */
  @Fold(on = Stage.IR)
  Rule lowByteAlone(@Widths({16, 32, 64}) Int x) {
    return match(bswap(x)).when(hasZeros(x, lit(-256))).to(shl(x, widthOf(x).minus(8)).with(NUW));
  }

  /** bswap(x) lshr (width - 8) → x and 255. */
  @Fold(on = Stage.IR)
  Rule topByte(@Widths({16, 32, 64}) Int x, IntConst c) {
    return match(lshr(bswap(x), c)).when(c.eq(widthOf(x).minus(8))).to(and(x, lit(255)));
  }

  /** f(zext(x)) lshr c → zext(f(x)), where c is the number of new bits. */
  @Fold(on = Stage.IR)
  Rule ofExtension(
      @AnyOf({BSWAP, BITREVERSE}) Unary<Int> f,
      @Widths({16, 32, 64}) Int x,
      @Widths({32, 64}) IntConst c) {
    return match(lshr(oneUse(f.of(zext(x))), c))
        .when(c.plus(widthOf(x).zext(typeOf(c))).eq(widthOf(c)))
        .to(zext(f.of(x), typeOf(c)));
  }

  /** f(trunc(f(x))) → trunc of the top part of x. */
  @Fold(on = Stage.IR)
  Rule ofTruncatedReversal(
      @AnyOf({BSWAP, BITREVERSE}) Unary<Int> f,
      @Widths({16, 32, 64}) Int x,
      @Widths({8, 16, 32}) IntType narrow) {
    return match(f.of(oneUse(trunc(oneUse(f.of(x)), narrow))))
        .to(trunc(lshr(x, widthOf(x).minus(widthOf(narrow).zext(typeOf(x)))), narrow));
  }

  /** bitreverse(zext(s)) → s ? sign : 0. */
  @Fold(on = Stage.IR)
  Rule reverseExtendedTruth(Bool s, @Widths({8, 16, 32, 64}) IntType wide) {
    return match(bitreverse(zext(s, wide))).to(select(s, zero(wide).signedMin(), lit(0)));
  }

  /** Two reversed halves, joined, are the reversal of the halves joined the other way. */
  @Fold(on = Stage.IR)
  Rule ofHalves(
      @AnyOf({BSWAP, BITREVERSE}) Unary<Int> f,
      @Widths({16, 32, 64}) Int x,
      Int y,
      @Widths({32, 64}) IntConst c) {
    IntType whole = typeOf(c);
    return match(
            or(
                oneUse(shl(oneUse(zext(f.of(x), whole)), c)),
                oneUse(zext(f.of(as(typeOf(x), y)), whole))))
        .when(c.eq(widthOf(x).zext(whole)), c.plus(c).eq(widthOf(c)))
        .to(f.of(or(shl(zext(y, whole), c).with(NUW), zext(x, whole)).with(DISJOINT)));
  }

  /** bswap(x) and 255 → x lshr (width - 8). */
  @Fold(on = Stage.IR)
  Rule lowByteOfSwap(@Widths({16, 32, 64}) Int x) {
    return match(and(bswap(x), lit(255))).to(lshr(x, widthOf(x).minus(8)));
  }

  /** bswap(x shl (width - 8)) → x and 255. */
  @Fold(on = Stage.IR)
  Rule swapOfTopByte(@Widths({16, 32, 64}) Int x, IntConst c) {
    return match(bswap(shl(x, c))).when(c.eq(widthOf(x).minus(8))).to(and(x, lit(255)));
  }

  /** bswap(x) → a shift, where only the highest byte can be set. */
  @Fold(on = Stage.IR)
  Rule swapOfFallenByte(@Widths({16, 32, 64}) Int x, IntConst c) {
    return match(bswap(and(x, c)))
        .when(c.isSubsetOf(lit(8).highBits()))
        .to(lshr(and(x, c), widthOf(x).minus(8)).with(EXACT));
  }
}
