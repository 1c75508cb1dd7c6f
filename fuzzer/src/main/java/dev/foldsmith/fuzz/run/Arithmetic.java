package dev.foldsmith.fuzz.run;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.semantics.Meanings;
import dev.foldsmith.runtime.semantics.Step;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@link Meanings} to scalars. For an original program it takes every choice, and so gives
 * all that is allowed. For a rewritten one it takes random choices, and so gives one real outcome.
 */
final class Arithmetic {
  private static final int EVERY_EXCEPTION = (1 << FpExceptions.WIDTH) - 1;
  private static final int MOST_COMBINATIONS = 16;
  private static final int POISON_FLAGS = ~(Flags.NSZ | Flags.LICENCES | Flags.STRICT_MODES);

  private final Environment environment;
  private final @Nullable Random random;
  private final boolean isHardware;

  private int required;
  private int allowed;

  /** What every evaluation of the current operation has raised. */
  private int common;

  Arithmetic(Environment environment, @Nullable Random random, boolean isHardware) {
    this.environment = environment;
    this.random = random;
    this.isHardware = isHardware;
  }

  boolean isConcrete() {
    return random != null;
  }

  /** One read of undef, or of frozen poison. */
  Possible any(Type scalar) {
    if (random == null) {
      return Possible.ANY;
    }
    int width = Scalars.width(scalar);
    return Possible.of(Bits.of(width, new BigInteger(width, random)));
  }

  Possible freeze(Possible value, Type scalar) {
    if (!value.isListed()) {
      return any(scalar);
    }
    return random == null ? value : value.sample(1, random);
  }

  /** A sample follows only two reads of each value, so that all it holds is sure to be possible. */
  List<Possible> thin(List<Possible> scalars) {
    if (random == null) {
      return scalars;
    } else if (scalars.contains(Possible.ANY)) {
      throw Undefined.lostTrack();
    }
    Random chooser = random;
    return scalars.stream().map(scalar -> scalar.sample(2, chooser)).toList();
  }

  Outcome finish(Memory memory, boolean isStrict) {
    return new Outcome(memory, required, isStrict ? allowed : EVERY_EXCEPTION);
  }

  Possible apply(Op op, Type type, int flags, Possible... operands) {
    List<Type> types = Collections.nCopies(operands.length, type);
    return apply(new Operation(op, type, flags, null, types, 0), List.of(operands));
  }

  Possible apply(Operation operation, List<Possible> operands) {
    boolean isOpen =
        operands.contains(Possible.ANY)
            || operands.stream().mapToInt(each -> each.numbers().size()).reduce(1, (a, b) -> a * b)
                > MOST_COMBINATIONS
            || (random == null && operation.isLoose());
    if (isOpen) {
      return open(operation, operands);
    }
    common = EVERY_EXCEPTION;
    Possible result = onEach(operation, operands, new ArrayList<>());
    if (isHardware && Hardware.departs(operation, operands, result, environment)) {
      return open(operation, operands);
    }
    allowed |= isHardware ? Hardware.spuriousExceptions(operation) : 0;
    boolean reports = (operation.flags() & (Flags.STRICT_EXCEPTIONS | Flags.MAY_TRAP)) != 0;
    if (operation.op().isStrict() && (!reports || result == Possible.POISON)) {
      allowed = EVERY_EXCEPTION;
    } else if ((operation.flags() & Flags.STRICT_EXCEPTIONS) != 0) {
      required |= common;
    }
    return result;
  }

  private Possible open(Operation operation, List<Possible> operands) {
    Op op = operation.op();
    if (op.mayBeUndefined()) {
      Bits divisor = operands.get(1).exact();
      Undefined.unless(divisor.isTrue() && !divisor.isAllOnes().isTrue(), "a division may trap");
    }
    allowed |= op.isStrict() ? EVERY_EXCEPTION : 0;
    boolean mayBePoison =
        switch (op) {
          case SHL, LSHR, ASHR, USHL_SAT, SSHL_SAT ->
              !operands.get(1).isExact()
                  || operands.get(1).exact().uge(operands.get(1).exact().bitWidth()).isTrue();
          case FPTOUI, FPTOSI, STRICT_FPTOUI, STRICT_FPTOSI -> true;
          default -> false;
        };
    return mayBePoison
            || (operation.flags() & POISON_FLAGS) != 0
            || operands.contains(Possible.POISON)
        ? Possible.POISON
        : Possible.ANY;
  }

  /** The results for every way to go on from the operands that have been picked. */
  private Possible onEach(Operation operation, List<Possible> operands, List<Value<Bits>> picked) {
    int index = picked.size();
    if (index == operands.size()) {
      return underEachChoice(operation, operation.step(List.copyOf(picked)));
    }
    boolean isPoison = operands.get(index) == Possible.POISON;
    Bits zero = Bits.of(operation.operandTypes().get(index).width(), 0);
    Possible all = null;
    for (Bits number : isPoison ? List.of(zero) : operands.get(index).numbers()) {
      picked.add(new Value.Number<>(number, Bits.of(isPoison)));
      Possible result = onEach(operation, operands, picked);
      all = all == null ? result : all.or(result);
      picked.remove(index);
    }
    return requireNonNull(all);
  }

  private Possible underEachChoice(Operation operation, Step<Bits> step) {
    Choices first = new Choices(environment, random == null ? 0 : random.nextInt());
    Possible all = evaluate(operation, step, first);
    if (random == null && first.combinations() > 1 && choicesMayMatter(operation, all)) {
      for (int unusual = 1; unusual < first.combinations(); unusual++) {
        all = all.or(evaluate(operation, step, new Choices(environment, unusual)));
      }
    }
    return all;
  }

  /** Most choices are of a NaN or of a flush. */
  private static boolean choicesMayMatter(Operation operation, Possible usual) {
    Type type = operation.type();
    return (operation.flags() & Flags.NSZ) != 0
        || operation.op().signature() == Signature.FP_TERNARY
        || (type.isFloat() && usual.isExact() && !type.format().isNormal(usual.exact()).isTrue());
  }

  private Possible evaluate(Operation operation, Step<Bits> step, Choices machine) {
    Value<Bits> result = Meanings.apply(machine, step);
    Undefined.unless(!machine.isUndefined(), "a division traps");
    common &= machine.exceptions();
    allowed |= machine.exceptions();
    if (result instanceof Value.Group) {
      result = Values.members(result).get(operation.field());
    }
    return Values.anyPoison(result, Bits.FALSE).isTrue()
        ? Possible.POISON
        : Possible.of(Values.bits(result));
  }
}
