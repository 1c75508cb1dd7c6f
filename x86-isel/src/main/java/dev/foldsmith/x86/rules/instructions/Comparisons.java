package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Pred.SLT;
import static dev.foldsmith.dsl.Pred.ULT;
import static dev.foldsmith.x86.machine.Registers.RAX;
import static dev.foldsmith.x86.machine.Registers.RDX;
import static dev.foldsmith.x86.rules.instructions.Arithmetic.immediate;
import static dev.foldsmith.x86.rules.instructions.Eflags.flagsOf;
import static dev.foldsmith.x86.rules.instructions.Eflags.onlyCarryAndOverflow;
import static dev.foldsmith.x86.rules.instructions.Eflags.undefinedFlag;
import static dev.foldsmith.x86.rules.instructions.Shifts.count;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Destroyed;
import dev.foldsmith.dsl.In;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.runtime.ir.Opcode.Role;

/** Integer instructions that are run for their flags. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class Comparisons {
  private Comparisons() {}

  /** The two ways to compare: by a subtraction, and by the bits in common. */
  public enum Compare {
    CMP("cmp", Comparisons::ofDifference),
    TEST("test", Comparisons::ofCommonBits);

    final String name;
    final Binary<Int> flags;

    Compare(String name, Binary<Int> flags) {
      this.name = name;
      this.flags = flags;
    }

    @Instruction(value = "{name}{x:z} {y}, {x}", result = Role.GLUED)
    public Int rr(@Widths({8, 16, 32, 64}) Int x, Int y) {
      return flags.of(x, y);
    }

    @Instruction(value = "{name}{x:z} {y}, {x}", result = Role.GLUED)
    public Int ri(@Widths({8, 16, 32, 64}) Int x, IntConst y) {
      return flags.of(x, immediate(y));
    }

    @Instruction(value = "{name}{x:z} {at}, {x}", result = Role.GLUED)
    public Int rm(Chain in, @Widths({8, 16, 32, 64}) Int x, Address at) {
      return flags.of(x, load(in, at));
    }

    @Instruction(value = "{name}{y:z} {y}, {at}", result = Role.GLUED)
    public Int mi(Chain in, Address at, @Widths({8, 16, 32, 64}) IntConst y) {
      return flags.of(load(in, at), immediate(y));
    }
  }

  @Instruction(value = "test{x:z} {x}, {x}", result = Role.GLUED)
  public static Int testSelf(@Widths({8, 16, 32, 64}) Int x) {
    return flagsOf(x, FALSE, FALSE);
  }

  /** CF is the bit of x at a position modulo the width. */
  @Instruction(value = "bt{x:z} {position}, {x}", result = Role.GLUED)
  public static Int bt(@Widths({32, 64}) Int x, Int position) {
    return onlyCarryAndOverflow(truncToBool(lshr(x, count(position))), undefinedFlag());
  }

  @Instruction(value = "add{x:z} {y}, {x}", result = Role.GLUED)
  public static Int flagsOfAdd(@Destroyed @Widths({8, 16, 32, 64}) Int x, Int y) {
    return ofSum(x, y);
  }

  @Instruction(value = "add{x:z} {y}, {x}", result = Role.GLUED)
  public static Int flagsOfAddImmediate(@Destroyed @Widths({32, 64}) Int x, IntConst y) {
    return ofSum(x, immediate(y));
  }

  @Instruction(value = "imul{x:z} {y}, {x}", result = Role.GLUED)
  public static Int flagsOfImul(@Destroyed @Widths({32, 64}) Int x, Int y) {
    Bool overflow = overflowOf(smulWithOverflow(x, y));
    return onlyCarryAndOverflow(overflow, overflow);
  }

  @Instruction(value = "mul{y:z} {y}", result = Role.GLUED, clobbers = RDX)
  public static Int flagsOfMul(@In(RAX) @Destroyed @Widths({32, 64}) Int x, Int y) {
    Bool overflow = overflowOf(umulWithOverflow(x, y));
    return onlyCarryAndOverflow(overflow, overflow);
  }

  private static Int ofSum(Int x, Int y) {
    Int sum = add(x, y);
    return flagsOf(sum, icmp(ULT, sum, x), overflowOf(saddWithOverflow(x, y)));
  }

  private static Int ofDifference(Int x, Int y) {
    Int difference = sub(x, y);
    return flagsOf(
        difference, icmp(ULT, x, y), xor(icmp(SLT, x, y), icmp(SLT, difference, lit(0))));
  }

  private static Int ofCommonBits(Int x, Int y) {
    return flagsOf(and(x, y), FALSE, FALSE);
  }
}
