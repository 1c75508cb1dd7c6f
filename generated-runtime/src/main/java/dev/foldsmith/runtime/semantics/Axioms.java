package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;

/**
 * All that is assumed of {@code sin} and its like. Each is an unknown function, restricted by the
 * axioms here, which are trusted by proofs and tested against the C library.
 */
public final class Axioms<W extends Word<W>> {
  private final Machine<W> machine;
  private final FloatFormat format;
  private final W x;
  private final W y;
  private final W zero;
  private final W one;
  private final W infinity;

  /** The axioms of one call, {@code y = f(x, …)}. */
  private Axioms(Machine<W> machine, FloatFormat format, W x, W y) {
    this.machine = machine;
    this.format = format;
    this.x = x;
    this.y = y;
    this.zero = x.zero();
    this.one = format.one().asWord(x);
    this.infinity = format.infinity().asWord(x);
  }

  /** Whether f(-x) = -f(x). */
  public static boolean isOdd(Op op) {
    return switch (op) {
      case SIN, TAN, ASIN, ATAN, SINH, TANH, ERF -> true;
      default -> false;
    };
  }

  /** Whether f(-x) = f(x). */
  public static boolean isEven(Op op) {
    return op == Op.COS || op == Op.COSH;
  }

  /** The name of the unknown function behind an operation. */
  public static String functionName(Op op, FloatFormat format) {
    return op.name() + "." + format.name();
  }

  /** The 32-bit value to which the library call sets {@code errno}; zero if it leaves it alone. */
  public static <W extends Word<W>> W errno(
      Machine<W> machine, Op op, FloatFormat format, List<W> operands) {
    W none = machine.constant(Integer.SIZE, 0);
    W anyNaN = machine.constant(1, 0);
    for (W operand : operands) {
      anyNaN = anyNaN.or(format.isNaN(operand));
    }
    String name = "errno." + functionName(op, format);
    return anyNaN.pick(none, machine.unknown(name, none, arguments(op, format, operands)));
  }

  /** The result for operands that are already flushed. Which NaN it gives is unspecified. */
  static <W extends Word<W>> W apply(
      Machine<W> machine, Op op, FloatFormat format, List<W> operands) {
    List<W> arguments = arguments(op, format, operands);
    W y = machine.unknown(functionName(op, format), operands.get(0), arguments);
    new Axioms<>(machine, format, arguments.get(0), y).state(op, arguments);
    return isOdd(op)
        ? format.withSign(y, format.isSignSet(y).xor(format.isSignSet(operands.get(0))))
        : y;
  }

  /** No function tells NaNs apart, and an odd or even one is known by its positive half. */
  private static <W extends Word<W>> List<W> arguments(
      Op op, FloatFormat format, List<W> operands) {
    List<W> arguments = new ArrayList<>();
    for (W operand : operands) {
      W number = isOdd(op) || isEven(op) ? format.magnitude(operand) : operand;
      arguments.add(format.isNaN(operand).pick(format.quietNaN().asWord(operand), number));
    }
    return arguments;
  }

  private void state(Op op, List<W> arguments) {
    W never = machine.constant(1, 0);
    machine.axiom(format.isCanonical(y));
    if (isOdd(op) || isEven(op)) {
      maps(zero, isOdd(op) ? zero : one);
    }
    switch (op) {
      case SIN, COS -> {
        undefinedWhere(format.isInfinite(x));
        liesIn(format.negate(one), one);
      }
      case TAN -> undefinedWhere(format.isInfinite(x));
      case ASIN -> {
        undefinedWhere(format.isLess(one, x));
        liesIn(zero, format.powerOfTwo(1).asWord(x));
      }
      case ACOS -> {
        undefinedWhere(format.isLess(one, format.magnitude(x)));
        liesIn(zero, format.powerOfTwo(2).asWord(x));
        maps(one, zero);
      }
      case ATAN -> {
        undefinedWhere(never);
        liesIn(zero, format.powerOfTwo(1).asWord(x));
      }
      case SINH, COSH -> {
        undefinedWhere(never);
        liesIn(op == Op.SINH ? zero : one, infinity);
        maps(infinity, infinity);
      }
      case TANH, ERF -> {
        undefinedWhere(never);
        liesIn(zero, one);
        maps(infinity, one);
      }
      case EXP, EXP2, EXP10 -> {
        undefinedWhere(never);
        W negative = format.isSignSet(x);
        liesIn(negative.pick(zero, one), negative.pick(one, infinity));
        machine.axiom(format.isZero(x).implies(y.eq(one)));
        maps(infinity, infinity);
        maps(format.negate(infinity), zero);
      }
      case LOG, LOG2, LOG10 -> {
        undefinedWhere(format.isLess(x, zero));
        W small = format.isLess(x, one);
        liesIn(small.pick(format.negate(infinity), zero), small.pick(zero, infinity));
        machine.axiom(format.isZero(x).eq(y.eq(format.negate(infinity))));
        machine.axiom(x.eq(infinity).eq(y.eq(infinity)));
        maps(one, zero);
      }
      case POW -> statePower(arguments.get(1));
      default -> throw new IllegalArgumentException(op + " has no axioms");
    }
  }

  private void statePower(W exponent) {
    W isOne = x.eq(one).or(format.isZero(exponent));
    W whole = FloatMeanings.integral(machine, format, Rounding.TOWARD_ZERO, exponent);
    W negativeRoot = format.isLess(x, zero).and(format.isFinite(x)).and(whole.ne(exponent));
    W undefined = format.isUnordered(x, exponent).or(negativeRoot).andNot(isOne);
    machine.axiom(format.isNaN(y).eq(undefined));
    machine.axiom(isOne.implies(y.eq(one)));
    machine.axiom(exponent.eq(one).andNot(undefined).implies(y.eq(x)));
    machine.axiom(format.isSignSet(y).andNot(undefined).implies(format.isSignSet(x)));
  }

  /** The result is NaN for a NaN, where {@code outside} holds, and nowhere else. */
  private void undefinedWhere(W outside) {
    machine.axiom(format.isNaN(y).eq(format.isNaN(x).or(outside)));
  }

  /** A result that is not NaN lies between these, -0.0 counting as below +0.0. */
  private void liesIn(W least, W greatest) {
    machine.axiom(
        format.precedes(y, least).or(format.precedes(greatest, y)).implies(format.isNaN(y)));
  }

  private void maps(W argument, W result) {
    machine.axiom(x.eq(argument).implies(y.eq(result)));
  }
}
