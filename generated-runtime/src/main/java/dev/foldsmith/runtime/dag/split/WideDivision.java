package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** Long division without a loop, for the widths that the target has no library function for. */
final class WideDivision {
  /** Two digits fit a word, so that one machine division estimates a digit of the quotient. */
  private static final int DIGIT = Parts.WORD / 2;

  /** It takes nodes by the square of its digits. */
  private static final int MAX_WIDTH = 64 * Parts.WORD;

  private WideDivision() {}

  static Node split(Op op, Node a, Node b, DagBuilder builder) {
    Type type = a.type();
    if (type.width() > MAX_WIDTH) {
      throw builder.unsupported("a division of " + type);
    }
    boolean signed = op == Op.SDIV || op == Op.SREM;
    Type whole = Words.wholeWords(type.width());
    if (whole != type) {
      Op widen = signed ? Op.SEXT : Op.ZEXT;
      Node result = builder.op(op, builder.cast(widen, a, whole), builder.cast(widen, b, whole));
      return builder.cast(Op.TRUNC, result, type);
    }
    if (!signed) {
      return unsigned(op == Op.UDIV, a, b, builder);
    }
    Node signOfA = signOf(a, builder);
    Node signOfB = signOf(b, builder);
    Node magnitude =
        builder.op(
            op == Op.SDIV ? Op.UDIV : Op.UREM,
            negateIf(signOfA, a, builder),
            negateIf(signOfB, b, builder));
    Node sign = op == Op.SDIV ? builder.op(Op.XOR, signOfA, signOfB) : signOfA;
    return negateIf(sign, magnitude, builder);
  }

  /** All ones if the value is negative, else zero. */
  static Node signOf(Node value, DagBuilder builder) {
    return builder.op(Op.ASHR, value, value.type().width() - 1);
  }

  static Node negateIf(Node sign, Node value, DagBuilder builder) {
    return builder.op(Op.SUB, builder.op(Op.XOR, value, sign), sign);
  }

  /**
   * Both numbers are shifted until the divisor's top bit is set. An estimate from the top digits is
   * then at most two too large.
   */
  private static Node unsigned(boolean wantsQuotient, Node a, Node b, DagBuilder builder) {
    Type type = a.type();
    int width = type.width();
    Type roomy = Type.integer(width + Parts.WORD);
    Node shift = builder.op(Op.CTLZ, b);
    Node divisor = builder.cast(Op.ZEXT, builder.op(Op.SHL, b, shift), roomy);
    Node leadingDigit = wordAt(divisor, width - DIGIT, builder);
    Node digits = builder.op(Op.SHL, a, shift);
    Node rest = builder.cast(Op.ZEXT, builder.op(Op.FSHL, Constants.zero(type), a, shift), roomy);
    Node quotient = Constants.zero(type);
    for (int at = width - DIGIT; at >= 0; at -= DIGIT) {
      Node next = builder.op(Op.AND, wordAt(digits, at, builder), (1L << DIGIT) - 1);
      rest = builder.op(Op.OR, builder.op(Op.SHL, rest, DIGIT), builder.cast(Op.ZEXT, next, roomy));
      Node estimate = builder.op(Op.UDIV, wordAt(rest, width - DIGIT, builder), leadingDigit);
      Node digit = builder.op(Op.UMIN, estimate, (1L << DIGIT) - 1);
      Node taken = builder.op(Op.MUL, builder.cast(Op.ZEXT, digit, roomy), divisor);
      rest = builder.op(Op.SUB, rest, taken);
      for (int correction = 0; correction < 2; correction++) {
        Node overdrawn = signOf(rest, builder);
        rest = builder.op(Op.ADD, rest, builder.op(Op.AND, divisor, overdrawn));
        digit = builder.op(Op.ADD, digit, wordAt(overdrawn, 0, builder));
      }
      Node placed = builder.op(Op.SHL, builder.cast(Op.ZEXT, digit, type), at);
      quotient = builder.op(Op.OR, quotient, placed);
    }
    return wantsQuotient
        ? quotient
        : builder.op(Op.LSHR, builder.cast(Op.TRUNC, rest, type), shift);
  }

  private static Node wordAt(Node value, int bit, DagBuilder builder) {
    return builder.cast(Op.TRUNC, builder.op(Op.LSHR, value, bit), Type.I64);
  }
}
