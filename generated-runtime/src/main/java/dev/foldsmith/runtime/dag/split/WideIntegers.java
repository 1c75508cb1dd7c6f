package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;

/** Computes the operations on integers of more than 64 bits, by words or by simpler operations. */
final class WideIntegers {
  private final DagBuilder builder;
  private final Members members;
  private final Words words;
  private final WideArithmetic arithmetic;
  private final WideBits bits;

  WideIntegers(DagBuilder builder, Members members) {
    this.builder = builder;
    this.members = members;
    this.words = new Words(builder, members);
    this.arithmetic = new WideArithmetic(builder, words);
    this.bits = new WideBits(builder, words);
  }

  Node split(Node node) {
    Op op = node.op();
    Type type = node.type();
    Node a = node.operand(0);
    Node b = node.operand(Math.min(1, node.operandCount() - 1));
    return switch (op) {
      case AND, OR, XOR, SELECT, FREEZE -> Groups.memberByMember(node, builder, members);
      case TRUNC -> words.join(type, words.of(a, Op.ANYEXT));
      case ZEXT, SEXT, ANYEXT -> {
        Node[] low = words.of(a, op);
        yield words.join(type, low, words.fill(low, op));
      }
      case BITCAST -> Bitcasts.split(node, builder, members);
      case ICMP -> compare(node.predicate(), members.of(a), members.of(b));
      case ADD, SUB -> arithmetic.sum(op, a, b);
      case MUL -> arithmetic.product(a, b);
      case UDIV, SDIV, UREM, SREM -> WideDivision.split(op, a, b, builder);
      case SHL, LSHR, ASHR -> bits.shift(op, a, b);
      case CTPOP -> bits.countOnes(a);
      case CTLZ, CTTZ -> bits.countZeros(op, a);
      case BSWAP, BITREVERSE -> bits.reverse(op, a);
      case FSHL, FSHR -> funnel(op, a, b, node.operand(2));
      case SMIN -> builder.select(builder.compare(Predicate.SLT, a, b), a, b);
      case SMAX -> builder.select(builder.compare(Predicate.SLT, a, b), b, a);
      case UMIN -> builder.select(builder.compare(Predicate.ULT, a, b), a, b);
      case UMAX -> builder.select(builder.compare(Predicate.ULT, a, b), b, a);
      case ABS -> WideDivision.negateIf(WideDivision.signOf(a, builder), a, builder);
      case SCMP, UCMP -> order(op == Op.SCMP ? Predicate.SLT : Predicate.ULT, a, b, type);
      case UADD_SAT -> saturate(Op.UADD_WITH_OVERFLOW, a, b, DagBuilder.constant(type, -1));
      case USUB_SAT -> saturate(Op.USUB_WITH_OVERFLOW, a, b, Constants.zero(type));
      case SADD_SAT -> saturate(Op.SADD_WITH_OVERFLOW, a, b, limitBeyond(a));
      case SSUB_SAT -> saturate(Op.SSUB_WITH_OVERFLOW, a, b, limitBeyond(a));
      case USHL_SAT -> saturateShift(Op.LSHR, a, b, DagBuilder.constant(type, -1));
      case SSHL_SAT -> saturateShift(Op.ASHR, a, b, limitBeyond(a));
      default -> WideConversions.split(node, builder);
    };
  }

  /** The highest word that differs decides, and only the top one has a sign. */
  private Node compare(Predicate predicate, Node[] a, Node[] b) {
    if (predicate == Predicate.EQ || predicate == Predicate.NE) {
      Node difference = builder.op(Op.XOR, a[0], b[0]);
      for (int i = 1; i < a.length; i++) {
        Node word = builder.cast(Op.ZEXT, builder.op(Op.XOR, a[i], b[i]), Type.I64);
        difference = builder.op(Op.OR, difference, word);
      }
      return builder.compare(predicate, difference, 0);
    }
    Predicate unsigned =
        switch (predicate) {
          case SGT -> Predicate.UGT;
          case SGE -> Predicate.UGE;
          case SLT -> Predicate.ULT;
          case SLE -> Predicate.ULE;
          default -> predicate;
        };
    Node holds = builder.compare(unsigned, a[0], b[0]);
    for (int i = 1; i < a.length; i++) {
      Node here = builder.compare(i == a.length - 1 ? predicate : unsigned, a[i], b[i]);
      holds = builder.select(builder.compare(Predicate.EQ, a[i], b[i]), holds, here);
    }
    return holds;
  }

  private Node funnel(Op op, Node high, Node low, Node amount) {
    int width = high.type().width();
    Node by =
        Integer.bitCount(width) == 1
            ? builder.op(Op.AND, amount, width - 1)
            : builder.op(Op.UREM, amount, width);
    // Shifting the other half in two steps keeps both amounts below the width.
    Node rest = builder.op(Op.SUB, DagBuilder.constant(high.type(), width - 1), by);
    boolean left = op == Op.FSHL;
    Node upper = builder.op(Op.SHL, builder.op(Op.SHL, high, left ? 0 : 1), left ? by : rest);
    Node lower = builder.op(Op.LSHR, builder.op(Op.LSHR, low, left ? 1 : 0), left ? rest : by);
    return builder.op(Op.OR, upper, lower);
  }

  private Node order(Predicate less, Node a, Node b, Type type) {
    Node above = builder.cast(Op.ZEXT, builder.compare(less, b, a), type);
    return builder.op(Op.SUB, above, builder.cast(Op.ZEXT, builder.compare(less, a, b), type));
  }

  private Node saturate(Op checked, Node a, Node b, Node limit) {
    Node[] pair = Overflows.compute(checked, a, b, builder);
    return builder.select(pair[1], limit, pair[0]);
  }

  private Node saturateShift(Op back, Node a, Node amount, Node limit) {
    Node shifted = builder.op(Op.SHL, a, amount);
    Node lostBits = builder.compare(Predicate.NE, builder.op(back, shifted, amount), a);
    return builder.select(lostBits, limit, shifted);
  }

  /** The signed extreme on the same side of zero as {@code a}. */
  private Node limitBeyond(Node a) {
    Node largest = Constants.of(a.type(), Bits.of(a.type().width(), 0).signedMax());
    return builder.op(Op.XOR, WideDivision.signOf(a, builder), largest);
  }
}
