package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;

/**
 * Sums up a node, two operands deep, in words that have a bit for each thing that a fold may need
 * of it. A bit too many only costs time.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only choose bits at run time.
public final class Outline {
  /** Among the operations: some value is there twice. */
  static final long REPEATS = Long.MIN_VALUE;

  // The details: literals among the operands and among theirs, flags that are set, and the others.
  private static final int ZERO = 1;
  private static final int ONE = 2;
  private static final int ALL_ONES = 4;
  private static final int LITERALS = 3;
  private static final int FLAGS = 24;
  private static final long FLAG_MASK = (1 << FLAGS) - 1;

  private Outline() {}

  /** The detail that an operand is this number. Only 0, 1 and -1 have one. */
  public static long literal(int value) {
    return value == 0 ? ZERO : value == 1 ? ONE : value == -1 ? ALL_ONES : 0;
  }

  /** The same of an operand's operand. */
  public static long inner(long literals) {
    return literals << LITERALS;
  }

  public static long withFlags(int flags) {
    return (flags & FLAG_MASK) << (2 * LITERALS);
  }

  public static long withoutFlags(int flags) {
    return withFlags(flags) << FLAGS;
  }

  /** The row of a node's operation in a table. Any constant counts as {@link Op#CONSTANT}. */
  static int kind(Node node) {
    Op kind = node.op();
    return (kind == Op.COMPOSITE || kind == Op.NULL ? Op.CONSTANT : kind).ordinal();
  }

  static long bit(int kind) {
    return 1L << (kind % (Long.SIZE - 1));
  }

  static long details(Node root, int operands) {
    long details = withFlags(root.flags()) | withoutFlags(~root.flags());
    for (int i = 0; i < operands; i++) {
      Node operand = root.operand(i);
      details |= literals(operand);
      for (int j = innerCount(operand) - 1; j >= 0; j--) {
        details |= inner(literals(operand.operand(j)));
      }
    }
    if (root.op() == Op.GEP) {
      details |= inner(isOwnOffset(root) ? literals(root.operand(1)) : ZERO | ONE | ALL_ONES);
    }
    return details;
  }

  /** The operations of its operands' operands, and of the offset of an address. */
  static long operations(Node root, int operands) {
    long operations = 0;
    for (int i = 0; i < operands; i++) {
      Node operand = root.operand(i);
      for (int j = innerCount(operand) - 1; j >= 0; j--) {
        operations |= bit(kind(operand.operand(j)));
      }
    }
    if (root.op() == Op.GEP) {
      operations |= isOwnOffset(root) ? bit(kind(root.operand(1))) : ~REPEATS;
    }
    return operations;
  }

  /** Whether the offset that {@link Views} show of an address is its one index. */
  private static boolean isOwnOffset(Node gep) {
    return gep.operandCount() == 2
        && (gep.operand(1).id() >= 0
            || (gep.elementType() == Type.I8 && gep.operand(1).type() == Type.I64));
  }

  static boolean repeats(Node root, int operands) {
    // Each value sets a bit that depends on nothing but what it is.
    long seen = 0;
    long again = 0;
    for (int i = 0; i < operands; i++) {
      Node operand = root.operand(i);
      for (int j = innerCount(operand); j >= 0; j--) {
        Node value = j == 0 ? operand : operand.operand(j - 1);
        long bit = 1L << (value.id() >= 0 ? value.id() : constantHash(value));
        again |= seen & bit;
        seen |= bit;
      }
    }
    return again != 0;
  }

  private static int constantHash(Node constant) {
    long value = constant.op() == Op.CONSTANT ? constant.bits().unsignedLong() : 0;
    return (int) (((value + constant.type().width()) * Sieve.SPREAD) >>> 58);
  }

  private static int innerCount(Node operand) {
    return operand.id() < 0 ? 0 : Math.min(Sieve.OPERANDS, operand.operandCount());
  }

  private static int literals(Node node) {
    if (node.op() != Op.CONSTANT) {
      return node.op() == Op.COMPOSITE || node.op() == Op.NULL ? ZERO | ONE | ALL_ONES : 0;
    }
    Bits bits = node.bits();
    long value = bits.signedLong();
    return (value == 0 ? ZERO : value == -1 ? ALL_ONES : 0) | (bits.unsignedLong() == 1 ? ONE : 0);
  }
}
