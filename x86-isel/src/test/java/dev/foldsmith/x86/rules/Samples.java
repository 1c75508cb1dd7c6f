package dev.foldsmith.x86.rules;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode.Role;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import java.math.BigInteger;
import java.util.Random;

/** Draws states: edge and random values, with garbage wherever an instruction must not look. */
final class Samples {
  /** CF, PF, ZF, SF and OF. */
  static final int MODELLED_FLAGS = 0x8c5;

  static final int DENORMALS_ARE_ZERO = 1 << 6;
  static final int ROUNDING_SHIFT = 13;
  static final int FLUSH_TO_ZERO = 1 << 15;

  private static final int MXCSR_MASKS = 0x1f80;
  private static final int X87_CONTROL = 0x37f;

  private final Random random;

  Samples(long seed) {
    random = new Random(seed);
  }

  State draw(Variant variant, int number) {
    State state = new State(new byte[State.SIZE]);
    random.nextBytes(state.bytes());
    state.write(State.FLAGS, word(random.nextInt() & MODELLED_FLAGS));
    state.write(State.VARIANT, word(number));
    state.write(State.TAKEN, word(0));
    state.write(State.TRAPPED, word(0));
    Op op = variant.meaning.body().op();
    environment(state, State.ENVIRONMENT, op.isStrict(), op == Op.GET_FPENV);
    Bits previous = Bits.FALSE;
    for (int index : variant.operands().toArray()) {
      Role role = variant.described(index).role();
      if (variant.pointsToMemory(index)) {
        state.write(variant.offset(index), word(Variant.MEMORY_ADDRESS));
      } else if (role == Role.IMMEDIATE) {
        previous = variant.immediate(index);
      } else if (role != Role.GLUED) {
        previous = value(variant.type(index), previous);
        state.write(variant.offset(index), previous);
      }
    }
    for (Expr.Operation effect : variant.meaning.effects()) {
      if (effect.op() == Op.PLAIN_LOAD) {
        state.write(State.MEMORY, value(variant.meaning.typeOf(effect), previous));
      } else if (effect.op() == Op.SET_FPENV) {
        environment(state, State.MEMORY, true, true);
      }
    }
    return state;
  }

  /** Any denormal modes, with no exception raised and an empty x87 stack. */
  private void environment(State state, int offset, boolean rounds, boolean unmasks) {
    state.write(offset, Bits.of(256, X87_CONTROL & ~(unmasks ? random.nextInt(64) : 0)));
    state.write(offset + State.X87_TAGS, Bits.of(16, -1));
    int flushing = random.nextInt() & (DENORMALS_ARE_ZERO | FLUSH_TO_ZERO);
    int rounding = rounds ? random.nextInt(4) << ROUNDING_SHIFT : 0;
    state.write(offset + State.MXCSR, Bits.of(32, MXCSR_MASKS | flushing | rounding));
  }

  private Bits value(Type type, Bits previous) {
    if (previous.width() == type.width() && random.nextInt(8) == 0) {
      return previous;
    }
    return type.isFloat() ? number(type.format()) : integer(type.width());
  }

  private Bits integer(int width) {
    Bits zero = Bits.of(width, 0);
    Bits power = zero.constant(1).shl(zero.constant(random.nextInt(width)));
    Bits small = zero.constant(random.nextInt(2 * width + 2));
    return oneOf(
        zero,
        zero.allOnes(),
        zero.signedMin(),
        zero.signedMax(),
        small,
        small.negate(),
        power,
        power.minus(zero.constant(1)),
        noise(width),
        noise(width));
  }

  private Bits number(FloatFormat format) {
    Bits fraction = noise(format.precision() - 1).zextOrTrunc(format.width());
    Bits limit = format.powerOfTwo(random.nextBoolean() ? Integer.SIZE - 1 : Long.SIZE - 1);
    Bits magnitude =
        oneOf(
            format.zero(),
            fraction.constant(1),
            fraction,
            format.smallestNormal(),
            format.smallestNormal().or(fraction),
            format.one(),
            format.one().or(fraction),
            format.powerOfTwo(random.nextInt(140) - 70).or(fraction),
            limit,
            format.powerOfTwo(random.nextInt(64)).or(fraction),
            format.largest(),
            format.infinity(),
            format.quietNaN(),
            format.infinity().or(fraction));
    return format.withSign(magnitude, Bits.of(random.nextBoolean()));
  }

  private Bits noise(int width) {
    return Bits.of(width, new BigInteger(width, random));
  }

  private Bits oneOf(Bits... options) {
    return options[random.nextInt(options.length)];
  }

  private static Bits word(long value) {
    return Bits.of(Long.SIZE, value);
  }
}
