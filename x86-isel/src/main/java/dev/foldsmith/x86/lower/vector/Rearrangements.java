package dev.foldsmith.x86.lower.vector;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** The operations that only move bits about. One whose operands are all in lanes stays so. */
final class Rearrangements {
  private final DagBuilder builder;
  private final LaneMoves moves;
  private final PackedValues values;

  Rearrangements(DagBuilder builder, LaneMoves moves, PackedValues values) {
    this.builder = builder;
    this.moves = moves;
    this.values = values;
  }

  /** The vector that a node makes, or null. */
  @Nullable Chunks vector(Node node) {
    Node first = node.operand(0);
    if (node.op() == Op.BITCAST && !first.type().isVector()) {
      return fromScalar(first, node.type());
    }
    if (node.op() == Op.SHUFFLE_VECTOR && values.isPacked(node.operand(1))) {
      return shuffle(node, values.of(node.operand(1), node).width);
    }
    int width = node.type().width();
    boolean fromMask = Chunks.isMask(first.type());
    if (fromMask && (node.op() == Op.SEXT || node.op() == Op.ANYEXT)) {
      return values.of(first, width, node);
    }
    if (!values.isPacked(first) && node.op() != Op.FREEZE) {
      return null;
    }
    Chunks source = values.of(first, node);
    boolean toMask = Chunks.isMask(node.type());
    return switch (node.op()) {
      case FREEZE -> toMask ? moves.settle(source) : source;
      case BITCAST -> fromMask || toMask ? null : source.as(node.type());
      case TRUNC -> toMask ? null : moves.truncate(source, width);
      case SEXT, ANYEXT, ZEXT -> fromMask ? null : moves.extend(source, width, node.op());
      case BSWAP -> swapBytes(source);
      case SHUFFLE_VECTOR -> shuffle(node, source.width);
      case INSERT_ELEMENT -> toMask ? null : insert(source, node.operand(1), node.operand(2));
      default -> null;
    };
  }

  private @Nullable Chunks fromScalar(Node scalar, Type vector) {
    Type type = scalar.type();
    return Chunks.isMask(vector) || !isWord(type)
        ? null
        : Chunks.of(vector, moves.fromScalar(scalar));
  }

  private static boolean isWord(Type type) {
    return type.isInteger() ? !Parts.isSplit(type) : type == Type.FLOAT || type == Type.DOUBLE;
  }

  /** The scalar that a node takes from its first operand, which is packed; or null. */
  @Nullable Node scalar(Node node) {
    Node vector = node.operand(0);
    Chunks source = values.of(vector, node);
    Type type = node.type();
    if (node.op() == Op.EXTRACT_ELEMENT) {
      Node index = node.operand(1);
      boolean isCheap = index.op() == Op.CONSTANT && vector.op() != Op.LOAD;
      return isCheap ? moves.lane(source, index.bits().atMost(source.lanes - 1), type) : null;
    }
    if (Chunks.isMask(vector.type())) {
      return type.isInteger() ? moves.maskBits(source, type) : null;
    }
    return isWord(type) ? moves.lane(source.registers[0], 0, type) : null;
  }

  /** Builds the shuffle that takes the first half of a vector's lanes, or the second. */
  Node half(Node vector, int which) {
    Node[] picks = new Node[(int) vector.type().length() / 2];
    for (int i = 0; i < picks.length; i++) {
      picks[i] = Constants.of(Type.I32, which * picks.length + i);
    }
    Type type = Type.vector(picks.length, vector.type().scalar());
    Node[] operands = {vector, vector, Constants.composite(type.withScalar(Type.I32), picks)};
    return builder.insert(builder.function().create(Op.SHUFFLE_VECTOR, type, 0, null, operands));
  }

  private Chunks shuffle(Node node, int width) {
    Chunks[] operands = new Chunks[2];
    Chunks result = new Chunks((int) node.type().length(), width);
    int count = (int) node.operand(0).type().length();
    for (int r = 0; r < result.registers.length; r++) {
      Shuffle shuffle = new Shuffle(moves, width);
      for (int i = 0; i < result.lanesPerRegister(); i++) {
        int pick = PackedValues.pick(node, r * result.lanesPerRegister() + i);
        if (pick >= 0) {
          int which = pick / count;
          if (operands[which] == null) {
            operands[which] = values.of(node.operand(which), width, node);
          }
          int each = operands[which].lanesPerRegister();
          shuffle.take(i, operands[which].registers[pick % count / each], pick % each);
        }
      }
      result.registers[r] = shuffle.build();
    }
    return result;
  }

  private Chunks swapBytes(Chunks vector) {
    Chunks result = new Chunks(vector.lanes, vector.width);
    int laneBytes = vector.width / Byte.SIZE;
    for (int r = 0; r < result.registers.length; r++) {
      Shuffle shuffle = new Shuffle(moves, Byte.SIZE);
      for (int i = 0; i < vector.lanesPerRegister() * laneBytes; i++) {
        shuffle.take(i, vector.registers[r], i ^ (laneBytes - 1));
      }
      result.registers[r] = shuffle.build();
    }
    return result;
  }

  private @Nullable Chunks insert(Chunks vector, Node scalar, Node index) {
    if (index.op() != Op.CONSTANT) {
      return null;
    }
    int each = vector.lanesPerRegister();
    int position = index.bits().atMost(vector.lanes - 1);
    Chunks result = new Chunks(vector.lanes, vector.width);
    System.arraycopy(vector.registers, 0, result.registers, 0, vector.registers.length);
    result.registers[position / each] =
        withLane(vector.registers[position / each], each, position % each, scalar);
    return result;
  }

  private Node withLane(Node register, int lanes, int lane, Node scalar) {
    int width = scalar.type().width();
    if (width == Short.SIZE) {
      return moves.withWord(register, lane, scalar);
    }
    if (width == Byte.SIZE) {
      int shift = lane % 2 * Byte.SIZE;
      Node word = moves.lane(register, lane / 2 * Short.SIZE, Type.I16);
      Node kept = builder.op(Op.AND, word, 0xff00 >> shift);
      // Poison must not spread to the other byte of the word.
      Node frozen = builder.op(Op.FREEZE, scalar);
      Node added = builder.op(Op.SHL, builder.cast(Op.ZEXT, frozen, Type.I16), shift);
      return moves.withWord(register, lane / 2, builder.op(Op.OR, kept, added));
    }
    Shuffle shuffle = new Shuffle(moves, width);
    for (int i = 0; i < lanes; i++) {
      shuffle.take(i, register, i);
    }
    shuffle.take(lane, moves.fromScalar(scalar), 0);
    return shuffle.build();
  }
}
