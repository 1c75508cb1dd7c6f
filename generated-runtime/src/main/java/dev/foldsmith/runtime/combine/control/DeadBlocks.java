package dev.foldsmith.runtime.combine.control;

import dev.foldsmith.runtime.analysis.Conditions;
import dev.foldsmith.runtime.combine.memory.Accesses;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Empties the blocks that never run, because no path leads there or a constant branches the other
 * way. The edges stay, as they do in LLVM's instcombine.
 */
public final class DeadBlocks {
  private final Edits editor;
  private final Dominators dominators;
  private final boolean[] dead;

  /** For each block whose branch is on a constant or never runs, whether that has been followed. */
  private final boolean[] decided;

  /** The one block that a decided branch still leads to, if any. */
  private final @Nullable Block[] taken;

  /** For each block, one more than the number of live edges that enter it from outside; or 0. */
  private final int[] entries;

  private boolean hasDeadEdges;
  private boolean unreachableAreEmpty;

  public DeadBlocks(Edits editor) {
    this.editor = editor;
    this.dominators = editor.dominators();
    int count = editor.function().blocks().size();
    dead = new boolean[count];
    decided = new boolean[count];
    taken = new Block[count];
    entries = new int[count];
    for (int i = 0; i < count; i++) {
      dead[i] = !dominators.isReachable(editor.function().blocks().get(i));
      decided[i] = dead[i];
      hasDeadEdges |= dead[i];
    }
  }

  public boolean isDead(Block block) {
    return dead[block.index()];
  }

  public void emptyUnreachable() {
    for (int i = 0; hasDeadEdges && !unreachableAreEmpty && i < dead.length; i++) {
      if (dead[i]) {
        empty(editor.function().blocks().get(i));
      }
    }
    unreachableAreEmpty = true;
  }

  /** Gives a phi poison along each edge that is never taken. */
  public boolean poisonDeadInputs(Node phi) {
    boolean changed = false;
    for (int i = 0; hasDeadEdges && i < phi.operandCount(); i++) {
      int from = phi.incomingBlock(i).index();
      if (decided[from] && taken[from] != phi.block() && phi.operand(i).op() != Op.POISON) {
        editor.setOperand(phi, i, Constants.poison(phi.type()));
        changed = true;
      }
    }
    return changed;
  }

  /** Empties what a branch or switch on a constant never leads to. */
  public void followConstant(Node branch) {
    Block block = Objects.requireNonNull(branch.block());
    if (branch.operandCount() == 0 || decided[block.index()]) {
      return;
    }
    Node condition = branch.operand(0);
    if (condition.op() == Op.CONSTANT) {
      decide(block, target(branch, condition));
    } else if (condition.op() == Op.POISON || condition.op() == Op.UNDEF) {
      decide(block, null);
    }
  }

  private static Block target(Node branch, Node condition) {
    if (branch.op() == Op.BR) {
      return branch.successor(condition.bits().isTrue() ? 0 : 1);
    }
    for (int i = 1; i < branch.operandCount(); i++) {
      if (Node.same(branch.operand(i), condition)) {
        return branch.successor(i);
      }
    }
    return branch.successor(0);
  }

  private void decide(Block block, @Nullable Block target) {
    ArrayDeque<Block> doomed = new ArrayDeque<>();
    cutEdges(block, target, doomed);
    for (Block next = doomed.poll(); next != null; next = doomed.poll()) {
      cutEdges(next, null, doomed);
      empty(next);
    }
  }

  private void cutEdges(Block from, @Nullable Block kept, ArrayDeque<Block> doomed) {
    Node exit = from.terminator();
    for (int i = 0; i < exit.successorCount(); i++) {
      Block to = exit.successor(i);
      boolean wasLive = !decided[from.index()] || taken[from.index()] == to;
      if (!wasLive || to == kept || isDead(to)) {
        continue;
      }
      for (Node phi = to.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
        editor.revisit(phi);
      }
      if (!dominators.dominates(to, from) && losesLastEntry(to)) {
        dead[to.index()] = true;
        doomed.add(to);
      }
    }
    decided[from.index()] = true;
    taken[from.index()] = kept;
    hasDeadEdges = true;
  }

  private boolean losesLastEntry(Block block) {
    int index = block.index();
    if (entries[index] == 0) {
      entries[index] = 1;
      for (int i = 0; i < dominators.predecessorCount(block); i++) {
        entries[index] += dominators.dominates(block, dominators.predecessor(block, i)) ? 0 : 1;
      }
    }
    return --entries[index] == 1;
  }

  /** Stops at an access, call or assumption that is undefined behaviour for a constant. */
  public boolean stopAtFault(Node node) {
    boolean isAssumption = node.op() == Op.CALL && Conditions.isAssumption(node);
    Node needed = node.operand(isAssumption ? 0 : node.operandCount() - 1);
    boolean faults = needed.id() < 0 && isCertainFault(node, needed);
    if (faults) {
      stopAt(node);
    }
    return faults;
  }

  private boolean isCertainFault(Node node, Node needed) {
    return switch (needed.op()) {
      case POISON, UNDEF -> !node.has(Flags.VOLATILE) && node.type() != Type.TOKEN;
      case CONSTANT -> !needed.bits().isTrue();
      // LLVM leaves a store to null, which some programs use to crash.
      case NULL ->
          node.op() != Op.STORE
              && !node.has(Flags.VOLATILE)
              && node.type() != Type.TOKEN
              && editor.function().nullIsInvalid(needed.type());
      default -> false;
    };
  }

  /** Erases all that follows a certain fault. A store to poison stays in its place, as in LLVM. */
  private void stopAt(Node fault) {
    Block block = Objects.requireNonNull(fault.block());
    Node marker = fault;
    if (fault.op() != Op.STORE || !Node.same(fault.operand(0), Constants.TRUE)) {
      marker = editor.function().createStore(Constants.TRUE, Constants.poison(Type.PTR), 1);
      editor.builder().insert(marker, fault);
    }
    empty(block, marker);
    eraseBefore(marker);
    if (!decided[block.index()] || taken[block.index()] != null) {
      decide(block, null);
    }
  }

  private void empty(Block block) {
    empty(block, null);
  }

  private void empty(Block block, @Nullable Node lastKept) {
    Node exit = block.terminator();
    for (int i = 0; i < exit.operandCount(); i++) {
      Node operand = exit.operand(i);
      if (operand.block() != null && !isIrreplaceable(operand)) {
        editor.setOperand(exit, i, Constants.poison(operand.type()));
      }
    }
    for (Node node = exit.previous(), previous; node != null && node != lastKept; node = previous) {
      previous = node.previous();
      if (node.op() != Op.DEBUG_RECORD && node.op() != Op.LANDINGPAD && !isIrreplaceable(node)) {
        editor.discard(node);
      }
    }
  }

  private static boolean isIrreplaceable(Node value) {
    if (value.op() != Op.ALLOCA) {
      return value.type() == Type.TOKEN || exportsSlots(value);
    }
    Use use = value.firstUse();
    while (use != null && !exportsSlots(use.user())) {
      use = use.next();
    }
    return use != null || !value.modifier().isEmpty();
  }

  /** Other functions name these slots by their number, whether or not the call ever runs. */
  private static boolean exportsSlots(Node node) {
    return Calls.isIntrinsic(node, "llvm.localescape");
  }

  /** Erases the instructions that are sure to run into an {@code unreachable}. */
  public void eraseBefore(Node unreachable) {
    for (Node node = unreachable.previous(), previous; node != null; node = previous) {
      previous = node.previous();
      if (node.op() == Op.DEBUG_RECORD) {
        continue;
      }
      if (node.op() == Op.LANDINGPAD || isIrreplaceable(node) || !Accesses.alwaysContinues(node)) {
        return;
      }
      editor.discard(node);
    }
  }
}
