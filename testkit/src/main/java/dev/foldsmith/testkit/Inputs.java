package dev.foldsmith.testkit;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.witness.Witness;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Draws inputs for a witness: the solver's own, then edge values, near misses, poison and noise.
 */
final class Inputs {
  private static final int COUNT = 48;

  private final Witness witness;
  private final Random random;

  Inputs(Witness witness, long seed) {
    this.witness = witness;
    this.random = new Random(seed);
  }

  List<Input> draw() {
    List<Input> inputs = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      Map<String, Value<Bits>> arguments = new LinkedHashMap<>();
      for (Node argument : witness.function().arguments()) {
        arguments.put(
            argument.name(),
            value(argument, argument.type(), witness.input(argument).iterator(), i > 0));
      }
      inputs.add(new Input(arguments, i % DenormalModes.DYNAMIC));
    }
    return inputs;
  }

  private Value<Bits> value(Node argument, Type type, Iterator<BigInteger> solved, boolean varies) {
    if (type.isAggregate()) {
      List<Value<Bits>> members = new ArrayList<>();
      for (int i = 0; i < type.length(); i++) {
        members.add(value(argument, type.member(i), solved, varies));
      }
      return new Value.Group<>(members);
    }
    Bits bits = Bits.of(Witness.asNumber(type).width(), solved.next());
    if (varies) {
      bits = withKnownBits(argument, vary(type, bits));
    }
    Bits poison = Bits.of(varies && random.nextInt(12) == 0);
    return type.isPointer()
        ? new Value.Pointer<>(
            bits, Bits.of(Value.Pointer.ALLOCATION_WIDTH, bits.isTrue() ? 1 : 0), poison)
        : new Value.Number<>(bits, poison);
  }

  private Bits vary(Type type, Bits solved) {
    int width = solved.width();
    Bits varied =
        switch (random.nextInt(6)) {
          case 0 -> solved;
          case 1 -> solved.xor(Bits.of(width, BigInteger.ONE.shiftLeft(random.nextInt(width))));
          case 2 -> Bits.of(width, new BigInteger(width, random));
          default -> type.isFloat() ? edge(type.format()) : edge(solved.zero());
        };
    return !type.isFloat() || type.format().isCanonical(varied).isTrue() ? varied : solved;
  }

  private Bits edge(Bits zero) {
    Bits small = zero.constant(random.nextInt(zero.width() + 1));
    return oneOf(
        zero,
        zero.constant(1),
        zero.allOnes(),
        zero.signedMin(),
        zero.signedMax(),
        small,
        small.negate());
  }

  private Bits edge(FloatFormat format) {
    Bits denormal = Bits.of(format.width(), 1);
    Bits magnitude =
        oneOf(
            format.zero(),
            denormal,
            format.smallestNormal(),
            format.one(),
            format.largest(),
            format.infinity(),
            format.quietNaN());
    return format.withSign(magnitude, Bits.of(random.nextBoolean()));
  }

  private Bits oneOf(Bits... options) {
    return options[random.nextInt(options.length)];
  }

  /** Chance alone would seldom meet an assumption about many bits. */
  private Bits withKnownBits(Node argument, Bits drawn) {
    Bits bits = drawn;
    for (Witness.Answer assumed : witness.assumptions()) {
      if (assumed.subject() == argument && assumed.analysis() == Analysis.ZEROS) {
        bits = bits.andNot(assumed.word());
      } else if (assumed.subject() == argument && assumed.analysis() == Analysis.ONES) {
        bits = bits.or(assumed.word());
      }
    }
    return bits;
  }
}
