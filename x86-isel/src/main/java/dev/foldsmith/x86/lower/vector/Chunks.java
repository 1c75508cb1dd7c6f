package dev.foldsmith.x86.lower.vector;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;

/**
 * A vector in XMM registers, each of which is a node of type {@code fp128}. A short vector has
 * garbage above its lanes. A vector of {@code i1} is a <em>mask</em>: it has lanes of any width,
 * each all ones or all zeros.
 */
final class Chunks {
  static final int BITS = 128;
  static final Type REGISTER = Type.FP128;
  static final Node ZERO = Constants.zero(REGISTER);

  private static final int MOST_LANES = 64;

  final int lanes;

  /** The bits of each lane. */
  final int width;

  final Node[] registers;

  /** The registers are still to be filled in. */
  Chunks(int lanes, int width) {
    this.lanes = lanes;
    this.width = width;
    registers = new Node[Math.max(1, lanes * width / BITS)];
  }

  /** A vector that is no mask, and fits one register. */
  static Chunks of(Type type, Node register) {
    Chunks chunks = forType(type);
    chunks.registers[0] = register;
    return chunks;
  }

  static Chunks forType(Type type) {
    return new Chunks((int) type.length(), usualWidth(type));
  }

  /** The same bits as another type, which is no mask. */
  Chunks as(Type type) {
    Chunks same = forType(type);
    System.arraycopy(registers, 0, same.registers, 0, registers.length);
    return same;
  }

  int lanesPerRegister() {
    return Math.min(lanes, BITS / width);
  }

  static boolean canHold(Type type) {
    if (!type.isVector()
        || type.length() < 2
        || type.length() > MOST_LANES
        || Long.bitCount(type.length()) != 1) {
      return false;
    }
    Type lane = type.scalar();
    return lane.isInteger()
        ? lane == Type.I1
            || lane == Type.I8
            || lane == Type.I16
            || lane == Type.I32
            || lane == Type.I64
        : lane == Type.FLOAT || lane == Type.DOUBLE;
  }

  static boolean holdsNumbers(Type type) {
    return canHold(type) && !isMask(type);
  }

  static boolean isMask(Type type) {
    return type.scalar() == Type.I1;
  }

  /** Whether the ABI passes it just as it is held, and so as it does an {@code fp128}. */
  static boolean isOneRegister(Type type) {
    return holdsNumbers(type) && bits(type) <= BITS;
  }

  static int bits(Type vector) {
    return (int) vector.length() * vector.width();
  }

  /** A mask that nothing gives a width fills one register, if it can. */
  static int usualWidth(Type type) {
    return isMask(type) ? Math.max(Byte.SIZE, BITS / (int) type.length()) : type.width();
  }
}
