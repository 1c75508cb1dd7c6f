package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/**
 * In x and y, only the bits that x has matter: within y, x may as well be all ones. Likewise for
 * or.
 */
@Patterns
final class AssumedOperands {

  /** x and ((x op y) op z) → x and ((-1 op y) op z). */
  @Fold(on = Stage.IR)
  Rule twoDown(
      @AnyOf({AND, OR, XOR}) Binary<Int> outer,
      @AnyOf({AND, OR, XOR}) Binary<Int> inner,
      Lattice l,
      Int x,
      Int y,
      Int z) {
    return match(l.of(x, oneUse(outer.of(oneUse(inner.of(x, y)), z))))
        .when(isConstant(x).not(), isConstant(y).not())
        .to(l.of(x, outer.of(inner.of(l.absorbing().not(), y), z)));
  }

  /** The same inside ~((x op y) op z). */
  @Fold(on = Stage.IR)
  Rule belowComplement(
      @AnyOf({AND, OR, XOR}) Binary<Int> outer,
      @AnyOf({AND, OR}) Binary<Int> inner,
      Lattice l,
      Int x,
      Int y,
      Int z) {
    return match(l.of(x, oneUse(not(oneUse(outer.of(oneUse(inner.of(x, y)), z))))))
        .when(isConstant(x).not())
        .to(l.of(x, not(outer.of(inner.of(l.absorbing().not(), y), z))));
  }

  /** The same inside ~(x op y) op z. */
  @Fold(on = Stage.IR)
  Rule complementedOperand(
      @AnyOf({AND, OR}) Binary<Int> outer,
      @AnyOf({AND, OR, XOR}) Binary<Int> inner,
      Lattice l,
      Int x,
      Int y,
      Int z) {
    return match(l.of(x, oneUse(outer.of(oneUse(not(oneUse(inner.of(x, y)))), z))))
        .when(isConstant(x).not())
        .to(l.of(x, outer.of(not(inner.of(l.absorbing().not(), y)), z)));
  }

  /** ~x and ((x op y) op z) → ~x and ((0 op y) op z). */
  @Fold(on = Stage.IR)
  Rule ofComplement(
      @AnyOf({AND, OR, XOR}) Binary<Int> outer,
      @AnyOf({AND, OR}) Binary<Int> inner,
      Lattice l,
      Int x,
      Int y,
      Int z) {
    Int known = not(x);
    return match(l.of(known, oneUse(outer.of(oneUse(inner.of(x, y)), z))))
        .to(l.of(known, outer.of(inner.of(l.absorbing(), y), z)));
  }

  /** (x and z) and ~(x and y) → (x and z) and ~y. */
  @Fold(on = Stage.IR)
  Rule besideComplement(Lattice l, Int x, Int y, Int z) {
    Int both = l.of(x, z);
    return match(l.of(both, oneUse(not(oneUse(l.of(x, y))))))
        .when(isConstant(x).not())
        .to(l.of(both, not(y)));
  }

  /** (~x and z) and (x | y) → (~x and z) and y. */
  @Fold(on = Stage.IR)
  Rule besideOpposite(Lattice l, Int x, Int y, Int z) {
    Int both = l.of(not(x), z);
    return match(l.of(both, l.dual(x, y))).to(l.of(both, y));
  }

  /** (x | y) and ~(x | z) → y and ~(x | z). */
  @Fold(on = Stage.IR)
  Rule unionBesideNeither(Lattice l, Int x, Int y, Int z) {
    Int neither = not(l.dual(x, z));
    return match(l.of(l.dual(x, y), neither)).to(l.of(y, neither));
  }

  /** (x ^ y) and ~(x | z) → y and ~(x | z). */
  @Fold(on = Stage.IR)
  Rule differenceBesideNeither(Int x, Int y, Int z) {
    Int neither = not(or(x, z));
    return match(and(xor(x, y), neither)).to(and(y, neither));
  }

  /** (~x and y) ^ (x ^ y) → x and ~y. */
  @Fold(on = Stage.IR)
  Rule partBesideDifference(Int x, Int y) {
    return match(xor(oneUse(and(not(x), y)), xor(x, y))).to(and(x, not(y)));
  }
}
