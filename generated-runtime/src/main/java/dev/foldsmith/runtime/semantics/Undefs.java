package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** How the constant folder reads {@code undef} among scalar constants. */
final class Undefs {
  private Undefs() {}

  /** Whether the undef operands can make the result any value of its type. */
  static boolean givesUndef(Op op, @Nullable Predicate predicate, Node[] operands) {
    int undefs = 0;
    Bits other = null;
    for (Node operand : operands) {
      if (operand.op() == Op.POISON) {
        return false;
      }
      undefs += operand.op() == Op.UNDEF ? 1 : 0;
      other = operand.op() == Op.CONSTANT ? operand.bits() : other;
    }
    if (undefs == 0) {
      return false;
    }
    return switch (op) {
      case ADD, SUB, TRUNC, FNEG, BSWAP, BITREVERSE, FPTOUI, FPTOSI -> true;
      // People write undef ^ undef for zero.
      case XOR -> undefs == 1;
      case AND -> other == null || other.isAllOnes().isTrue();
      case OR -> other == null || !other.isTrue();
      case MUL -> other == null || other.testBit(0);
      case ICMP -> predicate == Predicate.EQ || predicate == Predicate.NE;
      case FSHL, FSHR -> operands[0].op() == Op.UNDEF && operands[1].op() == Op.UNDEF;
      case SMIN, SMAX, UMIN, UMAX -> other == null;
      default -> false;
    };
  }

  /** A value for an undef number. Any would be right; this one gives the plainest result. */
  static Bits standIn(Op op, Node[] operands, int index) {
    Type type = operands[index].type();
    if (type.isFloat()) {
      return type.format().quietNaN();
    }
    Bits zero = Bits.of(type.width(), 0);
    Node partner = operands[operands.length - 1 - index];
    Bits other = partner.op() == Op.CONSTANT ? partner.bits() : zero;
    return switch (op) {
      case OR, UMAX, UADD_SAT -> zero.allOnes();
      case SHL, LSHR, ASHR -> index == 1 ? zero.allOnes() : zero;
      case SMAX -> zero.signedMax();
      case SMIN -> zero.signedMin();
      case ICMP, SCMP, UCMP, USUB_SAT, SSUB_SAT, USUB_WITH_OVERFLOW, SSUB_WITH_OVERFLOW -> other;
      case SADD_SAT, UADD_WITH_OVERFLOW, SADD_WITH_OVERFLOW ->
          partner.op() == Op.CONSTANT ? other.not() : zero;
      default -> zero;
    };
  }
}
