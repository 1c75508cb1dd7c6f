package dev.foldsmith.x86.lower.vector;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Gives each vector in the form that its user wants. One that is <em>packed</em> has been computed
 * in registers, and its node will go. Any other keeps its node, which legalisation splits.
 */
final class PackedValues {
  /** How far back a lane is traced through insertions and shuffles. */
  private static final int REACH = 128;

  private static final int FEW_LANES = 4;

  private final DagBuilder builder;
  private final LaneMoves moves;
  private final IdentityHashMap<Node, Chunks> packed = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Chunks> gathered = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Node> unpacked = new IdentityHashMap<>();
  private final List<Node> replaced = new ArrayList<>();

  PackedValues(DagBuilder builder, LaneMoves moves) {
    this.builder = builder;
    this.moves = moves;
  }

  void define(Node node, Chunks chunks) {
    packed.put(node, chunks);
    replaced.add(node);
  }

  boolean isPacked(Node node) {
    return packed.containsKey(node);
  }

  /** Whether a few lanes have just been computed one by one, and for this user alone. */
  boolean isBetterInLanes(Node value, Node user) {
    return !isPacked(value)
        && value.block() == user.block()
        && value.hasOneUse()
        && value.type().length() <= FEW_LANES
        && value.op().signature() == Signature.INT_BINARY;
  }

  /** The registers for a vector; for a mask, at whatever width it has. Builds before the user. */
  Chunks of(Node value, Node user) {
    Chunks known = packed.containsKey(value) ? packed.get(value) : gathered.get(value);
    if (known == null && value.id() < 0) {
      builder.before(user);
      return gather(value, Chunks.usualWidth(value.type()));
    }
    if (known == null) {
      // Where it is defined, which is often outside the loop that uses it.
      builder.before(after(value));
      known = gather(value, Chunks.usualWidth(value.type()));
      gathered.put(value, known);
    }
    builder.before(user);
    return known;
  }

  /** As {@link #of(Node, Node)}, with lanes of a width that only a mask can lack. */
  Chunks of(Node value, int width, Node user) {
    builder.before(user);
    return value.id() < 0 ? gather(value, width) : moves.resizeMask(of(value, user), width);
  }

  /** The first node that may use a value which is no phi. */
  Node after(Node value) {
    return requireNonNull(
        value.op() == Op.ARGUMENT
            ? builder.function().entry().first()
            : value.isTerminator() ? value.successor(0).first() : value.next());
  }

  private Chunks gather(Node value, int width) {
    Chunks chunks = new Chunks((int) value.type().length(), width);
    Node[] previous = {};
    for (int r = 0; r < chunks.registers.length; r++) {
      Node[] lanes = new Node[chunks.lanesPerRegister()];
      for (int i = 0; i < lanes.length; i++) {
        lanes[i] = trace(value, r * lanes.length + i);
      }
      chunks.registers[r] =
          Arrays.equals(lanes, previous)
              ? chunks.registers[r - 1]
              : moves.fromLanes(Chunks.isMask(value.type()) ? widened(lanes, width) : lanes, width);
      previous = lanes;
    }
    return chunks;
  }

  private Node[] widened(Node[] truths, int width) {
    Node[] lanes = new Node[truths.length];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] =
          i > 0 && truths[i] == truths[i - 1]
              ? lanes[i - 1]
              : builder.cast(Op.SEXT, truths[i], Type.integer(width));
    }
    return lanes;
  }

  /** A lane of a vector that is not packed. */
  private Node trace(Node value, int lane) {
    Type type = value.type().scalar();
    Node vector = value;
    int index = lane;
    for (int steps = 0; steps < REACH; steps++) {
      if (vector.op() == Op.INSERT_ELEMENT && vector.operand(2).op() == Op.CONSTANT) {
        if (vector.operand(2).bits().atMost(Integer.MAX_VALUE) == index) {
          return Nodes.defined(vector.operand(1));
        }
        vector = vector.operand(0);
      } else if (vector.op() == Op.SHUFFLE_VECTOR) {
        int count = (int) vector.operand(0).type().length();
        int pick = Math.max(0, pick(vector, index));
        vector = vector.operand(pick / count);
        index = pick % count;
      } else {
        break;
      }
    }
    Node member = vector.id() < 0 ? Constants.member(vector, index) : null;
    return Nodes.defined(
        member != null
            ? member
            : builder.build(
                Op.EXTRACT_ELEMENT, type, 0, null, vector, Constants.of(Type.I32, index)));
  }

  /** Which lane of its two operands a lane of a shuffle is; negative if it is poison. */
  static int pick(Node shuffle, int lane) {
    int count = 2 * (int) shuffle.operand(0).type().length();
    Node pick = Constants.member(shuffle.operand(2), lane);
    int picked = pick != null && pick.op() == Op.CONSTANT ? pick.bits().atMost(count) : count;
    return picked < count ? picked : -1;
  }

  /** Gives a node that stays the lanes of its packed operands. A load can simply be done twice. */
  void unpackOperands(Node user) {
    for (int i = 0; i < user.operandCount(); i++) {
      Node operand = user.operand(i);
      if (operand.type().isVector() && operand.op() != Op.LOAD && isPacked(operand)) {
        // Users are met in order, so what an earlier one in the block got can be shared.
        Node lanes = unpacked.get(operand);
        if (lanes == null || lanes.block() != user.block()) {
          lanes = unpack(operand.type(), of(operand, user));
          unpacked.put(operand, lanes);
        }
        user.setOperand(i, lanes);
      }
    }
  }

  private Node unpack(Type type, Chunks chunks) {
    Node vector = Constants.zero(type);
    for (int i = 0; i < chunks.lanes; i++) {
      Node lane = moves.lane(chunks, i, type.scalar());
      vector = builder.op(Op.INSERT_ELEMENT, vector, lane, Constants.of(Type.I32, i));
    }
    return vector;
  }

  /** Call once every user has its operands. */
  void eraseReplaced() {
    for (int i = replaced.size() - 1; i >= 0; i--) {
      if (replaced.get(i).op() != Op.LOAD) {
        replaced.get(i).erase();
      }
    }
    for (Node node : replaced) {
      if (!node.isErased() && node.isUnused()) {
        node.erase();
      }
    }
  }
}
