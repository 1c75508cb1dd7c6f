package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;

/** The bits of an operand that follow from those of a result: known bits, read backwards. */
final class OperandBits {
  private OperandBits() {}

  /** How many of a node's first operands its bits can say something of. */
  static int operandsTold(Node result) {
    return switch (result.op()) {
      case AND, OR -> 2;
      case ADD -> result.has(Flags.NUW) ? 2 : 1;
      case XOR, SHL, LSHR, ASHR -> result.operand(1).op() == Op.CONSTANT ? 1 : 0;
      case TRUNC -> 1;
      default -> 0;
    };
  }

  /** Whether the bits of {@code result} can say something of {@code value}. */
  static boolean tells(Node result, Node value) {
    int told = operandsTold(result);
    return (told > 0 && result.operand(0) == value) || (told > 1 && result.operand(1) == value);
  }

  /** The ones of such an operand, or else its zeros, where the result has these. */
  static Bits of(Node operand, boolean wantsOnes, Node result, Bits zeros, Bits ones) {
    Bits wanted = wantsOnes ? ones : zeros;
    Bits none = Bits.of(operand.type().width(), 0);
    if (result.op() == Op.TRUNC) {
      boolean cutsZeros = !wantsOnes && result.has(Flags.NUW);
      return cutsZeros ? zeros.not().zextOrTrunc(none).not() : wanted.zextOrTrunc(none);
    }
    Bits constant = result.operand(1).op() == Op.CONSTANT ? result.operand(1).bits() : null;
    if (result.op() == Op.ADD) {
      return wantsOnes || !result.has(Flags.NUW) ? none : zeros.not().leadingZeros().highBits();
    }
    if (constant == null) {
      return wantsOnes == (result.op() == Op.AND) ? wanted : none;
    }
    return switch (result.op()) {
      case AND -> wanted.and(constant);
      case OR -> wanted.andNot(constant);
      case XOR -> wanted.andNot(constant).or((wantsOnes ? zeros : ones).and(constant));
      case SHL -> wanted.lshr(constant);
      default -> wanted.shl(constant);
    };
  }
}
