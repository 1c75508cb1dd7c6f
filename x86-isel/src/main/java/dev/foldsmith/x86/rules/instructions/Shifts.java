package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.EQ;
import static dev.foldsmith.dsl.Pred.ULT;
import static dev.foldsmith.x86.machine.Registers.RCX;

import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.In;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Ternary;
import dev.foldsmith.dsl.Tied;
import dev.foldsmith.dsl.Widths;

/** Shifts, rotations and the other instructions that move or find bits. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class Shifts {
  private Shifts() {}

  /** The shifts and rotations of one register, which take any count. */
  public enum Shift {
    LEFT("shl", Dsl::shl, (x, n) -> zeroBeyondWidth(n, shl(x, n))),
    RIGHT("shr", Dsl::lshr, (x, n) -> zeroBeyondWidth(n, lshr(x, n))),
    SIGNED_RIGHT("sar", Dsl::ashr, (x, n) -> ashr(x, umin(n, widthOf(x).minus(1)))),
    ROTATE_LEFT("rol", (x, n) -> fshl(x, x, n), (x, n) -> fshl(x, x, n)),
    ROTATE_RIGHT("ror", (x, n) -> fshr(x, x, n), (x, n) -> fshr(x, x, n));

    final String name;
    public final Binary<Int> op;
    final Binary<Int> total;

    Shift(String name, Binary<Int> op, Binary<Int> total) {
      this.name = name;
      this.op = op;
      this.total = total;
    }

    @Instruction(value = "{name}{x:z} %cl, {x}", cost = 2)
    public Int byCl(@Tied @Widths({8, 16, 32, 64}) Int x, @In(RCX) Int n) {
      return total.of(x, count(n));
    }

    @Instruction("{name}{x:z} {n}, {x}")
    public Int by(@Tied @Widths({8, 16, 32, 64}) Int x, @Widths(8) IntConst n) {
      return total.of(x, count(n.zext(typeOf(x))));
    }

    @Instruction("{name}l {n}, {x}")
    public Int byWide(@Tied @Widths(32) Int x, @Widths(8) IntConst n) {
      return zext(total.of(x, count(n.zext(I32))), I64);
    }
  }

  /** The shifts that fill from a second register. */
  public enum Funnel {
    LEFT("shld", (x, fill, n) -> fshl(x, fill, n)),
    RIGHT("shrd", (x, fill, n) -> fshr(fill, x, n));

    final String name;
    public final Ternary<Int> op;

    Funnel(String name, Ternary<Int> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction(value = "{name}{x:z} %cl, {fill}, {x}", cost = 4)
    public Int fillByCl(@Tied @Widths({32, 64}) Int x, Int fill, @In(RCX) Int n) {
      return op.of(x, fill, n);
    }

    @Instruction(value = "{name}{x:z} {n}, {fill}, {x}", cost = 3)
    public Int fillBy(@Tied @Widths({32, 64}) Int x, Int fill, @Widths(8) IntConst n) {
      return op.of(x, fill, n.zext(typeOf(x)));
    }
  }

  @Instruction("bswap{x:z} {x}")
  public static Int swapBytes(@Tied @Widths({32, 64}) Int x) {
    return bswap(x);
  }

  /** The position of the lowest one. For zero the destination stays as it is. */
  @Instruction("bsf{x:z} {x}, {ifZero}")
  public static Int bsf(@Tied @Widths({32, 64}) Int ifZero, Int x) {
    return select(icmp(EQ, x, lit(0)), ifZero, cttz(x));
  }

  /** The position of the highest one. For zero the destination stays as it is. */
  @Instruction("bsr{x:z} {x}, {ifZero}")
  public static Int bsr(@Tied @Widths({32, 64}) Int ifZero, Int x) {
    return select(icmp(EQ, x, lit(0)), ifZero, sub(widthOf(x).minus(1), ctlz(x)));
  }

  /** The bits of a count that the hardware reads: six for 64-bit operands, and otherwise five. */
  public static IntConst countMask(Int n) {
    return widthOf(n).umax(lit(32)).minus(1);
  }

  static Int count(Int n) {
    return and(n, countMask(n));
  }

  static Int zeroBeyondWidth(Int n, Int shifted) {
    return select(icmp(ULT, n, widthOf(n)), shifted, lit(0));
  }
}
