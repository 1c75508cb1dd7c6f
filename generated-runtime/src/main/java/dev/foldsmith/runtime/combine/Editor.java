package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.control.Branches;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.rules.NodeBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes every change to a function, so that none escapes the worklist or the analyses. */
public final class Editor implements Edits {
  private final Function function;
  private final Facts facts;
  private final NodeBuilder builder;
  private final Worklist worklist;
  private final Settled settled;

  /** No edge changes, so these outlive the function's own, which a swap of arms would drop. */
  private @Nullable Dominators dominators;

  private int edits;

  /** For each block, its place in reverse postorder; null until asked for. */
  private int @Nullable [] ranks;

  /** The last phi of the block that was last searched, so that many phis are passed only once. */
  private @Nullable Node lastPhi;

  public Editor(Function function, Facts facts, Worklist worklist) {
    this.function = function;
    this.facts = facts;
    this.builder = new NodeBuilder(function);
    this.worklist = worklist;
    this.settled = new Settled(function.nodeCount());
  }

  @Override
  public Function function() {
    return function;
  }

  @Override
  public Facts facts() {
    return facts;
  }

  Settled settled() {
    return settled;
  }

  @Override
  public DataLayout layout() {
    return facts.layout();
  }

  @Override
  public NodeBuilder builder() {
    return builder;
  }

  @Override
  public Dominators dominators() {
    if (dominators == null) {
      dominators = function.dominators();
    }
    return dominators;
  }

  @Override
  public boolean isForwardEdge(Block from, Block to) {
    if (ranks == null) {
      ranks = new int[function.blocks().size()];
      int rank = 0;
      for (Block block : dominators().reversePostorder()) {
        ranks[block.index()] = rank++;
      }
    }
    return ranks[from.index()] < ranks[to.index()];
  }

  /** Rises with every change. */
  int edits() {
    return edits;
  }

  @Override
  public @Nullable Node placeAfter(Node phi) {
    Node node = lastPhi != null && lastPhi.block() == phi.block() ? lastPhi : phi;
    while (node != null && (node.op() == Op.PHI || node.op() == Op.DEBUG_RECORD)) {
      lastPhi = node.op() == Op.PHI ? node : lastPhi;
      node = node.next();
    }
    if (node == null) {
      return null;
    }
    return switch (node.op()) {
      case CATCHSWITCH -> null;
      case LANDINGPAD, CATCHPAD, CLEANUPPAD -> node.next();
      default -> node;
    };
  }

  @Override
  public void revisit(Node node) {
    settled.remove(node);
    worklist.revisit(node);
  }

  @Override
  public void replace(Node root, Node value) {
    revisitUsers(root);
    settled.noteNewUse(value);
    // Numbers must rise through the text, so one can only pass to a neighbour.
    if (builder.built().contains(value) && (root.number() < 0 || value.next() == root)) {
      root.handOverTo(value);
    } else {
      root.replaceAllUsesWith(value);
    }
    erase(root);
  }

  @Override
  public void discard(Node node) {
    if (!node.isUnused()) {
      revisitUsers(node);
      node.replaceAllUsesWith(Constants.poison(node.type()));
    }
    erase(node);
  }

  @Override
  public void erase(Node node) {
    node.erase();
    noteChange();
    for (int i = 0; i < node.operandCount(); i++) {
      lostUse(node.operand(i), node);
    }
  }

  @Override
  public void setOperand(Node node, int index, Node value) {
    Node old = node.operand(index);
    node.setOperand(index, value);
    settled.noteNewUse(value);
    edited(node);
    lostUse(old, node);
  }

  @Override
  public void edited(Node node) {
    revisitUsers(node);
    revisit(node);
    settled.noteNewOperand(node);
    noteChange();
  }

  @Override
  public void respelled(Node node) {
    revisitUsers(node);
    noteChange();
  }

  private void noteChange() {
    edits++;
    List<Node> built = builder.built();
    for (int i = built.size() - 1; i >= 0; i--) {
      worklist.add(built.remove(i));
    }
  }

  private void revisitUsers(Node node) {
    for (Use use = node.firstUse(); use != null; use = use.next()) {
      revisit(use.user());
      if (use.user().op().isComputed()) {
        settled.noteNewOperand(use.user());
      }
    }
  }

  private void lostUse(Node value, Node formerUser) {
    if (value.id() < 0) {
      return;
    }
    Use first = value.firstUse();
    Use second = first == null ? null : first.next();
    if (first != null && second == null) {
      revisit(first.user());
      if (first.user().op().isComputed()) {
        settled.noteChange(first.user(), Settled.ONE_USE_REACH - 1);
      }
    }
    // Steps look at all users of a truth value, and of a phi if they are alike. An extension waits
    // for a user that will absorb it.
    if (first != null
        && (value.type().scalar() == Type.I1
            ? Branches.mayConcernUsers(value)
            : (value.op() == Op.PHI
                && second != null
                && first.user().op() == second.user().op()))) {
      settled.noteChange(value, 1);
    } else if (formerUser.op() == Op.TRUNC || formerUser.op() == Op.SWITCH) {
      settled.noteChange(value, 0);
    }
    if (first == null) {
      revisit(value);
    } else if (value.op() == Op.ALLOCA || value.op() == Op.PHI) {
      worklist.postpone(value);
    }
  }
}
