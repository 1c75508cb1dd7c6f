package dev.foldsmith.runtime.combine.values;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies what a mask, a shift or a truncation reads, knowing which bits it throws away. A value
 * that only the root reads is built again without its flags, since its other bits may change; a
 * shared one can only be bypassed.
 */
public final class DemandedBits {
  private static final int MAX_DEPTH = 5;

  private final Edits editor;
  private final Facts facts;

  public DemandedBits(Edits editor) {
    this.editor = editor;
    this.facts = editor.facts();
  }

  /** For a {@code trunc}, a shift, an {@code and} or an {@code or}. */
  public boolean simplify(Node root) {
    boolean dropsBits = root.op() == Op.TRUNC || root.operand(1).splat() != null;
    Node simpler = dropsBits ? withSimplerOperand(root, Bits.of(root.type().width(), -1), 0) : null;
    if (simpler != null) {
      editor.replace(root, simpler);
    }
    return simpler != null;
  }

  /** A simpler value that has the same demanded bits, if there is one. */
  private @Nullable Node simpler(Node value, Bits demanded, int depth) {
    if (value.id() < 0 || depth > MAX_DEPTH || demanded.isAllOnes().isTrue()) {
      return null;
    }
    Bits ones = facts.answer(Analysis.ONES, value);
    if (demanded.isSubsetOf(ones.or(facts.answer(Analysis.ZEROS, value))).isTrue()) {
      return constant(value.type(), ones);
    }
    Node operand = bypassed(value, demanded);
    return operand != null || !value.hasOneUse()
        ? operand
        : withSimplerOperand(value, demanded, depth);
  }

  /** What lies behind an operation that changes no demanded bit. */
  private @Nullable Node bypassed(Node value, Bits demanded) {
    switch (value.op()) {
      case AND, OR, XOR, ADD, SUB -> {
        if (changesNothing(value, 1, demanded)) {
          return value.operand(0);
        }
        return value.op() != Op.SUB && changesNothing(value, 0, demanded) ? value.operand(1) : null;
      }
      case ASHR -> {
        Node inner = value.operand(0);
        Bits amount = amountOf(value);
        boolean restores =
            amount != null
                && inner.op() == Op.SHL
                && amount.equals(amountOf(inner))
                && !demanded.intersects(amount.highBits()).isTrue();
        return restores ? inner.operand(0) : null;
      }
      default -> {
        return null;
      }
    }
  }

  private boolean changesNothing(Node value, int index, Bits demanded) {
    Node operand = value.operand(index);
    Node other = value.operand(1 - index);
    return switch (value.op()) {
      case AND -> demanded.isSubsetOf(ones(operand).or(zeros(other))).isTrue();
      case OR -> demanded.isSubsetOf(zeros(operand).or(ones(other))).isTrue();
      case XOR -> demanded.isSubsetOf(zeros(operand)).isTrue();
      default -> withCarries(demanded).isSubsetOf(zeros(operand)).isTrue();
    };
  }

  private @Nullable Node withSimplerOperand(Node value, Bits demanded, int depth) {
    return switch (value.op()) {
      case AND, OR, XOR -> ofBitwise(value, demanded, depth);
      case ADD, SUB, MUL -> ofEither(value, 0, withCarries(demanded), depth);
      case SELECT -> ofEither(value, 1, demanded, depth);
      case SHL, LSHR, ASHR -> ofShift(value, demanded, depth);
      case TRUNC, ZEXT, SEXT -> ofCast(value, demanded, depth);
      default -> null;
    };
  }

  private @Nullable Node ofBitwise(Node value, Bits demanded, int depth) {
    Bits mask = value.operand(1).splat();
    if (mask == null) {
      return ofEither(value, 0, demanded, depth);
    }
    // A not is simpler than any other xor.
    boolean isNot = value.op() == Op.XOR && demanded.isSubsetOf(mask).isTrue();
    Bits least = isNot ? mask.allOnes() : mask.and(demanded);
    if (!least.equals(mask)) {
      return rebuilt(value, 1, constant(value.type(), least));
    }
    Bits read =
        switch (value.op()) {
          case AND -> mask;
          case OR -> demanded.andNot(mask);
          default -> demanded;
        };
    return rebuilt(value, 0, simpler(value.operand(0), read, depth + 1));
  }

  /** Tries operand {@code first}, and then the one after it. */
  private @Nullable Node ofEither(Node value, int first, Bits demanded, int depth) {
    Node operand = simpler(value.operand(first), demanded, depth + 1);
    return operand != null
        ? rebuilt(value, first, operand)
        : rebuilt(value, first + 1, simpler(value.operand(first + 1), demanded, depth + 1));
  }

  private @Nullable Node ofShift(Node value, Bits demanded, int depth) {
    Bits amount = amountOf(value);
    if (amount == null) {
      return null;
    }
    Bits read = value.op() == Op.SHL ? demanded.lshr(amount) : demanded.shl(amount);
    if (value.op() == Op.ASHR && !demanded.intersects(amount.highBits()).isTrue()) {
      int exact = value.flags() & Flags.EXACT;
      return build(value, Op.LSHR, exact, value.operand(0), value.operand(1));
    } else if (value.op() == Op.ASHR) {
      read = read.or(read.signedMin());
    }
    return rebuilt(value, 0, simpler(value.operand(0), read, depth + 1));
  }

  private @Nullable Node ofCast(Node value, Bits demanded, int depth) {
    Node source = value.operand(0);
    Bits read = demanded.zextOrTrunc(source.type().width());
    if (value.op() == Op.SEXT) {
      if (read.zextOrTrunc(demanded).equals(demanded)) {
        return build(value, Op.ZEXT, 0, source);
      }
      read = read.or(read.signedMin());
    }
    return rebuilt(value, 0, simpler(source, read, depth + 1));
  }

  private @Nullable Node rebuilt(Node value, int index, @Nullable Node operand) {
    if (operand == null) {
      return null;
    }
    return build(value, value.op(), 0, operandsWith(value, index, operand));
  }

  /** A node's operands, with another in one place. */
  static Node[] operandsWith(Node value, int index, Node operand) {
    Node[] operands = new Node[value.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = i == index ? operand : value.operand(i);
    }
    return operands;
  }

  private Node build(Node old, Op op, int flags, Node... operands) {
    return editor.builder().build(old, op, old.type(), flags, null, operands);
  }

  /** The constant amount of a shift, if it is below the width. */
  static @Nullable Bits amountOf(Node shift) {
    Bits amount = shift.operand(1).splat();
    return amount != null && amount.atMost(amount.width()) < amount.width() ? amount : null;
  }

  /** The demanded bits and all below them, from which a carry may come. */
  private static Bits withCarries(Bits demanded) {
    return demanded.leadingZeros().highBits().not();
  }

  static Node constant(Type type, Bits bits) {
    Node lane = Constants.of(type.scalar(), bits);
    return type.isVector() ? Constants.splat(type, lane) : lane;
  }

  private Bits zeros(Node value) {
    return facts.answer(Analysis.ZEROS, value);
  }

  private Bits ones(Node value) {
    return facts.answer(Analysis.ONES, value);
  }
}
