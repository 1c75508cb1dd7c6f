package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Algebra that holds over the real numbers, where fast-math flags allow it. */
@Patterns
final class FastMath {
  static final String REAL_ALGEBRA = "its flags allow the algebra of real numbers";

  /** (x + y) - y → x. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule cancelAddend(Fp x, Fp y) {
    return match(fsub(fadd(x, y), y).with(REASSOC, NSZ)).to(x);
  }

  /** (x - y) + y → x. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule cancelSubtrahend(Fp x, Fp y) {
    return match(fadd(fsub(x, y), y).with(REASSOC, NSZ)).to(x);
  }

  /** y - (y - x) → x. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule cancelMinuend(Fp x, Fp y) {
    return match(fsub(y, fsub(y, x)).with(REASSOC, NSZ)).to(x);
  }

  /** y - (x + y) → -x, and (y - x) - y too. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule cancelToNegation(Fp x, Fp y) {
    Fp result = either(fsub(y, fadd(x, y)), fsub(fsub(y, x), y)).with(REASSOC, NSZ);
    return match(result).to(fneg(x).withFlagsOf(result));
  }

  /** (x * y) / y → x, and (x / y) * y too. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule cancelFactor(Fp x, Fp y) {
    return match(either(fdiv(fmul(x, y), y), fmul(fdiv(x, y), y)).with(REASSOC, NNAN)).to(x);
  }

  /** (x + c) + d → x + (c + d). */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule mergeConstants(Fp x, FpConst c, FpConst d) {
    Fp inner = fadd(x, c).with(REASSOC, NSZ), outer = fadd(inner, d).with(REASSOC, NSZ);
    return match(outer).to(fadd(x, fadd(c, d)).withFlagsOf(inner, outer));
  }

  /** x * z + y * z → (x + y) * z, and likewise for a difference. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule factorProducts(@AnyOf({FADD, FSUB}) Binary<Fp> op, Fp x, Fp y, Fp z) {
    Fp result = op.of(oneUse(fmul(x, z)), oneUse(fmul(y, z))).with(REASSOC, NSZ);
    return match(result).to(fmul(op.of(x, y).withFlagsOf(result), z).withFlagsOf(result));
  }

  /** x / z + y / z → (x + y) / z, and likewise for a difference. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule factorQuotients(@AnyOf({FADD, FSUB}) Binary<Fp> op, Fp x, Fp y, Fp z) {
    Fp result = op.of(oneUse(fdiv(x, z)), oneUse(fdiv(y, z))).with(REASSOC, NSZ);
    return match(result).to(fdiv(op.of(x, y).withFlagsOf(result), z).withFlagsOf(result));
  }

  /** x * c + x → x * (c + 1). */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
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
  @Licensed(because = REAL_ALGEBRA)
  Rule multiplyByReciprocal(Fp x, Fp y) {
    Fp product = fmul(oneUse(fdiv(lit(1.0), y)), x).with(REASSOC);
    return match(product).to(fdiv(x, y).withFlagsOf(product));
  }

  /** sqrt(x) * sqrt(x) → x. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule squareOfRoot(Fp x) {
    Fp root = sqrt(x);
    return match(fmul(root, root).with(REASSOC, NNAN, NSZ)).to(x);
  }

  /** sqrt(x * x) → |x|. */
  @Fold
  @Licensed(because = REAL_ALGEBRA)
  Rule rootOfSquare(Fp x) {
    Fp root = sqrt(fmul(x, x).with(REASSOC, NNAN, NINF)).with(REASSOC, NNAN, NINF, NSZ);
    return match(root).to(fabs(x).withFlagsOf(root));
  }

  /** (x * c) * d → x * (c * d). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule mergeFactors(Fp x, FpConst c, FpConst d) {
    Fp inner = fmul(x, c).with(REASSOC), outer = fmul(inner, d).with(REASSOC);
    return match(outer).when(areModerate(c, d)).to(fmul(x, fmul(c, d)).withFlagsOf(inner, outer));
  }

  /** (x / c) * d → x * (d / c). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule scaleQuotient(Fp x, FpConst c, FpConst d) {
    Fp product = fmul(fdiv(x, c).with(REASSOC), d).with(REASSOC);
    return match(product).when(areModerate(c, d)).to(fmul(x, fdiv(d, c)).withFlagsOf(product));
  }

  /** (c / x) * d → (c * d) / x. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule scaleDividend(Fp x, FpConst c, FpConst d) {
    Fp product = fmul(oneUse(fdiv(c, x).with(REASSOC)), d).with(REASSOC);
    return match(product).when(areModerate(c, d)).to(fdiv(fmul(c, d), x).withFlagsOf(product));
  }

  /** x / c → x * (1 / c). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideByConstant(Fp x, FpConst c) {
    Fp quotient = fdiv(x, c).with(ARCP);
    return match(quotient)
        .when(c.isModerate())
        .to(fmul(x, fdiv(lit(1.0), c)).withFlagsOf(quotient));
  }

  /** c / (x * d) → (c / d) / x. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideConstantByProduct(Fp x, FpConst c, FpConst d) {
    Fp quotient = fdiv(c, fmul(x, d)).with(REASSOC, ARCP);
    return match(quotient).when(areModerate(c, d)).to(fdiv(fdiv(c, d), x).withFlagsOf(quotient));
  }

  /** c / (x / d) → (c * d) / x. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideConstantByQuotient(Fp x, FpConst c, FpConst d) {
    Fp quotient = fdiv(c, fdiv(x, d)).with(REASSOC, ARCP);
    return match(quotient).when(areModerate(c, d)).to(fdiv(fmul(c, d), x).withFlagsOf(quotient));
  }

  /** x / (1 / y) → x * y. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideByReciprocal(Fp x, Fp y) {
    Fp quotient = fdiv(x, fdiv(lit(1.0), y)).with(REASSOC, ARCP);
    return match(quotient).to(fmul(x, y).withFlagsOf(quotient));
  }

  /** x / (y / z) → (x * z) / y. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideByQuotient(Fp x, Fp y, Fp z) {
    Fp quotient = fdiv(x, oneUse(fdiv(y, z))).with(REASSOC, ARCP);
    return match(quotient)
        .when(isConstant(x).and(isConstant(z)).not())
        .to(fdiv(fmul(x, z).withFlagsOf(quotient), y).withFlagsOf(quotient));
  }

  /** x / (x * y) → 1 / y. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideByOwnMultiple(Fp x, Fp y) {
    Fp quotient = fdiv(x, fmul(x, y)).with(REASSOC, NNAN);
    return match(quotient).to(fdiv(lit(1.0), y).withFlagsOf(quotient));
  }

  /** (x * c + d) * a → x * (c * a) + d * a. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule distributeConstant(Fp x, FpConst a, FpConst c, FpConst d) {
    Fp product = fmul(oneUse(fadd(oneUse(fmul(x, c)), d)), a).with(REASSOC, NSZ);
    return match(product)
        .when(areModerate(c, a), areModerate(d, a))
        .to(fadd(fmul(x, fmul(c, a)).withFlagsOf(product), fmul(d, a)).withFlagsOf(product));
  }

  /** (c - x) + d → (c + d) - x. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule addToMinuend(Fp x, FpConst c, FpConst d) {
    Fp sum = fadd(fsub(c, x), d).with(REASSOC, NSZ);
    return match(sum).to(fsub(fadd(c, d), x).withFlagsOf(sum));
  }

  /** c - (x + d) → (c - d) - x. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule subtractSum(Fp x, FpConst c, FpConst d) {
    Fp difference = fsub(c, fadd(x, d)).with(REASSOC, NSZ);
    return match(difference).to(fsub(fsub(c, d), x).withFlagsOf(difference));
  }

  /** x * c - x → x * (c - 1). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule subtractOnce(Fp x, FpConst c) {
    Fp difference = fsub(fmul(x, c), x).with(REASSOC, NSZ);
    return match(difference).to(fmul(x, fsub(c, lit(1.0))).withFlagsOf(difference));
  }

  /** x - x * c → x * (1 - c). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule subtractMultiple(Fp x, FpConst c) {
    Fp difference = fsub(x, fmul(x, c)).with(REASSOC, NSZ);
    return match(difference).to(fmul(x, fsub(lit(1.0), c)).withFlagsOf(difference));
  }

  /** (x + x) + x → x * 3. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule addThrice(Fp x) {
    Fp sum = fadd(fadd(x, x), x).with(REASSOC, NSZ);
    return match(sum).to(fmul(x, lit(3.0)).withFlagsOf(sum));
  }

  /** x * c + (x + x) → x * (c + 2). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule addTwiceMore(Fp x, FpConst c) {
    Fp sum = fadd(fmul(x, c), fadd(x, x)).with(REASSOC, NSZ);
    return match(sum).to(fmul(x, fadd(c, lit(2.0))).withFlagsOf(sum));
  }

  /** (x + y) + (z - x) → y + z. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule cancelAcross(Fp x, Fp y, Fp z) {
    Fp sum = either(fadd(fadd(x, y), fsub(z, x)), fsub(fadd(x, y), fsub(x, z))).with(REASSOC, NSZ);
    return match(sum).to(fadd(y, z).withFlagsOf(sum));
  }

  /** (x + y) - (x + z) → y - z, and its other spellings. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule cancelCommonTerm(Fp x, Fp y, Fp z) {
    Fp result =
        either(
                fsub(fadd(x, y), fadd(x, z)),
                fadd(fsub(y, x), fsub(x, z)),
                fsub(fsub(y, x), fsub(z, x)),
                fsub(fsub(x, z), fsub(x, y)))
            .with(REASSOC, NSZ);
    return match(result).to(fsub(y, z).withFlagsOf(result));
  }

  /** x * (1 - z) + y * z → x + z * (y - x). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule interpolate(Fp x, Fp y, Fp z) {
    Fp sum =
        fadd(oneUse(fmul(x, oneUse(fsub(lit(1.0), z)))), oneUse(fmul(y, z))).with(REASSOC, NSZ);
    return match(sum)
        .to(fadd(x, fmul(z, fsub(y, x).withFlagsOf(sum)).withFlagsOf(sum)).withFlagsOf(sum));
  }

  /** x * x + 2xy + y * y → (x + y) * (x + y). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule squareOfSum(Fp x, Fp y) {
    Fp twice = oneUse(either(fmul(fmul(x, y), lit(2.0)), fmul(fmul(x, lit(2.0)), y))),
        sum =
            either(
                    fadd(twice, oneUse(fadd(fmul(x, x), fmul(y, y)))),
                    fadd(oneUse(fmul(x, x)), oneUse(fmul(fadd(fmul(x, lit(2.0)), y), y))))
                .with(REASSOC, NSZ),
        base = fadd(x, y).withFlagsOf(sum);
    return match(sum).to(fmul(base, base).withFlagsOf(sum));
  }

  /** sqrt(x) * sqrt(y) → sqrt(x * y). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule productOfRoots(@AnyOf({FMUL}) Binary<Fp> op, Fp x, Fp y) {
    Fp product = op.of(oneUse(sqrt(x)), oneUse(sqrt(y))).with(REASSOC, NNAN);
    return match(product).to(sqrt(op.of(x, y).withFlagsOf(product)).withFlagsOf(product));
  }

  /** x / sqrt(x) → sqrt(x). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule divideByOwnRoot(Fp x) {
    Fp root = sqrt(x);
    return match(either(fdiv(x, root), fmul(x, fdiv(lit(1.0), root))).with(REASSOC, NSZ)).to(root);
  }

  /** (x / sqrt(y))² → x * x / y. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule squareOverRoot(Fp x, Fp y) {
    Fp ratio = fdiv(x, sqrt(y)), square = fmul(ratio, ratio).with(REASSOC, NNAN, NSZ);
    return match(square).to(fdiv(fmul(x, x).withFlagsOf(square), y).withFlagsOf(square));
  }

  /** (sqrt(y) / x)² → y / (x * x). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule squareOfRootOver(Fp x, Fp y) {
    Fp ratio = fdiv(sqrt(y), x), square = fmul(ratio, ratio).with(REASSOC, NNAN, NSZ);
    return match(square).to(fdiv(y, fmul(x, x).withFlagsOf(square)).withFlagsOf(square));
  }

  /** (x - y) - (x + z) → -(y + z). */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule cancelMinuendOfSum(Fp x, Fp y, Fp z) {
    Fp result = fsub(oneUse(fsub(x, y)), oneUse(fadd(x, z))).with(REASSOC, NSZ);
    return match(result).to(fneg(fadd(y, z).withFlagsOf(result)).withFlagsOf(result));
  }

  /** (x + c) + (y + d) → (x + y) + (c + d), and likewise for a difference. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule ofSumsWithConstants(@AnyOf({FADD, FSUB}) Binary<Fp> op, Fp x, Fp y, FpConst c, FpConst d) {
    Fp result = op.of(oneUse(fadd(x, c)), oneUse(fadd(y, d))).with(REASSOC, NSZ);
    return match(result).to(fadd(op.of(x, y).withFlagsOf(result), op.of(c, d)).withFlagsOf(result));
  }

  /** x * c + x * d → x * (c + d), however many use the products. */
  @Fold(on = Stage.IR)
  @Licensed(because = REAL_ALGEBRA)
  Rule twoMultiples(@AnyOf({FADD, FSUB}) Binary<Fp> op, Fp x, FpConst c, FpConst d) {
    Fp result = op.of(fmul(x, c), fmul(x, d)).with(REASSOC, NSZ);
    return match(result).to(fmul(x, op.of(c, d)).withFlagsOf(result));
  }

  /** Whether their product and their quotient are sure to be normal. */
  private static Condition areModerate(FpConst c, FpConst d) {
    return c.isModerate().and(d.isModerate());
  }
}
