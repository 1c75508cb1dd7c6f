package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.instructions.Moves.movl;
import static dev.foldsmith.x86.rules.instructions.Moves.movsx;
import static dev.foldsmith.x86.rules.instructions.Moves.movzx;
import static dev.foldsmith.x86.rules.select.Operands.variable;

import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.x86.rules.instructions.Arithmetic.Alu;
import dev.foldsmith.x86.rules.instructions.Shifts.Shift;

/** Extensions, and the masks and 32-bit operations that do their work. */
@Patterns
final class ExtensionSelection {
  /** zext x, from 8 or 16 bits */
  @Select
  Rule zeroExtendNarrow(Int x, IntType to) {
    return match(zext(x, to)).to(movzx(x, to));
  }

  /** zext x, from 32 bits */
  @Select
  Rule zeroExtendLong(Int x) {
    return match(zext(x, I64)).to(movl(x));
  }

  /** sext x */
  @Select
  Rule signExtend(Int x, IntType to) {
    return match(sext(x, to)).to(movsx(x, to));
  }

  /** sext x to 16 bits, by way of 32, which writes a whole register */
  @Select
  Rule signExtendToWord(@Widths(8) Int x) {
    return match(sext(x, I16)).to(trunc(sext(x, I32), I16));
  }

  /** zext b → b & 1 */
  @Select
  Rule zeroExtendTruth(Bool b, @Widths({8, 16, 32, 64}) IntType to) {
    return match(zext(b, to)).to(and(anyext(b, to), lit(1)));
  }

  /** sext b → -(zext b) */
  @Select
  Rule signExtendTruth(Bool b, @Widths({8, 16, 32, 64}) IntType to) {
    return match(sext(b, to)).to(neg(zext(b, to)));
  }

  /** x & 0xff */
  @Select
  Rule lowByte(@Widths({32, 64}) Int x) {
    return match(and(x, lit(0xff))).to(movzx(trunc(x, I8), typeOf(x)));
  }

  /** x & 0xffff */
  @Select
  Rule lowWord(@Widths({32, 64}) Int x) {
    return match(and(x, lit(0xffff))).to(movzx(trunc(x, I16), typeOf(x)));
  }

  /** x & 0xffffffff */
  @Select
  Rule lowLong(Int x) {
    return match(and(x, lit(0xffff_ffffL))).to(movl(trunc(x, I32)));
  }

  /** x & c, in 32 bits if c has no more */
  @Select
  Rule narrowMask(Int x, IntConst c) {
    return match(and(x, c))
        .when(c.fitsUnsigned(I32))
        .to(Alu.AND.riWide(trunc(x, I32), c.trunc(I32)));
  }

  /** zext (x & c), of a byte or a word → one mask, which clears the rest too */
  @Select
  Rule extendByMask(@Widths({8, 16}) Int x, IntConst c, @Widths({32, 64}) IntType to) {
    return match(zext(oneUse(and(x, c)), to)).to(and(anyext(x, to), c.zext(to)));
  }

  /** zext (x op c) */
  @Select
  Rule freeAfterImmediate(Alu i, Int x, IntConst c) {
    return match(zext(oneUse(i.op.of(x, c)), I64)).to(i.riWide(x, c));
  }

  /** zext (x op y) */
  @Select
  Rule freeAfterOperation(Alu i, Int x, Int y) {
    return match(zext(oneUse(i.op.of(x, y)), I64)).to(i.rrWide(x, y));
  }

  /** zext (x shift c) */
  @Select
  Rule freeAfterShift(Shift i, Int x, IntConst c) {
    return match(zext(oneUse(i.op.of(x, c)), I64)).to(i.byWide(x, c.and(lit(31)).trunc(I8)));
  }

  /** (x op c) & 0xffffffff → the operation in 32 bits, which clears the rest */
  @Select
  Rule narrowOperationWithImmediate(Alu i, @Widths(64) Int x, IntConst c) {
    return match(and(oneUse(i.op.of(x, c)), lit(0xffff_ffffL)))
        .to(i.riWide(trunc(x, I32), c.trunc(I32)));
  }

  /** (x op y) & 0xffffffff → the operation in 32 bits, which clears the rest */
  @Select
  Rule narrowOperation(Alu i, @Widths(64) Int x, Int y) {
    return match(and(oneUse(i.op.of(x, y)), lit(0xffff_ffffL)))
        .to(i.rrWide(trunc(x, I32), trunc(y, I32)));
  }

  /** z + sext b → z - zext b */
  @Select
  Rule addSignExtendedTruth(@Widths({8, 16, 32, 64}) Int z, Bool b) {
    return match(add(variable(z), oneUse(sext(b)))).to(sub(z, zext(b)));
  }
}
