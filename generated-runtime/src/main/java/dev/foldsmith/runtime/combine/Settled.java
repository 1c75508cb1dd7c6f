package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.analysis.Conditions;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import java.util.Arrays;

/**
 * Remembers the values on which every fold has failed, so that a later sweep need not try again. A
 * fold sees only so far into what a value is computed from, so a change unsettles only the values
 * that are computed from it within that reach.
 */
final class Settled {
  /** How many operations down a pattern, and then an analysis of what it matched, can see. */
  static final int VALUE_REACH = 12;

  /** How far down a pattern or a step asks whether a value has one use. */
  static final int ONE_USE_REACH = 6;

  /** A step that moves an operation into a phi sees this far into its inputs. */
  private static final int PHI_REACH = 2;

  private static final int SUBJECT_DEPTH = 5;

  /** Stands for {@link #reachOfInputs}, which is not known until the sweep is over. */
  private static final int OF_INPUTS = -1;

  // The changes so far, with how far each is seen. A change's place here is its time.
  private Node[] changes = new Node[16];
  private byte[] reaches = new byte[changes.length];
  private int now;
  private int spread;

  /** For each node, one more than the number of changes before it was tried; or 0. */
  private int[] tried;

  /** Likewise for the first time. Nothing that is computed from it was tried earlier. */
  private int[] firstTried;

  /** While changes spread: for each node, one more than the most reach that one had left there. */
  private byte[] reached = {};

  Settled(int nodes) {
    tried = new int[nodes + nodes / 2];
    firstTried = new int[tried.length];
  }

  void noteChange(Node node, int reach) {
    if (now == changes.length) {
      changes = Arrays.copyOf(changes, 4 * now);
      reaches = Arrays.copyOf(reaches, 4 * now);
    }
    changes[now] = node;
    reaches[now++] = (byte) reach;
  }

  /** A truth value may have become a branch's condition. */
  void noteNewUse(Node value) {
    if (value.id() >= 0 && value.type().scalar() == Type.I1) {
      noteChange(value, VALUE_REACH);
    }
  }

  /** Notes that an instruction reads something else than it did. */
  void noteNewOperand(Node user) {
    noteChange(user, user.op() == Op.PHI ? OF_INPUTS : VALUE_REACH);
  }

  /**
   * How far from a phi a step can see its inputs. Analyses see them too, but tell for themselves
   * where that matters.
   */
  private static int reachOfInputs(Node phi) {
    Use first = phi.firstUse();
    Use second = first == null ? null : first.next();
    if (first == null
        || second == null
        || first.user().op() == Op.INSERT_VALUE
        || second.user().op() == Op.INSERT_VALUE) {
      return ONE_USE_REACH;
    }
    boolean isConstant = phi.operand(0).id() < 0 && phi.operand(phi.operandCount() - 1).id() < 0;
    return isConstant || first.user().op() == second.user().op() ? 1 : 0;
  }

  void add(Node node) {
    if (node.id() >= tried.length) {
      tried = Arrays.copyOf(tried, 2 * node.id() + 1);
      firstTried = Arrays.copyOf(firstTried, tried.length);
    }
    if (firstTried[node.id()] == 0) {
      firstTried[node.id()] = now + 1;
    }
    tried[node.id()] = now + 1;
  }

  /** Notes when a sweep first passes a branch or an assumption, and so may use what it says. */
  void pass(Node node) {
    if (!contains(node)) {
      add(node);
    }
  }

  void remove(Node node) {
    if (node.id() < tried.length && node.op().isComputed()) {
      tried[node.id()] = 0;
    }
  }

  /** True as of the last {@link #spreadChanges}. */
  boolean contains(Node node) {
    return node.id() < tried.length && tried[node.id()] != 0;
  }

  private boolean wasTriedBefore(Node node, int time) {
    return contains(node) && tried[node.id()] <= time;
  }

  /** Unsettles each value that was tried before something that it can see changed. */
  void spreadChanges(int nodes) {
    reached = new byte[nodes];
    // The latest change goes first, so a node is reached again only with more reach.
    for (int time = now; time > spread; time--) {
      Node node = changes[time - 1];
      spread(node, reaches[time - 1] == OF_INPUTS ? reachOfInputs(node) : reaches[time - 1], time);
    }
    spread = now;
  }

  private void spread(Node node, int reach, int time) {
    if (reached[node.id()] > reach) {
      return;
    }
    reached[node.id()] = (byte) (reach + 1);
    if (wasTriedBefore(node, time)) {
      remove(node);
    }
    boolean isNear = reach >= VALUE_REACH - PHI_REACH;
    if (!isNear
        && reach > ONE_USE_REACH
        && node.id() < tried.length
        && firstTried[node.id()] > time) {
      return;
    }
    for (Use use = reach == 0 ? null : node.firstUse(); use != null; use = use.next()) {
      Node user = use.user();
      if (user.op() == Op.PHI) {
        // A tree of values that have one use each is resized through its phis.
        boolean isInTree = reach <= ONE_USE_REACH && node.hasOneUse();
        int beyond = isInTree ? reach - 1 : reach == ONE_USE_REACH ? 1 : 0;
        spread(user, isNear ? reachOfInputs(user) : beyond, time);
      } else if (user.op().isComputed()) {
        spread(user, reach - 1, time);
      } else if (reach >= VALUE_REACH - SUBJECT_DEPTH && node.type() == Type.I1) {
        spreadCondition(node, user, time);
      }
    }
  }

  /** A branch or an assumption tells the analyses about what its condition is computed from. */
  private void spreadCondition(Node condition, Node user, int time) {
    if (user.op() != Op.BR && !Conditions.isAssumption(user)) {
      return;
    }
    if (wasTriedBefore(user, time)) {
      spreadSubjects(condition, SUBJECT_DEPTH, time);
    }
    for (int i = 0; i < user.successorCount(); i++) {
      Block target = user.successor(i);
      for (Node phi = target.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
        spread(phi, reachOfInputs(phi), time);
      }
    }
  }

  private void spreadSubjects(Node condition, int depth, int time) {
    for (int i = 0; depth > 0 && condition.op() != Op.PHI && i < condition.operandCount(); i++) {
      Node operand = condition.operand(i);
      if (operand.id() >= 0 && condition.op().isComputed()) {
        // With less reach than a change of value, it leads to no other condition.
        spread(operand, VALUE_REACH - SUBJECT_DEPTH - 1, time);
        spreadSubjects(
            operand, condition.op() == Op.ICMP ? Math.min(depth - 1, 1) : depth - 1, time);
      }
    }
  }
}
