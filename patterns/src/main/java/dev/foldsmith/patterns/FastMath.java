package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Algebra that holds over the real numbers, where fast-math flags allow it. */
@Patterns
final class FastMath {

  /** (x + y) - y → x. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule cancelAddend(Fp x, Fp y) {
    return match(fsub(fadd(x, y), y).with(REASSOC, NSZ)).to(x);
  }

  /** (x - y) + y → x. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule cancelSubtrahend(Fp x, Fp y) {
    return match(fadd(fsub(x, y), y).with(REASSOC, NSZ)).to(x);
  }

  /** y - (y - x) → x. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule cancelMinuend(Fp x, Fp y) {
    return match(fsub(y, fsub(y, x)).with(REASSOC, NSZ)).to(x);
  }

  /** y - (x + y) → -x, and (y - x) - y too. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule cancelToNegation(Fp x, Fp y) {
    Fp result = either(fsub(y, fadd(x, y)), fsub(fsub(y, x), y)).with(REASSOC, NSZ);
    return match(result).to(fneg(x).withFlagsOf(result));
  }

  /** (x * y) / y → x, and (x / y) * y too. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule cancelFactor(Fp x, Fp y) {
    return match(either(fdiv(fmul(x, y), y), fmul(fdiv(x, y), y)).with(REASSOC, NNAN)).to(x);
  }

  /** (x + c) + d → x + (c + d). */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule mergeConstants(Fp x, FpConst c, FpConst d) {
    Fp inner = fadd(x, c).with(REASSOC, NSZ), outer = fadd(inner, d).with(REASSOC, NSZ);
    return match(outer).to(fadd(x, fadd(c, d)).withFlagsOf(inner, outer));
  }

  /** x * z + y * z → (x + y) * z, and likewise for a difference. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule factorProducts(@AnyOf({FADD, FSUB}) Binary<Fp> op, Fp x, Fp y, Fp z) {
    Fp result = op.of(oneUse(fmul(x, z)), oneUse(fmul(y, z))).with(REASSOC, NSZ);
    return match(result).to(fmul(op.of(x, y).withFlagsOf(result), z).withFlagsOf(result));
  }

  /** x / z + y / z → (x + y) / z, and likewise for a difference. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule factorQuotients(@AnyOf({FADD, FSUB}) Binary<Fp> op, Fp x, Fp y, Fp z) {
    Fp result = op.of(oneUse(fdiv(x, z)), oneUse(fdiv(y, z))).with(REASSOC, NSZ);
    return match(result).to(fdiv(op.of(x, y).withFlagsOf(result), z).withFlagsOf(result));
  }

  /** x * c + x → x * (c + 1). */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule absorbAddend(Fp x, FpConst c) {
    Fp sum = fadd(fmul(x, c), x).with(REASSOC, NSZ);
    return match(sum).to(fmul(x, fadd(c, lit(1.0))).withFlagsOf(sum));
  }

  /** (x / y) / z → x / (y * z). */
  @Fold
  @Licensed(because = "reassoc and arcp allow one division to do for two")
  Rule mergeDivisors(Fp x, Fp y, Fp z) {
    Fp quotient = fdiv(oneUse(fdiv(x, y)), z).with(REASSOC, ARCP);
    return match(quotient)
        .when(isConstant(y).and(isConstant(z)).not())
        .to(fdiv(x, fmul(y, z).withFlagsOf(quotient)).withFlagsOf(quotient));
  }

  /** (1 / y) * x → x / y. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule multiplyByReciprocal(Fp x, Fp y) {
    Fp product = fmul(oneUse(fdiv(lit(1.0), y)), x).with(REASSOC);
    return match(product).to(fdiv(x, y).withFlagsOf(product));
  }

  /** sqrt(x) * sqrt(x) → x. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule squareOfRoot(Fp x) {
    Fp root = sqrt(x);
    return match(fmul(root, root).with(REASSOC, NNAN, NSZ)).to(x);
  }

  /** sqrt(x * x) → |x|. */
  @Fold
  @Licensed(because = "reassoc allows the algebra of real numbers")
  Rule rootOfSquare(Fp x) {
    Fp root = sqrt(fmul(x, x).with(REASSOC, NNAN, NINF)).with(REASSOC, NNAN, NINF, NSZ);
    return match(root).to(fabs(x).withFlagsOf(root));
  }
}
