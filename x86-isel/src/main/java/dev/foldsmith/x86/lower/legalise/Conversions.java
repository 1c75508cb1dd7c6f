package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.split.WideConversions;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** Conversions that no instruction does. */
final class Conversions {
  private static final int BFLOAT_SHIFT = 16;
  private static final int FLOAT_QUIET_BIT = 1 << 22;

  private Conversions() {}

  /** Returns null for a conversion that is left to the rules or to the DAG's own splitting. */
  static @Nullable Node expand(Op op, Node value, Type to, DagBuilder builder) {
    Type from = value.type();
    if (MathLibrary.isShort(from)) {
      return builder.cast(op, toFloat(value, builder), to);
    }
    return switch (op) {
      case FPEXT -> convert("__extend", "2", value, to, builder);
      case FPTRUNC ->
          to == Type.BFLOAT
              ? toBfloat(value, builder)
              : convert("__trunc", "2", value, to, builder);
      case SITOFP, UITOFP -> fromInteger(op, value, to, builder);
      case FPTOSI, FPTOUI -> toInteger(op, value, to, builder);
      default -> WideConversions.saturate(op == Op.FPTOSI_SAT, value, to, builder);
    };
  }

  private static Node convert(String stem, String end, Node value, Type to, DagBuilder builder) {
    String name = stem + MathLibrary.mode(value.type()) + MathLibrary.mode(to) + end;
    return builder.call(name, to, value);
  }

  private static Node toFloat(Node value, DagBuilder builder) {
    if (value.type() == Type.HALF) {
      return convert("__extend", "2", value, Type.FLOAT, builder);
    }
    Node bits = builder.cast(Op.ZEXT, builder.cast(Op.BITCAST, value, Type.I16), Type.I32);
    return builder.cast(Op.BITCAST, builder.op(Op.SHL, bits, BFLOAT_SHIFT), Type.FLOAT);
  }

  /** Inline, because libgcc has these functions only from version 13 on. */
  private static Node toBfloat(Node value, DagBuilder builder) {
    Node bits = roundedToOdd(value, builder);
    Node lastKept = builder.op(Op.AND, builder.op(Op.LSHR, bits, BFLOAT_SHIFT), 1);
    Node half = builder.op(Op.ADD, lastKept, (1 << (BFLOAT_SHIFT - 1)) - 1);
    Node rounded =
        builder.select(
            builder.compare(Predicate.F_UNO, value, value),
            builder.op(Op.OR, bits, FLOAT_QUIET_BIT),
            builder.op(Op.ADD, bits, half));
    Node upper = builder.cast(Op.TRUNC, builder.op(Op.LSHR, rounded, BFLOAT_SHIFT), Type.I16);
    return builder.cast(Op.BITCAST, upper, Type.BFLOAT);
  }

  /** The bits of a {@code float} whose last bit remembers any loss, so it can be rounded again. */
  private static Node roundedToOdd(Node value, DagBuilder builder) {
    Node nearest = builder.cast(Op.FPTRUNC, value, Type.FLOAT);
    Node bits = builder.cast(Op.BITCAST, nearest, Type.I32);
    if (nearest == value) {
      return bits;
    }
    Node got = builder.op(Op.FABS, builder.cast(Op.FPEXT, nearest, value.type()));
    Node wanted = builder.op(Op.FABS, value);
    Node grew = builder.cast(Op.ZEXT, builder.compare(Predicate.F_OGT, got, wanted), Type.I32);
    Node lost = builder.cast(Op.ZEXT, builder.compare(Predicate.F_ONE, got, wanted), Type.I32);
    return builder.op(Op.OR, builder.op(Op.SUB, bits, grew), lost);
  }

  private static @Nullable Node fromInteger(Op op, Node value, Type to, DagBuilder builder) {
    int width = value.type().width();
    if (MathLibrary.isShort(to)) {
      // What float cannot hold exactly overflows half anyway.
      Type exact = to == Type.HALF ? Type.FLOAT : width <= Integer.SIZE ? Type.DOUBLE : Type.FP128;
      return builder.cast(Op.FPTRUNC, builder.cast(op, value, exact), to);
    }
    if (width > Type.I128.width() || (width <= Long.SIZE && isSse(to))) {
      return null;
    }
    boolean signed = op == Op.SITOFP;
    Op widening = signed ? Op.SEXT : Op.ZEXT;
    if (to == Type.X86_FP80 && fitsSignedWord(signed, width)) {
      return builder.cast(Op.SITOFP, builder.cast(widening, value, Type.I64), to);
    }
    Type word = width <= Long.SIZE && to == Type.FP128 ? Type.I64 : Type.I128;
    Node wide = builder.cast(widening, value, word);
    return convert(signed ? "__float" : "__floatun", "", wide, to, builder);
  }

  private static @Nullable Node toInteger(Op op, Node value, Type to, DagBuilder builder) {
    int width = to.width();
    if (width > Type.I128.width() || (width <= Long.SIZE && isSse(value.type()))) {
      return null;
    }
    boolean signed = op == Op.FPTOSI;
    Type word = width <= Long.SIZE ? Type.I64 : Type.I128;
    Node wide =
        value.type() == Type.X86_FP80 && fitsSignedWord(signed, width)
            ? builder.cast(Op.FPTOSI, value, word)
            : convert(signed ? "__fix" : "__fixuns", "", value, word, builder);
    return builder.cast(Op.TRUNC, wide, to);
  }

  private static boolean fitsSignedWord(boolean signed, int width) {
    return width < Long.SIZE || (signed && width == Long.SIZE);
  }

  static boolean isSse(Type type) {
    return type == Type.FLOAT || type == Type.DOUBLE;
  }
}
