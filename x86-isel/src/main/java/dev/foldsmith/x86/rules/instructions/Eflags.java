package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.FpPred.F_UEQ;
import static dev.foldsmith.dsl.FpPred.F_ULT;
import static dev.foldsmith.dsl.FpPred.F_UNO;
import static dev.foldsmith.dsl.Pred.EQ;
import static dev.foldsmith.dsl.Pred.SLT;

import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.Glued;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Tied;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.runtime.ir.Opcode.Role;
import dev.foldsmith.runtime.number.FloatFormat;

/**
 * The condition flags as an {@code i16}, and the instructions that read them. Only CF, PF, ZF, SF
 * and OF are modelled: no condition reads another.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class Eflags {
  private static final int CARRY = 0;
  private static final int PARITY = 2;
  private static final int ZERO_FLAG = 6;
  private static final int SIGN = 7;
  private static final int OVERFLOW = 11;

  private Eflags() {}

  /** A question about the flags. */
  interface Question {
    Bool of(Int flags);
  }

  /** The condition codes. */
  public enum Code {
    O("o", f -> bit(f, OVERFLOW)),
    B("b", f -> bit(f, CARRY)),
    AE("ae", f -> not(bit(f, CARRY))),
    E("e", f -> bit(f, ZERO_FLAG)),
    NZ("ne", f -> not(bit(f, ZERO_FLAG))),
    BE("be", f -> or(bit(f, CARRY), bit(f, ZERO_FLAG))),
    A("a", f -> not(or(bit(f, CARRY), bit(f, ZERO_FLAG)))),
    P("p", f -> bit(f, PARITY)),
    NP("np", f -> not(bit(f, PARITY))),
    L("l", f -> isLess(f)),
    GE("ge", f -> not(isLess(f))),
    LE("le", f -> or(isLess(f), bit(f, ZERO_FLAG))),
    G("g", f -> not(or(isLess(f), bit(f, ZERO_FLAG))));

    final String suffix;
    final Question holds;

    Code(String suffix, Question holds) {
      this.suffix = suffix;
      this.holds = holds;
    }

    @Instruction(value = "j{suffix} {out}", result = Role.BRANCH)
    public Bool jump(@Glued @Widths(16) Int flags) {
      return holds.of(flags);
    }

    @Instruction("set{suffix} {out}")
    public Int set(@Glued @Widths(16) Int flags) {
      return zext(holds.of(flags), I8);
    }

    @Instruction("cmov{suffix} {y}, {x}")
    public Int move(@Tied @Widths({32, 64}) Int x, Int y, @Glued @Widths(16) Int flags) {
      return select(holds.of(flags), y, x);
    }

    /** SSE2 has no conditional move, so this jumps over a plain one, and may be mispredicted. */
    @Instruction(value = "j{suffix} 7002f; movaps {y}, {x}; 7002:", cost = 4)
    public Fp moveUnless(
        @Tied @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x,
        Fp y,
        @Glued @Widths(16) Int flags) {
      return select(holds.of(flags), x, y);
    }
  }

  /** -CF */
  @Instruction("sbb{out:z} {out}, {out}")
  public static Int spreadCarry(@Glued @Widths(16) Int flags, @Widths({32, 64}) IntType type) {
    return sext(bit(flags, CARRY), type);
  }

  /** x + CF */
  @Instruction("adc{x:z} $0, {x}")
  public static Int addCarry(@Tied @Widths({32, 64}) Int x, @Glued @Widths(16) Int flags) {
    return add(x, zext(bit(flags, CARRY), typeOf(x)));
  }

  /** x - CF */
  @Instruction("sbb{x:z} $0, {x}")
  public static Int subtractCarry(@Tied @Widths({32, 64}) Int x, @Glued @Widths(16) Int flags) {
    return sub(x, zext(bit(flags, CARRY), typeOf(x)));
  }

  /** x + y + CF */
  @Instruction(value = "adc{x:z} {y}, {x}", commutes = true, cost = 2)
  public static Int addWithCarry(
      @Tied @Widths({32, 64}) Int x, Int y, @Glued @Widths(16) Int flags) {
    return add(add(x, y), zext(bit(flags, CARRY), typeOf(x)));
  }

  /** x - y - CF */
  @Instruction(value = "sbb{x:z} {y}, {x}", cost = 2)
  public static Int subtractWithCarry(
      @Tied @Widths({32, 64}) Int x, Int y, @Glued @Widths(16) Int flags) {
    return sub(sub(x, y), zext(bit(flags, CARRY), typeOf(x)));
  }

  static Bool isZeroSet(Int flags) {
    return bit(flags, ZERO_FLAG);
  }

  /** The flags that arithmetic leaves. */
  static Int flagsOf(Int result, Bool carry, Bool overflow) {
    Int nibbles = xor(result, lshr(result, lit(4)));
    Int pairs = xor(nibbles, lshr(nibbles, lit(2)));
    Bool isEven = not(truncToBool(xor(pairs, lshr(pairs, lit(1)))));
    return packed(carry, isEven, icmp(EQ, result, lit(0)), icmp(SLT, result, lit(0)), overflow);
  }

  /** The flags that a floating-point comparison leaves. */
  static Int flagsOfOrder(Fp x, Fp y) {
    return packed(fcmp(F_ULT, x, y), fcmp(F_UNO, x, y), fcmp(F_UEQ, x, y), FALSE, FALSE);
  }

  /** The flags of an instruction that defines CF and OF at most. */
  static Int onlyCarryAndOverflow(Bool carry, Bool overflow) {
    return packed(carry, undefinedFlag(), undefinedFlag(), undefinedFlag(), overflow);
  }

  static Bool undefinedFlag() {
    return icmp(EQ, freeze(as(I1, Dsl.<Int>poison())), TRUE);
  }

  private static Int packed(Bool carry, Bool parity, Bool zero, Bool sign, Bool overflow) {
    Int low = or(zext(carry, I16), placed(parity, PARITY));
    return or(or(low, placed(zero, ZERO_FLAG)), or(placed(sign, SIGN), placed(overflow, OVERFLOW)));
  }

  private static Int placed(Bool flag, int position) {
    return shl(zext(flag, I16), lit(position));
  }

  private static Bool bit(Int flags, int position) {
    return truncToBool(lshr(flags, lit(position)));
  }

  private static Bool isLess(Int flags) {
    return xor(bit(flags, SIGN), bit(flags, OVERFLOW));
  }
}
