package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Watch;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The truth values that are known at one place, because control came there along an arm of a branch
 * or past an {@code llvm.assume}. Either is undefined behaviour on poison or undef, so what they
 * say holds of every read.
 */
public final class Conditions {
  /** How many dominating blocks are looked at. */
  private static final int MAX_BLOCKS = 16;

  private static final int MAX_KNOWN = 24;

  /** How many {@code and}, {@code or} and {@code not} are looked through. */
  private static final int MAX_DEPTH = 3;

  private final Dominators dominators;

  /** The calls of {@code llvm.assume} in each block that has any, the last first. */
  private final Map<Block, List<Node>> assumptions = new HashMap<>();

  private final Node[] known = new Node[MAX_KNOWN];
  private final boolean[] truths = new boolean[MAX_KNOWN];
  private int count;

  /** By id, holds {@link #generation} for each value that a known condition speaks of. */
  private int[] subjects = {};

  private int generation;

  private @Nullable Node place;
  private @Nullable Block home;
  private boolean homeHasAssumptions;
  private @Nullable Block next;

  /** The home, if all that is known here was known on entering it. */
  private @Nullable Block quiet;

  private boolean isGathered;

  public Conditions(Dominators dominators) {
    this.dominators = dominators;
  }

  public static boolean isAssumption(Node node) {
    return node.op() == Op.CALL && node.operand(0).type() == Type.I1 && callsAssume(node);
  }

  private static boolean callsAssume(Node node) {
    Global callee = node.callee();
    return callee != null && node.argumentCount() == 1 && callee.name().equals("llvm.assume");
  }

  /** Call for each assumption of the function, from the last of a block to its first. */
  public void addAssumption(Node call) {
    List<Node> calls = assumptions.get(call.block());
    if (calls == null) {
      calls = new ArrayList<>();
      assumptions.put(call.block(), calls);
    }
    calls.add(call);
    home = null;
    quiet = null;
    forget();
  }

  public void dropAssumptions() {
    assumptions.clear();
    forget();
  }

  /**
   * Moves to just before an instruction or, given a successor, onto the edge from a terminator.
   *
   * @return whether other things may be known there
   */
  boolean moveTo(Node instruction, @Nullable Block successor) {
    Block block = instruction.block();
    place = instruction;
    if (block == home && next == successor && !homeHasAssumptions) {
      return false;
    }
    home = block;
    homeHasAssumptions = !assumptions.isEmpty() && assumptions.containsKey(block);
    next = successor;
    quiet = homeHasAssumptions || successor != null ? null : block;
    isGathered = false;
    return true;
  }

  /** Knows nothing but this, until it is moved. */
  public void supposeOnly(Node condition, boolean truth) {
    isGathered = true;
    count = 0;
    generation++;
    add(condition, truth, 0);
  }

  void forget() {
    isGathered = false;
  }

  /**
   * Adds what the conditions say of a value to an answer about it. Ask {@link #mayMention} first.
   */
  Bits improve(Analysis analysis, Node value, Bits soFar, Type type, Function function) {
    Bits answer = soFar;
    for (int i = 0; i < count; i++) {
      answer =
          analysis == Analysis.NEVER_CLASSES
              ? answer.or(ClassTests.excluded(value, known[i], truths[i], function))
              : Comparisons.improve(analysis, value, answer, type, known[i], truths[i]);
    }
    return answer;
  }

  /** Adds to an answer about a phi's input what the branch that leads to the phi says of it. */
  static Bits alongEdge(
      Analysis analysis, Node phi, int input, Bits soFar, Type type, Function function) {
    Node exit = phi.incomingBlock(input).terminator();
    if (!isFork(exit) || phi.operand(input).id() < 0) {
      return soFar;
    }
    watch(exit, function);
    boolean truth = exit.successor(0) == phi.block();
    return Comparisons.improve(analysis, phi.operand(input), soFar, type, exit.operand(0), truth);
  }

  private static void watch(Node test, Function function) {
    Watch.watch(test, function);
    Watch.watchOperands(test, function);
  }

  private static boolean isFork(Node exit) {
    return exit.op() == Op.BR && exit.operandCount() == 1 && exit.successor(0) != exit.successor(1);
  }

  /** The constant that a truth value is sure to be here, if any. */
  public @Nullable Node decide(Node condition) {
    boolean isComparison = condition.op() == Op.ICMP;
    if (condition.id() < 0
        || !(mayMention(condition) || (isComparison && mayMention(condition.operand(0))))) {
      return null;
    }
    for (int i = 0; i < count; i++) {
      if (known[i] == condition) {
        return truths[i] ? Constants.TRUE : Constants.FALSE;
      }
      Node implied =
          isComparison && known[i].op() == Op.ICMP
              ? Comparisons.implied(known[i], truths[i], condition)
              : null;
      if (implied != null) {
        return implied;
      }
    }
    return null;
  }

  /** Whether {@code x p y} is sure to hold here, by a comparison of those very values. */
  public boolean holds(Predicate p, Node x, Node y) {
    for (int i = 0; mayMention(x) && i < count; i++) {
      if (known[i].op() == Op.ICMP
          && Comparisons.ofOperands(known[i], truths[i], p, x, y) == Constants.TRUE) {
        return true;
      }
    }
    return false;
  }

  boolean mayMention(Node value) {
    // The branches that lead to a block cannot speak of what it computes.
    if (value.block() == quiet && quiet != null && value.op() != Op.SUB) {
      return false;
    }
    if (!isGathered) {
      gather();
    }
    return isSubject(value)
        || (value.op() == Op.SUB && isSubject(value.operand(0)) && isSubject(value.operand(1)));
  }

  private boolean isSubject(Node value) {
    int id = value.id();
    return id >= 0 && id < subjects.length && subjects[id] == generation;
  }

  private void gather() {
    isGathered = true;
    count = 0;
    generation++;
    Block block = place == null ? null : place.block();
    if (place == null || block == null) {
      return;
    }
    if (next != null) {
      addEdge(place, next);
    }
    for (int seen = 0; block != null && seen < MAX_BLOCKS; seen++) {
      if (!assumptions.isEmpty()) {
        addAssumptions(block, seen == 0 ? place : block.terminator());
      }
      Block above = dominators.immediateDominator(block);
      if (above != null && dominators.predecessorCount(block) == 1) {
        addEdge(above.terminator(), block);
      }
      block = above;
    }
  }

  private void addAssumptions(Block block, Node end) {
    List<Node> calls = assumptions.get(block);
    int seen = 0;
    for (int i = 0; calls != null && i < calls.size() && seen < 4 * MAX_KNOWN; i++) {
      Node call = calls.get(i);
      seen++;
      if (call.block() == block && call.comesBefore(end)) {
        watch(call, block.function());
        add(call.operand(0), true, 0);
      }
    }
  }

  private void addEdge(Node exit, Block to) {
    if (isFork(exit)) {
      watch(exit, to.function());
      add(exit.operand(0), exit.successor(0) == to, 0);
    }
  }

  private void add(Node condition, boolean truth, int depth) {
    if (condition.id() < 0 || count == MAX_KNOWN) {
      return;
    }
    known[count] = condition;
    truths[count++] = truth;
    mention(condition);
    Op op = condition.op();
    if (op == Op.ICMP) {
      Node left = condition.operand(0);
      mention(left);
      mention(condition.operand(1));
      mentionOperands(left);
    } else if (op == Op.FCMP || op == Op.IS_FPCLASS) {
      Node tested = condition.operand(0);
      mention(tested);
      mention(tested.op() == Op.FABS ? tested.operand(0) : tested);
      mention(condition.operand(1));
    } else if (op == Op.TRUNC) {
      mentionOperands(condition);
    } else if (depth == MAX_DEPTH) {
      return;
    } else if (op == (truth ? Op.AND : Op.OR)) {
      add(condition.operand(0), truth, depth + 1);
      add(condition.operand(1), truth, depth + 1);
    } else if (op == Op.SELECT && isConstant(condition.operand(truth ? 2 : 1), !truth)) {
      add(condition.operand(0), truth, depth + 1);
      add(condition.operand(truth ? 1 : 2), truth, depth + 1);
    } else if (op == Op.XOR && isConstant(condition.operand(1), true)) {
      add(condition.operand(0), !truth, depth + 1);
    }
  }

  private void mentionOperands(Node result) {
    for (int i = OperandBits.operandsTold(result) - 1; i >= 0; i--) {
      mention(result.operand(i));
    }
  }

  private void mention(Node value) {
    if (value.id() >= subjects.length) {
      subjects = Arrays.copyOf(subjects, Math.max(2 * subjects.length, nodeCount(value)));
    }
    if (value.id() >= 0) {
      subjects[value.id()] = generation;
    }
  }

  private int nodeCount(Node value) {
    return home == null ? value.id() + 1 : home.function().nodeCount();
  }

  private static boolean isConstant(Node value, boolean truth) {
    return value.op() == Op.CONSTANT && value.bits().isTrue() == truth;
  }
}
