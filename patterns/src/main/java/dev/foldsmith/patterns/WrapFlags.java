package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/**
 * Flags that follow from what is known of the operands. By its name this class comes last. They are
 * left out of the DAG, where finding them costs more than they give.
 */
@Patterns
final class WrapFlags {
  /** A sum of bounded numbers does not wrap. */
  @Fold(on = Stage.IR)
  Rule ofSum(Int x, Int y) {
    Int sum = add(x, y);
    Condition fits = unsignedMax(x).plusOverflowsUnsigned(unsignedMax(y)).not();
    Condition fitsSigned =
        signedMax(x)
            .plusOverflowsSigned(signedMax(y))
            .or(signedMin(x).plusOverflowsSigned(signedMin(y)))
            .not();
    return match(sum)
        .when(sum.has(NSW).not(), fitsSigned)
        .to(add(x, y).withFlagsOf(sum).with(NSW).with(NUW, fits))
        .orWhen(sum.has(NUW).not(), fits)
        .to(add(x, y).withFlagsOf(sum).with(NUW));
  }

  /** A difference of bounded numbers does not wrap. */
  @Fold(on = Stage.IR)
  Rule ofDifference(Int x, Int y) {
    Int difference = sub(x, y);
    return match(difference)
        .when(difference.has(NUW).not(), unsignedMin(x).uge(unsignedMax(y)))
        .to(sub(x, y).withFlagsOf(difference).with(NUW))
        .orWhen(
            difference.has(NSW).not(),
            signedMax(x).minusOverflowsSigned(signedMin(y)).not(),
            signedMin(x).minusOverflowsSigned(signedMax(y)).not())
        .to(sub(x, y).withFlagsOf(difference).with(NSW));
  }

  /** A shift that moves out only zeros, or only signs, does not wrap. */
  @Fold(on = Stage.IR)
  Rule ofLeftShift(Int x, IntConst n) {
    Int shifted = shl(x, n);
    return match(shifted)
        .when(shifted.has(NUW).not(), hasZeros(x, n.highBits()))
        .to(shl(x, n).withFlagsOf(shifted).with(NUW).with(NSW, hasZeros(x, n.plus(1).highBits())))
        .orWhen(shifted.has(NSW).not(), knownSignBits(x).ugt(n))
        .to(shl(x, n).withFlagsOf(shifted).with(NSW));
  }

  /** A shift that moves out only zeros is exact. */
  @Fold(on = Stage.IR)
  Rule ofRightShift(@AnyOf({LSHR, ASHR}) Binary<Int> shr, Int x, IntConst n) {
    Int shifted = shr.of(x, n);
    return match(shifted)
        .when(shifted.has(EXACT).not(), hasZeros(x, n.lowBits()))
        .to(shr.of(x, n).with(EXACT));
  }

  /** An or of numbers with no bit in common is disjoint. */
  @Fold(on = Stage.IR)
  Rule ofOr(Int x, Int y) {
    Int union = or(x, y);
    return match(union)
        .when(union.has(DISJOINT).not(), haveNoCommonBits(x, y))
        .to(or(x, y).with(DISJOINT));
  }

  /** An extension of a number without sign says so. */
  @Fold(on = Stage.IR)
  Rule ofZext(Int x, IntType wide) {
    Int extended = zext(x, wide);
    return match(extended)
        .when(extended.has(NNEG).not(), isNonNegative(x))
        .to(zext(x, wide).with(NNEG));
  }

  /** A truncation that cuts only zeros, or only signs, does not wrap. */
  @Fold(on = Stage.IR)
  Rule ofTrunc(Int x, IntType narrow) {
    Int low = trunc(x, narrow);
    return match(low)
        .when(low.has(NUW).not(), knownZeros(x).not().fitsUnsigned(narrow))
        .to(trunc(x, narrow).withFlagsOf(low).with(NUW))
        .orWhen(
            low.has(NSW).not(), signedMin(x).fitsSigned(narrow), signedMax(x).fitsSigned(narrow))
        .to(trunc(x, narrow).withFlagsOf(low).with(NSW));
  }

  /** A product of bounded numbers does not wrap, nor does a signed one of numbers without sign. */
  @Fold(on = Stage.IR)
  Rule ofProduct(Int x, Int y) {
    Int product = mul(x, y);
    return match(product)
        .when(product.has(NUW).not(), product.has(NSW), isNonNegative(y), isNonNegative(x))
        .to(mul(x, y).with(NUW, NSW))
        .orWhen(product.has(NUW).not(), unsignedMax(x).timesOverflowsUnsigned(unsignedMax(y)).not())
        .to(mul(x, y).withFlagsOf(product).with(NUW));
  }

  /** An address that does not wrap as a signed sum does not wrap going up. */
  @Fold(on = Stage.IR)
  Rule ofOffset(Ptr p, Int i) {
    Ptr address = ptrAdd(p, i).with(NUSW);
    return match(address)
        .when(address.has(NUW).not(), isNonNegative(i))
        .to(ptrAdd(p, i).withFlagsOf(address).with(NUW));
  }
}
