package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.SLT;
import static dev.foldsmith.x86.machine.Registers.RAX;
import static dev.foldsmith.x86.machine.Registers.RCX;
import static dev.foldsmith.x86.machine.Registers.RDX;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Destroyed;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.In;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Tied;
import dev.foldsmith.dsl.Unary;
import dev.foldsmith.dsl.Widths;

/**
 * Integer arithmetic and logic. A method's name gives the destination and then the source: r is a
 * register, m memory and i an immediate. A 32-bit instruction clears the upper half of its
 * register, which its {@code Wide} twin says.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class Arithmetic {
  private Arithmetic() {}

  /** The instructions with two operands in every combination. */
  public enum Alu {
    ADD("add", Dsl::add),
    SUB("sub", Dsl::sub),
    AND("and", Dsl::and),
    OR("or", Dsl::or),
    XOR("xor", Dsl::xor);

    final String name;
    public final Binary<Int> op;

    Alu(String name, Binary<Int> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction("{name}{x:z} {y}, {x}")
    public Int rr(@Tied @Widths({8, 16, 32, 64}) Int x, Int y) {
      return op.of(x, y);
    }

    @Instruction("{name}{x:z} {y}, {x}")
    public Int ri(@Tied @Widths({8, 16, 32, 64}) Int x, IntConst y) {
      return op.of(x, immediate(y));
    }

    @Instruction("{name}{x:z} {at}, {x}")
    public Int rm(Chain in, @Tied @Widths({8, 16, 32, 64}) Int x, Address at) {
      return op.of(x, load(in, at));
    }

    @Instruction("{name}{y:z} {y}, {at}")
    public Chain mr(Chain in, Address at, @Widths({8, 16, 32, 64}) Int y) {
      Int old = load(in, at);
      return store(after(old), op.of(old, y), at);
    }

    @Instruction("{name}{y:z} {y}, {at}")
    public Chain mi(Chain in, Address at, @Widths({8, 16, 32, 64}) IntConst y) {
      Int old = load(in, at);
      return store(after(old), op.of(old, immediate(y)), at);
    }

    @Instruction("{name}l {y}, {x}")
    public Int rrWide(@Tied @Widths(32) Int x, Int y) {
      return zext(op.of(x, y), I64);
    }

    @Instruction("{name}l {y}, {x}")
    public Int riWide(@Tied @Widths(32) Int x, IntConst y) {
      return zext(op.of(x, y), I64);
    }
  }

  /** The instructions whose result may take the register of either operand. */
  public enum Commuting {
    ADD("add", Dsl::add),
    AND("and", Dsl::and),
    OR("or", Dsl::or),
    XOR("xor", Dsl::xor);

    final String name;
    public final Binary<Int> op;

    Commuting(String name, Binary<Int> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction(value = "{name}{x:z} {y}, {x}", commutes = true)
    public Int eitherWay(@Tied @Widths({8, 16, 32, 64}) Int x, Int y) {
      return op.of(x, y);
    }
  }

  /** The instructions of one operand. */
  public enum Inversion {
    NEG("neg", Dsl::neg),
    NOT("not", Dsl::not);

    final String name;
    public final Unary<Int> op;

    Inversion(String name, Unary<Int> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction("{name}{x:z} {x}")
    public Int r(@Tied @Widths({8, 16, 32, 64}) Int x) {
      return op.of(x);
    }
  }

  /** The upper half of a full product. */
  public enum HighProduct {
    UNSIGNED("mul", Dsl::mulHighUnsigned),
    SIGNED("imul", Dsl::mulHighSigned);

    final String name;
    public final Binary<Int> op;

    HighProduct(String name, Binary<Int> op) {
      this.name = name;
      this.op = op;
    }

    @Instruction(value = "{name}q {y}", out = RDX, cost = 4)
    public Int highHalf(@In(RAX) @Destroyed @Widths(64) Int x, Int y) {
      return op.of(x, y);
    }
  }

  /**
   * A division with the instruction that fills RDX for it. It traps exactly where the operation is
   * undefined. The divisor has a fixed register, since RDX is written before it is read.
   */
  public enum Division {
    UNSIGNED_32("xorl %edx, %edx; divl", I32, Dsl::udiv, Dsl::urem),
    UNSIGNED_64("xorl %edx, %edx; divq", I64, Dsl::udiv, Dsl::urem),
    SIGNED_32("cltd; idivl", I32, Dsl::sdiv, Dsl::srem),
    SIGNED_64("cqto; idivq", I64, Dsl::sdiv, Dsl::srem);

    final String text;
    final IntType type;
    public final Binary<Int> divide;
    public final Binary<Int> reduce;

    Division(String text, IntType type, Binary<Int> divide, Binary<Int> reduce) {
      this.text = text;
      this.type = type;
      this.divide = divide;
      this.reduce = reduce;
    }

    @Instruction(value = "{text} {y}", out = RAX, clobbers = RDX, cost = 20)
    public Int quotient(@In(RAX) Int x, @In(RCX) Int y) {
      return divide.of(as(type, x), y);
    }

    @Instruction(value = "{text} {y}", out = RDX, cost = 20)
    public Int remainder(@In(RAX) @Destroyed Int x, @In(RCX) Int y) {
      return reduce.of(as(type, x), y);
    }
  }

  @Instruction(value = "imul{x:z} {y}, {x}", commutes = true, cost = 3)
  public static Int imul(@Tied @Widths({16, 32, 64}) Int x, Int y) {
    return mul(x, y);
  }

  @Instruction(value = "imul{x:z} {at}, {x}", cost = 3)
  public static Int imulMemory(Chain in, @Tied @Widths({16, 32, 64}) Int x, Address at) {
    return mul(x, load(in, at));
  }

  @Instruction(value = "imul{x:z} {y}, {x}, {out}", cost = 3)
  public static Int imulImmediate(@Widths({16, 32, 64}) Int x, IntConst y) {
    return mul(x, immediate(y));
  }

  @Instruction(value = "imul{y:z} {y}, {at}, {out}", cost = 3)
  public static Int imulMemoryByImmediate(Chain in, Address at, @Widths({16, 32, 64}) IntConst y) {
    return mul(load(in, at), immediate(y));
  }

  @Instruction(
      value = "mov{x:z} {x}, {out}; neg{x:z} {out}; cmovs {x}, {out}",
      earlyResult = true,
      cost = 2)
  public static Int magnitude(@Widths({32, 64}) Int x) {
    return select(icmp(SLT, neg(x), lit(0)), x, neg(x));
  }

  @Instruction("leaq {at}, {out}")
  public static Int leaq(Address at) {
    return add(at, lit(0));
  }

  @Instruction("leal {at}, {out}")
  public static Int leal(Address at) {
    return trunc(at, I32);
  }

  /**
   * What an instruction makes of an immediate: it holds 32 bits at most, and extends their sign.
   */
  static IntConst immediate(IntConst value) {
    return value.trunc(I32).sext(typeOf(value));
  }
}
