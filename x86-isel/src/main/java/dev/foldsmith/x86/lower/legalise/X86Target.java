package dev.foldsmith.x86.lower.legalise;

import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Target;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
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

  // Sets of types.
  private static final int I1 = 1;
  private static final int I8 = 1 << 1;
  private static final int I16 = 1 << 2;
  private static final int I32 = 1 << 3;
  private static final int I64 = 1 << 4;
  private static final int F32 = 1 << 5;
  private static final int F64 = 1 << 6;
  private static final int F80 = 1 << 7;
  private static final int NO_VALUE = 1 << 8;
  private static final int WORDS = I32 | I64;
  private static final int INTEGERS = I8 | I16 | WORDS;
  private static final int SSE = F32 | F64;
  private static final int FLOATS = SSE | F80;

  /** By operation: the types that its result and its first operand may have. */
  private final int[] results = new int[Op.values().length];

  private final int[] operands = new int[results.length];

  private X86Target() {
    legal(INTEGERS, INTEGERS, ADD, SUB, AND, OR, XOR, SHL, LSHR, ASHR);
    legal(WORDS, WORDS, MUL, UDIV, SDIV, UREM, SREM, BSWAP);
    legal(WORDS, WORDS, MUL_HIGH_UNSIGNED, MUL_HIGH_SIGNED);
    legal(I1, INTEGERS, ICMP);
    legal(INTEGERS, INTEGERS & ~I64, ZEXT, SEXT);
    legal(I1, I1, TAKEN);
    legal(I64, I64, ADDRESS);
    legal(WORDS | FLOATS, I1, SELECT);
    legal(INTEGERS | FLOATS, I64, LOAD, PLAIN_LOAD);
    legal(NO_VALUE, INTEGERS | FLOATS, STORE, PLAIN_STORE);
    legal(NO_VALUE, I64, GET_FPENV, SET_FPENV);

    legal(FLOATS, FLOATS, FADD, FSUB, FMUL, FDIV, SQRT, FNEG, FABS, FPEXT, FPTRUNC);
    legal(I1, FLOATS, FCMP);
    legal(WORDS, FLOATS, FPTOSI);
    legal(FLOATS, WORDS, SITOFP);
    legal(WORDS | SSE, WORDS | SSE, BITCAST);

    legal(SSE, SSE, STRICT_FADD, STRICT_FSUB, STRICT_FMUL, STRICT_FDIV, STRICT_SQRT);
  }

  private void legal(int resultTypes, int operandTypes, Op... ops) {
    for (Op op : ops) {
      results[op.ordinal()] = resultTypes;
      operands[op.ordinal()] = operandTypes;
    }
  }

  private static int setOf(Type type) {
    if (type.isInteger()) {
      return switch (type.width()) {
        case 1 -> I1;
        case 8 -> I8;
        case 16 -> I16;
        case 32 -> I32;
        case 64 -> I64;
        default -> 0;
      };
    }
    if (type == Type.VOID) {
      return NO_VALUE;
    }
    return type == Type.FLOAT ? F32 : type == Type.DOUBLE ? F64 : type == Type.X86_FP80 ? F80 : 0;
  }

  @Override
  public boolean isLegal(Op op, Type result, Type operand) {
    return (results[op.ordinal()] & setOf(result)) != 0
        && (operands[op.ordinal()] & setOf(operand)) != 0;
  }

  @Override
  public @Nullable Node expand(Node node, DagBuilder builder) {
    if (node.operandCount() == 0) {
      return null;
    }
    Op op = node.op();
    Type type = node.type();
    Type operand = node.operand(0).type();
    if (!type.isFloat() && !operand.isFloat()) {
      return type.width() > Long.SIZE ? LibraryCalls.wideDivision(node, builder) : null;
    }
    if (!node.has(Flags.ERRNO) && isLegal(op, type, operand)) {
      return null;
    }
    if (op.isStrict()) {
      return StrictOperations.expand(node, builder, this);
    }
    return switch (op) {
      case CALL -> operand.isFloat() ? MathIntrinsics.expand(node, builder) : null;
      case LOAD, STORE, SELECT, BITCAST, FNEG, FABS, COPYSIGN, IS_FPCLASS ->
          FloatBits.expand(node, builder);
      case FPEXT, FPTRUNC, FPTOSI, FPTOUI, SITOFP, UITOFP, FPTOSI_SAT, FPTOUI_SAT ->
          Conversions.expand(op, node.operand(0), type, builder);
      default -> LibraryCalls.expand(op, node, builder);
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
