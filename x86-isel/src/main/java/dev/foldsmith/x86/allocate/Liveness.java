package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.machine.MachineFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each value is live, by walking back from its uses to its definition. That would be
 * quadratic if very many values were live across very many blocks, so the walks have a budget. Once
 * it is spent, a far-reaching value gets one range without holes, which is safe.
 */
final class Liveness {
  /** How many edges the walks may follow for each position, and then for each further value. */
  static final int EFFORT = 32;

  private final MachineFunction function;
  private final Numbering numbering;
  private final ControlFlow flow;
  private final int effort;
  private final long[] liveIn;
  private final long[] liveOut;
  private final int[] found;
  private int foundCount;
  private long budget;

  /** For each block, the last one from which control can come back to it or to one before it. */
  private int @Nullable [] reach;

  Liveness(MachineFunction function, Numbering numbering, int effort) {
    this.function = function;
    this.numbering = numbering;
    this.flow = numbering.flow;
    this.effort = effort;
    liveIn = new long[(flow.size() + 63) >> 6];
    liveOut = new long[liveIn.length];
    found = new int[flow.size()];
    budget = effort * (numbering.end() + 10_000L);
  }

  void run() {
    for (int i = 0; i < numbering.all.size(); i++) {
      findRanges(numbering.all.get(i));
    }
  }

  private void findRanges(Value value) {
    if (value.isConstant()) {
      return;
    }
    int definition = value.definition;
    int[] uses = numbering.usePosition;
    if (definition < 0 || (value.firstUse >= 0 && uses[value.firstUse] < definition)) {
      throw undefined(value);
    }
    int home = numbering.blockAt(definition);
    int last = value.lastUse < 0 ? definition : uses[value.lastUse];
    if (last < numbering.blockStart[home + 1]) {
      value.live.append(definition, last + 1);
      return;
    }
    budget = Math.max(budget, effort);
    if (markLiveBlocks(value, home)) {
      collectRanges(value, home);
    } else {
      value.live.append(definition, numbering.blockStart[reach(numbering.blockAt(last)) + 1]);
    }
    liveOut[home >> 6] = 0;
    for (int i = 0; i < foundCount; i++) {
      liveIn[found[i] >> 6] = 0;
      liveOut[found[i] >> 6] = 0;
    }
  }

  private void mark(int block, int home) {
    if (block != home && (liveIn[block >> 6] & 1L << block) == 0) {
      liveIn[block >> 6] |= 1L << block;
      found[foundCount++] = block;
    }
  }

  /** Returns false if the budget ran out. */
  private boolean markLiveBlocks(Value value, int home) {
    foundCount = 0;
    for (int use = value.firstUse; use >= 0; use = numbering.followingUse[use]) {
      mark(numbering.blockAt(numbering.usePosition[use]), home);
    }
    for (int i = 0; i < foundCount; i++) {
      if (found[i] < home) {
        throw undefined(value);
      }
      int[] predecessors = flow.predecessorPositions(found[i]);
      budget -= predecessors.length;
      if (budget < 0) {
        return false;
      }
      for (int from : predecessors) {
        liveOut[from >> 6] |= 1L << from;
        mark(from, home);
      }
    }
    return true;
  }

  private void collectRanges(Value value, int home) {
    int use = appendRange(value, home, value.definition, value.firstUse);
    for (int word = home >> 6, left = foundCount; left > 0; word++) {
      for (long blocks = liveIn[word]; blocks != 0; blocks &= blocks - 1, left--) {
        int b = word << 6 | Long.numberOfTrailingZeros(blocks);
        use = appendRange(value, b, numbering.blockStart[b], use);
      }
    }
  }

  /** Takes the value's first use in or after a block, and returns its first use after the block. */
  private int appendRange(Value value, int block, int from, int firstUse) {
    int end = numbering.blockStart[block + 1];
    int to = end;
    int use = firstUse;
    for (; use >= 0 && numbering.usePosition[use] < end; use = numbering.followingUse[use]) {
      to = numbering.usePosition[use] + 1;
    }
    value.live.append(from, (liveOut[block >> 6] & 1L << block) != 0 ? end : to);
    return use;
  }

  private int reach(int block) {
    if (reach == null) {
      reach = new int[flow.size()];
      int farthest = 0;
      for (int b = 0; b < reach.length; b++) {
        for (int from : flow.predecessorPositions(b)) {
          farthest = Math.max(farthest, from);
        }
        reach[b] = Math.max(farthest, b);
      }
      for (int b = reach.length - 1; b >= 0; b--) {
        reach[b] = reach[reach[b]];
      }
    }
    return reach[block];
  }

  private IllegalStateException undefined(Value value) {
    return new IllegalStateException(
        "v" + value.virtual.id() + " is used before its definition in " + function.global());
  }
}
