package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * LLVM's folder may ignore a flag, so it cannot judge where poison arises. This does, on every
 * small input, in the words of the language reference.
 */
final class IntegerMeaningsTest {
  private static boolean fitsUnsigned(long value, int width) {
    return value >= 0 && value < 1L << width;
  }

  private static boolean fitsSigned(long value, int width) {
    return fitsUnsigned(value + (1L << (width - 1)), width);
  }

  private static long exactly(Op op, long x, long y, long amount) {
    return switch (op) {
      case ADD -> x + y;
      case SUB -> x - y;
      case MUL -> x * y;
      case SHL -> x << amount;
      case TRUNC -> x;
      default -> throw new AssertionError(op);
    };
  }

  private static boolean breaks(Op op, int flag, Bits a, Bits b, int width) {
    long x = a.unsignedLong();
    long y = b.unsignedLong();
    return switch (flag) {
      case Flags.NUW -> !fitsUnsigned(exactly(op, x, y, y), width);
      case Flags.NSW -> !fitsSigned(exactly(op, a.signedLong(), b.signedLong(), y), width);
      case Flags.EXACT ->
          switch (op) {
            case UDIV -> x % y != 0;
            case SDIV -> a.signedLong() % b.signedLong() != 0;
            default -> x % (1L << y) != 0;
          };
      case Flags.DISJOINT -> (x & y) != 0;
      case Flags.NNEG -> a.signedLong() < 0;
      case Flags.SAMESIGN -> (a.signedLong() < 0) != (b.signedLong() < 0);
      case Flags.ZERO_POISON -> x == 0;
      case Flags.MIN_POISON -> !fitsSigned(Math.abs(a.signedLong()), width);
      default -> throw new AssertionError(flag);
    };
  }

  private static Type resultType(Op op, int width) {
    return switch (op) {
      case ICMP -> Type.I1;
      case TRUNC -> Type.integer(width - 1);
      case ZEXT -> Type.I8;
      case UITOFP -> Type.HALF;
      default -> Type.integer(width);
    };
  }

  @Test
  void eachFlagGivesPoisonExactlyWhereItsPromiseIsBroken() {
    int integerFlags = (Flags.NNAN - 1) & ~(Flags.INBOUNDS | Flags.NUSW);
    for (Op op : Op.values()) {
      boolean onPointers = (op.allowedFlags() & Flags.INBOUNDS) != 0;
      for (int flag = 1; flag < Flags.NNAN && !onPointers; flag <<= 1) {
        for (int width = op == Op.TRUNC ? 2 : 1; width <= 4; width++) {
          if ((op.allowedFlags() & integerFlags & flag) != 0) {
            checkFlag(op, flag, width);
          }
        }
      }
    }
  }

  private static void checkFlag(Op op, int flag, int width) {
    Type from = Type.integer(width);
    Type to = resultType(op, width);
    for (int both = 0; both < 1 << (2 * width); both++) {
      Bits a = Bits.of(width, both);
      Bits b = Bits.of(width, both >> width);
      Bits[] operands = op.signature().operands().size() == 1 ? new Bits[] {a} : new Bits[] {a, b};
      ConcreteMachine machine = new ConcreteMachine();
      Value<Bits> plain = Meanings.apply(machine, Steps.of(op, 0, from, to, operands));
      Value<Bits> flagged = Meanings.apply(machine, Steps.of(op, flag, from, to, operands));
      if (!machine.isUndefined()) {
        assertWithMessage("%s with flag %s on %s, %s", op, flag, a, b)
            .that(Steps.isPoison(flagged))
            .isEqualTo(Steps.isPoison(plain) || breaks(op, flag, a, b, to.width()));
        assertThat(Values.bits(flagged)).isEqualTo(Values.bits(plain));
      }
    }
  }

  private static boolean isUndefined(Op op, Value<Bits> a, Value<Bits> b) {
    ConcreteMachine machine = new ConcreteMachine();
    Meanings.apply(machine, Steps.of(op, 0, Type.I8, List.of(Type.I8, Type.I8), List.of(a, b)));
    return machine.isUndefined();
  }

  private static Value<Bits> i8(int value) {
    return Steps.number(Bits.of(8, value));
  }

  @Test
  void divisionIsUndefinedWhereItCouldTrap() {
    Value<Bits> poison = Values.poisonIf(Bits.TRUE, i8(3));
    for (Op op : Op.values()) {
      if (op.signature() == Signature.INT_BINARY) {
        boolean signed = op == Op.SDIV || op == Op.SREM;
        assertThat(isUndefined(op, i8(1), i8(0))).isEqualTo(op.mayBeUndefined());
        assertThat(isUndefined(op, i8(1), poison)).isEqualTo(op.mayBeUndefined());
        assertThat(isUndefined(op, i8(-128), i8(-1))).isEqualTo(signed);
        assertThat(isUndefined(op, poison, i8(-1))).isEqualTo(signed);
        assertThat(isUndefined(op, poison, i8(2))).isFalse();
      }
    }
  }
}
