package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Word;

/** Computations on the codes of {@link Predicate}s. */
public final class Predicates {
  private static final int EQUAL = 1 << Predicate.EQUAL_BIT;
  private static final int ORDERINGS = EQUAL | 1 << Predicate.GREATER_BIT | 1 << Predicate.LESS_BIT;
  private static final int SIGNED = 1 << Predicate.SIGNED_BIT;

  private Predicates() {}

  /** The predicate that gives the same answer when the operands change places. */
  public static <W extends Word<W>> W swapped(W p) {
    return isEquality(p).pick(p, p.xor(p.constant(ORDERINGS & ~EQUAL)));
  }

  /** The integer predicate that holds exactly where {@code p} does not. */
  public static <W extends Word<W>> W inverse(W p) {
    return p.xor(p.constant(ORDERINGS));
  }

  /** The floating-point predicate that holds exactly where {@code p} does not. */
  public static <W extends Word<W>> W inverseFloat(W p) {
    return p.not();
  }

  public static <W extends Word<W>> W unsigned(W p) {
    return p.andNot(p.constant(SIGNED));
  }

  /** The signed form of an ordering; an equality itself. */
  public static <W extends Word<W>> W signed(W p) {
    return isEquality(p).pick(p, p.or(p.constant(SIGNED)));
  }

  /** The ordering that fails on equal operands; an equality itself. */
  public static <W extends Word<W>> W strict(W p) {
    return isEquality(p).pick(p, p.andNot(p.constant(EQUAL)));
  }

  /** The ordering that holds on equal operands; an equality itself. */
  public static <W extends Word<W>> W nonStrict(W p) {
    return isEquality(p).pick(p, p.or(p.constant(EQUAL)));
  }

  /** Whether it treats less and greater alike: of the integer predicates, EQ and NE. */
  public static <W extends Word<W>> W isEquality(W p) {
    return holdsIfLess(p).eq(holdsIfGreater(p));
  }

  public static <W extends Word<W>> W isSigned(W p) {
    return p.bit(Predicate.SIGNED_BIT);
  }

  /** Whether it is an unsigned ordering, which EQ and NE are not. */
  public static <W extends Word<W>> W isUnsigned(W p) {
    return isSigned(p).or(isEquality(p)).not();
  }

  public static <W extends Word<W>> W holdsIfLess(W p) {
    return p.bit(Predicate.LESS_BIT);
  }

  public static <W extends Word<W>> W holdsIfGreater(W p) {
    return p.bit(Predicate.GREATER_BIT);
  }

  public static <W extends Word<W>> W holdsIfEqual(W p) {
    return p.bit(Predicate.EQUAL_BIT);
  }

  public static <W extends Word<W>> W holdsIfUnordered(W p) {
    return p.bit(Predicate.UNORDERED_BIT);
  }

  /** Whether some integer predicate has this code. */
  public static <W extends Word<W>> W isValidInteger(W p) {
    return isEquality(p).implies(holdsIfLess(p).xor(holdsIfEqual(p)).andNot(isSigned(p)));
  }

  public static <W extends Word<W>> W sharesOrderWith(W p, W q) {
    return isEquality(p).or(isEquality(q)).or(isSigned(p).eq(isSigned(q)));
  }

  public static <W extends Word<W>> W excludes(W p, W q) {
    return p.and(q).and(p.constant(ORDERINGS)).isZero();
  }

  public static <W extends Word<W>> W both(W p, W q) {
    return inOrderOf(p, q, p.and(q));
  }

  public static <W extends Word<W>> W justOne(W p, W q) {
    return inOrderOf(p, q, p.xor(q));
  }

  private static <W extends Word<W>> W inOrderOf(W p, W q, W orderings) {
    return isSigned(p).or(isSigned(q)).pick(signed(unsigned(orderings)), unsigned(orderings));
  }

  /** Compares two integers. */
  public static <W extends Word<W>> W holds(W p, W a, W b) {
    return byOrdering(p, a.eq(b), isSigned(p).pick(a.slt(b), a.ult(b)));
  }

  /** Compares two floating-point numbers as they are, flushing neither. */
  static <W extends Word<W>> W holdsOnFloats(FloatFormat format, W p, W a, W b) {
    W ordered = byOrdering(p, format.isEqual(a, b), format.precedes(a, b));
    return format.isUnordered(a, b).pick(holdsIfUnordered(p), ordered);
  }

  private static <W extends Word<W>> W byOrdering(W p, W equal, W less) {
    return equal.pick(holdsIfEqual(p), less.pick(holdsIfLess(p), holdsIfGreater(p)));
  }
}
