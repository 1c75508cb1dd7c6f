package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;

/** Converts between wide integers and floating point, where the target has no function for it. */
public final class WideConversions {
  private WideConversions() {}

  static Node split(Node node, DagBuilder builder) {
    Op op = node.op();
    Node value = node.operand(0);
    Type type = node.type();
    return switch (op) {
      case UITOFP, SITOFP, STRICT_UITOFP, STRICT_SITOFP -> {
        boolean signed = op == Op.SITOFP || op == Op.STRICT_SITOFP;
        if (value.type().width() < Type.I128.width()) {
          Node whole = builder.cast(signed ? Op.SEXT : Op.ZEXT, value, Type.I128);
          yield builder.build(op, type, node.flags(), null, whole);
        }
        requireOrdinary(node, builder);
        yield signed ? fromSigned(value, type, builder) : fromUnsigned(value, type, builder);
      }
      case FPTOUI, FPTOSI, STRICT_FPTOUI, STRICT_FPTOSI -> {
        if (type.width() < Type.I128.width()) {
          yield builder.cast(
              Op.TRUNC, builder.build(op, Type.I128, node.flags(), null, value), type);
        }
        requireOrdinary(node, builder);
        yield toInteger(value, type, builder);
      }
      case FPTOUI_SAT, FPTOSI_SAT -> saturate(op == Op.FPTOSI_SAT, value, type, builder);
      default -> throw builder.unsupported(Nodes.describe(node));
    };
  }

  private static void requireOrdinary(Node node, DagBuilder builder) {
    if (node.op().isStrict()) {
      throw builder.unsupported(Nodes.describe(node));
    }
  }

  private static Node fromSigned(Node value, Type type, DagBuilder builder) {
    Node magnitude = builder.cast(Op.UITOFP, builder.op(Op.ABS, value), type);
    Node isNegative = builder.compare(Predicate.SLT, value, 0);
    return builder.select(isNegative, builder.op(Op.FNEG, magnitude), magnitude);
  }

  /**
   * Converts the top bits, the lowest of them set if any below is, which rounds as the whole would.
   * Scaling back by powers of two is then exact.
   */
  private static Node fromUnsigned(Node value, Type type, DagBuilder builder) {
    FloatFormat format = type.format();
    int width = value.type().width();
    Type top = Words.wholeWords(format.precision() + 2);
    int spare = width - top.width();
    if (spare <= 0) {
      throw builder.unsupported("uitofp from " + value.type() + " to " + type);
    }
    Node zeros = builder.cast(Op.TRUNC, builder.op(Op.CTLZ, value), Type.I32);
    Node dropped = builder.op(Op.USUB_SAT, Constants.of(Type.I32, spare), zeros);
    Node amount = builder.cast(Op.ZEXT, dropped, value.type());
    Node kept = builder.op(Op.LSHR, value, amount);
    Node inexact = builder.compare(Predicate.NE, builder.op(Op.SHL, kept, amount), value);
    Node bits =
        builder.op(Op.OR, builder.cast(Op.TRUNC, kept, top), builder.cast(Op.ZEXT, inexact, top));
    Node result = builder.cast(Op.UITOFP, bits, type);
    for (int power = 1; power <= spare; power *= 2) {
      Node scales = builder.compare(Predicate.NE, builder.op(Op.AND, dropped, power), 0);
      result = builder.select(scales, builder.op(Op.FMUL, result, twoTo(power, type)), result);
    }
    return result;
  }

  private static Node twoTo(int power, Type type) {
    FloatFormat format = type.format();
    return Constants.of(type, power > format.bias() ? format.infinity() : format.powerOfTwo(power));
  }

  /** Shifts the significand by the exponent. */
  private static Node toInteger(Node value, Type type, DagBuilder builder) {
    FloatFormat format = value.type().format();
    int fraction = format.precision() - 1;
    Node bits = builder.cast(Op.BITCAST, value, Type.integer(format.width()));
    Node field = builder.op(Op.LSHR, bits, format.width() - 1 - format.exponentBits());
    Node biased =
        builder.op(
            Op.AND, builder.resize(Op.ZEXT, field, Type.I32), (1L << format.exponentBits()) - 1);
    Node low = builder.cast(Op.ZEXT, builder.cast(Op.TRUNC, bits, Type.integer(fraction)), type);
    Node significand = builder.op(Op.OR, low, builder.op(Op.SHL, Constants.of(type, 1), fraction));
    Node unit = Constants.of(Type.I32, format.bias() + fraction);
    Node up = builder.cast(Op.ZEXT, builder.op(Op.USUB_SAT, biased, unit), type);
    Node down = builder.op(Op.UMIN, builder.op(Op.USUB_SAT, unit, biased), fraction + 1);
    Node whole = builder.op(Op.LSHR, significand, builder.cast(Op.ZEXT, down, type));
    Node sign = builder.resize(Op.SEXT, WideDivision.signOf(bits, builder), type);
    return WideDivision.negateIf(sign, builder.op(Op.SHL, whole, up), builder);
  }

  /** A saturating conversion as the plain one between limits, where a side is wider than a word. */
  public static Node saturate(boolean signed, Node value, Type type, DagBuilder builder) {
    Bits zero = Bits.of(type.width(), 0);
    Node above = twoTo(type.width() - (signed ? 1 : 0), value.type());
    Node below =
        Constants.of(
            value.type(),
            signed ? value.type().format().negate(above.bits()) : value.type().format().zero());
    Node result = builder.cast(signed ? Op.FPTOSI : Op.FPTOUI, value, type);
    Node largest = Constants.of(type, signed ? zero.signedMax() : zero.allOnes());
    Node smallest = Constants.of(type, signed ? zero.signedMin() : zero);
    result = builder.select(builder.compare(Predicate.F_OGE, value, above), largest, result);
    result = builder.select(builder.compare(Predicate.F_OLE, value, below), smallest, result);
    Node isNaN = builder.compare(Predicate.F_UNO, value, value);
    return builder.select(isNaN, Constants.zero(type), result);
  }
}
