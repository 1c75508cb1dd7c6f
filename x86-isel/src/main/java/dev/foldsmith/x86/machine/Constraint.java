package dev.foldsmith.x86.machine;

/** What an instruction asks of the register of an operand or a result, packed in an int. */
public final class Constraint {
  /** Any register of the value's class. */
  public static final int ANY = 0;

  /** An operand whose register is overwritten. */
  public static final int DESTROYED = 1 << 12;

  /** A result that is written before all operands have been read. */
  public static final int EARLY = 1 << 13;

  /** One of {@link Registers#WITH_HIGH_BYTE}. */
  public static final int HIGH_BYTE = 1 << 14;

  /** An operand that may be read from its spill slot. */
  public static final int OR_MEMORY = 1 << 15;

  private Constraint() {}

  /** In this register, unless it is {@link Registers#ANY}. */
  public static int in(int register) {
    return register + 1;
  }

  /** An operand whose register the result with this index takes. */
  public static int tiedTo(int result) {
    return (result + 1) << 6 | DESTROYED;
  }

  /** The register that it names, or {@link Registers#ANY}. */
  public static int register(int constraint) {
    return (constraint & 63) - 1;
  }

  /** The index of the result that it is tied to, or -1. */
  public static int tiedResult(int constraint) {
    return (constraint >> 6 & 63) - 1;
  }

  /** The register that it names, as a set. */
  static int registers(int constraint) {
    return register(constraint) < 0 ? 0 : 1 << register(constraint);
  }
}
