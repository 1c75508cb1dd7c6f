package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.FpPred.F_OEQ;
import static dev.foldsmith.dsl.FpPred.F_OGT;
import static dev.foldsmith.dsl.FpPred.F_OLT;
import static dev.foldsmith.dsl.FpPred.F_UGE;
import static dev.foldsmith.x86.rules.instructions.Eflags.flagsOfOrder;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpPred;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Tied;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.runtime.ir.Opcode.Role;
import dev.foldsmith.runtime.number.FloatFormat;

/**
 * SSE2's scalar instructions. The denormal modes of their meanings are MXCSR's: DAZ for inputs and
 * FTZ for outputs. A strict twin also rounds as MXCSR says, and raises exceptions there.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class Sse {
  private Sse() {}

  /** A constrained operation. */
  public interface Strict {
    Fp of(Chain in, Fp x, Fp y);
  }

  /** Arithmetic on two operands. */
  public enum Scalar {
    ADD("add", Dsl::fadd, Dsl::strictFadd),
    SUB("sub", Dsl::fsub, Dsl::strictFsub),
    MUL("mul", Dsl::fmul, Dsl::strictFmul),
    DIV("div", Dsl::fdiv, Dsl::strictFdiv);

    final String name;
    public final Binary<Fp> op;
    public final Strict strictOp;

    Scalar(String name, Binary<Fp> op, Strict strictOp) {
      this.name = name;
      this.op = op;
      this.strictOp = strictOp;
    }

    @Instruction("{name}s{x:z} {y}, {x}")
    public Fp rr(@Tied @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Fp y) {
      return op.of(x, y);
    }

    @Instruction("{name}s{x:z} {at}, {x}")
    public Fp rm(
        Chain in, @Tied @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Address at) {
      return op.of(x, loadFp(in, at));
    }

    @Instruction("{name}s{x:z} {y}, {x}")
    public Fp strict(Chain in, @Tied @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Fp y) {
      return strictOp.of(in, x, y).withFlagsOf(root());
    }
  }

  /** The arithmetic whose result may take the register of either operand. */
  public enum CommutingScalar {
    ADD("add", Dsl::fadd),
    MUL("mul", Dsl::fmul);

    final String name;
    public final Binary<Fp> op;

    CommutingScalar(String name, Binary<Fp> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction(value = "{name}s{x:z} {y}, {x}", commutes = true)
    public Fp eitherWay(@Tied @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Fp y) {
      return op.of(x, y);
    }
  }

  /** These give their second operand unless the first wins, so also for NaNs and for two zeros. */
  public enum Extreme {
    MIN("min", F_OLT),
    MAX("max", F_OGT);

    final String name;
    public final FpPred wins;

    Extreme(String name, FpPred wins) {
      this.name = name;
      this.wins = wins;
    }

    @Instruction("{name}s{x:z} {y}, {x}")
    public Fp choose(@Tied @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Fp y) {
      return winner(wins, x, y);
    }
  }

  @Instruction("movs{out:z} {at}, {out}")
  public static Fp readScalar(
      Chain in, Address at, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType type) {
    return loadFp(in, at, type);
  }

  @Instruction("movs{x:z} {x}, {at}")
  public static Chain writeScalar(
      Chain in, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Address at) {
    return store(in, x, at);
  }

  /** In place, like the conversions below, because it merges into its destination's old value. */
  @Instruction("sqrts{x:z} {x}, {x}")
  public static Fp squareRoot(@Tied @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x) {
    return sqrt(x);
  }

  @Instruction("sqrts{x:z} {x}, {x}")
  public static Fp strictSquareRoot(
      Chain in, @Tied @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x) {
    return strictSqrt(in, x).withFlagsOf(root());
  }

  @Instruction("cvtss2sd {x}, {x}")
  public static Fp cvtss2sd(@Tied @Formats(FloatFormat.FLOAT) Fp x) {
    return fpext(x, DOUBLE);
  }

  @Instruction("cvtsd2ss {x}, {x}")
  public static Fp cvtsd2ss(@Tied @Formats(FloatFormat.DOUBLE) Fp x) {
    return fptrunc(x, FLOAT);
  }

  @Instruction("xorps {out}, {out}; cvtsi2s{out:z}{x:z} {x}, {out}")
  public static Fp fromInteger(
      @Widths({32, 64}) Int x, @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) FpType to) {
    return sitofp(x, to);
  }

  @Instruction("cvtts{x:z}2si {x}, {out}")
  public static Int toInteger(
      @Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, @Widths({32, 64}) IntType to) {
    return truncatedOrLowest(x, to);
  }

  @Instruction(value = "ucomis{x:z} {y}, {x}", result = Role.GLUED)
  public static Int ucomi(@Formats({FloatFormat.FLOAT, FloatFormat.DOUBLE}) Fp x, Fp y) {
    return flagsOfOrder(x, y);
  }

  /** {@code fnstenv} masks every x87 exception, so what it saved is loaded again. */
  @Instruction("fnstenv ({place}); fldenv ({place}); stmxcsr 28({place})")
  public static Chain saveEnvironment(Chain in, @Widths(64) Int place) {
    return getFpEnv(in, place);
  }

  @Instruction("fldenv ({place}); ldmxcsr 28({place})")
  public static Chain restoreEnvironment(Chain in, @Widths(64) Int place) {
    return setFpEnv(in, place);
  }

  /** A denormal that reads as zero is given as one. */
  static Fp winner(FpPred wins, Fp x, Fp y) {
    Fp winner = select(fcmp(wins, x, y), x, y);
    return select(fcmp(F_OEQ, winner, lit(0.0)), copysign(lit(0.0), winner), winner);
  }

  /** What does not fit, and NaN, become the lowest integer. */
  static Int truncatedOrLowest(Fp x, IntType to) {
    Bool isTooLarge = fcmp(F_UGE, x, fneg(sitofp(zero(to).signedMin(), typeOf(x))));
    return select(isTooLarge, zero(to).signedMin(), fptosiSat(x, to));
  }
}
