package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.FpPred.*;
import static dev.foldsmith.dsl.Pred.*;

import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Tied;
import dev.foldsmith.dsl.Unary;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.runtime.number.FloatFormat;

/** The SSE2 instructions that do the same in each lane. A meaning is that of one lane. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class Packed {
  private Packed() {}

  /** The bitwise operations, for lanes of any width. */
  public enum Logic {
    AND("pand", Dsl::and),
    OR("por", Dsl::or),
    XOR("pxor", Dsl::xor);

    final String name;
    public final Binary<Int> op;

    Logic(String name, Binary<Int> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction(value = "{name} {y}, {x}", commutes = true)
    public Int bits(@Tied @Widths({8, 16, 32, 64}) Int x, Int y) {
      return op.of(x, y);
    }
  }

  /** Integer operations whose operands may change places. */
  public enum Symmetric {
    PADDB("paddb", I8, Dsl::add),
    PADDW("paddw", I16, Dsl::add),
    PADDD("paddd", I32, Dsl::add),
    PADDQ("paddq", I64, Dsl::add),
    PADDSB("paddsb", I8, Dsl::saddSat),
    PADDSW("paddsw", I16, Dsl::saddSat),
    PADDUSB("paddusb", I8, Dsl::uaddSat),
    PADDUSW("paddusw", I16, Dsl::uaddSat),
    PMINUB("pminub", I8, Dsl::umin),
    PMAXUB("pmaxub", I8, Dsl::umax),
    PMINSW("pminsw", I16, Dsl::smin),
    PMAXSW("pmaxsw", I16, Dsl::smax),
    PMULLW("pmullw", I16, Dsl::mul),
    PAVGB("pavgb", I8, (x, y) -> average(x, y, I16)),
    PAVGW("pavgw", I16, (x, y) -> average(x, y, I32)),
    PCMPEQB("pcmpeqb", I8, (x, y) -> sext(icmp(EQ, x, y), I8)),
    PCMPEQW("pcmpeqw", I16, (x, y) -> sext(icmp(EQ, x, y), I16)),
    PCMPEQD("pcmpeqd", I32, (x, y) -> sext(icmp(EQ, x, y), I32));

    final String name;
    final IntType lane;
    public final Binary<Int> op;

    Symmetric(String name, IntType lane, Binary<Int> op) {
      this.name = name;
      this.lane = lane;
      this.op = op;
    }

    @Instruction(value = "{name} {y}, {x}", commutes = true)
    public Int anyOrder(@Tied Int x, Int y) {
      return op.of(as(lane, x), as(lane, y));
    }
  }

  /** The other integer operations on two registers. */
  public enum Ordered {
    PSUBB("psubb", I8, Dsl::sub),
    PSUBW("psubw", I16, Dsl::sub),
    PSUBD("psubd", I32, Dsl::sub),
    PSUBQ("psubq", I64, Dsl::sub),
    PSUBSB("psubsb", I8, Dsl::ssubSat),
    PSUBSW("psubsw", I16, Dsl::ssubSat),
    PSUBUSB("psubusb", I8, Dsl::usubSat),
    PSUBUSW("psubusw", I16, Dsl::usubSat),
    PMULHW("pmulhw", I16, (x, y) -> upperHalf(mul(sext(x, I32), sext(y, I32)))),
    PMULHUW("pmulhuw", I16, (x, y) -> upperHalf(mul(zext(x, I32), zext(y, I32)))),
    PCMPGTB("pcmpgtb", I8, (x, y) -> sext(icmp(SGT, x, y), I8)),
    PCMPGTW("pcmpgtw", I16, (x, y) -> sext(icmp(SGT, x, y), I16)),
    PCMPGTD("pcmpgtd", I32, (x, y) -> sext(icmp(SGT, x, y), I32));

    final String name;
    final IntType lane;
    public final Binary<Int> op;

    Ordered(String name, IntType lane, Binary<Int> op) {
      this.name = name;
      this.lane = lane;
      this.op = op;
    }

    @Instruction("{name} {y}, {x}")
    public Int inOrder(@Tied Int x, Int y) {
      return op.of(as(lane, x), as(lane, y));
    }
  }

  /** The shifts of every lane by one count, which is not masked. */
  public enum Slide {
    PSLLW("psllw", I16, Dsl::shl, Packed::left),
    PSLLD("pslld", I32, Dsl::shl, Packed::left),
    PSLLQ("psllq", I64, Dsl::shl, Packed::left),
    PSRLW("psrlw", I16, Dsl::lshr, Packed::right),
    PSRLD("psrld", I32, Dsl::lshr, Packed::right),
    PSRLQ("psrlq", I64, Dsl::lshr, Packed::right),
    PSRAW("psraw", I16, Dsl::ashr, Packed::signedRight),
    PSRAD("psrad", I32, Dsl::ashr, Packed::signedRight);

    final String name;
    final IntType lane;
    public final Binary<Int> op;
    final Binary<Int> total;

    Slide(String name, IntType lane, Binary<Int> op, Binary<Int> total) {
      this.name = name;
      this.lane = lane;
      this.op = op;
      this.total = total;
    }

    @Instruction("{name} {n}, {x}")
    public Int by(@Tied Int x, @Widths(8) IntConst n) {
      return total.of(as(lane, x), n.zext(lane));
    }
  }

  /** Floating-point arithmetic on two operands. */
  public enum Real {
    ADDPS("addps", FLOAT, Dsl::fadd),
    ADDPD("addpd", DOUBLE, Dsl::fadd),
    MULPS("mulps", FLOAT, Dsl::fmul),
    MULPD("mulpd", DOUBLE, Dsl::fmul);

    final String name;
    final FpType lane;
    public final Binary<Fp> op;

    Real(String name, FpType lane, Binary<Fp> op) {
      this.name = name;
      this.lane = lane;
      this.op = op;
    }

    @Instruction(value = "{name} {y}, {x}", commutes = true)
    public Fp eitherWay(@Tied Fp x, Fp y) {
      return op.of(as(lane, x), as(lane, y));
    }
  }

  /** The instructions that each floating-point format has. */
  public enum Format {
    PS("ps", FLOAT),
    PD("pd", DOUBLE);

    final String suffix;
    final FpType lane;

    Format(String suffix, FpType lane) {
      this.suffix = suffix;
      this.lane = lane;
    }

    @Instruction("sub{suffix} {y}, {x}")
    public Fp minus(@Tied Fp x, Fp y) {
      return fsub(as(lane, x), y);
    }

    @Instruction("div{suffix} {y}, {x}")
    public Fp over(@Tied Fp x, Fp y) {
      return fdiv(as(lane, x), y);
    }

    @Instruction("sqrt{suffix} {x}, {out}")
    public Fp squareRoot(Fp x) {
      return sqrt(as(lane, x));
    }

    @Instruction("min{suffix} {y}, {x}")
    public Fp least(@Tied Fp x, Fp y) {
      return Sse.winner(F_OLT, as(lane, x), y);
    }

    @Instruction("max{suffix} {y}, {x}")
    public Fp greatest(@Tied Fp x, Fp y) {
      return Sse.winner(F_OGT, as(lane, x), y);
    }

    @Instruction("cvtdq2{suffix} {x}, {out}")
    public Fp ofInteger(@Widths(32) Int x) {
      return sitofp(x, lane);
    }

    @Instruction("cvtt{suffix}2dq {x}, {out}")
    public Int toInteger(Fp x) {
      return Sse.truncatedOrLowest(as(lane, x), I32);
    }
  }

  /** These halve a signed lane, and give the nearest number that the half can hold. */
  public enum Pack {
    PACKSSDW("packssdw", I32, x -> trunc(clamp(x, -0x8000, 0x7fff), I16)),
    PACKSSWB("packsswb", I16, x -> trunc(clamp(x, -0x80, 0x7f), I8)),
    PACKUSWB(
        "packuswb",
        I16,
        x -> trunc(either(clamp(x, 0, 0xff), umin(smax(x, lit(0)), lit(0xff))), I8));

    final String name;
    final IntType lane;
    public final Unary<Int> op;

    Pack(String name, IntType lane, Unary<Int> op) {
      this.name = name;
      this.lane = lane;
      this.op = op;
    }

    @Instruction("{name} {x}, {x}")
    public Int saturate(@Tied Int x) {
      return op.of(as(lane, x));
    }
  }

  @Instruction("pandn {y}, {x}")
  public static Int pandn(@Tied @Widths({8, 16, 32, 64}) Int x, Int y) {
    return and(not(x), y);
  }

  @Instruction(value = "pmuludq {y}, {x}", cost = 3)
  public static Int pmuludq(@Tied @Widths(64) Int x, Int y) {
    return mul(zext(trunc(x, I32), I64), zext(trunc(y, I32), I64));
  }

  @Instruction(value = "pmaddwd {y}, {x}", commutes = true)
  public static Int pmaddwd(@Tied @Widths(32) Int x, Int y) {
    return add(
        mul(sext(trunc(x, I16), I32), sext(trunc(y, I16), I32)),
        mul(ashr(x, lit(16)), ashr(y, lit(16))));
  }

  /** The sum of the distances between the bytes of two wide lanes. */
  @Instruction(value = "psadbw {y}, {x}", commutes = true)
  public static Int psadbw(@Tied @Widths(64) Int x, Int y) {
    return add(distancesOfFour(x, y, 0), distancesOfFour(x, y, 32));
  }

  /** Compares the two halves of a wide lane apart. */
  @Instruction(value = "pcmpeqd {y}, {x}", commutes = true)
  public static Int equalHalves(@Tied @Widths(64) Int x, Int y) {
    Int differences = xor(x, y);
    Int low = sext(icmp(EQ, trunc(differences, I32), lit(0)), I32);
    Int high = sext(icmp(EQ, lshr(differences, lit(32)), lit(0)), I64);
    return or(zext(low, I64), shl(high, lit(32)));
  }

  @Instruction("pshufd $177, {x}, {out}")
  public static Int swapHalves(@Widths(64) Int x) {
    return fshl(x, x, lit(32));
  }

  @Instruction("pshufd $245, {x}, {out}; psrad $31, {out}")
  public static Int wideSign(@Widths(64) Int x) {
    return ashr(x, lit(63));
  }

  @Instruction("cvtps2pd {x}, {out}")
  public static Fp cvtps2pd(@Formats(FloatFormat.FLOAT) Fp x) {
    return fpext(x, DOUBLE);
  }

  @Instruction("cvtpd2ps {x}, {out}")
  public static Fp cvtpd2ps(@Formats(FloatFormat.DOUBLE) Fp x) {
    return fptrunc(x, FLOAT);
  }

  private static Int average(Int x, Int y, IntType wide) {
    return trunc(lshr(add(add(zext(x, wide), lit(1)), zext(y, wide)), lit(1)), typeOf(x));
  }

  private static Int distancesOfFour(Int x, Int y, int bit) {
    return add(
        add(distance(x, y, lit(bit)), distance(x, y, lit(bit).plus(8))),
        add(distance(x, y, lit(bit).plus(16)), distance(x, y, lit(bit).plus(24))));
  }

  private static Int distance(Int x, Int y, IntConst bit) {
    Int a = trunc(lshr(x, bit), I8);
    Int b = trunc(lshr(y, bit), I8);
    return zext(sub(umax(a, b), umin(a, b)), I64);
  }

  private static Int clamp(Int x, long least, long most) {
    return either(smin(smax(x, lit(least)), lit(most)), smax(smin(x, lit(most)), lit(least)));
  }

  private static Int upperHalf(Int product) {
    return trunc(lshr(product, lit(16)), I16);
  }

  private static Int left(Int x, Int n) {
    return Shifts.zeroBeyondWidth(n, shl(x, n));
  }

  private static Int right(Int x, Int n) {
    return Shifts.zeroBeyondWidth(n, lshr(x, n));
  }

  private static Int signedRight(Int x, Int n) {
    return ashr(x, umin(n, widthOf(x).minus(1)));
  }
}
