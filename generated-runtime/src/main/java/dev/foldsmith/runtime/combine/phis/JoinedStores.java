package dev.foldsmith.runtime.combine.phis;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The last stores to one address on both ways into a block become one store of a phi. */
public final class JoinedStores {
  /** How many instructions may stand between a store and the other, or the end of its block. */
  private static final int WINDOW = 10;

  private JoinedStores() {}

  public static boolean sink(Node store, Edits editor) {
    Node exit = skipDebugRecords(store.next());
    if (exit == null || exit.op() != Op.BR || exit.operandCount() != 0) {
      return false;
    }
    Block from = Objects.requireNonNull(store.block());
    Block join = exit.successor(0);
    Dominators dominators = editor.dominators();
    if (dominators.predecessorCount(join) != 2 || !Effects.isPlain(store)) {
      return false;
    }
    Block side = dominators.predecessor(join, dominators.predecessor(join, 0) == from ? 1 : 0);
    Node other = lastStore(side.terminator());
    Node place = editor.placeAfter(Objects.requireNonNull(join.first()));
    if (other == null
        || place == null
        || side == from
        || !Phis.mayHaveType(store.operand(0).type())
        || other.operand(0).type() != store.operand(0).type()
        || !Node.same(other.operand(1), store.operand(1))
        || Math.min(store.alignment(), other.alignment()) == 0
        || !editor.isForwardEdge(from, join)
        || !editor.isForwardEdge(side, join)
        || !leadsOnlyToJoin(side.terminator(), store)) {
      return false;
    }
    Node[] values = {store.operand(0), other.operand(0)};
    Node value = editor.function().createPhi(values[0].type(), values, new Block[] {from, side});
    editor.builder().insert(value, Objects.requireNonNull(join.first()));
    long alignment = Math.min(store.alignment(), other.alignment());
    Node joined = editor.function().createStore(value, store.operand(1), alignment);
    editor.builder().insert(joined, place);
    if (store.metadata("tbaa") == other.metadata("tbaa")) {
      joined.setMetadata("tbaa", store.metadata("tbaa"));
    }
    editor.erase(other);
    editor.erase(store);
    return true;
  }

  private static @Nullable Node skipDebugRecords(@Nullable Node first) {
    Node node = first;
    while (node != null && node.op() == Op.DEBUG_RECORD) {
      node = node.next();
    }
    return node;
  }

  private static @Nullable Node lastStore(Node exit) {
    Node found = exit.op() == Op.BR ? lastEffect(exit) : null;
    return found != null && found.op() == Op.STORE && Effects.isPlain(found) ? found : null;
  }

  /** The nearest earlier instruction that could tell whether a store has happened; null if none. */
  private static @Nullable Node lastEffect(Node end) {
    int seen = 0;
    Node node = end.previous();
    while (node != null
        && (node.op() == Op.DEBUG_RECORD
            || (++seen < WINDOW
                && node.op() != Op.LOAD
                && !node.op().mayHaveEffect()
                && !node.hasSideEffects()))) {
      node = node.previous();
    }
    return node;
  }

  /** Any other way from the branch must go straight on to the store that overwrites its own. */
  private static boolean leadsOnlyToJoin(Node branch, Node store) {
    return branch.operandCount() == 0
        || ((branch.successor(0) == store.block() || branch.successor(1) == store.block())
            && lastEffect(store) == null);
  }
}
