package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;

import dev.foldsmith.dsl.*;

/** Bitwise expressions in two variables that have a shorter spelling. */
@Patterns
final class BitwisePairs {
  /** x and ~(x | y) → 0, and its like. */
  @Fold
  Rule contradiction(Lattice l, Int x, Int y, Int z, Int w) {
    return match(
            either(
                l.of(x, not(l.dual(x, y))),
                l.of(l.of(x, y), not(x)),
                l.of(l.of(x, y), l.of(not(x), z)),
                l.of(l.of(not(x), y), x),
                l.of(l.of(x, z), not(l.dual(x, y))),
                l.of(x, not(l.dual(l.dual(x, y), z))),
                l.of(x, not(l.dual(l.dual(l.dual(x, y), z), w)))))
        .to(l.absorbing());
  }

  /** (x ^ y) and (x and y) → 0, and its other spellings. */
  @Fold
  Rule neverBoth(Int x, Int y) {
    return match(
            either(
                and(xor(x, y), and(x, y)),
                and(xor(x, y), not(or(x, y))),
                and(and(x, not(y)), not(xor(x, y))),
                and(xor(or(x, y), x), xor(or(x, y), y))))
        .to(lit(0));
  }

  /** (x | y) | ~(x ^ y) → -1, and its other spellings. */
  @Fold
  Rule alwaysOne(Int x, Int y) {
    return match(
            either(
                or(or(x, y), not(xor(x, y))),
                or(xor(x, y), or(not(x), y)),
                or(not(and(x, y)), not(xor(x, y)))))
        .to(lit(-1));
  }

  /** (x | y) and (x | ~y) → x. */
  @Fold
  Rule bothWays(Lattice l, Int x, Int y) {
    return match(
            either(l.of(l.dual(x, y), l.dual(x, not(y))), l.of(l.dual(x, y), not(l.of(not(x), y)))))
        .to(x);
  }

  /** (~x and y) ^ (x | y) → x, and its other spellings. */
  @Fold
  Rule bothWaysByXor(Int x, Int y) {
    return match(either(xor(and(not(x), y), or(x, y)), xor(and(x, y), and(x, not(y))))).to(x);
  }

  /** (~x | y) and ~(x and y) → ~x. */
  @Fold
  Rule bothWaysInverted(Lattice l, Int x, Int y) {
    return match(l.of(l.dual(not(x), y), not(l.of(x, y)))).to(not(x));
  }

  /** (~x | y) ^ (x and y) → ~x. */
  @Fold
  Rule invertedByXor(Int x, Int y) {
    return match(xor(or(not(x), y), and(x, y))).to(not(x));
  }

  /** x and ((x | y) | z) → x. */
  @Fold
  Rule absorbDeeply(Lattice l, Int x, Int y, Int z) {
    return match(l.of(x, l.dual(l.dual(x, y), z))).to(x);
  }

  /** (x and y) and (x | z) → x and y. */
  @Fold
  Rule absorbPair(Lattice l, Int x, Int y, Int z) {
    Int both = l.of(x, y);
    return match(l.of(both, l.dual(x, z))).to(both);
  }

  /** ((x and y) and z) and x → (x and y) and z. */
  @Fold
  Rule repeatDeeply(Lattice l, Int x, Int y, Int z) {
    Int all = l.of(l.of(x, y), z);
    return match(l.of(all, x)).to(all);
  }

  /** x and (~x | y) → x and y. */
  @Fold
  Rule dropComplement(Lattice l, Int x, Int y) {
    return match(l.of(x, l.dual(not(x), y))).to(l.of(x, y));
  }

  /** ~x and (x | y) → ~x and y. */
  @Fold
  Rule dropUnderComplement(Lattice l, Int x, Int y) {
    Int inverse = not(x);
    return match(l.of(inverse, l.dual(x, y))).to(l.of(inverse, y));
  }

  /** x and ~(x and y) → x and ~y. */
  @Fold
  Rule dropFromComplement(Lattice l, Int x, Int y) {
    return match(l.of(x, oneUse(not(l.of(x, y))))).to(l.of(x, not(y)));
  }

  /** (x | y) and ~(x and y) → x ^ y, and its other spellings. */
  @Fold
  Rule spellXor(Int x, Int y) {
    return match(
            either(
                and(or(x, y), not(and(x, y))),
                or(and(x, not(y)), and(not(x), y)),
                xor(and(x, y), or(x, y)),
                xor(or(x, not(y)), or(not(x), y)),
                xor(and(x, not(y)), and(not(x), y)),
                and(or(x, y), or(not(x), not(y))),
                xor(not(x), not(y))))
        .to(xor(x, y));
  }

  /** (x ^ y) | (x and ~y) → x ^ y, and its other spellings. */
  @Fold
  Rule keepXor(Int x, Int y) {
    Int differ = xor(x, y);
    return match(
            either(or(differ, and(x, not(y))), and(differ, or(x, y)), and(differ, not(and(x, y)))))
        .to(differ);
  }

  /** (x | ~y) and (~x | y) → ~(x ^ y), and its other spellings. */
  @Fold
  Rule spellXnor(Int x, Int y) {
    return match(
            either(
                and(oneUse(or(x, not(y))), or(not(x), y)),
                or(and(x, y), oneUse(not(or(x, y)))),
                or(oneUse(and(x, y)), and(not(x), not(y)))))
        .to(not(xor(x, y)));
  }

  /** ~(x ^ y) | (x and y) → ~(x ^ y), and its other spellings. */
  @Fold
  Rule keepXnor(Int x, Int y) {
    Int same = either(not(xor(x, y)), xor(not(x), y));
    return match(either(or(same, and(x, y)), or(same, not(or(x, y))))).to(same);
  }

  /** (x and y) ^ (x ^ y) → x | y, and its other spellings. */
  @Fold
  Rule spellOr(Int x, Int y) {
    return match(
            either(
                xor(and(x, y), xor(x, y)),
                or(and(x, y), xor(x, y)),
                or(xor(x, y), x),
                xor(and(not(x), y), x),
                or(or(x, y), xor(x, y))))
        .to(or(x, y));
  }

  /** ~(x ^ y) and x → x and y, and its other spellings. */
  @Fold
  Rule spellAnd(Int x, Int y) {
    return match(
            either(
                and(not(xor(x, y)), x),
                and(xor(not(x), y), x),
                and(xor(x, not(y)), x),
                xor(and(x, not(y)), x),
                xor(or(x, y), xor(x, y)),
                and(not(xor(x, y)), or(x, y)),
                and(xor(not(x), y), or(x, y))))
        .to(and(x, y));
  }

  /** (x ^ y) | (~(x | y)) → ~(x and y), and its other spellings. */
  @Fold
  Rule spellNand(Int x, Int y) {
    return match(
            either(
                or(xor(x, y), oneUse(not(or(x, y)))),
                xor(oneUse(or(not(x), y)), x),
                xor(oneUse(and(x, not(y))), not(x)),
                or(oneUse(xor(x, y)), not(x))))
        .to(not(and(x, y)));
  }

  /** (x ^ y) | ~(x and y) → ~(x and y). */
  @Fold
  Rule keepNand(Int x, Int y) {
    Int notBoth = not(and(x, y));
    return match(or(xor(x, y), notBoth)).to(notBoth);
  }

  /**
   * (x ^ y) and x → x and ~y when not isConstant(x), not isConstant(y), and its other spellings.
   */
  @Fold
  Rule spellAndNot(Int x, Int y) {
    return match(
            either(
                and(oneUse(xor(x, y)), x),
                xor(oneUse(or(x, y)), y),
                xor(oneUse(and(x, y)), x),
                and(oneUse(xor(x, y)), or(x, not(y)))))
        .when(isConstant(x).not(), isConstant(y).not())
        .to(and(x, not(y)));
  }

  /** (x ^ y) and ~y → x and ~y. */
  @Fold
  Rule keepAndNot(Int x, Int y) {
    Int inverse = not(y);
    return match(and(xor(x, y), inverse)).to(and(x, inverse));
  }

  /** (~(x ^ y)) | x → x | ~y, and its other spellings. */
  @Fold
  Rule spellOrNot(Int x, Int y) {
    return match(either(or(oneUse(not(xor(x, y))), x), or(oneUse(xor(not(x), y)), x)))
        .to(or(x, not(y)));
  }

  /** (x | y) ^ x → y, where the or is disjoint. */
  @Fold
  Rule flipDisjoint(Int x, Int y) {
    return match(xor(or(x, y).with(DISJOINT), x)).to(y);
  }

  /** ~x ^ y → ~(x ^ y). */
  @Fold
  Rule hoistNot(Int x, Int y) {
    return match(xor(oneUse(not(x)), y)).when(isConstant(y).not()).to(not(xor(x, y)));
  }

  /** ~(~x and y) → x | ~y. */
  @Fold
  Rule pushNotInward(Lattice l, Int x, Int y) {
    return match(not(oneUse(l.of(not(x), y)))).to(l.dual(x, not(y)));
  }

  /** (x and ~y) and ~z → x and ~(y | z). */
  @Fold
  Rule gatherComplements(Lattice l, Int x, Int y, Int z) {
    return match(l.of(oneUse(l.of(x, oneUse(not(y)))), not(z)))
        .when(isConstant(x).not())
        .to(l.of(x, not(l.dual(y, z))));
  }

  /** (x and c) ^ x → x and ~c. */
  @Fold(on = Stage.IR)
  Rule clearOwnBits(Int x, IntConst c) {
    return match(xor(and(x, c), x)).to(and(x, c.not()));
  }

  /** (x ^ y) and (~x | y) → ~x and y, where ~x is at hand. */
  @Fold(on = Stage.IR)
  Rule sharedAndNot(Int x, Int y) {
    Int inverse = not(x);
    return match(and(xor(x, y), oneUse(or(inverse, y)))).to(and(inverse, y));
  }
}
