package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.semantics.Predicates;
import org.jspecify.annotations.Nullable;

/** Arithmetic that the C library or libgcc does, or that is done in a wider format. */
final class LibraryCalls {
  private LibraryCalls() {}

  static @Nullable Node wideDivision(Node node, DagBuilder builder) {
    String name =
        switch (node.op()) {
          case UDIV -> "__udivti3";
          case SDIV -> "__divti3";
          case UREM -> "__umodti3";
          case SREM -> "__modti3";
          default -> null;
        };
    if (name == null || !node.type().isInteger() || node.type().width() > Type.I128.width()) {
      return null;
    }
    Op widening = node.op() == Op.SDIV || node.op() == Op.SREM ? Op.SEXT : Op.ZEXT;
    Node dividend = builder.cast(widening, node.operand(0), Type.I128);
    Node divisor = builder.cast(widening, node.operand(1), Type.I128);
    return builder.cast(Op.TRUNC, builder.call(name, Type.I128, dividend, divisor), node.type());
  }

  /** Computes {@code op} of a node's operands; null if that is left to the rules. */
  static @Nullable Node expand(Op op, Node node, DagBuilder builder) {
    if (op.signature() == Signature.IRREGULAR || op == Op.FREEZE) {
      return null;
    }
    Type type = node.operand(0).type();
    Node[] operands = Nodes.operands(node);
    if (op == Op.FMULADD && type != Type.FLOAT && type != Type.DOUBLE) {
      return builder.op(Op.FADD, builder.op(Op.FMUL, operands[0], operands[1]), operands[2]);
    }
    if (MathLibrary.isShort(type)) {
      return inWiderFormat(op, node, operands, builder);
    }
    if (WideExtremes.takes(op)) {
      return WideExtremes.expand(op, operands[0], operands[1], builder);
    }
    String stem = cFunction(op);
    if (stem != null) {
      return builder.call(MathLibrary.name(stem, type), type, operands);
    }
    if (op == Op.CANONICALIZE) {
      return canonical(operands[0], builder);
    }
    if (type != Type.FP128) {
      return null;
    }
    return switch (op) {
      case FADD -> builder.call("__addtf3", type, operands);
      case FSUB -> builder.call("__subtf3", type, operands);
      case FMUL -> builder.call("__multf3", type, operands);
      case FDIV -> builder.call("__divtf3", type, operands);
      case FCMP -> compare(node.predicate(), operands, builder);
      default -> null;
    };
  }

  private static @Nullable String cFunction(Op op) {
    return switch (op) {
      case FREM -> "fmod";
      case SQRT, FMA, FLOOR, CEIL, FTRUNC, ROUND, ROUNDEVEN, RINT, NEARBYINT -> stem(op);
      default -> op.isAxiomatic() ? stem(op) : null;
    };
  }

  private static String stem(Op op) {
    return op.spelling().substring(op.spelling().indexOf('.') + 1);
  }

  /** A product with one, which must be strict or it would be folded away. */
  static Node canonical(Node value, DagBuilder builder) {
    Type type = value.type();
    Node one = Constants.of(type, type.format().one());
    int flags = Flags.DYNAMIC_ROUNDING | Flags.STRICT_EXCEPTIONS;
    return builder.insert(builder.function().create(Op.STRICT_FMUL, type, flags, null, value, one));
  }

  /** The wider format has over twice the precision, so rounding twice does no harm. */
  private static Node inWiderFormat(Op op, Node node, Node[] operands, DagBuilder builder) {
    Type wide = op == Op.FMA ? Type.DOUBLE : Type.FLOAT;
    for (int i = 0; i < operands.length; i++) {
      operands[i] = builder.cast(Op.FPEXT, operands[i], wide);
    }
    if (op == Op.FMA && node.type() == Type.BFLOAT) {
      Node product = builder.op(Op.FMUL, operands[0], operands[1]);
      Node[] terms = BfloatSums.exactTerms(product, operands[2], builder);
      return builder.cast(Op.FPTRUNC, builder.op(Op.FADD, terms[0], terms[1]), node.type());
    }
    if (op.hasPredicate()) {
      return builder.build(node.op(), Type.I1, node.flags(), node.predicate(), operands);
    }
    Node result = builder.build(node.op(), wide, node.flags(), null, operands);
    return builder.cast(Op.FPTRUNC, result, node.type());
  }

  private static Node compare(Predicate predicate, Node[] operands, DagBuilder builder) {
    return switch (predicate) {
      case F_FALSE -> Constants.FALSE;
      case F_OEQ -> test("__eqtf2", Predicate.EQ, operands, builder);
      case F_OLT -> test("__lttf2", Predicate.SLT, operands, builder);
      case F_OLE -> test("__letf2", Predicate.SLE, operands, builder);
      case F_OGT -> test("__gttf2", Predicate.SGT, operands, builder);
      case F_OGE -> test("__getf2", Predicate.SGE, operands, builder);
      case F_UNO -> test("__unordtf2", Predicate.NE, operands, builder);
      case F_UEQ ->
          builder.op(
              Op.OR,
              compare(Predicate.F_UNO, operands, builder),
              compare(Predicate.F_OEQ, operands, builder));
      default -> builder.op(Op.XOR, compare(predicate.inverse(), operands, builder), 1);
    };
  }

  /** Of libgcc's comparisons, those of order signal a quiet NaN and the others do not. */
  static Node compareStrictly(Node comparison, DagBuilder builder) {
    Node[] operands = Nodes.operands(comparison);
    if (comparison.op() == Op.STRICT_FCMPS) {
      builder.call("__letf2", Type.I32, operands);
      return compare(comparison.predicate(), operands, builder);
    }
    Node isUnordered = compare(Predicate.F_UNO, operands, builder);
    for (int i = 0; i < operands.length; i++) {
      operands[i] = builder.select(isUnordered, Constants.zero(Type.FP128), operands[i]);
    }
    Node ifUnordered =
        Constants.of(Type.I1, Predicates.holdsIfUnordered(comparison.predicate().code()));
    return builder.select(
        isUnordered, ifUnordered, compare(comparison.predicate(), operands, builder));
  }

  private static Node test(String name, Predicate withZero, Node[] operands, DagBuilder builder) {
    return builder.compare(withZero, builder.call(name, Type.I32, operands), 0);
  }
}
