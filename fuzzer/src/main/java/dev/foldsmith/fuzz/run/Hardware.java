package dev.foldsmith.fuzz.run;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.FpExceptions;
import java.util.ArrayList;
import java.util.List;

/** Where x86 and its libraries are known to depart from the model. docs/trust.md lists these. */
final class Hardware {
  private Hardware() {}

  static boolean departs(
      Operation operation, List<Possible> operands, Possible result, Environment environment) {
    Op op = operation.op();
    if (op.isAxiomatic()) {
      return true;
    }
    boolean flushes = environment.flushesInputs() || environment.flushesOutputs();
    if (!flushes || op == Op.FNEG || op == Op.FABS || op == Op.COPYSIGN || op == Op.IS_FPCLASS) {
      return false;
    }
    List<Type> types = new ArrayList<>(operation.operandTypes());
    types.add(operation.type());
    List<Possible> values = new ArrayList<>(operands);
    values.add(result);
    boolean isSse = !isInSoftware(op);
    boolean hasDenormal = false;
    for (int i = 0; i < types.size(); i++) {
      Type type = types.get(i);
      isSse &= type == Type.FLOAT || type == Type.DOUBLE || type.isInteger();
      hasDenormal |=
          type.isFloat()
              && values.get(i).numbers().stream()
                  .anyMatch(x -> type.format().isDenormal(x).isTrue());
    }
    return isInSoftware(op) || (hasDenormal && !isSse) || isLeastNormal(operation.type(), result);
  }

  /** What libgcc may raise on the way to a wide integer. */
  static int spuriousExceptions(Operation operation) {
    int inline = operation.operandTypes().get(0) == Type.X86_FP80 ? Long.SIZE - 1 : Long.SIZE;
    return operation.op().signature() == Signature.FP_TO_INT && operation.type().width() > inline
        ? FpExceptions.INEXACT | FpExceptions.UNDERFLOW
        : 0;
  }

  /** The C library does not expect its own steps to be flushed. */
  private static boolean isInSoftware(Op op) {
    return switch (op) {
      case FREM, FMA, STRICT_FREM, STRICT_FMA -> true;
      case FLOOR, CEIL, FTRUNC, ROUND, ROUNDEVEN, RINT, NEARBYINT -> true;
      default -> false;
    };
  }

  /** A result that only rounds up to this number may have been flushed instead. */
  private static boolean isLeastNormal(Type type, Possible result) {
    return type.isFloat()
        && result.numbers().stream()
            .anyMatch(x -> type.format().magnitude(x).equals(type.format().smallestNormal()));
  }
}
