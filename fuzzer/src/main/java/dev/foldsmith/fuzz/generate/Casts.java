package dev.foldsmith.fuzz.generate;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** Conversions between numbers, or between vectors of one length. */
final class Casts {
  private Casts() {}

  static boolean exists(Type from, Type to) {
    return from != to
        && isNumeric(from)
        && isNumeric(to)
        && from.withScalar(Type.I1) == to.withScalar(Type.I1);
  }

  static boolean isNumeric(Type type) {
    return type.scalar().isInteger() || type.scalar().isFloat();
  }

  static Term convert(Body body, Term value, Type to) {
    Op op = choose(body.dice, value.type().scalar(), to.scalar());
    if (body.style.isStrict && Operations.dependsOnEnvironment(op)) {
      // The back end's limit for a constrained conversion.
      if (Math.max(value.type().width(), to.width()) > Type.I128.width()) {
        return body.draft.numbers.constant(to);
      }
      op = Op.valueOf("STRICT_" + op.name().replace("_SAT", ""));
    }
    return Instructions.write(body, op, to, value);
  }

  private static Op choose(Dice dice, Type from, Type to) {
    boolean narrows = to.width() < from.width();
    if (from.width() == to.width() && (from.isFloat() == to.isFloat() || dice.percent(50))) {
      return Op.BITCAST;
    } else if (from.isInteger() && to.isInteger()) {
      return narrows ? Op.TRUNC : dice.of(Op.ZEXT, Op.SEXT);
    } else if (from.isFloat() && to.isFloat()) {
      return narrows ? Op.FPTRUNC : Op.FPEXT;
    }
    return from.isInteger()
        ? dice.of(Op.SITOFP, Op.UITOFP)
        : dice.of(Op.FPTOSI, Op.FPTOUI, Op.FPTOSI_SAT, Op.FPTOUI_SAT);
  }
}
