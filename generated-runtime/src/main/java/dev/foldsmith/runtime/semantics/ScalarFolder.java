package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Rounding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds one operation on scalar constants, by running its meaning. */
final class ScalarFolder {
  private static final List<Rounding> NEAREST = List.of(Rounding.NEAREST_EVEN);

  private final Function function;
  private final Op op;
  private final int flags;
  private final @Nullable Predicate predicate;

  /** A machine that takes every unusual choice, and so flushes whatever it may. */
  private static final class FlushingMachine extends ConcreteMachine {
    FlushingMachine(int inputMode, int outputMode, Rounding rounding) {
      super(inputMode, outputMode, rounding);
    }

    @Override
    public Bits choose(Bits usual) {
      return usual.not();
    }
  }

  ScalarFolder(Function function, Op op, int flags, @Nullable Predicate predicate) {
    this.function = function;
    this.op = op;
    this.flags = flags;
    this.predicate = predicate;
  }

  @Nullable Node fold(Type type, Node[] operands) {
    List<Type> types = new ArrayList<>(operands.length);
    List<Value<Bits>> values = new ArrayList<>(operands.length);
    for (int i = 0; i < operands.length; i++) {
      Value<Bits> value = valueOf(operands, i);
      if (value == null) {
        return null;
      }
      types.add(operands[i].type());
      values.add(value);
    }
    if (type.kind() == Type.Kind.TARGET) {
      return null;
    }
    if (Undefs.givesUndef(op, predicate, operands)) {
      return Constants.undef(type);
    }
    Bits like = Bits.of(type.isInteger() || type.isFloat() ? type.width() : 1, 0);
    Bits code = predicate == null ? null : predicate.code();
    Step<Bits> step = new Step<>(op, type, like, Bits.of(Integer.SIZE, flags), code, types, values);
    if (type.isFloat() || types.get(0).isFloat()) {
      return foldInEveryMode(step);
    }
    return op == Op.INTTOPTR && step.bits(0).isTrue() ? null : run(new ConcreteMachine(), step);
  }

  private @Nullable Value<Bits> valueOf(Node[] operands, int index) {
    Node operand = operands[index];
    Type type = operand.type();
    if (operand.op() == Op.CONSTANT) {
      boolean isNumber =
          type.isInteger()
              || (type.isFloat() && type.format().isCanonical(operand.bits()).isTrue());
      return isNumber ? new Value.Number<>(operand.bits(), Bits.FALSE) : null;
    }
    boolean isPoison = operand.op() == Op.POISON;
    boolean isKnown = isPoison || operand.op() == Op.UNDEF || operand.op() == Op.NULL;
    if (!isKnown || op.isStrict() || type.kind() == Type.Kind.TARGET) {
      return null;
    }
    return operand.op() == Op.UNDEF && !type.isPointer()
        ? new Value.Number<>(Undefs.standIn(op, operands, index), Bits.FALSE)
        : Values.poisonIf(Bits.of(isPoison), Values.zero(new ConcreteMachine(), type));
  }

  private @Nullable Node foldInEveryMode(Step<Bits> step) {
    if (mayDependOnEnvironment()) {
      return null;
    }
    int inputs = modes(step.operandTypes().get(0)) & DenormalModes.DYNAMIC;
    int outputs = modes(step.type()) >> Denormals.MODE_WIDTH;
    boolean anyRounding = (flags & Flags.ROUNDING) == Flags.DYNAMIC_ROUNDING;
    Node agreed = null;
    for (Rounding rounding : anyRounding ? List.of(Rounding.values()) : NEAREST) {
      for (int input = first(inputs); input <= last(inputs); input++) {
        for (int output = first(outputs); output <= last(outputs); output++) {
          Node result = run(new ConcreteMachine(input, output, rounding), step);
          // Flushing a result is optional, but it is what the hardware would do.
          if (output != DenormalModes.IEEE && isDenormal(result)) {
            result = run(new FlushingMachine(input, output, rounding), step);
          }
          if (result == null || (agreed != null && !Node.same(agreed, result))) {
            return null;
          }
          agreed = result;
        }
      }
    }
    return agreed != null && maySetErrno(step, agreed) ? null : agreed;
  }

  /** In a strict function, a plain math call runs in whatever environment the program has set. */
  private boolean mayDependOnEnvironment() {
    boolean keepsBits = op == Op.FABS || op == Op.COPYSIGN || op == Op.IS_FPCLASS;
    return op.form() == Op.Form.INTRINSIC
        && !op.isStrict()
        && !keepsBits
        && function.attributes().has("strictfp");
  }

  /** A domain error gives NaN, and a range error a result that is not normal. */
  private boolean maySetErrno(Step<Bits> step, Node result) {
    if ((flags & Flags.ERRNO) == 0) {
      return false;
    }
    FloatFormat format = step.type().format();
    return result.op() != Op.CONSTANT
        || !(format.isNormal(result.bits()).isTrue() || result.bits().equals(step.bits(0)));
  }

  private int modes(Type type) {
    return type.isFloat() ? function.denormalModes(type.format()) : DenormalModes.IEEE;
  }

  private static int first(int mode) {
    return mode == DenormalModes.DYNAMIC ? DenormalModes.IEEE : mode;
  }

  private static int last(int mode) {
    return mode == DenormalModes.DYNAMIC ? DenormalModes.POSITIVE_ZERO : mode;
  }

  private static boolean isDenormal(@Nullable Node constant) {
    return constant != null
        && constant.op() == Op.CONSTANT
        && constant.type().format().isDenormal(constant.bits()).isTrue();
  }

  private @Nullable Node run(ConcreteMachine machine, Step<Bits> step) {
    Value<Bits> result = Meanings.apply(machine, step);
    Type type = step.type();
    if ((flags & Flags.STRICT_EXCEPTIONS) != 0 && machine.exceptions() != 0) {
      return null;
    }
    if (machine.isUndefined() || Values.anyPoison(result, Bits.FALSE).isTrue()) {
      return Constants.poison(type);
    }
    if (op.signature() == Signature.INT_CHECKED) {
      List<Value<Bits>> pair = Values.members(result);
      return Constants.composite(
          type,
          Constants.of(type.member(0), Values.bits(pair.get(0))),
          Constants.of(type.member(1), Values.bits(pair.get(1))));
    }
    return type.isPointer() ? Constants.zero(type) : Constants.of(type, Values.bits(result));
  }
}
