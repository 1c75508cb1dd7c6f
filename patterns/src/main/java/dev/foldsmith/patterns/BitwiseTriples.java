package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Bitwise expressions in three variables: factoring, masked merges and repeated operands. */
@Patterns
final class BitwiseTriples {
  /** (x | y) and (x | z) → x | (y and z). */
  @Fold
  Rule factor(Lattice l, Int x, Int y, Int z) {
    Int left = l.dual(x, y);
    Int right = l.dual(x, z);
    return match(l.of(left, right))
        .when(hasOneUse(left).and(hasOneUse(right)).or(isConstant(y).and(isConstant(z))))
        .to(l.dual(x, l.of(y, z)));
  }

  /** (x and y) ^ (x and z) → x and (y ^ z). */
  @Fold
  Rule factorFromXor(Int x, Int y, Int z) {
    Int left = and(x, y);
    Int right = and(x, z);
    return match(xor(left, right))
        .when(hasOneUse(left).or(hasOneUse(right)).or(isConstant(y).and(isConstant(z))))
        .to(and(x, xor(y, z)));
  }

  /** (x | y) ^ (x | z) → (y ^ z) and ~x. */
  @Fold
  Rule factorOrFromXor(Int x, Int y, Int z) {
    return match(xor(oneUse(or(x, y)), oneUse(or(x, z)))).to(and(xor(y, z), not(x)));
  }

  /** (x and y) and (x and z) → (x and y) and z. */
  @Fold
  Rule shareOperand(Lattice l, Int x, Int y, Int z) {
    Int left = l.of(x, y);
    return match(l.of(left, oneUse(l.of(x, z)))).to(l.of(left, z));
  }

  /** (x ^ y) ^ (x ^ z) → y ^ z. */
  @Fold
  Rule cancelShared(Int x, Int y, Int z) {
    return match(xor(xor(x, y), xor(x, z))).to(xor(y, z));
  }

  /** ((x ^ y) ^ z) ^ x → y ^ z. */
  @Fold
  Rule cancelDeeply(Int x, Int y, Int z) {
    return match(xor(oneUse(xor(xor(x, y), z)), x)).to(xor(y, z));
  }

  /** x and ((x and y) op z) → x and (y op z): only the bits that x has matter. */
  @Fold
  Rule assumeSet(Lattice l, @AnyOf({AND, OR, XOR}) Binary<Int> op, Int x, Int y, Int z) {
    return match(l.of(x, oneUse(op.of(l.of(x, y), z)))).to(l.of(x, op.of(y, z)));
  }

  /** x | ((x ^ y) op z) → x | (y op z). */
  @Fold
  Rule assumeClear(@AnyOf({AND, OR, XOR}) Binary<Int> op, Int x, Int y, Int z) {
    return match(or(x, oneUse(op.of(xor(x, y), z)))).to(or(x, op.of(y, z)));
  }

  /** x and ((x | y) and z) → x and z. */
  @Fold
  Rule assumeAbsorbed(Lattice l, Int x, Int y, Int z) {
    return match(l.of(x, l.of(l.dual(x, y), z))).to(l.of(x, z));
  }

  /** x | ((x and y) op z) → x | z. */
  @Fold
  Rule assumeVanished(@AnyOf({OR, XOR}) Binary<Int> op, Int x, Int y, Int z) {
    return match(or(x, op.of(and(x, y), z))).to(or(x, z));
  }

  /** (x ^ y) | ((y ^ z) ^ x) → (x ^ y) | z. */
  @Fold
  Rule chainOfDifferences(Int x, Int y, Int z) {
    Int differ = xor(x, y);
    return match(or(differ, xor(xor(y, z), x))).to(or(differ, z));
  }

  /** (x | z) | ~(x ^ y) → (x | z) | ~y. */
  @Fold
  Rule orBesideXnor(Int x, Int y, Int z) {
    Int any = or(x, z);
    return match(or(any, oneUse(not(xor(x, y))))).to(or(any, not(y)));
  }

  /** ((~(x | y)) and z) | ((~(x | z)) and y) → (y ^ z) and ~x, and its other spellings. */
  @Fold
  Rule eitherOfTwoAlone(Int x, Int y, Int z) {
    return match(
            either(
                or(and(oneUse(not(or(x, y))), z), oneUse(and(oneUse(not(or(x, z))), y))),
                or(oneUse(and(not(or(x, y)), z)), oneUse(and(not(or(x, z)), y)))))
        .to(and(xor(y, z), not(x)));
  }

  /** (~(x and y) | z) and (~(x and z) | y) → ~((y ^ z) and x). */
  @Fold
  Rule notBothOfTwo(Int x, Int y, Int z) {
    return match(and(oneUse(or(not(and(x, y)), z)), oneUse(or(not(and(x, z)), y))))
        .to(not(and(xor(y, z), x)));
  }

  /** (~(x and y) | z) and ~(x and z) → ~((y | z) and x). */
  @Fold
  Rule factorUnderComplements(Lattice l, Int x, Int y, Int z) {
    return match(l.of(oneUse(l.dual(not(l.of(x, y)), z)), oneUse(not(l.of(x, z)))))
        .to(not(l.of(l.dual(y, z), x)));
  }

  /**
   * (either((~x and y) and z, (y and z) and ~x)) | (~either((x | y) | z, (y | z) | x)) → ~((y ^ z)
   * | x).
   */
  @Fold
  Rule equalOutside(Int x, Int y, Int z) {
    return match(
            or(
                oneUse(either(and(and(not(x), y), z), and(and(y, z), not(x)))),
                oneUse(not(either(or(or(x, y), z), or(or(y, z), x))))))
        .to(not(or(xor(y, z), x)));
  }

  /**
   * (either((~x | y) | z, (y | z) | ~x)) and (~either((x and y) and z, (y and z) and x)) → (y ^ z)
   * | ~x.
   */
  @Fold
  Rule unequalInside(Int x, Int y, Int z) {
    return match(
            and(
                oneUse(either(or(or(not(x), y), z), or(or(y, z), not(x)))),
                oneUse(not(either(and(and(x, y), z), and(and(y, z), x))))))
        .to(or(xor(y, z), not(x)));
  }

  /** ((~x | y) | z) and ~(x and y) → (z and ~y) | ~x. */
  @Fold
  Rule factorComplement(Lattice l, Int x, Int y, Int z) {
    Int inverse = not(x);
    return match(
            l.of(
                oneUse(
                    either(
                        l.dual(l.dual(inverse, y), z),
                        l.dual(l.dual(inverse, z), y),
                        l.dual(l.dual(y, z), inverse))),
                oneUse(not(l.of(x, y)))))
        .to(l.dual(l.of(z, not(y)), inverse));
  }

  /** ((x ^ y) and ~m) ^ y → ((x ^ y) and m) ^ x. */
  @Fold
  Rule mergeByComplement(Int x, Int y, Int m) {
    Int differ = xor(x, y);
    return match(xor(oneUse(and(differ, not(m))), y)).when(notUndef(x)).to(xor(and(differ, m), x));
  }

  /** ((x ^ y) and c) ^ y → (x and c) | (y and ~c). */
  @Fold
  Rule mergeByConstant(Int x, Int y, IntConst c) {
    return match(xor(oneUse(and(oneUse(xor(x, y)), c)), y))
        .to(or(and(x, c), and(y, c.not())).with(DISJOINT));
  }

  /** (x and sext(s)) | (y and ~sext(s)) → s ? x : y. */
  @Fold
  Rule mergeByCondition(@AnyOf({OR, XOR, ADD}) Binary<Int> op, Bool s, Int x, Int y) {
    return match(op.of(select(s, x, lit(0)), select(s, lit(0), y))).to(select(s, x, y));
  }

  /** ((~x | y) | z) and ~((x and z) and y) → (y ^ z) | ~x, with the operands grouped otherwise. */
  @Fold
  Rule exactlyOneBesideAll(Int x, Int y, Int z) {
    return match(and(oneUse(or(or(not(x), y), z)), oneUse(not(and(and(x, z), y)))))
        .to(or(xor(y, z), not(x)));
  }

  /** ((~x and y) and z) | ~((x | z) | y) → ~((y ^ z) | x). */
  @Fold
  Rule equalOutsideRegrouped(Int x, Int y, Int z) {
    return match(or(oneUse(and(and(not(x), y), z)), oneUse(not(or(or(x, z), y)))))
        .to(not(or(xor(y, z), x)));
  }

  /** (s and t) | ~(u | s) → s ? t : ~u. */
  @Fold
  Rule mergeByNor(Bool s, Bool t, Bool u) {
    return match(or(oneUse(and(s, t)), oneUse(not(oneUse(or(u, s)))))).to(select(s, t, not(u)));
  }

  /** (x ^ y) | (~x | z) → ~(x and y) | z. */
  @Fold(on = Stage.IR)
  Rule differenceBesideComplement(Int x, Int y, Int z) {
    return match(or(oneUse(xor(x, y)), oneUse(or(not(x), z)))).to(or(not(and(x, y)), z));
  }

  /** (x ^ y) | ~(x and z) → ~(x and y and z). */
  @Fold(on = Stage.IR)
  Rule differenceBesideNand(Int x, Int y, Int z) {
    return match(or(oneUse(xor(x, y)), oneUse(not(and(x, z))))).to(not(and(and(x, z), y)));
  }

  /** (((x ^ y) ^ z) ^ w) ^ x → (y ^ z) ^ w. */
  @Fold(on = Stage.IR)
  Rule cancelFourDeep(Int x, Int y, Int z, Int w) {
    return match(xor(oneUse(xor(oneUse(xor(oneUse(xor(x, y)), z)), w)), x)).to(xor(xor(y, z), w));
  }

  /** ((x and y) | z) | (x and w) → (x and (y | w)) | z. */
  @Fold(on = Stage.IR)
  Rule factorApart(Lattice l, Int x, Int y, Int z, Int w) {
    return match(l.dual(oneUse(l.dual(oneUse(l.of(x, y)), z)), oneUse(l.of(x, w))))
        .to(l.dual(l.of(x, l.dual(y, w)), z));
  }

  /** (x ^ y) and ((y ^ z) ^ x) → (x ^ y) and ~z. */
  @Fold(on = Stage.IR)
  Rule chainOfEqualities(Int x, Int y, Int z) {
    Int differ = xor(x, y);
    return match(and(differ, oneUse(xor(xor(y, z), x)))).to(and(differ, not(z)));
  }

  /** (x ^ y) | (x | z) → (x | z) | y. */
  @Fold(on = Stage.IR)
  Rule unionBesideDifference(Int x, Int y, Int z) {
    Int any = or(x, z);
    return match(or(xor(x, y), any)).to(or(any, y));
  }

  /** (x ^ y) and (x and z) → (x and z) and ~y. */
  @Fold(on = Stage.IR)
  Rule maskedDifference(Int x, Int y, Int z) {
    Int both = and(x, z);
    return match(and(oneUse(xor(x, y)), both)).when(isConstant(y)).to(and(both, not(y)));
  }

  /** (x and y) | ((x ^ y) | z) → (x | y) | z. */
  @Fold(on = Stage.IR)
  Rule commonPartBesideDifference(Int x, Int y, Int z) {
    return match(or(and(x, y), oneUse(or(xor(x, y), z)))).to(or(or(x, y), z));
  }

  /** (s ? x : 0) | (t ? y : 0) → s ? x : y, where the tests are opposite. */
  @Fold(on = Stage.IR)
  Rule mergeByChoice(Pred p, Pred q, Int x, Int y, Int z, Int w) {
    Bool test = icmp(p, z, w);
    return match(or(select(test, x, lit(0)), select(icmp(q, z, w), y, lit(0))))
        .when(q.is(p.inverse()))
        .to(select(test, x, y));
  }
}
