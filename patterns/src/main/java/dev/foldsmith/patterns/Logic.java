package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/**
 * And and or of truth values. Rules over it are described for and: by De Morgan's law they hold for
 * or, with every comparison and constant inverted.
 */
@SuppressWarnings("ImmutableEnumChecker")
enum Logic {
  BOTH(
      Dsl::and,
      Dsl::or,
      (s, t) -> select(s, t, FALSE),
      (s, t) -> select(s, TRUE, t),
      FALSE,
      EQ,
      NE),
  EITHER(
      Dsl::or, Dsl::and, (s, t) -> select(s, TRUE, t), (s, t) -> select(s, t, FALSE), TRUE, NE, EQ);

  private final Binary<Bool> plain;
  private final Binary<Bool> plainDual;
  private final Binary<Bool> lazy;
  private final Binary<Bool> lazyDual;

  /** False for and; true for or. */
  final Condition never;

  final Pred eq;
  final Pred ne;

  Logic(
      Binary<Bool> plain,
      Binary<Bool> plainDual,
      Binary<Bool> lazy,
      Binary<Bool> lazyDual,
      Condition never,
      Pred eq,
      Pred ne) {
    this.plain = plain;
    this.plainDual = plainDual;
    this.lazy = lazy;
    this.lazyDual = lazyDual;
    this.never = never;
    this.eq = eq;
    this.ne = ne;
  }

  Bool plain(Bool s, Bool t) {
    return plain.of(s, t);
  }

  Bool plainDual(Bool s, Bool t) {
    return plainDual.of(s, t);
  }

  /** The select, which ignores t where s decides. */
  Bool lazy(Bool s, Bool t) {
    return lazy.of(s, t);
  }

  Bool lazyDual(Bool s, Bool t) {
    return lazyDual.of(s, t);
  }

  Bool any(Bool s, Bool t) {
    return either(lazy(s, t), plain(s, t));
  }

  Bool anyDual(Bool s, Bool t) {
    return either(lazyDual(s, t), plainDual(s, t));
  }

  /** Either form, with the operands in either order. */
  Bool unordered(Bool s, Bool t) {
    return either(lazy(s, t), lazy(t, s), plain(s, t));
  }

  /** The predicate as and sees it, and back. */
  Pred sense(Pred p) {
    return never.pick(p.inverse(), p);
  }
}
