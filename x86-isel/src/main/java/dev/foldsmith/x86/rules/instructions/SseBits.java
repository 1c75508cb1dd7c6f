package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.FpPred.F_OEQ;
import static dev.foldsmith.dsl.FpPred.F_OLE;
import static dev.foldsmith.dsl.FpPred.F_OLT;
import static dev.foldsmith.dsl.FpPred.F_ORD;
import static dev.foldsmith.dsl.FpPred.F_UGE;
import static dev.foldsmith.dsl.FpPred.F_UGT;
import static dev.foldsmith.dsl.FpPred.F_UNE;
import static dev.foldsmith.dsl.FpPred.F_UNO;

import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpPred;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Tied;
import dev.foldsmith.runtime.number.FloatFormat;

/** The SSE2 instructions that treat a {@code float} or {@code double} as bits. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class SseBits {
  private SseBits() {}

  /** The instruction that makes a mask in one format. */
  public interface Masking {
    Fp of(Mask mask, Fp x, Fp y);
  }

  /** A format, and the integer type of its size. */
  public enum Precision {
    BINARY32("movd", FLOAT, I32, Mask::ofFloats),
    BINARY64("movq", DOUBLE, I64, Mask::ofDoubles);

    final String transfer;
    public final FpType format;
    public final IntType integer;
    public final Masking masking;

    Precision(String transfer, FpType format, IntType integer, Masking masking) {
      this.transfer = transfer;
      this.format = format;
      this.integer = integer;
      this.masking = masking;
    }

    public Int bits(Fp x) {
      return bitcast(as(format, x), integer);
    }

    public Fp number(Int bits) {
      return bitcast(as(integer, bits), format);
    }

    @Instruction("{transfer} {x}, {out}")
    public Int toGeneral(Fp x) {
      return bits(x);
    }

    @Instruction("{transfer} {x}, {out}")
    public Fp fromGeneral(Int x) {
      return number(x);
    }

    @Instruction(value = "andps {y}, {x}", commutes = true)
    public Fp andps(@Tied Fp x, Fp y) {
      return number(and(bits(x), bits(y)));
    }

    @Instruction("andnps {y}, {x}")
    public Fp andnps(@Tied Fp x, Fp y) {
      return number(and(not(bits(x)), bits(y)));
    }

    @Instruction(value = "orps {y}, {x}", commutes = true)
    public Fp orps(@Tied Fp x, Fp y) {
      return number(or(bits(x), bits(y)));
    }

    @Instruction(value = "xorps {y}, {x}", commutes = true)
    public Fp xorps(@Tied Fp x, Fp y) {
      return number(xor(bits(x), bits(y)));
    }
  }

  /** The comparisons that give a mask: all ones where the predicate holds, in one lane or each. */
  public enum Mask {
    EQUAL("eq", F_OEQ),
    UNEQUAL("neq", F_UNE),
    LESS("lt", F_OLT),
    NOT_LESS("nlt", F_UGE),
    AT_MOST("le", F_OLE),
    NOT_AT_MOST("nle", F_UGT),
    UNORDERED("unord", F_UNO),
    ORDERED("ord", F_ORD);

    final String name;
    public final FpPred predicate;

    Mask(String name, FpPred predicate) {
      this.name = name;
      this.predicate = predicate;
    }

    @Instruction("cmp{name}ss {y}, {x}")
    public Fp ofFloats(@Tied @Formats(FloatFormat.FLOAT) Fp x, Fp y) {
      return bitcast(sext(fcmp(predicate, x, y), I32), FLOAT);
    }

    @Instruction("cmp{name}sd {y}, {x}")
    public Fp ofDoubles(@Tied @Formats(FloatFormat.DOUBLE) Fp x, Fp y) {
      return bitcast(sext(fcmp(predicate, x, y), I64), DOUBLE);
    }

    @Instruction("cmp{name}ps {y}, {x}")
    public Int floats(@Tied @Formats(FloatFormat.FLOAT) Fp x, Fp y) {
      return sext(fcmp(predicate, x, y), I32);
    }

    @Instruction("cmp{name}pd {y}, {x}")
    public Int doubles(@Tied @Formats(FloatFormat.DOUBLE) Fp x, Fp y) {
      return sext(fcmp(predicate, x, y), I64);
    }
  }
}
