package dev.foldsmith.runtime.dag.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Target;
import dev.foldsmith.runtime.dag.UnsupportedConstructException;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.NodeBuilder;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.rules.Stages;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces operations by instructions. It meets users before their operands, so that a rule can
 * cover as large a tree as it matches, and what nothing needs any more is never selected.
 */
public final class Selector {
  /** What an instruction must keep of its root, so that it is neither dropped nor moved. */
  private static final int OBLIGATIONS = Flags.VOLATILE | Flags.ATOMIC | Flags.STRICT_EXCEPTIONS;

  private final Function function;
  private final Target target;
  private final Facts facts;
  private final NodeBuilder builder;
  private final Rewriter rewriter;
  private final List<Node> dying = new ArrayList<>();

  public Selector(
      Function function,
      Facts facts,
      Target target,
      RuleSet rules,
      @Nullable RuleObserver observer) {
    this.function = function;
    this.target = target;
    this.facts = facts;
    facts.forget();
    facts.setLegality(target);
    builder = new NodeBuilder(function);
    rewriter = new Rewriter(rules, facts, builder, true, DagCombiner.fuel(function), observer);
  }

  /** Takes the blocks in reverse postorder. */
  public void run(Block[] order) {
    for (int i = order.length - 1; i >= 0; i--) {
      select(order[i]);
    }
  }

  private void select(Block block) {
    Node done = block.terminator();
    defineOperands(done);
    if (done.op() == Op.BR && done.operandCount() > 0) {
      Node taken = function.create(Op.TAKEN, Type.I1, 0, null, done.operand(0));
      done.setOperand(0, taken.insertBefore(done));
    }
    // What a rule builds comes before its root, and so is met next.
    for (Node node = done.previous(); node != null; node = done.previous()) {
      if (Nodes.isDead(node)) {
        erase(node);
      } else if (!select(node)) {
        done = node;
      }
    }
  }

  private static void defineOperands(Node node) {
    for (int i = 0; i < node.operandCount(); i++) {
      Node operand = node.operand(i);
      if (operand.op() == Op.POISON || operand.op() == Op.UNDEF) {
        node.setOperand(i, Nodes.defined(operand));
      }
    }
  }

  /** Whether the node has been replaced or moved; if not, it stays for the scheduler. */
  private boolean select(Node node) {
    defineOperands(node);
    if (alwaysStays(node.op()) || (node.op() != Op.ADDRESS && target.lowersItself(node))) {
      return false;
    }
    if (node.op() == Op.STORE) {
      LoadPlacement.sinkToUpdate(node);
    } else if (LoadPlacement.extendAtOnce(node, function)) {
      return true;
    }
    if (hoistToPair(node)) {
      return true;
    }
    Node replacement = offer(node, Stages.SELECT);
    if (replacement == null && node.op() == Op.ADDRESS) {
      return false;
    }
    // A selection may build what is not legal, and a rewrite can then still make it so.
    replacement = replacement != null ? replacement : offer(node, Stages.LEGALISE);
    replacement = replacement != null ? replacement : ConstantFolder.fold(function, node);
    if (replacement == null) {
      List<String> burners = rewriter.burners();
      String loop = burners.isEmpty() ? "" : ", since " + burners + " keep undoing each other,";
      throw new UnsupportedConstructException(function, node, Nodes.describe(node) + loop);
    }
    replace(node, Nodes.defined(replacement));
    return true;
  }

  /** A checked result that is taken in a later block is computed where its flags are, instead. */
  private static boolean hoistToPair(Node node) {
    Node pair = node.op() == Op.EXTRACT_VALUE && node.type() != Type.I1 ? node.operand(0) : node;
    if (pair.block() == node.block() || pair.block() == null) {
      return false;
    }
    node.insertBefore(requireNonNull(pair.next()));
    return true;
  }

  private static boolean alwaysStays(Op op) {
    return switch (op) {
      case MACHINE, PHI, PART, TRUNC, ANYEXT, FREEZE, ALLOCA, CALL, LANDINGPAD -> true;
      default -> false;
    };
  }

  private @Nullable Node offer(Node node, int stage) {
    facts.setSelected(stage == Stages.SELECT ? node : null);
    rewriter.enter(stage);
    Node replacement = rewriter.fold(node);
    return replacement == node ? null : replacement;
  }

  private void replace(Node root, Node replacement) {
    List<Node> all = builder.built();
    for (int i = 0; i < all.size(); i++) {
      Node built = all.get(i);
      built.setPosition(root.position());
      if (built.op() == Op.MACHINE && (built == replacement || built.isChained())) {
        built.setFlags(root.flags() & OBLIGATIONS);
      }
    }
    all.clear();
    root.replaceAllUsesWith(replacement);
    erase(root);
    List<Node> takenOver = rewriter.takenOver();
    while (!takenOver.isEmpty()) {
      Node effect = takenOver.remove(takenOver.size() - 1);
      if (effect.type() == Type.VOID) {
        erase(effect);
      }
    }
    facts.forget();
  }

  /** Erases what only this node used too, at once, since rules count uses. */
  private void erase(Node node) {
    for (Node dead = node;
        dead != null;
        dead = dying.isEmpty() ? null : dying.remove(dying.size() - 1)) {
      if (dead.isErased()) {
        continue;
      }
      dead.erase();
      // The input of a phi may be where the walk stands.
      for (int i = 0; i < dead.operandCount() && dead.op() != Op.PHI; i++) {
        Node operand = dead.operand(i);
        if (operand.block() != null && Nodes.isDead(operand)) {
          dying.add(operand);
        }
      }
    }
  }
}
