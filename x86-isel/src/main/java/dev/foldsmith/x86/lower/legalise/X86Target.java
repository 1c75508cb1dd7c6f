package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Target;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.rules.X86Legality;
import org.jspecify.annotations.Nullable;

/**
 * Baseline x86-64 as the DAG sees it. An operation is legal, and then a selection rule takes it; or
 * {@link #expand} takes it; or a legalising rule must.
 *
 * <p>No rule needs to handle {@code half}, {@code bfloat} or {@code fp128}, conversions of integers
 * over 64 bits, or what {@link LibraryCalls} lists. Of {@code x86_fp80}, and of the constrained
 * operations, rules handle only what is legal here.
 */
public final class X86Target implements Target {
  public static final X86Target INSTANCE = new X86Target();

  private final X86Legality declared = new X86Legality();

  private X86Target() {}

  @Override
  public boolean isLegal(Op op, Type result, Type operand) {
    return declared.isLegal(op, result, operand);
  }

  @Override
  public @Nullable Node expand(Node node, DagBuilder builder) {
    if (node.operandCount() == 0) {
      return null;
    }
    Op op = node.op();
    Type type = node.type();
    Type operand = node.operand(0).type();
    if (op == Op.CALL) {
      return operand.scalar().isFloat() ? MathIntrinsics.expand(node, builder) : null;
    }
    if (!type.isFloat() && !operand.isFloat()) {
      return type.width() > Long.SIZE ? LibraryCalls.wideDivision(node, builder) : null;
    }
    if (!node.has(Flags.ERRNO) && isLegal(op, type, operand)) {
      return null;
    }
    if (Conversions.isSse(operand) && hasRule(op, type)) {
      return null;
    }
    if (op.isStrict()) {
      return StrictOperations.expand(node, builder, this);
    }
    return switch (op) {
      case LOAD, STORE, SELECT, BITCAST, FNEG, FABS, COPYSIGN, IS_FPCLASS ->
          FloatBits.expand(node, builder);
      case FPEXT, FPTRUNC, FPTOSI, FPTOUI, SITOFP, UITOFP, FPTOSI_SAT, FPTOUI_SAT ->
          Conversions.expand(op, node.operand(0), type, builder);
      default -> LibraryCalls.expand(op, node, builder);
    };
  }

  /** What legalising rules do for {@code float} and {@code double}, but not for other formats. */
  private static boolean hasRule(Op op, Type result) {
    return switch (op) {
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM -> true;
      case FPTOSI_SAT, FPTOUI_SAT -> result.width() <= Long.SIZE;
      default -> false;
    };
  }

  @Override
  public boolean lowersItself(Node node) {
    return switch (node.op()) {
      case FENCE, CMPXCHG, ATOMIC_RMW -> true;
      default -> false;
    };
  }
}
