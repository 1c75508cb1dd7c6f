package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.instructions.Eflags.flagsOfOrder;
import static dev.foldsmith.x86.rules.instructions.Eflags.isZeroSet;
import static dev.foldsmith.x86.rules.instructions.Sse.truncatedOrLowest;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Destroyed;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Glued;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Unary;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.runtime.ir.Opcode.Role;
import dev.foldsmith.runtime.number.FloatFormat;

/**
 * x87 instructions, as sequences that leave the top of its stack where it was. An {@code x86_fp80}
 * operand or result is a 16-byte frame slot, which also serves to pass other formats to and from
 * the unit. Its {@code fldt} or {@code fstpt} may reach a register instead: see {@code X87Stack}.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class X87 {
  private X87() {}

  /** Arithmetic on two operands. */
  public enum Stacked {
    ADD("fadd", Dsl::fadd),
    SUB("fsub", Dsl::fsub),
    MUL("fmul", Dsl::fmul),
    DIV("fdiv", Dsl::fdiv);

    final String name;
    public final Binary<Fp> op;

    Stacked(String name, Binary<Fp> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction("fldt {y}; fldt {x}; {name}p %st, %st(1); fstpt {out}")
    public Fp of(@Formats(FloatFormat.X86_FP80) Fp x, Fp y) {
      return op.of(x, y);
    }
  }

  /** Arithmetic on the top of the stack. */
  public enum OnTop {
    NEGATION("fchs", Dsl::fneg),
    MAGNITUDE("fabs", Dsl::fabs),
    ROOT("fsqrt", Dsl::sqrt);

    final String name;
    public final Unary<Fp> op;

    OnTop(String name, Unary<Fp> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction("fldt {x}; {name}; fstpt {out}")
    public Fp of(@Formats(FloatFormat.X86_FP80) Fp x) {
      return op.of(x);
    }
  }

  @Instruction("fldt {at}; fstpt {out}")
  public static Fp readExtended(Chain in, Address at, @Formats(FloatFormat.X86_FP80) FpType type) {
    return loadFp(in, at, type);
  }

  @Instruction("fldt {x}; fstpt {at}")
  public static Chain writeExtended(Chain in, @Formats(FloatFormat.X86_FP80) Fp x, Address at) {
    return store(in, x, at);
  }

  @Instruction("movss {x}, {out}; flds {out}; fstpt {out}")
  public static Fp extendFloat(
      @Formats(FloatFormat.FLOAT) Fp x, @Formats(FloatFormat.X86_FP80) FpType to) {
    return fpext(x, to);
  }

  @Instruction("movsd {x}, {out}; fldl {out}; fstpt {out}")
  public static Fp extendDouble(
      @Formats(FloatFormat.DOUBLE) Fp x, @Formats(FloatFormat.X86_FP80) FpType to) {
    return fpext(x, to);
  }

  @Instruction("flds {at}; fstpt {out}")
  public static Fp readFloat(Chain in, Address at, @Formats(FloatFormat.X86_FP80) FpType to) {
    return fpext(loadFp(in, at, FLOAT), to);
  }

  @Instruction("fldl {at}; fstpt {out}")
  public static Fp readDouble(Chain in, Address at, @Formats(FloatFormat.X86_FP80) FpType to) {
    return fpext(loadFp(in, at, DOUBLE), to);
  }

  @Instruction("movq {x}, {out}; fildll {out}; fstpt {out}")
  public static Fp extendInteger(@Widths(64) Int x, @Formats(FloatFormat.X86_FP80) FpType to) {
    return sitofp(x, to);
  }

  @Instruction("fldt {x}; fstps {x}; movss {x}, {out}")
  public static Fp roundToFloat(@Destroyed @Formats(FloatFormat.X86_FP80) Fp x) {
    return fptrunc(x, FLOAT);
  }

  @Instruction("fldt {x}; fstpl {x}; movsd {x}, {out}")
  public static Fp roundToDouble(@Destroyed @Formats(FloatFormat.X86_FP80) Fp x) {
    return fptrunc(x, DOUBLE);
  }

  /** Rounds toward zero for a moment, and keeps the control word in the result meanwhile. */
  @Instruction(
      "fldt {x}; fnstcw {x}; movzwl {x}, {out:k}; orw $0xc00, {x}; fldcw {x};"
          + " movw {out:w}, {x}; fistpll 8+{x}; fldcw {x}; movq 8+{x}, {out}")
  public static Int truncateToInteger(@Destroyed @Formats(FloatFormat.X86_FP80) Fp x) {
    return truncatedOrLowest(x, I64);
  }

  @Instruction(value = "fldt {y}; fldt {x}; fucomip %st(1), %st; fstp %st(0)", result = Role.GLUED)
  public static Int fucomi(@Formats(FloatFormat.X86_FP80) Fp x, Fp y) {
    return flagsOfOrder(x, y);
  }

  @Instruction("fldt {y}; fldt {x}; fcmovne %st(1), %st; fstpt {out}; fstp %st(0)")
  public static Fp fcmovne(
      @Formats(FloatFormat.X86_FP80) Fp x, Fp y, @Glued @Widths(16) Int flags) {
    return select(isZeroSet(flags), x, y);
  }
}
