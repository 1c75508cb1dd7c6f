package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.x86.rules.instructions.Packed.equalHalves;
import static dev.foldsmith.x86.rules.instructions.Packed.pandn;
import static dev.foldsmith.x86.rules.instructions.Packed.pmaddwd;
import static dev.foldsmith.x86.rules.instructions.Packed.pmuludq;
import static dev.foldsmith.x86.rules.instructions.Packed.psadbw;
import static dev.foldsmith.x86.rules.instructions.Packed.swapHalves;
import static dev.foldsmith.x86.rules.instructions.Packed.wideSign;
import static dev.foldsmith.x86.rules.legalise.BitExpansions.onesOfEachByte;

import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Bounded;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Pred;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.dsl.Unary;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.x86.rules.instructions.Packed.Logic;
import dev.foldsmith.x86.rules.instructions.Packed.Ordered;
import dev.foldsmith.x86.rules.instructions.Packed.Pack;
import dev.foldsmith.x86.rules.instructions.Packed.Slide;
import dev.foldsmith.x86.rules.instructions.Packed.Symmetric;
import dev.foldsmith.x86.rules.select.LeaSelection.Power;

/**
 * Vectors of integers. A comparison is selected as its sign extension, which is a mask. What has no
 * rule here is computed lane by lane.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class PackedIntegers {
  /** Each predicate's mask, in terms of those that are nearer to an instruction. */
  enum Order {
    UNEQUAL(NE, (x, y) -> not(mask(EQ, x, y))),
    AT_MOST(SLE, (x, y) -> not(mask(SGT, x, y))),
    ABOVE(UGT, (x, y) -> mask(SGT, flipSign(x), flipSign(y))),
    NOT_ABOVE(ULE, (x, y) -> not(mask(UGT, x, y)));

    final Pred predicate;
    final Binary<Int> mask;

    Order(Pred predicate, Binary<Int> mask) {
      this.predicate = predicate;
      this.mask = mask;
    }
  }

  /** The shifts of bytes, each with the extension that lets a word do it. */
  enum ByteShift {
    LEFT(Dsl::shl, x -> anyext(x, I16)),
    RIGHT(Dsl::lshr, x -> zext(x, I16)),
    SIGNED_RIGHT(Dsl::ashr, x -> sext(x, I16));

    final Binary<Int> op;
    final Unary<Int> toWord;

    ByteShift(Binary<Int> op, Unary<Int> toWord) {
      this.op = op;
      this.toWord = toWord;
    }
  }

  /** x & y, x | y and x ^ y */
  @Select
  Rule bitwise(Logic i, Int x, Int y) {
    return match(packed(i.op.of(x, y))).to(i.bits(x, y));
  }

  /** ~x & y */
  @Select
  Rule without(Int x, Int y) {
    return match(packed(and(not(x), y))).to(pandn(x, y));
  }

  /** x op y, in the register of whichever is not needed again */
  @Select
  Rule symmetric(Symmetric i, Int x, Int y) {
    return match(packed(i.op.of(x, y))).to(i.anyOrder(x, y));
  }

  /** x op y */
  @Select
  Rule ordered(Ordered i, Int x, Int y) {
    return match(packed(i.op.of(x, y))).to(i.inOrder(x, y));
  }

  /** x shift c */
  @Select
  Rule shift(Slide i, Int x, IntConst c) {
    return match(packed(i.op.of(x, c))).to(i.by(x, c.trunc(I8)));
  }

  /** x shift c, of bytes → of words */
  @Select
  Rule byteShift(ByteShift s, @Widths(8) Int x, IntConst c) {
    return match(packed(s.op.of(x, c))).to(trunc(s.op.of(s.toWord.of(x), c.zext(I16)), I8));
  }

  /** fshl(x, y, c) → x << c | y >> width - c */
  @Select
  Rule funnel(@Widths({16, 32, 64}) Int x, Int y, IntConst c) {
    return match(packed(fshl(x, y, c)))
        .when(c.ne(0), c.ult(widthOf(x)))
        .to(or(shl(x, c), lshr(y, widthOf(x).minus(c))));
  }

  /** x * y, of bytes → of words */
  @Select
  Rule byteProduct(@Widths(8) Int x, Int y) {
    return match(packed(mul(x, y))).to(trunc(mul(anyext(x, I16), anyext(y, I16)), I8));
  }

  /** x * y, of 32 bits → the lower half of the full product */
  @Select
  Rule product(@Widths(32) Int x, Int y) {
    return match(packed(mul(x, y))).to(trunc(pmuludq(anyext(x, I64), anyext(y, I64)), I32));
  }

  /** x * (2^k + 1) → (x << k) + x, since wide lanes have no quick product */
  @Select
  Rule nearPowerProduct(Power k, @Widths({32, 64}) Int x) {
    return match(packed(k.timesOneMore(x))).to(add(k.times(x), x));
  }

  /** x * (2^k - 1) → (x << k) - x */
  @Select
  Rule belowPowerProduct(Power k, @Widths({32, 64}) Int x) {
    return match(packed(k.timesOneLess(x))).to(sub(k.times(x), x));
  }

  /** sext x * sext y, of words → the sum of two products, of which the upper is zero */
  @Select
  Rule wordProduct(@Widths(16) Int x, @Widths(16) Int y) {
    return match(packed(mul(sext(x, I32), sext(y, I32)))).to(pmaddwd(zext(x, I32), anyext(y, I32)));
  }

  /** sext x * c, where c fits a word too */
  @Select
  Rule scaledWord(@Widths(16) Int x, @Widths(32) IntConst c) {
    return match(packed(mul(sext(x, I32), c)))
        .when(c.trunc(I16).sext(I32).eq(c))
        .to(pmaddwd(zext(x, I32), c));
  }

  /** x * y, where both fit 15 bits */
  @Select
  Rule smallProduct(@Widths(32) Int x, Int y) {
    IntConst upper = lit(-0x8000);
    return match(packed(mul(x, y))).when(hasZeros(x, upper), hasZeros(y, upper)).to(pmaddwd(x, y));
  }

  /** x * y, where both fit 32 bits */
  @Select
  Rule fullProduct(@Widths(64) Int x, Int y) {
    IntConst upper = lit(0xffffffff00000000L);
    return match(packed(mul(x, y))).when(hasZeros(x, upper), hasZeros(y, upper)).to(pmuludq(x, y));
  }

  /** The upper half of x * y */
  @Select
  Rule highProduct(@Widths(16) Int x, Int y) {
    return match(packed(mulHighUnsigned(x, y))).to(Ordered.PMULHUW.inOrder(x, y));
  }

  /** The same, signed */
  @Select
  Rule signedHighProduct(@Widths(16) Int x, Int y) {
    return match(packed(mulHighSigned(x, y))).to(Ordered.PMULHW.inOrder(x, y));
  }

  /** The same of 32 bits → the unsigned one, less what each negative factor adds to it */
  @Select
  @Bounded(because = "the solver cannot relate wide products")
  Rule signedHighProductByUnsigned(@Widths({8, 32}) Int x, Int y) {
    IntConst top = widthOf(x).minus(1);
    Int excess = add(and(ashr(x, top), y), and(ashr(y, top), x));
    return match(packed(mulHighSigned(x, y))).to(sub(mulHighUnsigned(x, y), excess));
  }

  /** ctpop x → the sum of the counts of its bytes */
  @Select
  Rule ones(@Widths(64) Int x) {
    return match(packed(ctpop(x))).to(psadbw(onesOfEachByte(x), lit(0)));
  }

  /** x >> c, signed and of 64 bits → the unsigned shift, with its sign extended */
  @Select
  Rule wideShift(@Widths(64) Int x, IntConst c) {
    IntConst sign = zero(I64).signedMin().lshr(c);
    return match(packed(ashr(x, c)))
        .when(c.eq(63))
        .to(wideSign(x))
        .otherwise(sub(xor(lshr(x, c), sign), sign));
  }

  /** umin(x, y), of words → x - usub.sat(x, y) */
  @Select
  Rule lowest(@Widths(16) Int x, Int y) {
    return match(packed(umin(x, y))).to(sub(x, usubSat(x, y)));
  }

  /** umax(x, y), of words → usub.sat(x, y) + y */
  @Select
  Rule highest(@Widths(16) Int x, Int y) {
    return match(packed(umax(x, y))).to(add(usubSat(x, y), y));
  }

  /** trunc (clamp x) */
  @Select
  Rule saturation(Pack i, Int x) {
    return match(packed(i.op.of(x))).to(i.saturate(x));
  }

  /** trunc (clamp x), from 32 bits to 8 → by way of words */
  @Select
  Rule byteSaturation(@Widths(32) Int x) {
    Int capped = trunc(umin(where(x, isNonNegative(x)), lit(0xff)), I8);
    return match(packed(either(Pack.PACKUSWB.op.of(x), capped)))
        .to(Pack.PACKUSWB.saturate(Pack.PACKSSDW.saturate(x)));
  }

  /** x == y, of 64 bits → both halves are equal */
  @Select
  Rule wideEquality(@Widths(64) Int x, Int y) {
    Int halves = equalHalves(x, y);
    return match(packed(mask(EQ, x, y))).to(and(halves, swapHalves(halves)));
  }

  /** x > y, of 64 bits → the sign of y - x, unless that overflows */
  @Select
  Rule wideOrder(@Widths(64) Int x, Int y) {
    Int difference = sub(y, x);
    return match(packed(mask(SGT, x, y)))
        .to(wideSign(xor(difference, and(xor(x, y), xor(difference, y)))));
  }

  /** x != y, and the other comparisons that have no instruction */
  @Select
  Rule comparison(Order o, @Widths({8, 16, 32, 64}) Int x, Int y) {
    return match(packed(mask(o.predicate, x, y))).to(o.mask.of(x, y));
  }

  /** zext c → -mask */
  @Select
  Rule truth(Bool c, @Widths({8, 16, 32, 64}) IntType to) {
    return match(packed(zext(c, to))).to(neg(sext(c, to)));
  }

  /** x + zext c → x - mask */
  @Select
  Rule count(@Widths({8, 16, 32, 64}) Int x, Bool c) {
    return match(packed(add(x, zext(c, typeOf(x))))).to(sub(x, sext(c, typeOf(x))));
  }

  /** c ? x : y → (mask & x) | (~mask & y) */
  @Select
  Rule blend(Bool c, Int x, Int y) {
    Int mask = freeze(sext(c, typeOf(x)));
    return match(packed(select(c, x, y))).to(or(and(mask, freeze(x)), pandn(mask, freeze(y))));
  }

  /** c ? x : 0 → mask & x */
  @Select
  Rule keep(Bool c, Int x) {
    return match(packed(select(c, x, lit(0)))).to(Logic.AND.bits(sext(c, typeOf(x)), freeze(x)));
  }

  /** c ? 0 : x → ~mask & x */
  @Select
  Rule clear(Bool c, Int x) {
    return match(packed(select(c, lit(0), x))).to(pandn(sext(c, typeOf(x)), freeze(x)));
  }

  /** |x| → (x ^ sign) - sign */
  @Select
  Rule magnitude(@Widths({8, 16, 32, 64}) Int x) {
    Int sign = sext(icmp(SLT, x, lit(0)), typeOf(x));
    return match(packed(abs(x))).to(sub(xor(x, sign), sign));
  }

  private static Int mask(Pred predicate, Int x, Int y) {
    return sext(icmp(predicate, x, y), typeOf(x));
  }

  private static Int flipSign(Int x) {
    return xor(x, zero(typeOf(x)).signedMin());
  }
}
