package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;

/**
 * Constrained operations that give a {@code bfloat}. Rounding by integer arithmetic would ignore
 * the rounding mode and raise nothing, so a sum in a wider format does the rounding.
 */
final class StrictBfloat {
  private static final FloatFormat BFLOAT = FloatFormat.BFLOAT;

  private final DagBuilder builder;
  private final int modes;

  private StrictBfloat(DagBuilder builder, int modes) {
    this.builder = builder;
    this.modes = modes;
  }

  static Node expand(Node node, DagBuilder builder) {
    StrictBfloat strict = new StrictBfloat(builder, node.flags() & Flags.STRICT_MODES);
    Node[] operands = Nodes.operands(node);
    for (int i = 0; i < operands.length; i++) {
      Type type = operands[i].type();
      if (type.isFloat() && type.width() < Long.SIZE) {
        operands[i] = strict.build(Op.STRICT_FPEXT, Type.DOUBLE, operands[i]);
      }
    }
    if (node.op() == Op.STRICT_FMA) {
      Node product = strict.build(Op.STRICT_FMUL, Type.DOUBLE, operands[0], operands[1]);
      Node[] terms = BfloatSums.exactTerms(product, operands[2], builder);
      return strict.narrow(strict.build(Op.STRICT_FADD, Type.DOUBLE, terms));
    }
    Type wide = operands[0].type().isInteger() ? Type.FP128 : Type.DOUBLE;
    return strict.narrow(
        node.op() == Op.STRICT_FPTRUNC ? operands[0] : strict.build(node.op(), wide, operands));
  }

  private Node narrow(Node value) {
    Type type = value.type();
    Node addend = addend(value);
    Node sum = build(Op.STRICT_FADD, type, value, addend);
    Node rounded = builder.op(Op.COPYSIGN, build(Op.STRICT_FSUB, type, sum, addend), value);
    raiseUnderflow(value, rounded);
    // This is exact, unless it overflows, and then the upper half is still right.
    Node upper =
        builder.op(Op.LSHR, bits(build(Op.STRICT_FPTRUNC, Type.FLOAT, rounded)), Short.SIZE);
    return builder.cast(Op.BITCAST, builder.cast(Op.TRUNC, upper, Type.I16), Type.BFLOAT);
  }

  /** A power of two with the value's sign, whose last place is that of the value as a bfloat. */
  private Node addend(Node value) {
    FloatFormat format = value.type().format();
    Node power = builder.op(Op.AND, bits(value), number(format.infinity()));
    power = builder.op(Op.UMAX, power, number(leastNormal(format)));
    power = builder.op(Op.UMIN, power, number(format.powerOfTwo(BFLOAT.bias())));
    Bits scale = format.powerOfTwo(format.precision() - BFLOAT.precision()).minus(format.one());
    Node scaled = builder.cast(Op.BITCAST, builder.op(Op.ADD, power, number(scale)), value.type());
    return builder.op(Op.COPYSIGN, scaled, value);
  }

  private void raiseUnderflow(Node value, Node rounded) {
    Node magnitude = bits(builder.op(Op.FABS, value));
    Node isTiny =
        builder.compare(Predicate.ULT, magnitude, number(leastNormal(value.type().format())));
    Node isInexact = builder.compare(Predicate.NE, bits(value), bits(rounded));
    Node least = Constants.of(Type.DOUBLE, FloatFormat.DOUBLE.smallestNormal());
    Node one = Constants.of(Type.DOUBLE, FloatFormat.DOUBLE.one());
    Node factor = builder.select(builder.op(Op.AND, isTiny, isInexact), least, one);
    build(Op.STRICT_FMUL, Type.DOUBLE, factor, least);
  }

  private static Bits leastNormal(FloatFormat format) {
    return format.powerOfTwo(1 - BFLOAT.bias());
  }

  private Node build(Op op, Type type, Node... operands) {
    return builder.build(op, type, modes, null, operands);
  }

  private Node bits(Node value) {
    return builder.cast(Op.BITCAST, value, Type.integer(value.type().width()));
  }

  private static Node number(Bits bits) {
    return Constants.of(Type.integer(bits.width()), bits);
  }
}
