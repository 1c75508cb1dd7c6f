package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.dag.Target;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Walks a function, definitions first, and replaces each node that has a split type by nodes of its
 * members. It then walks those, so each step need only go one level down: a vector of wide integers
 * becomes wide integers, whose division the target may then turn into a call.
 */
public final class Splitter {
  private final Target target;
  private final DagBuilder builder;
  private final Members members;
  private final Boundaries boundaries;
  private final Groups groups;
  private final VectorIntrinsics intrinsics;
  private final WideIntegers wide;
  private final MemoryAccesses memory;
  private boolean changed;
  private boolean splitArithmetic;

  public Splitter(Function function, Target target) {
    this.target = target;
    builder = new DagBuilder(function);
    members = new Members(function);
    boundaries = new Boundaries(builder, members);
    groups = new Groups(builder, members);
    intrinsics = new VectorIntrinsics(builder, members);
    wide = new WideIntegers(builder, members);
    memory = new MemoryAccesses(builder, members);
  }

  /** Splits all that there is in the blocks, given in reverse postorder. Says if there was any. */
  public boolean run(Block[] order) {
    boundaries.enter();
    for (Block block : order) {
      split(block);
    }
    boundaries.fillPhis();
    return changed;
  }

  private void split(Block block) {
    Node node = block.first();
    while (node != null) {
      Node previous = node.previous();
      Node value = replacement(node);
      if (value == null) {
        node = node.next();
      } else {
        node.replaceAllUsesWith(Nodes.defined(value));
        node.erase();
        changed = true;
        node = previous == null ? block.first() : previous.next();
      }
    }
  }

  /** Whether it has computed with lanes or words, which leaves much for folds to do. */
  public boolean hasSplitArithmetic() {
    return splitArithmetic;
  }

  private @Nullable Node replacement(Node node) {
    Op op = node.op();
    boolean hasSplitType = hasSplitType(node);
    builder.before(node);
    if (op == Op.PHI) {
      return hasSplitType ? boundaries.splitPhi(node) : null;
    }
    if (op == Op.PART || isFieldOfLegalPair(node)) {
      return null;
    }
    if (Boundaries.isBoundary(node)) {
      return atBoundary(node, hasSplitType);
    }
    if (hasSplitType && hasGroup(node)) {
      splitArithmetic |= node.type().isVector();
      return isAccess(node) ? memory.split(node) : groups.split(node);
    }
    Node own = expandForTarget(node);
    if (own != null) {
      return own;
    }
    if (node.op().signature() == Signature.INT_CHECKED) {
      Type type = node.operand(0).type();
      return !Parts.isSplit(type) && target.isLegal(node.op(), node.type(), type)
          ? null
          : members.join(node.type(), Overflows.split(node, builder));
    }
    if (isAccess(node)) {
      return memory.split(node);
    }
    if (hasSplitType) {
      splitArithmetic = true;
      return wide.split(node);
    }
    return null;
  }

  private @Nullable Node atBoundary(Node node, boolean hasSplitType) {
    Node value = hasSplitType ? intrinsics.split(node) : null;
    splitArithmetic |= value != null;
    value = value != null ? value : expandForTarget(node);
    if (value == null && hasSplitType) {
      boundaries.flatten(node);
    }
    return value;
  }

  private @Nullable Node expandForTarget(Node node) {
    Node value = target.expand(node, builder);
    builder.before(node);
    return value;
  }

  private static boolean isAccess(Node node) {
    return node.op() == Op.LOAD || node.op() == Op.STORE;
  }

  /** A checked operation that was not legal has been replaced before its users are met. */
  private static boolean isFieldOfLegalPair(Node node) {
    return node.op() == Op.EXTRACT_VALUE
        && node.operand(0).op().signature() == Signature.INT_CHECKED;
  }

  private static boolean hasGroup(Node node) {
    boolean found = isGroup(node.type()) && node.op().signature() != Signature.INT_CHECKED;
    for (int i = 0; i < node.operandCount(); i++) {
      found |= isGroup(node.operand(i).type());
    }
    return found;
  }

  private static boolean isGroup(Type type) {
    return type.isVector() || type.isAggregate();
  }

  private static boolean hasSplitType(Node node) {
    boolean found = Parts.isSplit(node.type());
    for (int i = 0; i < node.operandCount(); i++) {
      found |= Parts.isSplit(node.operand(i).type());
    }
    return found;
  }
}
