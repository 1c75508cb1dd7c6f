package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.SLT;
import static dev.foldsmith.runtime.ir.Op.AND;
import static dev.foldsmith.runtime.ir.Op.OR;
import static dev.foldsmith.runtime.ir.Op.XOR;
import static dev.foldsmith.x86.rules.instructions.Arithmetic.imul;
import static dev.foldsmith.x86.rules.instructions.Arithmetic.imulImmediate;
import static dev.foldsmith.x86.rules.instructions.Arithmetic.imulMemory;
import static dev.foldsmith.x86.rules.instructions.Arithmetic.imulMemoryByImmediate;
import static dev.foldsmith.x86.rules.instructions.Arithmetic.magnitude;
import static dev.foldsmith.x86.rules.select.Operands.isImmediate;
import static dev.foldsmith.x86.rules.select.Operands.variable;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.AnyOf;
import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.x86.rules.instructions.Arithmetic.Alu;
import dev.foldsmith.x86.rules.instructions.Arithmetic.Commuting;
import dev.foldsmith.x86.rules.instructions.Arithmetic.Division;
import dev.foldsmith.x86.rules.instructions.Arithmetic.HighProduct;
import dev.foldsmith.x86.rules.instructions.Arithmetic.Inversion;

/** Arithmetic and logic on registers, immediates and memory. */
@Patterns
final class IntegerSelection {
  /** x op y, in the register of whichever is not needed again. */
  @Select
  Rule commuting(Commuting i, Int x, Int y) {
    return match(i.op.of(x, y)).to(i.eitherWay(x, y));
  }

  /** x - y */
  @Select
  Rule difference(Int x, Int y) {
    return match(sub(x, y)).to(Alu.SUB.rr(x, y));
  }

  /** -x and ~x */
  @Select
  Rule inversion(Inversion i, Int x) {
    return match(i.op.of(x)).to(i.r(x));
  }

  /** x < 0 ? -x : x, where the negation's flags say which */
  @Select
  Rule absolute(Int x) {
    return match(select(oneUse(icmp(SLT, x, lit(0))), oneUse(neg(x)), x)).to(magnitude(x));
  }

  /** x op c */
  @Select
  Rule withImmediate(Alu i, Int x, IntConst c) {
    return match(i.op.of(x, c)).when(isImmediate(c)).to(i.ri(x, c));
  }

  /** x op [at] */
  @Select
  Rule fromMemory(Alu i, Chain in, Int x, Address at) {
    Int y = load(in, at);
    return match(i.op.of(variable(x), oneUse(y))).when(independentOf(x, y)).to(i.rm(in, x, at));
  }

  /** [at] op= c */
  @Select
  Rule modifyByImmediate(Alu i, Chain in, IntConst c, Address at) {
    Int old = load(in, at);
    return match(store(after(old), oneUse(i.op.of(oneUse(old), c)), at))
        .when(isImmediate(c))
        .to(i.mi(in, at, c));
  }

  /** [at] op= x */
  @Select
  Rule modify(Alu i, Chain in, Int x, Address at) {
    Int old = load(in, at);
    return match(store(after(old), oneUse(i.op.of(oneUse(old), x)), at))
        .when(independentOf(x, old))
        .to(i.mr(in, at, x));
  }

  /** Logic on truth values ignores the rest of their registers. */
  @Select
  Rule onTruthValues(@AnyOf({AND, OR, XOR}) Binary<Int> op, Bool x, Bool y) {
    return match(op.of(x, y)).to(truncToBool(op.of(anyext(x, I32), anyext(y, I32))));
  }

  /** x * c */
  @Select
  Rule productWithImmediate(Int x, IntConst c) {
    return match(mul(x, c)).when(isImmediate(c)).to(imulImmediate(x, c));
  }

  /** [at] * c */
  @Select
  Rule productOfMemoryAndImmediate(Chain in, Address at, IntConst c) {
    return match(mul(oneUse(load(in, at)), c))
        .when(isImmediate(c))
        .to(imulMemoryByImmediate(in, at, c));
  }

  /** x * [at] */
  @Select
  Rule productFromMemory(Chain in, Int x, Address at) {
    Int y = load(in, at);
    return match(mul(variable(x), oneUse(y))).when(independentOf(x, y)).to(imulMemory(in, x, at));
  }

  /** x * y */
  @Select
  Rule product(Int x, Int y) {
    return match(mul(x, y)).to(imul(x, y));
  }

  /** The upper half of x * y. A constant goes to the register that is overwritten. */
  @Select
  Rule highProduct(HighProduct i, Int x, Int y) {
    return match(i.op.of(x, y)).to(i.highHalf(y, x));
  }

  /** x / y */
  @Select
  Rule quotient(Division i, Int x, Int y) {
    return match(i.divide.of(x, y)).to(i.quotient(x, y));
  }

  /** x % y */
  @Select
  Rule remainder(Division i, Int x, Int y) {
    return match(i.reduce.of(x, y)).to(i.remainder(x, y));
  }
}
