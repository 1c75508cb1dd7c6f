package dev.foldsmith.x86.layout;

import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders allocated blocks so that the likeliest edges fall through. Blocks are joined into chains
 * along their edges, the most frequent first, which also rotates a loop that is tested at its top.
 */
public final class BlockLayout {
  private static final float COLD_PROBABILITY = 0.002f;
  private static final int LONGEST_DISPATCH = 10;
  private static final int LONGEST_RETURN = 3;

  private final ControlFlow flow;
  private final boolean[] cold;
  private final int[] next;
  private final int[] previous;

  /** For the first and the last block of a chain, its other end. */
  private final int[] otherEnd;

  private BlockLayout(ControlFlow flow) {
    this.flow = flow;
    int count = flow.size();
    cold = new boolean[count];
    next = new int[count];
    previous = new int[count];
    otherEnd = new int[count];
    for (int b = 0; b < count; b++) {
      next[b] = -1;
      previous[b] = -1;
      otherEnd[b] = b;
    }
  }

  /** {@code bareReturns} says that the function has no epilogue. */
  public static void run(MachineFunction function, boolean bareReturns) {
    if (function.blocks().size() == 1) {
      return;
    }
    skipEmptyBlocks(function);
    BlockLayout layout = new BlockLayout(new ControlFlow(function));
    layout.findColdBlocks();
    layout.joinChains();
    function.setBlocks(layout.order());
    layout.alignLoops(function.blocks());
    for (int b = 0; b < function.blocks().size(); b++) {
      copyShortEnding(function.blocks(), b, bareReturns);
    }
  }

  private static void skipEmptyBlocks(MachineFunction function) {
    List<MachineBlock> blocks = function.blocks();
    @Nullable MachineBlock[] leadsTo = new MachineBlock[function.blockCount()];
    // Backwards, so that a run of empty blocks is followed once; a cycle of them is left alone.
    for (int b = blocks.size() - 1; b > 0; b--) {
      noteIfEmpty(blocks.get(b), leadsTo);
    }
    for (int b = 0; b < blocks.size(); b++) {
      skipEmptySuccessors(blocks.get(b), leadsTo);
    }
  }

  private static void noteIfEmpty(MachineBlock block, @Nullable MachineBlock[] leadsTo) {
    if (block.instructions().size() == 1
        && block.last().kind() == Instruction.Kind.JUMP
        && block.framing() != MachineBlock.Framing.ENTERS
        && block.landingPad() == null
        && block.addressLabel() == null) {
      MachineBlock target = block.successors().get(0).to();
      leadsTo[block.id()] = leadsTo[target.id()] == null ? target : leadsTo[target.id()];
    }
  }

  private static void skipEmptySuccessors(MachineBlock block, @Nullable MachineBlock[] leadsTo) {
    ArrayList<Edge> edges = block.successors();
    for (int e = 0; e < edges.size(); e++) {
      MachineBlock target = leadsTo[edges.get(e).to().id()];
      if (target != null) {
        edges.get(e).redirect(target);
      }
    }
  }

  private void findColdBlocks() {
    for (int b = 1; b < flow.size(); b++) {
      cold[b] = isRarelyReached(b);
    }
  }

  private boolean isRarelyReached(int b) {
    boolean rare = true;
    for (Edge edge : flow.predecessors(flow.block(b))) {
      int from = flow.position(edge.from());
      boolean unlikely =
          edge.probability() < COLD_PROBABILITY && edge.from().successors().size() <= 3;
      rare &= from >= b || cold[from] || unlikely;
    }
    return rare;
  }

  private void joinChains() {
    long[] ranked = new long[2 * flow.size()];
    int count = 0;
    for (int b = 0; b < flow.size(); b++) {
      count = rankEdges(b, ranked, count);
    }
    Arrays.sort(ranked, 0, count);
    for (int i = 0; i < count; i++) {
      join((int) ranked[i] >> 1, (int) ranked[i] & 1);
    }
  }

  /** Adds the block's edges that could fall through, and returns how many there are then. */
  private int rankEdges(int b, long[] ranked, int found) {
    int count = found;
    MachineBlock block = flow.block(b);
    Instruction.Kind kind = block.last().kind();
    boolean branches = kind == Instruction.Kind.BRANCH;
    boolean jumps = kind == Instruction.Kind.JUMP || kind == Instruction.Kind.ASSEMBLY;
    for (int e = 0; e < (branches ? 2 : jumps ? 1 : 0); e++) {
      Edge edge = block.successors().get(e);
      int to = flow.position(edge.to());
      if (cold[b] == cold[to] && (to > b || jumps)) {
        // Falling through saves a jump altogether, but only turns a branch round.
        float gain = edge.frequency() * (jumps ? 2 : 1);
        int tieBreak = 2 * b + e;
        ranked[count++] = (long) ~Float.floatToRawIntBits(gain) << 32 | tieBreak;
      }
    }
    return count;
  }

  private void join(int from, int successor) {
    int to = flow.position(flow.block(from).successors().get(successor).to());
    if (next[from] < 0 && previous[to] < 0 && otherEnd[from] != to) {
      next[from] = to;
      previous[to] = from;
      int head = otherEnd[from];
      int tail = otherEnd[to];
      otherEnd[head] = tail;
      otherEnd[tail] = head;
    }
  }

  private List<MachineBlock> order() {
    List<MachineBlock> ordered = new ArrayList<>(flow.size());
    boolean[] placed = new boolean[flow.size()];
    for (int pass = 0; pass < 2; pass++) {
      for (int b = 0; b < flow.size(); b++) {
        if (!placed[b] && cold[b] == (pass == 1)) {
          int head = b;
          while (previous[head] >= 0) {
            head = previous[head];
          }
          for (int at = head; at >= 0; at = next[at]) {
            placed[at] = true;
            ordered.add(flow.block(at));
          }
        }
      }
    }
    return ordered;
  }

  /** Aligns the blocks of a loop that are mostly reached by a jump back. */
  private void alignLoops(List<MachineBlock> ordered) {
    boolean[] passed = new boolean[flow.size()];
    MachineBlock before = ordered.get(0);
    for (int i = 0; i < ordered.size(); i++) {
      MachineBlock block = ordered.get(i);
      alignIfJumpedTo(block, before, passed);
      before = block;
    }
  }

  private void alignIfJumpedTo(MachineBlock block, MachineBlock before, boolean[] passed) {
    Loop loop = flow.loop(block);
    int b = flow.position(block);
    if (loop != null && !cold[b]) {
      float back = 0;
      float fallen = 0;
      for (Edge edge : flow.predecessors(block)) {
        float frequency = edge.frequency();
        back += passed[flow.position(edge.from())] ? 0 : frequency;
        fallen += edge.from() == before ? frequency : 0;
      }
      if (back > 2 * fallen && 4 * back > flow.block(loop.first).frequency()) {
        // A short loop that straddles two lines of the cache can take twice as long.
        block.setAlignment(loop.hasInner ? 16 : 32);
      }
    }
    passed[b] = true;
  }

  /**
   * Replaces a jump with a copy of its target if that is a short return, or the dispatch of a
   * threaded interpreter, which predicts far better when each handler has its own.
   */
  private static void copyShortEnding(List<MachineBlock> ordered, int b, boolean bareReturns) {
    MachineBlock block = ordered.get(b);
    if (block.last().kind() == Instruction.Kind.JUMP) {
      MachineBlock target = block.successors().get(0).to();
      Instruction.Kind ending = target.last().kind();
      boolean returns =
          ending == Instruction.Kind.RETURN
              && target.instructions().size() <= LONGEST_RETURN
              && (bareReturns || target.framing() == MachineBlock.Framing.OUTSIDE);
      if ((returns || ending == Instruction.Kind.INDIRECT_JUMP)
          && target.framing() != MachineBlock.Framing.ENTERS
          && (b + 1 == ordered.size() || ordered.get(b + 1) != target)
          && isCopyable(target)) {
        block.absorb(target);
      }
    }
  }

  private static boolean isCopyable(MachineBlock block) {
    if (block.instructions().size() > LONGEST_DISPATCH) {
      return false;
    }
    for (Instruction instruction : block.instructions()) {
      if (instruction.kind() == Instruction.Kind.CALL
          || instruction.kind() == Instruction.Kind.ASSEMBLY) {
        return false;
      }
    }
    return true;
  }
}
