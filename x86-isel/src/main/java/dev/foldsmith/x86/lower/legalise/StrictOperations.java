package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Target;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Opcodes;

/** Constrained operations that no selection rule takes. */
final class StrictOperations {
  private StrictOperations() {}

  static Node expand(Node node, DagBuilder builder, Target target) {
    Op plain = plain(node.op());
    Type type = node.type();
    Node[] operands = Nodes.operands(node);
    Type operand = operands[0].type();
    if (plain == Op.FPTOUI && type == Type.I64 && operand.width() <= Long.SIZE) {
      return toUnsignedWord(node, builder);
    }
    if (plain == Op.FPTOUI && operand == Type.X86_FP80 && type.width() > Long.SIZE) {
      // For a negative fraction libgcc returns zero at once, and does not raise inexact.
      operands[0] = builder.op(Op.FABS, operands[0]);
    }
    if (plain == Op.UITOFP && operand == Type.I64) {
      // The inline forms compute values that are not wanted, which may be inexact.
      operands[0] = builder.cast(Op.ZEXT, pinned(operands[0], builder), Type.I128);
    }
    if (plain == Op.FMULADD) {
      Node product =
          builder.build(Op.STRICT_FMUL, type, node.flags(), null, operands[0], operands[1]);
      return builder.build(Op.STRICT_FADD, type, node.flags(), null, product, operands[2]);
    }
    if (type == Type.BFLOAT) {
      return StrictBfloat.expand(node, builder);
    }
    if (plain == Op.FCMP && MathLibrary.isShort(operand)) {
      Node left = builder.cast(Op.FPEXT, pinned(operands[0], builder), Type.FLOAT);
      Node right = builder.cast(Op.FPEXT, pinned(operands[1], builder), Type.FLOAT);
      return builder.build(node.op(), type, node.flags(), node.predicate(), left, right);
    }
    if (plain == Op.FCMP && operand == Type.FP128) {
      return LibraryCalls.compareStrictly(node, builder);
    }
    if (plain == Op.FPEXT && operand == Type.BFLOAT && type == Type.FLOAT) {
      // A shift alone would leave a signalling NaN as it is.
      return LibraryCalls.canonical(builder.cast(Op.FPEXT, operands[0], type), builder);
    }
    if (node.op() == Op.STRICT_FCMPS && target.isLegal(plain, type, operand)) {
      // A signalling comparison differs from a quiet one only in what it raises.
      Opcode signal = operand == Type.X86_FP80 ? Opcodes.X87_SIGNAL : Opcodes.SIGNAL;
      builder.machine(signal, Type.VOID, operands);
    }
    // The plain operation does the same, provided that it stays here and is not folded.
    for (int i = 0; i < operands.length; i++) {
      operands[i] = pinned(operands[i], builder);
    }
    Predicate predicate = plain.hasPredicate() ? node.predicate() : null;
    return pinned(builder.build(plain, type, 0, predicate, operands), builder);
  }

  /** Converts once, so that nothing is raised for the half of the range that it is not in. */
  private static Node toUnsignedWord(Node node, DagBuilder builder) {
    Node source = pinned(node.operand(0), builder);
    Type from = MathLibrary.isShort(source.type()) ? Type.FLOAT : source.type();
    Node value = builder.cast(Op.FPEXT, source, from);
    Node middle = Constants.of(from, from.format().powerOfTwo(Long.SIZE - 1));
    Node isLarge = builder.compare(Predicate.F_OGE, value, middle);
    Node excess = pinned(builder.select(isLarge, middle, Constants.zero(from)), builder);
    Node rest = builder.cast(Op.FPTOSI, builder.op(Op.FSUB, value, excess), Type.I64);
    Node top = builder.op(Op.SHL, builder.cast(Op.ZEXT, isLarge, Type.I64), Long.SIZE - 1);
    return builder.op(Op.XOR, pinned(rest, builder), top);
  }

  /** The same value, out of an instruction that is empty but has a place in the chain. */
  private static Node pinned(Node value, DagBuilder builder) {
    Type type = value.type();
    if (type.isInteger() && type.width() > Long.SIZE) {
      // It fits no register, but one word is enough to hide a constant and to keep a result.
      Node low = builder.cast(Op.TRUNC, value, Type.I64);
      Node zero = builder.op(Op.XOR, low, pinned(low, builder));
      return builder.op(Op.XOR, value, builder.cast(Op.ZEXT, zero, type));
    }
    return builder.machine(Opcodes.PIN, type, value);
  }

  private static Op plain(Op strict) {
    return switch (strict) {
      case STRICT_FADD -> Op.FADD;
      case STRICT_FSUB -> Op.FSUB;
      case STRICT_FMUL -> Op.FMUL;
      case STRICT_FDIV -> Op.FDIV;
      case STRICT_FREM -> Op.FREM;
      case STRICT_FMA -> Op.FMA;
      case STRICT_FMULADD -> Op.FMULADD;
      case STRICT_SQRT -> Op.SQRT;
      case STRICT_FPTRUNC -> Op.FPTRUNC;
      case STRICT_FPEXT -> Op.FPEXT;
      case STRICT_FPTOUI -> Op.FPTOUI;
      case STRICT_FPTOSI -> Op.FPTOSI;
      case STRICT_UITOFP -> Op.UITOFP;
      case STRICT_SITOFP -> Op.SITOFP;
      case STRICT_FCMP, STRICT_FCMPS -> Op.FCMP;
      default -> throw new IllegalArgumentException(strict + " is not strict");
    };
  }
}
