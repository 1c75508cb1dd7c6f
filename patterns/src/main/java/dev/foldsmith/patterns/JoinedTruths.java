package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** And and or of truth values, plain or as selects, where one operand settles another. */
@Patterns
final class JoinedTruths {
  /** (s and t) and s → s and t. */
  @Fold
  Rule repeat(Logic l, Bool s, Bool t) {
    Bool both = l.lazy(s, t);
    return match(either(l.any(both, s), l.any(both, t), l.lazy(s, both))).to(both);
  }

  /** s and ~s → false, also with another operand between. */
  @Fold
  Rule contradict(Logic l, Bool s, Bool t) {
    return match(
            either(
                l.lazy(s, not(s)),
                l.lazy(not(s), s),
                l.unordered(l.lazy(s, t), not(s)),
                l.unordered(l.lazy(t, s), not(s)),
                l.unordered(l.lazy(not(s), t), s),
                l.unordered(l.lazy(t, not(s)), s)))
        .to(l.never);
  }

  /** s and (~s | t) → s and t. */
  @Fold
  Rule assumeFirst(Logic l, Bool s, Bool t) {
    return match(
            either(
                l.lazy(s, either(l.anyDual(not(s), t), l.lazyDual(t, not(s)))),
                l.lazy(s, either(l.plain(s, t), l.lazy(t, s)))))
        .to(l.lazy(s, t));
  }

  /** (x p y) and ((x !p y) | t) → (x p y) and t. */
  @Fold
  Rule assumeOpposite(Logic l, Pred p, Pred q, Bool t, Int x, Int y) {
    Bool test = icmp(p, x, y);
    Bool other = icmp(q, x, y);
    return match(l.any(test, either(l.anyDual(other, t), l.lazyDual(t, other))))
        .when(q.is(p.inverse()))
        .to(l.lazy(test, t));
  }

  /** ((x !p y) | t) and (x p y) → t and (x p y). */
  @Fold
  Rule assumeOppositeLater(Logic l, Pred p, Pred q, Bool t, Int x, Int y) {
    Bool test = icmp(p, x, y);
    return match(l.lazy(l.anyDual(t, icmp(q, x, y)), test))
        .when(q.is(p.inverse()))
        .to(l.lazy(t, test));
  }

  /** (s | t) and (s | u) → s | (t and u). */
  @Fold
  Rule factorFirst(Logic l, Bool s, Bool t, Bool u) {
    Bool right = either(l.anyDual(s, u), l.lazyDual(u, s));
    return match(l.lazy(oneUse(l.anyDual(s, t)), oneUse(right))).to(l.lazyDual(s, l.lazy(t, u)));
  }

  /** (t | s) and (s | u) → s | (t and u). */
  @Fold
  Rule factorMixed(Logic l, Bool s, Bool t, Bool u) {
    return match(l.lazy(oneUse(l.lazyDual(t, s)), oneUse(l.anyDual(s, u))))
        .to(l.lazyDual(s, l.lazy(t, u)));
  }

  /** (s and ~t) | (~s and t) → s ^ t, and (s | t) and ~(s and t) likewise. */
  @Fold
  Rule spellXor(Bool s, Bool t) {
    return match(
            either(
                logicalOr(
                    select(s, not(t), FALSE),
                    either(select(not(s), t, FALSE), select(t, not(s), FALSE))),
                logicalAnd(select(s, TRUE, t), not(logicalAnd(s, t)))))
        .to(xor(s, t));
  }

  /** (s and t) | ~t → ~t or s, in the select forms. */
  @Fold(on = Stage.IR)
  Rule complementOfFirst(Logic l, Bool s, Bool t) {
    return match(l.plainDual(oneUse(l.lazy(s, t)), not(t))).to(l.lazyDual(s, not(t)));
  }

  /** (~s and t) or s → s | t. */
  @Fold(on = Stage.IR)
  Rule laterComplement(Logic l, Bool s, Bool t) {
    return match(l.lazyDual(l.plain(not(s), t), s)).to(l.plainDual(s, t));
  }

  /** (~s or t) and s → s and t. */
  @Fold(on = Stage.IR)
  Rule laterOperand(Logic l, Bool s, Bool t) {
    return match(l.lazy(l.lazyDual(not(s), t), s)).to(l.lazy(s, t));
  }

  /** s and ~(t and s) → ~t and s. */
  @Fold(on = Stage.IR)
  Rule besideOwnComplement(Logic l, Bool s, Bool t) {
    return match(l.plain(s, oneUse(not(oneUse(l.lazy(t, s)))))).to(l.lazy(not(t), s));
  }

  /** ~(s and t) and t → t and ~s. */
  @Fold(on = Stage.IR)
  Rule complementBeforeOperand(Logic l, Bool s, Bool t) {
    return match(l.lazy(oneUse(not(oneUse(l.plain(s, t)))), t)).to(l.plain(not(s), t));
  }

  /** (t and s) and (u and s) → (t and u) and s. */
  @Fold(on = Stage.IR)
  Rule sharedLast(Logic l, Bool s, Bool t, Bool u) {
    return match(l.plain(oneUse(l.lazy(t, s)), oneUse(l.lazy(u, s)))).to(l.lazy(l.lazy(t, u), s));
  }

  /** (s and t) and (t or u) → s and t. */
  @Fold(on = Stage.IR)
  Rule bothAndEither(Logic l, Bool s, Bool t, Bool u) {
    Bool both = l.any(s, t);
    return match(l.plain(both, either(l.lazyDual(t, u), l.lazyDual(u, t)))).to(both);
  }

  /** (s and t) ^ (s or t) → s ^ t. */
  @Fold(on = Stage.IR)
  Rule exactlyOne(Bool s, Bool t) {
    return match(xor(logicalAnd(s, t), either(select(s, TRUE, t), select(t, TRUE, s))))
        .to(xor(s, t));
  }
}
