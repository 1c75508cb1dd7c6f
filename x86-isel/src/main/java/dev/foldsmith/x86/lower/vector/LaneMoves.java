package dev.foldsmith.x86.lower.vector;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.rules.instructions.PackedOpcodes;

/** Moves lanes into and out of registers, and changes their width. */
final class LaneMoves {
  // By the width of a lane, from bytes up.
  static final Opcode[] JOIN_LOW = {
    Opcodes.JOIN_8, Opcodes.JOIN_16, Opcodes.JOIN_32, Opcodes.JOIN_64
  };
  static final Opcode[] JOIN_HIGH = {
    Opcodes.pure("punpckhbw {1}, {0}", 2),
    Opcodes.pure("punpckhwd {1}, {0}", 2),
    Opcodes.pure("punpckhdq {1}, {0}", 2),
    Opcodes.pure("punpckhqdq {1}, {0}", 2)
  };
  private static final Opcode[] GREATER = {
    PackedOpcodes.PCMPGTB_IN_ORDER, PackedOpcodes.PCMPGTW_IN_ORDER, PackedOpcodes.PCMPGTD_IN_ORDER
  };

  static final Opcode PSHUFD = Opcodes.pure("pshufd {1}, {0}, {r}", 1);
  static final Opcode SHUFPS = Opcodes.pure("shufps {2}, {1}, {0}", 2);
  private static final Opcode MOVAPS = Opcodes.pure("movaps {0}, {r}", 1);
  private static final Opcode PEXTRW = Opcodes.pure("pextrw {1}, {0}, {r:k}", 1);
  private static final Opcode PINSRW = Opcodes.pure("pinsrw {2}, {1:k}, {0}", 2);
  private static final Opcode PACKSSDW = Opcodes.pure("packssdw {1}, {0}", 2);
  private static final Opcode PACKSSWB = Opcodes.pure("packsswb {1}, {0}", 2);
  private static final Opcode PACKUSWB = Opcodes.pure("packuswb {1}, {0}", 2);
  private static final Opcode PMOVMSKB = Opcodes.pure("pmovmskb {0}, {r:k}", 1);
  private static final Opcode MOVMSKPS = Opcodes.pure("movmskps {0}, {r:k}", 1);
  private static final Opcode MOVMSKPD = Opcodes.pure("movmskpd {0}, {r:k}", 1);

  // Each picks four 32-bit lanes, two bits for each.
  static final int EVEN_LANES = 0b10_00_10_00;
  static final int UPPER_HALF = 0b11_10_11_10;
  private static final int ODD_LANES_TWICE = 0b11_11_01_01;
  private static final int LOWER_HALF = 0b01_00_01_00;

  private final DagBuilder builder;

  LaneMoves(DagBuilder builder) {
    this.builder = builder;
  }

  /** 0 for bytes, up to 3 for 64 bits. */
  static int level(int width) {
    return Integer.numberOfTrailingZeros(width / Byte.SIZE);
  }

  Node apply(Opcode opcode, Node... operands) {
    return builder.machine(opcode, Chunks.REGISTER, operands);
  }

  static Node immediate(int value) {
    return Constants.of(Type.I8, value);
  }

  /** A register with this scalar at its bottom. */
  Node fromScalar(Node scalar) {
    return apply(scalar.type().isFloat() ? MOVAPS : Opcodes.TO_XMM, scalar);
  }

  /** As {@link #fromScalar}, for an operand: a floating-point value serves as it is. */
  private Node inRegister(Node scalar) {
    return scalar.type().isFloat() ? scalar : fromScalar(scalar);
  }

  /** A register with these scalars, a power of two of them, at its bottom. */
  Node fromLanes(Node[] lanes, int width) {
    boolean isConstant = true;
    boolean isSplat = true;
    for (Node lane : lanes) {
      isConstant &= lane.op() == Op.CONSTANT;
      isSplat &= Node.same(lane, lanes[0]);
    }
    if (isConstant) {
      return constant(lanes, width);
    }
    if (isSplat) {
      return splat(inRegister(lanes[0]), width);
    }
    Node[] groups = new Node[lanes.length];
    for (int i = 0; i < lanes.length; i++) {
      groups[i] = Constants.isZero(lanes[i]) ? Chunks.ZERO : inRegister(lanes[i]);
    }
    for (int step = 1, level = level(width); step < lanes.length; step *= 2, level++) {
      for (int i = 0; i < lanes.length; i += 2 * step) {
        if (groups[i] != Chunks.ZERO || groups[i + step] != Chunks.ZERO) {
          groups[i] = apply(JOIN_LOW[level], groups[i], groups[i + step]);
        }
      }
    }
    return groups[0];
  }

  /** The lanes repeat until they fill the register. */
  private static Node constant(Node[] lanes, int width) {
    Bits bits = lanes[0].bits();
    for (int i = 1; i < Chunks.BITS / width; i++) {
      bits = lanes[i % lanes.length].bits().concat(bits);
    }
    return Constants.of(Chunks.REGISTER, bits);
  }

  /** A register's lowest lane in every lane. */
  Node splat(Node register, int width) {
    Node doubled = register;
    for (int each = width; each < Integer.SIZE; each *= 2) {
      doubled = apply(JOIN_LOW[level(each)], doubled, doubled);
    }
    return apply(PSHUFD, doubled, immediate(width == Long.SIZE ? LOWER_HALF : 0));
  }

  /** A lane of a vector. Of a mask, that may be an {@code i1}. */
  Node lane(Chunks vector, int index, Type type) {
    int each = vector.lanesPerRegister();
    return lane(vector.registers[index / each], index % each * vector.width, type);
  }

  /** The scalar that starts at a bit of a register, which is a multiple of its width. */
  Node lane(Node register, int bit, Type type) {
    if (type.width() <= Short.SIZE && bit > 0) {
      Node word = builder.machine(PEXTRW, Type.I32, register, immediate(bit / Short.SIZE));
      return builder.cast(Op.TRUNC, builder.op(Op.LSHR, word, bit % Short.SIZE), type);
    }
    int first = bit / Integer.SIZE;
    Node picks = immediate(first | ((first + 1) & 3) << 2);
    if (type.isFloat()) {
      return bit == 0
          ? builder.machine(MOVAPS, type, register)
          : builder.machine(PSHUFD, type, register, picks);
    }
    Node lowest = bit == 0 ? register : apply(PSHUFD, register, picks);
    return builder.machine(Opcodes.FROM_XMM, type, lowest);
  }

  Node withWord(Node register, int index, Node word) {
    return apply(PINSRW, register, word, immediate(index));
  }

  /** The integer with a bit for each lane of a mask. */
  Node maskBits(Chunks mask, Type type) {
    if (mask.registers.length == 1 && mask.width >= Integer.SIZE) {
      return builder.machine(
          mask.width == Long.SIZE ? MOVMSKPD : MOVMSKPS, type, mask.registers[0]);
    }
    Node[] bytes = resizeMask(mask, Byte.SIZE).registers;
    Node bits = builder.machine(PMOVMSKB, type, bytes[0]);
    for (int i = 1; i < bytes.length; i++) {
      Node more = builder.machine(PMOVMSKB, type, bytes[i]);
      bits = builder.op(Op.OR, bits, builder.op(Op.SHL, more, (long) i * Chunks.BITS / Byte.SIZE));
    }
    return bits;
  }

  /** Makes each lane all ones or all zeros, which one that is poison need not be. */
  Chunks settle(Chunks mask) {
    Chunks settled = new Chunks(mask.lanes, mask.width);
    Opcode greater = GREATER[level(Math.min(mask.width, Integer.SIZE))];
    for (int i = 0; i < settled.registers.length; i++) {
      Node signs = apply(greater, Chunks.ZERO, mask.registers[i]);
      settled.registers[i] =
          mask.width == Long.SIZE ? apply(PSHUFD, signs, immediate(ODD_LANES_TWICE)) : signs;
    }
    return settled;
  }

  Chunks resizeMask(Chunks mask, int width) {
    Chunks resized = extend(mask, width, Op.ANYEXT);
    while (resized.width > width) {
      resized = halve(resized, PACKSSWB);
    }
    return resized;
  }

  /** {@code ANYEXT} repeats each lane, which is how a mask grows. */
  Chunks extend(Chunks vector, int width, Op extension) {
    if (vector.width >= width) {
      return vector;
    }
    Chunks wider = new Chunks(vector.lanes, 2 * vector.width);
    int level = level(vector.width);
    Node upper = Chunks.ZERO;
    for (int i = 0; i < wider.registers.length; i++) {
      Node lower = vector.registers[i / 2];
      if (i % 2 == 0 && extension != Op.ZEXT) {
        upper = extension == Op.SEXT ? apply(GREATER[level], Chunks.ZERO, lower) : lower;
      }
      wider.registers[i] = apply((i % 2 == 0 ? JOIN_LOW : JOIN_HIGH)[level], lower, upper);
    }
    return extend(wider, width, extension);
  }

  /** Packing saturates, so the lanes are first brought into the range of the narrow type. */
  Chunks truncate(Chunks vector, int width) {
    Chunks rest = vector.width == Long.SIZE ? halve(vector, PACKUSWB) : vector;
    if (rest.width == width) {
      return rest;
    }
    Chunks clean = new Chunks(rest.lanes, rest.width);
    Node lowByte = constant(new Node[] {Constants.of(Type.integer(rest.width), 0xff)}, rest.width);
    Node half = immediate(Short.SIZE);
    for (int i = 0; i < rest.registers.length; i++) {
      Node register = rest.registers[i];
      clean.registers[i] =
          width == Byte.SIZE
              ? apply(PackedOpcodes.AND_BITS, register, lowByte)
              : apply(PackedOpcodes.PSRAD_BY, apply(PackedOpcodes.PSLLD_BY, register, half), half);
    }
    while (clean.width > width) {
      clean = halve(clean, PACKUSWB);
    }
    return clean;
  }

  private Chunks halve(Chunks vector, Opcode toBytes) {
    Chunks narrower = new Chunks(vector.lanes, vector.width / 2);
    for (int i = 0; i < narrower.registers.length; i++) {
      Node low = vector.registers[2 * i];
      Node high = vector.registers[Math.min(2 * i + 1, vector.registers.length - 1)];
      narrower.registers[i] =
          vector.width == Long.SIZE
              ? apply(SHUFPS, low, high, immediate(EVEN_LANES))
              : apply(vector.width == Integer.SIZE ? PACKSSDW : toBytes, low, high);
    }
    return narrower;
  }
}
