package dev.foldsmith.x86.rules.instructions;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.instructions.Arithmetic.immediate;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Widths;

/** Integer loads, stores and extensions. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
public final class Moves {
  private Moves() {}

  /** The plain loads. A narrow one writes a whole register, so as not to wait for the old value. */
  public enum Load {
    BYTE("movzbl", I8),
    WORD("movzwl", I16),
    LONG("movl", I32);

    final String name;
    public final IntType type;

    Load(String name, IntType type) {
      this.name = name;
      this.type = type;
    }

    @Instruction("{name} {at}, {out:k}")
    public Int read(Chain in, Address at) {
      return load(in, at, type);
    }

    @Instruction("{name} {at}, {out:k}")
    public Int readZeroExtended(Chain in, Address at, @Widths({16, 32, 64}) IntType to) {
      return zext(load(in, at, type), to);
    }
  }

  /** The loads that extend the sign. */
  public enum SignedLoad {
    BYTE("movsb", I8),
    WORD("movsw", I16),
    LONG("movsl", I32);

    final String name;
    public final IntType type;

    SignedLoad(String name, IntType type) {
      this.name = name;
      this.type = type;
    }

    @Instruction("{name}{out:z} {at}, {out}")
    public Int readSignExtended(Chain in, Address at, @Widths({32, 64}) IntType to) {
      return sext(load(in, at, type), to);
    }
  }

  @Instruction("movq {at}, {out}")
  public static Int readQuad(Chain in, Address at) {
    return load(in, at, I64);
  }

  @Instruction("mov{x:z} {x}, {at}")
  public static Chain write(Chain in, @Widths({8, 16, 32, 64}) Int x, Address at) {
    return store(in, x, at);
  }

  @Instruction("mov{x:z} {x}, {at}")
  public static Chain writeImmediate(Chain in, @Widths({8, 16, 32, 64}) IntConst x, Address at) {
    return store(in, immediate(x), at);
  }

  @Instruction("movz{x:z}l {x}, {out:k}")
  public static Int movzx(@Widths({8, 16}) Int x, @Widths({16, 32, 64}) IntType to) {
    return zext(x, to);
  }

  @Instruction("movl {x}, {out:k}")
  public static Int movl(@Widths(32) Int x) {
    return zext(x, I64);
  }

  @Instruction("movs{x:z}{out:z} {x}, {out}")
  public static Int movsx(@Widths({8, 16, 32}) Int x, @Widths({32, 64}) IntType to) {
    return sext(x, to);
  }
}
