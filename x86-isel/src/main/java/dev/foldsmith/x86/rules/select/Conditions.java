package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.EQ;
import static dev.foldsmith.dsl.Pred.NE;
import static dev.foldsmith.dsl.Pred.SGE;
import static dev.foldsmith.dsl.Pred.SGT;
import static dev.foldsmith.dsl.Pred.SLE;
import static dev.foldsmith.dsl.Pred.SLT;
import static dev.foldsmith.dsl.Pred.UGE;
import static dev.foldsmith.dsl.Pred.UGT;
import static dev.foldsmith.dsl.Pred.ULE;
import static dev.foldsmith.dsl.Pred.ULT;
import static dev.foldsmith.x86.rules.instructions.Comparisons.bt;
import static dev.foldsmith.x86.rules.instructions.Comparisons.testSelf;
import static dev.foldsmith.x86.rules.select.Operands.isImmediate;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Pred;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.x86.rules.instructions.Comparisons.Compare;
import dev.foldsmith.x86.rules.instructions.Eflags.Code;

/**
 * Comparisons, each fused with the instruction that reads its flags. A comparison that has several
 * readers is selected for each, so flags never live across other instructions.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class Conditions {
  /** The operation that reads a condition. */
  interface Reading {
    Int of(Bool condition, Int ifTrue, Int ifFalse);
  }

  /** The instruction that reads flags in its place. */
  interface Consuming {
    Int of(Code code, Int flags, Int ifTrue, Int ifFalse);
  }

  /** The three things that a condition is for. Only a choice has values to choose from. */
  enum Use {
    JUMP((c, a, b) -> taken(c), (code, flags, a, b) -> code.jump(flags)),
    SET((c, a, b) -> zext(c, I8), (code, flags, a, b) -> code.set(flags)),
    CHOICE((c, a, b) -> select(c, a, b), (code, flags, a, b) -> code.move(b, a, flags));

    final Reading of;
    final Consuming by;

    Use(Reading of, Consuming by) {
      this.of = of;
      this.by = by;
    }
  }

  /**
   * The code that holds after {@code cmp}. Codes that read one flag come first: they are faster.
   */
  enum Order {
    EQUAL(EQ, Code.E),
    UNEQUAL(NE, Code.NZ),
    BELOW(ULT, Code.B),
    NOT_BELOW(UGE, Code.AE),
    LESS(SLT, Code.L),
    NOT_LESS(SGE, Code.GE),
    ABOVE(UGT, Code.A),
    NOT_ABOVE(ULE, Code.BE),
    GREATER(SGT, Code.G),
    NOT_GREATER(SLE, Code.LE);

    final Pred predicate;
    final Code code;

    Order(Pred predicate, Code code) {
      this.predicate = predicate;
      this.code = code;
    }
  }

  /** The orders that are left when operands may change places. */
  enum Unswapped {
    EQUAL(Order.EQUAL),
    UNEQUAL(Order.UNEQUAL),
    BELOW(Order.BELOW),
    NOT_BELOW(Order.NOT_BELOW),
    LESS(Order.LESS),
    NOT_LESS(Order.NOT_LESS);

    final Order order;

    Unswapped(Order order) {
      this.order = order;
    }
  }

  /** The comparisons with 0 and -1 that a value's own flags answer. */
  enum Sign {
    IS_ZERO(EQ, 0, Code.E),
    NONZERO(NE, 0, Code.NZ),
    BELOW_ZERO(SLT, 0, Code.L),
    ABOVE_ZERO(SGT, 0, Code.G),
    AT_LEAST_ZERO(SGT, -1, Code.GE),
    AT_MOST_ZERO(SLT, 1, Code.LE);

    final Pred predicate;
    final int bound;
    final Code code;

    Sign(Pred predicate, int bound, Code code) {
      this.predicate = predicate;
      this.bound = bound;
      this.code = code;
    }
  }

  /** Whether some bits are zero, and the codes that say so after {@code test} and {@code bt}. */
  enum Masked {
    CLEAR(EQ, Code.E, Code.AE),
    NOT_CLEAR(NE, Code.NZ, Code.B);

    final Pred predicate;
    final Code code;
    final Code carry;

    Masked(Pred predicate, Code code, Code carry) {
      this.predicate = predicate;
      this.code = code;
      this.carry = carry;
    }

    Bool of(Int bits) {
      return icmp(predicate, oneUse(bits), lit(0));
    }
  }

  /** [at] < c */
  @Select
  Rule memoryWithImmediate(Use use, Order o, Chain in, Address at, IntConst c, Int a, Int b) {
    return match(use.of.of(oneUse(icmp(o.predicate, oneUse(load(in, at)), c)), a, b))
        .when(isImmediate(c))
        .to(use.by.of(o.code, Compare.CMP.mi(in, at, c), a, b));
  }

  /** x < [at], in a branch */
  @Select
  Rule withMemory(Order o, Chain in, Int x, Address at) {
    Int y = load(in, at);
    return match(taken(oneUse(icmp(o.predicate, x, oneUse(y)))))
        .when(independentOf(x, y))
        .to(o.code.jump(Compare.CMP.rm(in, x, at)));
  }

  /** ([at] & c) == 0, in a branch */
  @Select
  Rule bitsInMemory(Masked m, Chain in, Address at, IntConst c) {
    return match(taken(oneUse(m.of(and(oneUse(load(in, at)), c)))))
        .when(isImmediate(c))
        .to(m.code.jump(Compare.TEST.mi(in, at, c)));
  }

  /** (x & 1 << n) == 0 and (x >> n & 1) == 0 */
  @Select
  Rule oneBit(Use use, Masked m, Int x, Int n, Int a, Int b) {
    Int bit = either(and(x, shl(lit(1), n)), and(lshr(x, n), lit(1)));
    return match(use.of.of(m.of(bit), a, b)).to(use.by.of(m.carry, bt(x, n), a, b));
  }

  /** (x & c) == 0 */
  @Select
  Rule bitsOfImmediate(Use use, Masked m, Int x, IntConst c, Int a, Int b) {
    return match(use.of.of(m.of(and(x, c)), a, b))
        .when(isImmediate(c))
        .to(use.by.of(m.code, Compare.TEST.ri(x, c), a, b));
  }

  /** (x & c) == 0, for a mask that fits only if it is not extended */
  @Select
  Rule bitsOfLowHalf(Use use, Masked m, @Widths(64) Int x, IntConst c, Int a, Int b) {
    return match(use.of.of(m.of(and(x, c)), a, b))
        .when(c.fitsUnsigned(I32))
        .to(use.by.of(m.code, Compare.TEST.ri(trunc(x, I32), c.trunc(I32)), a, b));
  }

  /** (x & y) == 0 */
  @Select
  Rule bitsInCommon(Use use, Masked m, Int x, Int y, Int a, Int b) {
    return match(use.of.of(m.of(and(x, y)), a, b))
        .to(use.by.of(m.code, Compare.TEST.rr(x, y), a, b));
  }

  /** x < 0 */
  @Select
  Rule withZero(Use use, Sign s, Int x, Int a, Int b) {
    return match(use.of.of(icmp(s.predicate, x, lit(s.bound)), a, b))
        .to(use.by.of(s.code, testSelf(x), a, b));
  }

  /** x < c */
  @Select
  Rule withImmediate(Use use, Order o, Int x, IntConst c, Int a, Int b) {
    return match(use.of.of(icmp(o.predicate, x, c), a, b))
        .when(isImmediate(c))
        .to(use.by.of(o.code, Compare.CMP.ri(x, c), a, b));
  }

  /** x < y */
  @Select
  Rule withRegister(Use use, Unswapped u, Int x, Int y, Int a, Int b) {
    return match(use.of.of(icmp(u.order.predicate, x, y), a, b))
        .to(use.by.of(u.order.code, Compare.CMP.rr(x, y), a, b));
  }

  /** A comparison's own value is the lowest bit of what {@code set} gives. */
  @Select
  Rule asValue(Pred p, @Widths({8, 16, 32, 64}) Int x, Int y) {
    return match(icmp(p, x, y)).to(truncToBool(zext(icmp(p, x, y), I8)));
  }

  /** A frozen comparison is fused like any other. */
  @Select
  Rule ofFrozen(Use use, Pred p, Int x, Int y, Int a, Int b) {
    return match(use.of.of(oneUse(freeze(oneUse(icmp(p, x, y)))), a, b))
        .to(use.of.of(icmp(p, freeze(x), freeze(y)), a, b));
  }

  /** c || d ? a : b → two choices, so that neither comparison needs a register */
  @Select
  Rule chooseOnEither(Pred p, Int w, Int x, Pred q, Int y, Int z, @Widths({32, 64}) Int a, Int b) {
    Bool c = oneUse(icmp(p, w, x));
    return match(select(oneUse(or(c, perhapsFrozen(q, y, z))), a, b))
        .to(select(c, a, select(icmp(q, freeze(y), freeze(z)), a, b)));
  }

  /** The same for c && d */
  @Select
  Rule chooseOnBoth(Pred p, Int w, Int x, Pred q, Int y, Int z, @Widths({32, 64}) Int a, Int b) {
    Bool c = oneUse(icmp(p, w, x));
    return match(select(oneUse(and(c, perhapsFrozen(q, y, z))), a, b))
        .to(select(c, select(icmp(q, freeze(y), freeze(z)), a, b), b));
  }

  /** A branch on any other truth value tests its lowest bit. */
  @Select
  Rule jumpOnBit(Bool c) {
    return match(taken(c)).to(Code.NZ.jump(lowestBit(c)));
  }

  /** So does a choice. */
  @Select
  Rule chooseOnBit(Bool c, Int a, Int b) {
    return match(select(c, a, b)).to(Code.NZ.move(b, a, lowestBit(c)));
  }

  /** The DAG spells {@code c && d} as {@code c & freeze d}. */
  private static Bool perhapsFrozen(Pred p, Int x, Int y) {
    Bool comparison = oneUse(icmp(p, x, y));
    return either(comparison, oneUse(freeze(comparison)));
  }

  static Int lowestBit(Bool c) {
    return Compare.TEST.ri(anyext(c, I8), lit(1));
  }
}
