package dev.foldsmith.runtime.semantics;

import static dev.foldsmith.runtime.ir.Flags.DISJOINT;
import static dev.foldsmith.runtime.ir.Flags.EXACT;
import static dev.foldsmith.runtime.ir.Flags.MIN_POISON;
import static dev.foldsmith.runtime.ir.Flags.NNEG;
import static dev.foldsmith.runtime.ir.Flags.NSW;
import static dev.foldsmith.runtime.ir.Flags.NUW;
import static dev.foldsmith.runtime.ir.Flags.SAMESIGN;
import static dev.foldsmith.runtime.ir.Flags.ZERO_POISON;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Word;
import java.util.List;

/** The meanings of the operations on integers. */
final class IntegerMeanings {
  private IntegerMeanings() {}

  static <W extends Word<W>> Value<W> unary(Step<W> step) {
    W a = step.bits(0);
    return switch (step.op()) {
      case ABS -> result(step, a.abs(), step.has(MIN_POISON).and(a.eq(a.signedMin())));
      case CTLZ -> result(step, a.leadingZeros(), step.has(ZERO_POISON).and(a.isZero()));
      case CTTZ -> result(step, a.trailingZeros(), step.has(ZERO_POISON).and(a.isZero()));
      case CTPOP -> result(step, a.countOnes());
      case BSWAP -> result(step, a.reverseBytes());
      case BITREVERSE -> result(step, a.reverseBits());
      default -> throw new AssertionError(step.op());
    };
  }

  static <W extends Word<W>> Value<W> binary(Machine<W> machine, Step<W> step) {
    W a = step.bits(0);
    W b = step.bits(1);
    return switch (step.op()) {
      case ADD -> wrapping(step, a.plus(b), a.plusOverflowsUnsigned(b), a.plusOverflowsSigned(b));
      case SUB ->
          wrapping(step, a.minus(b), a.minusOverflowsUnsigned(b), a.minusOverflowsSigned(b));
      case MUL ->
          wrapping(step, a.times(b), a.timesOverflowsUnsigned(b), a.timesOverflowsSigned(b));
      case MUL_HIGH_UNSIGNED, MUL_HIGH_SIGNED -> result(step, highProduct(step.op(), a, b));
      case UDIV, UREM, SDIV, SREM -> divide(machine, step, a, b);
      case SHL, LSHR, ASHR, USHL_SAT, SSHL_SAT ->
          Values.poisonIf(b.uge(b.bitWidth()), shift(step, a, b));
      case AND -> result(step, a.and(b));
      case OR -> result(step, a.or(b), step.has(DISJOINT).and(a.intersects(b)));
      case XOR -> result(step, a.xor(b));
      case SMIN -> result(step, a.smin(b));
      case SMAX -> result(step, a.smax(b));
      case UMIN -> result(step, a.umin(b));
      case UMAX -> result(step, a.umax(b));
      case UADD_SAT -> result(step, a.plusOverflowsUnsigned(b).pick(a.allOnes(), a.plus(b)));
      case USUB_SAT -> result(step, a.minusOverflowsUnsigned(b).pick(a.zero(), a.minus(b)));
      case SADD_SAT -> result(step, a.plusOverflowsSigned(b).pick(limitBeyond(a), a.plus(b)));
      case SSUB_SAT -> result(step, a.minusOverflowsSigned(b).pick(limitBeyond(a), a.minus(b)));
      default -> throw new AssertionError(step.op());
    };
  }

  private static <W extends Word<W>> Value<W> divide(Machine<W> machine, Step<W> step, W a, W b) {
    boolean signed = step.op() == Op.SDIV || step.op() == Op.SREM;
    // A poison operand might be the very value that traps.
    W traps = step.poison(1).or(b.isZero());
    if (signed) {
      traps = traps.or(b.isAllOnes().and(step.poison(0).or(a.eq(a.signedMin()))));
    }
    machine.undefinedIf(traps);
    W remainder = signed ? a.srem(b) : a.urem(b);
    if (step.op() == Op.UREM || step.op() == Op.SREM) {
      return result(step, remainder);
    }
    return result(step, signed ? a.sdiv(b) : a.udiv(b), step.has(EXACT).andNot(remainder.isZero()));
  }

  private static <W extends Word<W>> Value<W> shift(Step<W> step, W a, W amount) {
    if (step.op() == Op.LSHR || step.op() == Op.ASHR) {
      W shifted = step.op() == Op.LSHR ? a.lshr(amount) : a.ashr(amount);
      return result(step, shifted, step.has(EXACT).and(a.intersects(amount.lowBits())));
    }
    W shifted = a.shl(amount);
    W losesUnsigned = shifted.lshr(amount).ne(a);
    W losesSigned = shifted.ashr(amount).ne(a);
    return switch (step.op()) {
      case USHL_SAT -> result(step, losesUnsigned.pick(a.allOnes(), shifted));
      case SSHL_SAT -> result(step, losesSigned.pick(limitBeyond(a), shifted));
      default -> wrapping(step, shifted, losesUnsigned, losesSigned);
    };
  }

  static <W extends Word<W>> Value<W> funnelShift(Step<W> step) {
    W width = step.bits(2).bitWidth();
    W amount = step.bits(2).urem(width);
    W rest = width.minus(amount);
    boolean left = step.op() == Op.FSHL;
    return result(
        step, step.bits(0).shl(left ? amount : rest).or(step.bits(1).lshr(left ? rest : amount)));
  }

  static <W extends Word<W>> Value<W> compare(Step<W> step) {
    W a = step.bits(0);
    W b = step.bits(1);
    if (step.op() == Op.ICMP) {
      W signsDiffer = a.isNegative().xor(b.isNegative());
      return result(
          step, Predicates.holds(step.predicateCode(), a, b), step.has(SAMESIGN).and(signsDiffer));
    }
    W like = step.like();
    W less = step.op() == Op.SCMP ? a.slt(b) : a.ult(b);
    return result(step, less.pick(like.allOnes(), a.eq(b).pick(like.zero(), like.constant(1))));
  }

  static <W extends Word<W>> Value<W> checked(Step<W> step) {
    W a = step.bits(0);
    W b = step.bits(1);
    return switch (step.op()) {
      case UADD_WITH_OVERFLOW -> pair(step, a.plus(b), a.plusOverflowsUnsigned(b));
      case SADD_WITH_OVERFLOW -> pair(step, a.plus(b), a.plusOverflowsSigned(b));
      case USUB_WITH_OVERFLOW -> pair(step, a.minus(b), a.minusOverflowsUnsigned(b));
      case SSUB_WITH_OVERFLOW -> pair(step, a.minus(b), a.minusOverflowsSigned(b));
      case UMUL_WITH_OVERFLOW -> pair(step, a.times(b), a.timesOverflowsUnsigned(b));
      case SMUL_WITH_OVERFLOW -> pair(step, a.times(b), a.timesOverflowsSigned(b));
      default -> throw new AssertionError(step.op());
    };
  }

  static <W extends Word<W>> Value<W> resize(Step<W> step) {
    W a = step.bits(0);
    W like = step.like();
    return switch (step.op()) {
      case TRUNC ->
          wrapping(step, a.zextOrTrunc(like), a.fitsUnsigned(like).not(), a.fitsSigned(like).not());
      case ZEXT -> result(step, a.zextOrTrunc(like), step.has(NNEG).and(a.isNegative()));
      case SEXT -> result(step, a.sextOrTrunc(like));
      default -> throw new AssertionError(step.op());
    };
  }

  static <W extends Word<W>> Value<W> widenAnyhow(Machine<W> machine, Step<W> step) {
    W a = step.bits(0);
    W like = step.like();
    W upper = machine.choose(like.zero()).andNot(a.allOnes().zextOrTrunc(like));
    return result(step, a.zextOrTrunc(like).or(upper));
  }

  static <W extends Word<W>> Value<W> address(Step<W> step) {
    return result(step, step.bits(0).plus(step.bits(1).times(step.bits(2))).plus(step.bits(3)));
  }

  private static <W extends Word<W>> W highProduct(Op op, W a, W b) {
    W wide = a.constant(2 * Long.SIZE, 0);
    W product =
        op == Op.MUL_HIGH_SIGNED
            ? a.sextOrTrunc(wide).times(b.sextOrTrunc(wide))
            : a.zextOrTrunc(wide).times(b.zextOrTrunc(wide));
    return product.lshr(a.bitWidth().zextOrTrunc(wide)).zextOrTrunc(a);
  }

  /** The signed extreme on the same side of zero as {@code a}. */
  private static <W extends Word<W>> W limitBeyond(W a) {
    return a.isNegative().pick(a.signedMin(), a.signedMax());
  }

  private static <W extends Word<W>> Value<W> wrapping(
      Step<W> step, W bits, W wrapsUnsigned, W wrapsSigned) {
    return result(step, bits, step.has(NUW).and(wrapsUnsigned).or(step.has(NSW).and(wrapsSigned)));
  }

  private static <W extends Word<W>> Value<W> pair(Step<W> step, W bits, W overflowed) {
    return new Value.Group<>(List.of(result(step, bits), result(step, overflowed)));
  }

  private static <W extends Word<W>> Value<W> result(Step<W> step, W bits) {
    return new Value.Number<>(bits, step.anyOperandPoison());
  }

  private static <W extends Word<W>> Value<W> result(Step<W> step, W bits, W poison) {
    return new Value.Number<>(bits, step.anyOperandPoison().or(poison));
  }
}
