package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.control.DeadBlocks;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds one function to a fixed point. A sweep visits definitions before their uses and follows up
 * each change at once. A change can also open a fold further off, through an analysis, so sweeps
 * repeat until one changes nothing.
 */
public final class Combiner {
  private static final int FUEL_PER_NODE = 50;
  private static final int BASE_FUEL = 1000;

  private final boolean mayBuild;
  private final Worklist worklist;
  private final Settled settled;
  private final Editor editor;
  private final Rewriter rewriter;
  private final DeadBlocks deadBlocks;
  private final Visitor visitor;

  private Combiner(Facts facts, Pass pass, RuleSet rules, @Nullable RuleObserver observer) {
    Function function = facts.function();
    long fuel = BASE_FUEL + (long) FUEL_PER_NODE * function.nodeCount();
    mayBuild = pass == Pass.INSTCOMBINE;
    worklist = new Worklist(function.nodeCount());
    editor = new Editor(function, facts, worklist);
    settled = editor.settled();
    rewriter = new Rewriter(rules, facts, editor.builder(), mayBuild, fuel, observer);
    deadBlocks = new DeadBlocks(editor);
    visitor = new Visitor(editor, rules, rewriter, deadBlocks);
  }

  /**
   * Folds the function in place, unless it is {@code optnone}.
   *
   * @return no names, unless rules or steps kept undoing each other until the fuel ran out. The
   *     function is still correct then, but not fully folded.
   */
  public static List<String> run(
      Function function, Pass pass, RuleSet rules, @Nullable RuleObserver observer) {
    return run(new Facts(function, rules.packs()), pass, rules, observer);
  }

  /** The same, for the function that {@code facts} are about. */
  public static List<String> run(
      Facts facts, Pass pass, RuleSet rules, @Nullable RuleObserver observer) {
    Combiner combiner = new Combiner(facts, pass, rules, observer);
    if (!facts.function().attributes().has("optnone")) {
      combiner.reachFixedPoint();
    }
    facts.setConditions(null);
    if (observer != null) {
      observer.finished(facts.function());
    }
    return combiner.rewriter.burners();
  }

  private void reachFixedPoint() {
    Block[] order = editor.dominators().reversePostorder();
    while (true) {
      int edits = editor.edits();
      sweep(order);
      if (editor.edits() == edits) {
        return;
      }
      for (Node phi : editor.facts().takeChangedPhis()) {
        settled.noteChange(phi, Settled.VALUE_REACH);
      }
      settled.spreadChanges(editor.function().nodeCount());
    }
  }

  private void sweep(Block[] order) {
    visitor.startSweep();
    // Backwards, so that a whole dead tree goes before any rule counts uses.
    for (int i = order.length - 1; i >= 0; i--) {
      admit(order[i]);
    }
    if (mayBuild) {
      deadBlocks.emptyUnreachable();
    }
    for (Node node = worklist.take(); node != null; node = worklist.take()) {
      Block block = node.block();
      if (block != null && !deadBlocks.isDead(block)) {
        eraseOrVisit(node);
      }
    }
  }

  private void admit(Block block) {
    for (Node node = block.last(), previous; node != null; node = previous) {
      previous = node.previous();
      Op op = node.op();
      if (node.isUnused() && !node.hasSideEffects()) {
        // The sweep will visit its operands anyway.
        node.erase();
      } else if (op != Op.DEBUG_RECORD && !(op == Op.BR && node.operandCount() == 0)) {
        if (!op.isComputed() || !settled.contains(node) || Visitor.restsOnUses(node)) {
          worklist.add(node);
        }
        if (op == Op.CALL || op.isWrittenAsCall()) {
          visitor.survey(node);
        }
      }
    }
  }

  /** Every visit that changes something burns fuel, but for erasing what is dead. */
  private void eraseOrVisit(Node node) {
    long fuel = rewriter.fuel();
    if (node.isUnused() && !node.hasSideEffects()) {
      editor.erase(node);
    } else if (fuel > 0) {
      int edits = editor.edits();
      visitor.visit(node);
      if (editor.edits() != edits && rewriter.fuel() == fuel) {
        rewriter.burnForStep(node);
      }
    }
  }

  /** An ordinary operation is proved for the default environment, which strict code may leave. */
  public static boolean dependsOnFpEnvironment(Node node, boolean isStrictFp) {
    CallSite site = node.callSite();
    if (!isStrictFp && (site == null || !site.attributes().has("strictfp"))) {
      return false;
    }
    return switch (node.op()) {
      case FNEG, FABS, COPYSIGN, IS_FPCLASS -> false;
      default -> !node.op().isStrict() && isArithmetic(node.op().signature());
    };
  }

  private static boolean isArithmetic(Signature signature) {
    return signature.result() == Signature.Slot.FP
        || signature.operands().contains(Signature.Slot.FP);
  }
}
