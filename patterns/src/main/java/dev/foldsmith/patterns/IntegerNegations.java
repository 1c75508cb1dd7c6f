package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** The integers whose negation is no dearer than they are, and the folds that use it. */
@Patterns
final class IntegerNegations {
  /** -(-x) → x. */
  @Fold
  Rule ofNegation(Int x) {
    return match(negated(neg(x))).to(x);
  }

  /** A constant's negation is a constant. */
  @Fold
  Rule ofConstant(IntConst c) {
    return match(negated(c)).to(c.negate());
  }

  /** -(x - y) → y - x. */
  @Fold
  Rule ofDifference(Int x, Int y) {
    return match(negated(oneUse(sub(x, y)))).to(sub(y, x));
  }

  /** -~x → x + 1. */
  @Fold
  Rule ofComplement(Int x) {
    return match(negated(oneUse(not(x)))).to(add(x, lit(1)));
  }

  /** -(x + 1) → ~x. */
  @Fold
  Rule ofSuccessor(Int x) {
    return match(negated(oneUse(add(x, lit(1))))).to(not(x));
  }

  /** -(x + y) → -x + -y. */
  @Fold
  Rule ofSum(Int x, Int y) {
    return match(negated(oneUse(add(x, y)))).to(add(negated(x), negated(y)));
  }

  /** -(x * y) → -x * y. */
  @Fold
  Rule ofProduct(Int x, Int y) {
    return match(negated(oneUse(mul(x, y)))).to(mul(negated(x), y));
  }

  /** -(x shl n) → -x shl n. */
  @Fold
  Rule ofShift(Int x, Int n) {
    return match(negated(oneUse(shl(x, n)))).to(shl(negated(x), n));
  }

  /** -(x lshr (width - 1)) → ashr(x, width - 1). */
  @Fold
  Rule ofSignBit(Int x, IntConst c) {
    return match(negated(oneUse(lshr(x, c)))).when(c.eq(widthOf(x).minus(1))).to(ashr(x, c));
  }

  /** -ashr(x, width - 1) → x lshr (width - 1). */
  @Fold
  Rule ofSignMask(Int x, IntConst c) {
    return match(negated(oneUse(ashr(x, c)))).when(c.eq(widthOf(x).minus(1))).to(lshr(x, c));
  }

  /** -sext(s) → zext(s). */
  @Fold
  Rule ofSignedTruth(Bool s, IntType wide) {
    return match(negated(oneUse(sext(s, wide)))).to(zext(s, wide));
  }

  /** -trunc(x) → trunc(-x). */
  @Fold
  Rule ofTruncation(Int x, IntType narrow) {
    return match(negated(oneUse(trunc(x, narrow)))).to(trunc(negated(x), narrow));
  }

  /** -(s ? x : y) → s ? -x : -y. */
  @Fold
  Rule ofChoice(Bool s, Int x, Int y) {
    return match(negated(oneUse(select(s, x, y)))).to(select(s, negated(x), negated(y)));
  }

  /** -(s ? -x : x) → s ? x : -x. */
  @Fold
  Rule ofEitherSign(Bool s, Int x) {
    Int minus = neg(x);
    return match(negated(oneUse(select(s, minus, x))))
        .when(minus.has(NSW).not(), minus.has(NUW).not())
        .to(select(s, x, minus));
  }

  /** -scmp(x, y) → scmp(y, x). */
  @Fold
  Rule ofThreeWay(@AnyOf({SCMP, UCMP}) Binary<Int> cmp, Int x, Int y) {
    return match(negated(oneUse(cmp.of(x, y)))).to(cmp.of(y, x));
  }

  /** x - y → x + -y, where -y is free. */
  @Fold(on = Stage.IR)
  Rule subtractFreely(Int x, Int y) {
    return match(sub(x, y)).when(isConstant(y).not()).to(add(x, negated(y)));
  }

  /** -(x shl c) → x * -2^c. */
  @Fold(on = Stage.IR)
  Rule negateProduct(Int x, IntConst c) {
    return match(neg(oneUse(shl(x, c)))).when(c.ult(widthOf(x))).to(mul(x, lit(-1).shl(c)));
  }

  /** -zext(s) → sext(s), where s is a sign bit. */
  @Fold
  Rule ofUnsignedTruth(Int x, IntConst c, IntType wide) {
    return match(negated(oneUse(zext(oneUse(lshr(x, c)), wide))))
        .when(c.eq(widthOf(x).minus(1)))
        .to(sext(ashr(x, c), wide));
  }

  /** -(x / c) → x / -c. */
  @Fold(on = Stage.IR)
  @Bounded(upTo = 6, because = "wide products and quotients of variables")
  Rule ofQuotient(Int x, IntConst c) {
    Int quotient = sdiv(x, c);
    return match(negated(oneUse(quotient)))
        .when(c.ne(1), c.isSignedMin().not())
        .to(sdiv(x, c.negate()).withFlagsOf(quotient));
  }

  /** -(x | y) → -x + -y, where the or is disjoint. */
  @Fold(on = Stage.IR)
  Rule ofDisjoint(Int x, Int y) {
    return match(negated(oneUse(or(x, y).with(DISJOINT)))).to(add(negated(x), negated(y)));
  }

  /** -(s ? x : -x) → s ? -x : x. */
  @Fold(on = Stage.IR)
  Rule ofEitherSignMirrored(Bool s, Int x) {
    Int minus = neg(x);
    return match(negated(oneUse(select(s, x, minus))))
        .when(minus.has(NSW).not(), minus.has(NUW).not())
        .to(select(s, minus, x));
  }

  /** -(x + y) → -x - y, where -x is free. */
  @Fold(on = Stage.IR)
  Rule negateSum(Int x, Int y) {
    return match(neg(oneUse(add(x, y)))).when(isConstant(x).not()).to(sub(negated(x), y));
  }

  /** -((x lshr a) and 1) → that bit in every place. */
  @Fold(on = Stage.IR)
  Rule negateBit(@Widths({8, 16, 32, 64}) Int x, IntConst a) {
    IntConst top = widthOf(x).minus(1);
    return match(neg(oneUse(and(oneUse(lshr(x, a)), lit(1))))).to(ashr(shl(x, top.minus(a)), top));
  }
}
