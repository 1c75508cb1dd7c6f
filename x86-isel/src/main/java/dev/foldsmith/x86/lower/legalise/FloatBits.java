package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FpClasses;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Opcodes;
import org.jspecify.annotations.Nullable;

/** Moves and inspects the bits of the formats that SSE does not compute in. */
final class FloatBits {
  private static final int WORD_BYTES = 8;

  private FloatBits() {}

  /** Returns null for what is left to the rules. */
  static @Nullable Node expand(Node node, DagBuilder builder) {
    Node first = node.operand(0);
    Type type = node.type().isFloat() ? node.type() : first.type();
    if (Conversions.isSse(type)) {
      return null;
    }
    return switch (node.op()) {
      case LOAD -> load(node, builder);
      case STORE -> store(node, builder);
      case BITCAST -> bitcast(first, node.type(), builder);
      case IS_FPCLASS -> isInClasses(first, (int) node.operand(1).bits().unsignedLong(), builder);
      case SELECT -> {
        Node ifTrue = bits(node.operand(1), builder);
        Node chosen = builder.select(first, ifTrue, bits(node.operand(2), builder));
        yield builder.cast(Op.BITCAST, chosen, type);
      }
      default -> builder.cast(Op.BITCAST, withNewSign(node, builder), type);
    };
  }

  private static Node load(Node load, DagBuilder builder) {
    Node address = load.operand(0);
    Node access =
        load.type() == Type.FP128
            ? builder.machine(Opcodes.LOAD_128, Type.FP128, Opcodes.memory(address, builder))
            : builder.load(Type.I16, address);
    access.setFlags(load.flags());
    return builder.cast(Op.BITCAST, access, load.type());
  }

  private static Node store(Node store, DagBuilder builder) {
    Node value = store.operand(0);
    Node address = store.operand(1);
    Node access =
        value.type() == Type.FP128
            ? builder.machine(Opcodes.STORE_128, Type.VOID, value, Opcodes.memory(address, builder))
            : builder.store(bits(value, builder), address);
    access.setFlags(store.flags());
    return access;
  }

  private static Node bitcast(Node value, Type to, DagBuilder builder) {
    Type from = value.type();
    if (from == to) {
      return value;
    }
    if (from.isFloat() && to.isFloat()) {
      return builder.cast(Op.BITCAST, bits(value, builder), to);
    }
    if (from == Type.X86_FP80 || to == Type.X86_FP80) {
      Node slot = builder.frameSlot(Convention.XMM_BYTES, Convention.XMM_BYTES);
      builder.store(value, slot).setFlags(Flags.VOLATILE);
      return builder.load(to, slot);
    }
    if (to == Type.FP128) {
      Node low = builder.machine(Opcodes.TO_XMM, to, builder.cast(Op.TRUNC, value, Type.I64));
      Node upper = builder.cast(Op.TRUNC, builder.op(Op.LSHR, value, Long.SIZE), Type.I64);
      return builder.machine(Opcodes.JOIN_64, to, low, builder.machine(Opcodes.TO_XMM, to, upper));
    }
    if (from == Type.FP128) {
      Node shift = Constants.of(Type.I8, WORD_BYTES);
      Node upper = lowWord(builder.machine(Opcodes.DROP_BYTES, from, value, shift), builder);
      return builder.op(Op.OR, lowWord(value, builder), builder.op(Op.SHL, upper, Long.SIZE));
    }
    return builder.machine(to.isFloat() ? Opcodes.TO_XMM : Opcodes.FROM_XMM, to, value);
  }

  private static Node lowWord(Node value, DagBuilder builder) {
    return builder.cast(Op.ZEXT, builder.machine(Opcodes.FROM_XMM, Type.I64, value), Type.I128);
  }

  private static Node withNewSign(Node node, DagBuilder builder) {
    Node bits = bits(node.operand(0), builder);
    if (node.op() == Op.FNEG) {
      return builder.op(Op.XOR, bits, signBit(bits.type(), builder));
    }
    Node magnitude = magnitude(bits, builder);
    if (node.op() == Op.FABS) {
      return magnitude;
    }
    Node sign = builder.op(Op.AND, bits(node.operand(1), builder), signBit(bits.type(), builder));
    return builder.op(Op.OR, magnitude, sign);
  }

  /** Magnitudes rise from zero through the denormals, normals and infinity to the NaNs. */
  private static Node isInClasses(Node value, int classes, DagBuilder builder) {
    FloatFormat format = value.type().format();
    Node bits = bits(value, builder);
    Node magnitude = magnitude(bits, builder);
    Bits zero = format.zero();
    Bits[] starts = {
      zero.constant(1),
      format.smallestNormal(),
      format.infinity(),
      format.infinity().plus(zero.constant(1)),
      format.quietNaN()
    };
    int[] ranges = {
      FpClasses.DENORMAL,
      FpClasses.NORMAL,
      FpClasses.INFINITY,
      FpClasses.SIGNALLING_NAN,
      FpClasses.QUIET_NAN
    };
    Node found = Constants.of(Type.I32, FpClasses.ZERO);
    for (int i = 0; i < starts.length; i++) {
      Node reaches =
          builder.compare(Predicate.UGE, magnitude, Constants.of(bits.type(), starts[i]));
      found = builder.select(reaches, Constants.of(Type.I32, ranges[i]), found);
    }
    Node wanted =
        builder.select(
            builder.compare(Predicate.SLT, bits, 0),
            Constants.of(Type.I32, classes & ~FpClasses.POSITIVE),
            Constants.of(Type.I32, classes & ~FpClasses.NEGATIVE));
    return builder.compare(Predicate.NE, builder.op(Op.AND, found, wanted), 0);
  }

  private static Node bits(Node value, DagBuilder builder) {
    return builder.cast(Op.BITCAST, value, Type.integer(value.type().width()));
  }

  private static Node signBit(Type type, DagBuilder builder) {
    return builder.op(Op.SHL, DagBuilder.constant(type, 1), type.width() - 1);
  }

  private static Node magnitude(Node bits, DagBuilder builder) {
    return builder.op(Op.AND, bits, builder.op(Op.LSHR, DagBuilder.constant(bits.type(), -1), 1));
  }
}
