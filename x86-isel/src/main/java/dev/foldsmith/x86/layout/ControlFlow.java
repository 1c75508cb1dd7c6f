package dev.foldsmith.x86.layout;

import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function's reachable blocks, numbered so that each comes after its dominators and each loop's
 * blocks are together. A loop with several entries is headed by the one that a search finds first.
 */
public final class ControlFlow {
  private final MachineBlock[] blocks;
  private final int[] positions;
  private final Edge[][] predecessors;
  private final int[][] predecessorPositions;
  private final @Nullable Loop[] loops;

  // By block id, while the order is worked out.
  private final int[] entered;
  private final int[] lastDescendant;
  private final MachineBlock[] preorder;
  private final MachineBlock[] postorder;

  public ControlFlow(MachineFunction function) {
    int ids = function.blockCount();
    positions = new int[ids];
    predecessors = new Edge[ids][];
    loops = new Loop[ids];
    entered = new int[ids];
    lastDescendant = new int[ids];
    preorder = new MachineBlock[ids + 1];
    postorder = new MachineBlock[ids];
    blocks = new MachineBlock[search(function.blocks().get(0))];
    findPredecessors();
    order(findLoops());
    predecessorPositions = new int[blocks.length][];
    for (int b = 0; b < blocks.length; b++) {
      Edge[] edges = predecessors[blocks[b].id()];
      predecessorPositions[b] = new int[edges.length];
      for (int p = 0; p < edges.length; p++) {
        predecessorPositions[b][p] = positions[edges[p].from().id()];
      }
    }
  }

  private int search(MachineBlock entry) {
    MachineBlock[] stack = new MachineBlock[entered.length];
    int[] tried = new int[entered.length];
    int depth = 0;
    int seen = 1;
    int finished = 0;
    stack[0] = entry;
    preorder[1] = entry;
    entered[entry.id()] = 1;
    while (depth >= 0) {
      MachineBlock block = stack[depth];
      ArrayList<Edge> edges = block.successors();
      int count = edges.size();
      if (tried[depth] == count) {
        lastDescendant[block.id()] = seen;
        postorder[finished++] = block;
        depth--;
        continue;
      }
      // What is searched first comes last, so this keeps to the order of the source.
      int step = tried[depth]++;
      boolean reversed = count != 2 || edges.get(0).to().id() < edges.get(1).to().id();
      MachineBlock next = edges.get(reversed ? count - 1 - step : step).to();
      if (entered[next.id()] == 0) {
        entered[next.id()] = ++seen;
        preorder[seen] = next;
        stack[++depth] = next;
        tried[depth] = 0;
      }
    }
    return seen;
  }

  private void findPredecessors() {
    int[] counts = new int[entered.length];
    for (int b = 0; b < blocks.length; b++) {
      ArrayList<Edge> edges = postorder[b].successors();
      for (int e = 0; e < edges.size(); e++) {
        counts[edges.get(e).to().id()]++;
      }
    }
    for (int b = 0; b < blocks.length; b++) {
      predecessors[postorder[b].id()] = new Edge[counts[postorder[b].id()]];
    }
    for (int b = 0; b < blocks.length; b++) {
      ArrayList<Edge> edges = postorder[b].successors();
      for (int e = 0; e < edges.size(); e++) {
        int to = edges.get(e).to().id();
        predecessors[to][--counts[to]] = edges.get(e);
      }
    }
  }

  /**
   * Collapses loops from the inside out, walking back from each latch. Returns how many blocks each
   * block stands for: one, or all of the loop that it heads.
   */
  private int[] findLoops() {
    int[] sizes = new int[entered.length];
    int[] collapsed = new int[entered.length];
    int[] work = new int[entered.length];
    for (int id = 0; id < collapsed.length; id++) {
      collapsed[id] = id;
      sizes[id] = 1;
    }
    for (int i = blocks.length; i > 0; i--) {
      int header = preorder[i].id();
      Loop loop = null;
      work[0] = header;
      for (int pending = 1; pending > 0; ) {
        for (Edge edge : predecessors[work[--pending]]) {
          int from = edge.from().id();
          if (entered[from] < i || entered[from] > lastDescendant[header]) {
            continue;
          }
          if (loop == null) {
            loop = new Loop();
            loops[header] = loop;
          }
          while (collapsed[from] != from) {
            collapsed[from] = collapsed[collapsed[from]];
            from = collapsed[from];
          }
          if (from != header) {
            collapsed[from] = header;
            sizes[header] += sizes[from];
            work[pending++] = from;
            Loop inner = loops[from];
            if (inner == null) {
              loops[from] = loop;
            } else {
              inner.parent = loop;
            }
          }
        }
      }
    }
    return sizes;
  }

  /** Reverse postorder, in which a header makes room for its whole loop. */
  private void order(int[] sizes) {
    int outside = 0;
    for (int i = blocks.length - 1; i >= 0; i--) {
      MachineBlock block = postorder[i];
      Loop loop = loops[block.id()];
      // A loop's header comes before the rest of it. Its end grows as they are placed.
      boolean heads = loop != null && loop.end == 0;
      Loop around = loop != null && heads ? loop.parent : loop;
      int position = around == null ? outside : around.end;
      if (around == null) {
        outside += sizes[block.id()];
      } else {
        around.end += sizes[block.id()];
      }
      if (loop != null && heads) {
        loop.first = position;
        loop.end = position + 1;
        loop.depth = around == null ? 0 : around.depth + 1;
      }
      positions[block.id()] = position;
      blocks[position] = block;
    }
  }

  public int size() {
    return blocks.length;
  }

  public MachineBlock block(int position) {
    return blocks[position];
  }

  public List<MachineBlock> blocks() {
    return new ArrayList<>(Arrays.asList(blocks));
  }

  /** Where the edges into the block at a position come from. Do not change the array. */
  public int[] predecessorPositions(int position) {
    return predecessorPositions[position];
  }

  public int position(MachineBlock block) {
    return positions[block.id()];
  }

  /** The edges into a block. Do not change the array. */
  public Edge[] predecessors(MachineBlock block) {
    return predecessors[block.id()];
  }

  /** The innermost loop that a block is in. */
  public @Nullable Loop loop(MachineBlock block) {
    return loops[block.id()];
  }

  /** The loop that a block is the header of. */
  public @Nullable Loop headed(MachineBlock block) {
    Loop loop = loops[block.id()];
    return loop != null && loop.first == positions[block.id()] ? loop : null;
  }
}
