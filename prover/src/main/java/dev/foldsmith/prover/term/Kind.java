package dev.foldsmith.prover.term;

import dev.foldsmith.runtime.number.Bits;
import java.util.List;

/** What a term computes. */
public enum Kind {
  /** Its detail is a {@link Bits} of the greatest width, to be truncated to the actual one. */
  CONSTANT,
  VARIABLE,
  NOT,
  AND,
  OR,
  XOR,
  PLUS,
  MINUS,
  TIMES,
  TIMES_OVERFLOWS,
  UDIV,
  UREM,
  SHL,
  LSHR,
  ASHR,
  EQ,
  ULT,
  SLT,
  PICK,
  /** Extends with zeros, or truncates. */
  RESIZE,
  SIGNED_RESIZE,
  /** Its detail is the lowest bit taken. */
  EXTRACT,
  CONCAT,
  COUNT_ONES,
  LEADING_ZEROS,
  TRAILING_ZEROS,
  REVERSE_BITS,
  REVERSE_BYTES,
  /** IEEE arithmetic. Its detail is a {@link FloatCall}. */
  FLOAT,
  /** An uninterpreted function. Its detail is the function's name. */
  UNKNOWN;

  public boolean isCommutative() {
    return switch (this) {
      case AND, OR, XOR, PLUS, TIMES, TIMES_OVERFLOWS, EQ -> true;
      default -> false;
    };
  }

  /** Whether the low bits of the result depend on the low bits of the operands alone. */
  boolean ignoresHighBits() {
    return switch (this) {
      case NOT, AND, OR, XOR, PLUS, MINUS, TIMES -> true;
      default -> false;
    };
  }

  Bits evaluate(int width, Object detail, List<Bits> operands) {
    Bits a = operands.get(0);
    Bits b = operands.get(operands.size() - 1);
    return switch (this) {
      case NOT -> a.not();
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      case PLUS -> a.plus(b);
      case MINUS -> a.minus(b);
      case TIMES -> a.times(b);
      case TIMES_OVERFLOWS -> a.timesOverflowsUnsigned(b);
      case UDIV -> a.udiv(b);
      case UREM -> a.urem(b);
      case SHL -> a.shl(b);
      case LSHR -> a.lshr(b);
      case ASHR -> a.ashr(b);
      case EQ -> a.eq(b);
      case ULT -> a.ult(b);
      case SLT -> a.slt(b);
      case PICK -> a.pick(operands.get(1), b);
      case RESIZE -> a.zextOrTrunc(width);
      case SIGNED_RESIZE -> a.sextOrTrunc(width);
      case EXTRACT -> a.extract((Integer) detail + width - 1, (Integer) detail);
      case CONCAT -> a.concat(b);
      case COUNT_ONES -> a.countOnes();
      case LEADING_ZEROS -> a.leadingZeros();
      case TRAILING_ZEROS -> a.trailingZeros();
      case REVERSE_BITS -> a.reverseBits();
      case REVERSE_BYTES -> a.reverseBytes();
      case FLOAT -> ((FloatCall) detail).evaluate(operands);
      case CONSTANT, VARIABLE, UNKNOWN -> throw new IllegalStateException(this + " has no formula");
    };
  }
}
