package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Use;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops a counter that only ends its loop, if another takes the same steps. LLVM's unroller leaves
 * one in most loops. The two stay the same distance apart, so the end moves by that distance.
 */
final class LoopCounters {
  private static final int MAX_PHIS = 16;

  /** {@code phi [start], [next]}, where {@code next} is the phi plus a constant. */
  private record Counter(Node phi, int entry, Node next) {
    Node start() {
      return phi.operand(entry);
    }

    Block preheader() {
      return phi.incomingBlock(entry);
    }

    boolean keepsPaceWith(Counter other) {
      return phi != other.phi
          && preheader() == other.preheader()
          && Node.same(next.operand(1), other.next.operand(1));
    }
  }

  private LoopCounters() {}

  static void merge(Function function, DagBuilder builder) {
    List<Block> blocks = function.blocks();
    for (int i = 1; i < blocks.size(); i++) {
      Node first = requireNonNull(blocks.get(i).first());
      if (first.op() == Op.PHI && first.operandCount() == 2) {
        merge(countersFrom(first), builder);
      }
    }
  }

  private static List<Counter> countersFrom(Node first) {
    List<Counter> counters = new ArrayList<>();
    Node phi = first;
    for (int seen = 0; seen < MAX_PHIS && phi.op() == Op.PHI; seen++) {
      for (int entry = 0; entry < 2; entry++) {
        Node next = phi.operand(1 - entry);
        if (next.op() == Op.ADD
            && next.type().isInteger()
            && next.operand(0) == phi
            && next.operand(1).op() == Op.CONSTANT
            && next.block() == phi.incomingBlock(1 - entry)) {
          counters.add(new Counter(phi, entry, next));
        }
      }
      phi = requireNonNull(phi.next());
    }
    return counters;
  }

  private static void merge(List<Counter> counters, DagBuilder builder) {
    for (int i = 0; i < counters.size(); i++) {
      Counter idle = counters.get(i);
      Node test = onlyTest(idle);
      for (int k = 0; test != null && k < counters.size(); k++) {
        Counter kept = counters.get(k);
        if (kept.keepsPaceWith(idle) && isKnownOnEntry(test.operand(1), idle, builder)) {
          moveTest(test, idle, kept, builder);
          return;
        }
      }
    }
  }

  /** The test for equality that, but for the counter itself, is all that reads it. */
  private static @Nullable Node onlyTest(Counter counter) {
    Node test = null;
    for (Use use = counter.next.firstUse(); use != null; use = use.next()) {
      if (use.user() != counter.phi) {
        if (test != null || use.user().op() != Op.ICMP || use.index() != 0) {
          return null;
        }
        test = use.user();
      }
    }
    return test != null
            && counter.phi.hasOneUse()
            && test.block() == counter.next.block()
            && (test.predicate() == Predicate.EQ || test.predicate() == Predicate.NE)
        ? test
        : null;
  }

  private static boolean isKnownOnEntry(Node end, Counter counter, DagBuilder builder) {
    Node entry = counter.preheader().terminator();
    Block header = requireNonNull(counter.phi.block());
    return entry.op() == Op.BR
        && !builder.function().dominators().dominates(header, counter.preheader())
        && builder.function().dominators().dominates(end, entry);
  }

  /** The counter that is kept may have been poison where nothing read it. Now the test does. */
  private static void moveTest(Node test, Counter idle, Counter kept, DagBuilder builder) {
    builder.before(idle.preheader().terminator());
    Node start = builder.op(Op.FREEZE, kept.start());
    kept.phi.setOperand(kept.entry, start);
    kept.next.setFlags(0);
    if (test.comesBefore(kept.next)) {
      kept.next.insertBefore(test);
    }
    test.setOperands(
        kept.next, builder.op(Op.ADD, builder.op(Op.SUB, test.operand(1), idle.start()), start));
    test.setFlags(0);
    idle.next.erase();
    idle.phi.erase();
  }
}
