package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.*;

/** Guards about predicates, which several topics share. */
final class Orders {
  private Orders() {}

  /** Whether p is an equality, or has the signedness of the order. */
  static Condition agree(Pred p, Pred order) {
    return p.isEquality().or(p.isSigned().xor(order.isSigned()).not());
  }

  /** Whether x p y means that x is in this strict order with y, or equal to it. */
  static Condition atMost(Pred p, Pred order) {
    return p.is(EQ).or(p.strict().is(order));
  }

  /** Whether x p c is the test for a negative number, or for its opposite. */
  static Condition testsSign(Pred p, IntConst c) {
    return p.is(SLT).and(c.isZero()).or(p.is(SGT).and(c.isAllOnes()));
  }
}
