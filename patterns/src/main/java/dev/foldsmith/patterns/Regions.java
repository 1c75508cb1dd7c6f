package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The numbers x for which x p c holds. They are one run, which may wrap round. */
final class Regions {
  private Regions() {}

  /** Where the run starts. */
  static IntConst first(Pred p, IntConst c) {
    IntConst lowest = p.isSigned().pick(c.signedMin(), lit(0));
    return p.holdsIfLess()
        .and(p.isEquality().not())
        .pick(lowest, p.holdsIfEqual().pick(c, c.plus(1)));
  }

  /** For a strict order, the lowest number on the upper side of the test. */
  static IntConst cut(Pred p, IntConst c) {
    return p.holdsIfLess().pick(c, c.plus(1));
  }

  /** Whether x p c means x q d: two runs meet only if one holds the start of the other. */
  static Condition implies(Pred p, IntConst c, Pred q, IntConst d) {
    return q.holds(first(p, c), d).and(p.holds(first(q.inverse(), d), c).not());
  }

  /** Whether x p y means x q y. */
  static Condition implies(Pred p, Pred q) {
    return p.holdsIfLess()
        .implies(q.holdsIfLess())
        .and(p.holdsIfEqual().implies(q.holdsIfEqual()))
        .and(p.holdsIfGreater().implies(q.holdsIfGreater()))
        .and(p.isEquality().or(Orders.agree(q, p)));
  }
}
