package dev.foldsmith.runtime.number;

/**
 * The algebra in which every meaning is written: a bit vector that is either a concrete value
 * ({@link Bits}) or a solver term. A truth value is a word of one bit.
 *
 * <p>A word's width may itself be symbolic, so generic code never sees it as an {@code int}: where
 * it needs a width it passes another word of that width, named {@code like}. The operands of a
 * binary method have equal widths. All methods are total, as in SMT-LIB.
 */
public interface Word<W extends Word<W>> {
  /** A word of this width that holds {@code value}, sign-extended or truncated. */
  W constant(long value);

  /** A word of the given width that holds {@code value}, sign-extended or truncated. */
  W constant(int width, long value);

  /** This word's width, as a word of that width. */
  W bitWidth();

  W isWiderThan(W like);

  W plus(W other);

  W minus(W other);

  W times(W other);

  W udiv(W divisor);

  W urem(W divisor);

  W sdiv(W divisor);

  W srem(W divisor);

  W and(W other);

  W or(W other);

  W xor(W other);

  W not();

  /** Shifts left. An amount of the width or more shifts every bit out. */
  W shl(W amount);

  W lshr(W amount);

  W ashr(W amount);

  W eq(W other);

  W ult(W other);

  W slt(W other);

  /** Picks by this truth value. */
  W pick(W ifTrue, W ifFalse);

  W zextOrTrunc(W like);

  W sextOrTrunc(W like);

  /** Bits {@code high} down to {@code low}, which must lie within the word. */
  W extract(int high, int low);

  /** This word above {@code low}. Both widths must be concrete. */
  W concat(W low);

  W countOnes();

  W leadingZeros();

  W trailingZeros();

  W reverseBits();

  /** Reverses the bytes. Only meaningful where the width is a multiple of eight. */
  W reverseBytes();

  W timesOverflowsUnsigned(W other);

  W timesOverflowsSigned(W other);

  default W zero() {
    return constant(0);
  }

  default W allOnes() {
    return constant(-1);
  }

  default W signedMax() {
    return allOnes().lshr(constant(1));
  }

  default W signedMin() {
    return signedMax().not();
  }

  default W negate() {
    return not().plus(constant(1));
  }

  default W abs() {
    return isNegative().pick(negate(), self());
  }

  default W andNot(W other) {
    return and(other.not());
  }

  default W implies(W other) {
    return not().or(other);
  }

  default W bit(int index) {
    return extract(index, index);
  }

  default W ne(W other) {
    return eq(other).not();
  }

  default W ugt(W other) {
    return other.ult(self());
  }

  default W ule(W other) {
    return ugt(other).not();
  }

  default W uge(W other) {
    return ult(other).not();
  }

  default W sgt(W other) {
    return other.slt(self());
  }

  default W sle(W other) {
    return sgt(other).not();
  }

  default W sge(W other) {
    return slt(other).not();
  }

  default W umin(W other) {
    return ult(other).pick(self(), other);
  }

  default W umax(W other) {
    return ult(other).pick(other, self());
  }

  default W smin(W other) {
    return slt(other).pick(self(), other);
  }

  default W smax(W other) {
    return slt(other).pick(other, self());
  }

  default W isZero() {
    return eq(zero());
  }

  default W isAllOnes() {
    return eq(allOnes());
  }

  default W isNegative() {
    return slt(zero());
  }

  default W isPowerOfTwo() {
    return isZero().not().and(and(minus(constant(1))).isZero());
  }

  /** Whether the ones, if any, are the lowest bits. */
  default W isLowMask() {
    return and(plus(constant(1))).isZero();
  }

  default W isSubsetOf(W other) {
    return andNot(other).isZero();
  }

  default W intersects(W other) {
    return and(other).isZero().not();
  }

  default W hasWidthOf(W like) {
    return isWiderThan(like).or(like.isWiderThan(self())).not();
  }

  /** The word whose lowest {@code this} bits are set. */
  default W lowBits() {
    return allOnes().shl(self()).not();
  }

  /** The word whose highest {@code this} bits are set. */
  default W highBits() {
    return allOnes().lshr(self()).not();
  }

  /** How many of the highest bits equal the sign bit; at least one. */
  default W signBits() {
    return isNegative().pick(not(), self()).leadingZeros();
  }

  default W fitsUnsigned(W like) {
    return eq(zextOrTrunc(like).zextOrTrunc(self()));
  }

  default W fitsSigned(W like) {
    return eq(sextOrTrunc(like).sextOrTrunc(self()));
  }

  default W plusOverflowsUnsigned(W other) {
    return plus(other).ult(self());
  }

  default W plusOverflowsSigned(W other) {
    W sum = plus(other);
    return xor(sum).and(other.xor(sum)).isNegative();
  }

  default W minusOverflowsUnsigned(W other) {
    return ult(other);
  }

  default W minusOverflowsSigned(W other) {
    return xor(other).and(xor(minus(other))).isNegative();
  }

  @SuppressWarnings("unchecked") // W is the implementing class.
  private W self() {
    return (W) this;
  }
}
