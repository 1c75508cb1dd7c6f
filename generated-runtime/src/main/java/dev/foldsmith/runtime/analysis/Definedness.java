package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.number.FpClasses;

/** Which operations can make poison or undef out of operands that are neither. */
public final class Definedness {
  private static final int POISON_FLAGS =
      Flags.WRAP
          | Flags.ADDRESS
          | Flags.EXACT
          | Flags.DISJOINT
          | Flags.NNEG
          | Flags.SAMESIGN
          | Flags.ZERO_POISON
          | Flags.MIN_POISON
          | Flags.NNAN
          | Flags.NINF;

  private Definedness() {}

  /** Whether the node is not what the analysis asks about, which is poison or undef. */
  static boolean follows(Analysis analysis, Node node, Facts facts) {

    if (node.op() == Op.FREEZE) {
      return true;
    }
    if (analysis == Analysis.NOT_POISON
        ? mayCreatePoison(node)
        : !isFunctionOfOperands(node.op())) {
      return false;
    }
    for (int i = 0; i < node.operandCount(); i++) {
      if (!facts.answer(analysis, node.operand(i)).isTrue()) {
        return false;
      }
    }
    return true;
  }

  private static boolean isFunctionOfOperands(Op op) {
    return switch (op) {
      case PHI, GEP, EXTRACT_ELEMENT, INSERT_ELEMENT, SHUFFLE_VECTOR -> true;
      default -> op.signature() != Signature.IRREGULAR;
    };
  }

  /** Whether the node can be poison when none of its operands is. */
  public static boolean mayCreatePoison(Node node) {
    if ((node.flags() & POISON_FLAGS) != 0
        || !isFunctionOfOperands(node.op())
        || hasPoisonAnnotations(node)
        || isRestrictedByCallee(node)) {
      return true;
    }
    return switch (node.op()) {
      case SHL, LSHR, ASHR, USHL_SAT, SSHL_SAT ->
          !Constants.isBelow(node.operand(1), node.type().width());
      case EXTRACT_ELEMENT, INSERT_ELEMENT ->
          !Constants.isBelow(
              node.operand(node.operandCount() - 1), (int) node.operand(0).type().length());
      case FPTOUI, FPTOSI, STRICT_FPTOUI, STRICT_FPTOSI, SHUFFLE_VECTOR -> true;
      default -> false;
    };
  }

  /** For an operation that is still a call of the library, whose declaration may say more. */
  private static boolean isRestrictedByCallee(Node node) {
    Global callee = node.callee();
    for (int i = 0; callee != null && i < node.operandCount(); i++) {
      if (restricts(callee.parameterAttributes(i))) {
        return true;
      }
    }
    return callee != null && restricts(callee.returnAttributes());
  }

  /** The floating-point classes that its fast-math flags make poison. */
  public static int excludedByFlags(Node node) {
    return (node.has(Flags.NNAN) ? FpClasses.NAN : 0)
        | (node.has(Flags.NINF) ? FpClasses.INFINITY : 0);
  }

  /**
   * Whether two runs of it on the same operands may give different bits, as floating-point
   * arithmetic may for a NaN, a flushed denormal or a zero under {@code nsz}.
   */
  public static boolean hasOpenResult(Node node) {
    return switch (node.op()) {
      case FNEG, FABS, COPYSIGN, SELECT, BITCAST, UITOFP, SITOFP -> node.has(Flags.NSZ);
      default -> node.type().scalar().isFloat();
    };
  }

  /** Whether a call's attributes or metadata make it poison where its operation is not. */
  public static boolean hasPoisonAnnotations(Node node) {
    CallSite site = node.callSite();
    if (site == null) {
      return false;
    }
    for (int i = 0; i < site.argumentCount(); i++) {
      if (restricts(site.parameterAttributes(i))) {
        return true;
      }
    }
    return restricts(site.returnAttributes()) || node.metadata("range") != null;
  }

  private static boolean restricts(Attributes attributes) {
    return attributes.has("range") || attributes.has("nofpclass");
  }
}
