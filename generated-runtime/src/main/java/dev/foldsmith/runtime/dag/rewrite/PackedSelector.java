package dev.foldsmith.runtime.dag.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.rules.NodeBuilder;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.rules.Stages;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Offers operations on whole vectors to the selections that are rooted at {@link Op#PACKED}. */
public final class PackedSelector {
  private final Function function;
  private final NodeBuilder builder;
  private final Rewriter rewriter;

  public PackedSelector(Facts facts, RuleSet rules, @Nullable RuleObserver observer) {
    function = facts.function();
    builder = new NodeBuilder(function);
    rewriter = new Rewriter(rules, facts, builder, true, DagCombiner.fuel(function), observer);
    facts.forget();
  }

  /**
   * Builds the same value just after a node, which stays so that its users' rules can still see it.
   *
   * @param built gets the new instructions and plain operations, in order
   * @return null if no rule matches
   */
  public @Nullable Node select(Node node, List<Node> built) {
    // Every user will get the replacement, so rules see the root as the node's only user.
    Node root = function.create(Op.PACKED, node.type(), 0, null, Constants.zero(node.type()));
    node.replaceAllUsesWith(root.insertBefore(requireNonNull(node.next())));
    root.setOperand(0, node);
    root.setPosition(node.position());
    Node replacement = offer(root, Stages.SELECT, built);
    root.replaceAllUsesWith(node);
    root.erase();
    return replacement;
  }

  /** As {@link #select}, by a legalising fold. It builds plain operations, before the node. */
  public @Nullable Node expand(Node node, List<Node> built) {
    return offer(node, Stages.LEGALISE, built);
  }

  private @Nullable Node offer(Node root, int stage, List<Node> built) {
    rewriter.enter(stage);
    Node replacement = rewriter.fold(root);
    for (Node each : builder.built()) {
      each.setPosition(root.position());
      built.add(each);
    }
    builder.built().clear();
    return replacement == root ? null : replacement;
  }
}
