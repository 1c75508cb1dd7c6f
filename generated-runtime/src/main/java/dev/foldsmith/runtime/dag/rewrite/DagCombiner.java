package dev.foldsmith.runtime.dag.rewrite;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.Combiner;
import dev.foldsmith.runtime.combine.Editor;
import dev.foldsmith.runtime.combine.Worklist;
import dev.foldsmith.runtime.combine.control.Branches;
import dev.foldsmith.runtime.combine.phis.Phis;
import dev.foldsmith.runtime.combine.values.OperandOrder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Target;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.rules.Stages;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import dev.foldsmith.runtime.semantics.Meanings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Offers nodes to the folds of one stage, and follows up each change until none applies. */
public final class DagCombiner {
  private final Function function;
  private final Worklist worklist;
  private final Editor editor;
  private final Rewriter rewriter;
  private final Sharing sharing;
  private final boolean isStrictFp;

  /** With a {@code target}, rules see what is legal; without, everything is. */
  public DagCombiner(
      Function function,
      int stage,
      @Nullable Target target,
      RuleSet rules,
      @Nullable RuleObserver observer) {
    Facts facts = new Facts(function, rules.packs());
    facts.setLegality(target);
    this.function = function;
    worklist = new Worklist(function.nodeCount());
    editor = new Editor(function, facts, worklist);
    rewriter = new Rewriter(rules, facts, editor.builder(), true, fuel(function), observer);
    rewriter.enter(stage);
    sharing = new Sharing(function.nodeCount() / 2);
    isStrictFp = function.attributes().has("strictfp");
  }

  /** Far more rewrites than any function needs, unless rules undo each other. */
  static long fuel(Function function) {
    return 10_000 + 200L * function.nodeCount();
  }

  /**
   * Starts from the nodes whose id is at least {@code firstNew}, and from their users.
   *
   * @return the rules that burned all the fuel, if any did
   */
  public List<String> run(int firstNew) {
    Block[] order = editor.dominators().reversePostorder();
    // Backwards, so that a whole dead tree goes before any rule counts uses.
    for (int i = order.length - 1; i >= 0; i--) {
      for (Node node = order[i].last(), previous; node != null; node = previous) {
        previous = node.previous();
        if (Nodes.isDead(node)) {
          editor.eraseQuietly(node);
        } else if (isNear(node, firstNew)) {
          worklist.add(node);
        }
      }
    }
    for (Node node = worklist.take(); node != null; node = worklist.take()) {
      if (!node.isErased()) {
        visit(node);
      }
    }
    return rewriter.burners();
  }

  private static boolean isNear(Node node, int firstNew) {
    boolean isNear = node.id() >= firstNew;
    for (int i = 0; !isNear && i < node.operandCount(); i++) {
      isNear = node.operand(i).id() >= firstNew;
    }
    return isNear;
  }

  private void visit(Node node) {
    Op op = node.op();
    if (Nodes.isDead(node)) {
      editor.erase(node);
    } else if (op == Op.PHI) {
      Phis.simplify(node, editor);
    } else if (op == Op.BR) {
      if (node.operandCount() > 0 && OperandOrder.isNot(node.operand(0))) {
        Branches.canonicalise(node, editor);
      }
    } else if (op == Op.LOAD || op == Op.STORE || op.isChained()) {
      fold(node);
    } else if (Meanings.isDefined(op) && !simplify(node)) {
      fold(node);
    }
  }

  /** Replaces a node by a constant or an equal node, if it can. */
  private boolean simplify(Node node) {
    if (node.isChained() || Combiner.dependsOnFpEnvironment(node, isStrictFp)) {
      return false;
    }
    Node constant = ConstantFolder.fold(function, node);
    if (constant != null) {
      editor.replace(node, Nodes.defined(constant));
      return true;
    }
    OperandOrder.canonicalise(node, editor);
    Node twin = sharing.twinOf(node);
    if (twin == null) {
      return false;
    }
    if (node.comesBefore(twin)) {
      twin.insertBefore(node);
    }
    twin.setFlags(twin.flags() & node.flags());
    editor.replace(node, twin);
    return true;
  }

  private void fold(Node node) {
    if (rewriter.isAt(Stages.DAG) && Combiner.dependsOnFpEnvironment(node, isStrictFp)) {
      return;
    }
    Node replacement = rewriter.fold(node);
    if (replacement == null || replacement == node) {
      return;
    }
    editor.replace(node, Nodes.defined(replacement));
    // An effect that has a value goes like any other node, once that is unused.
    List<Node> takenOver = rewriter.takenOver();
    for (Node effect : takenOver) {
      if (effect.type() == Type.VOID) {
        editor.erase(effect);
      }
    }
    takenOver.clear();
  }
}
