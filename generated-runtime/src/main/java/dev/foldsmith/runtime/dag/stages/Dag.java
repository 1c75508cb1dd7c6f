package dev.foldsmith.runtime.dag.stages;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.dag.Target;
import dev.foldsmith.runtime.dag.UnsupportedConstructException;
import dev.foldsmith.runtime.dag.build.Construction;
import dev.foldsmith.runtime.dag.inspect.DagGraph;
import dev.foldsmith.runtime.dag.inspect.DagPrinter;
import dev.foldsmith.runtime.dag.rewrite.DagCombiner;
import dev.foldsmith.runtime.dag.rewrite.PackedSelector;
import dev.foldsmith.runtime.dag.rewrite.Selector;
import dev.foldsmith.runtime.dag.split.Splitter;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.rules.Stages;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One function on its way to instructions. Call {@link #build}, {@link #combine}, {@link
 * #legalise}, {@link #combine} again and {@link #select}; the combines may be left out. Between
 * stages the caller may change nodes, but not blocks or edges. Any stage may throw {@link
 * UnsupportedConstructException}.
 */
public final class Dag {
  /** Rules may build what the target expands, and the reverse, but not for ever. */
  private static final int MAX_LEGALISING_ROUNDS = 8;

  /** The optimizer has looked further. What lowering adds is near, and far questions are dear. */
  private static final int ANALYSIS_DEPTH = 3;

  private final Function function;

  /** The blocks in reverse postorder. */
  private final Block[] order;

  private final Target target;
  private final RuleSet rules;
  private final Facts facts;
  private final DagCombiner combiner;
  private final @Nullable RuleObserver observer;
  private final List<String> burners = new ArrayList<>();
  private boolean hasVectors;
  private boolean isLegalised;

  /** The nodes with a lower id have been combined. */
  private int firstUncombined;

  private Dag(
      Function function,
      Block[] order,
      Target target,
      RuleSet rules,
      @Nullable RuleObserver observer) {
    this.function = function;
    this.order = order;
    this.target = target;
    this.rules = rules;
    this.observer = observer;
    this.facts = new Facts(function, rules.packs());
    facts.lookNearby(ANALYSIS_DEPTH);
    this.combiner = new DagCombiner(function, order, facts, rules, observer);
  }

  /** Turns the function into a DAG, in place. */
  public static Dag build(
      Function function, Target target, RuleSet rules, @Nullable RuleObserver observer) {
    Block[] order = Flow.prune(function);
    int blocks = function.blocks().size();
    boolean hasVectors = Construction.run(function);
    order = function.blocks().size() == blocks ? order : Flow.prune(function);
    Dag dag = new Dag(function, order, target, rules, observer);
    dag.hasVectors = hasVectors;
    return dag;
  }

  public boolean hasVectors() {
    return hasVectors;
  }

  /** The blocks in reverse postorder. */
  public List<Block> blocks() {
    return List.of(order);
  }

  /** For a target that takes some vectors whole, before the rest are legalised into lanes. */
  public PackedSelector packedSelector() {
    return new PackedSelector(facts, rules, observer);
  }

  /** Shares equal nodes and runs the folds. After legalising, they build only what is legal. */
  public void combine() {
    if (firstUncombined < function.nodeCount()) {
      facts.setLegality(isLegalised ? target : null);
      burners.addAll(combiner.run(Stages.DAG, firstUncombined, false));
      firstUncombined = function.nodeCount();
    }
  }

  /** Splits what fits no register, lets the target expand what it will, and runs the rules. */
  public void legalise() {
    Splitter splitter = new Splitter(function, target);
    splitter.run(order);
    if (splitter.hasSplitArithmetic() && firstUncombined > 0) {
      combine();
      new Splitter(function, target).run(order);
    }
    facts.setLegality(target);
    int firstUnseen = firstUncombined;
    for (int round = 0; round < MAX_LEGALISING_ROUNDS; round++) {
      int firstBuilt = function.nodeCount();
      burners.addAll(combiner.run(Stages.LEGALISE, firstUnseen, round == 0));
      firstUnseen = function.nodeCount();
      if (firstUnseen == firstBuilt
          || areLegal(firstBuilt)
          || !new Splitter(function, target).run(order)) {
        break;
      }
    }
    isLegalised = true;
  }

  private boolean areLegal(int firstId) {
    for (Block block : order) {
      if (!areLegal(block, firstId)) {
        return false;
      }
    }
    return true;
  }

  private boolean areLegal(Block block, int firstId) {
    for (Node node = block.first(); node != null; node = node.next()) {
      if (node.id() >= firstId && !isLegal(node)) {
        return false;
      }
    }
    return true;
  }

  private boolean isLegal(Node node) {
    Type operand = node.operandCount() == 0 ? node.type() : node.operand(0).type();
    return switch (node.op()) {
      case TRUNC, ANYEXT, FREEZE -> !Parts.isSplit(node.type()) && !Parts.isSplit(operand);
      default -> target.isLegal(node.op(), node.type(), operand);
    };
  }

  /** Leaves the form that the parent package describes. */
  public void select() {

    new Selector(function, facts, target, rules, observer).run(Flow.prune(function));
  }

  /** The rules that kept undoing each other until the fuel ran out; usually none. */
  public List<String> burners() {
    return burners;
  }

  /** The DAG as text, a node a line. */
  public String toText() {
    return DagPrinter.text(function);
  }

  /** The DAG as a Graphviz graph. */
  public String toDot() {
    return DagGraph.dot(function);
  }
}
