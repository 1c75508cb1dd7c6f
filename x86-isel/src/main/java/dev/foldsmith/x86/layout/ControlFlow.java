package dev.foldsmith.x86.layout;

import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import java.util.ArrayList;
import java.util.Collections;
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
  private final int[] edgeCounts;
  private int seen;
  private int outside;

  public ControlFlow(MachineFunction function) {
    int ids = function.blockCount();
    positions = new int[ids];
    predecessors = new Edge[ids][];
    loops = new Loop[ids];
    entered = new int[ids];
    lastDescendant = new int[ids];
    preorder = new MachineBlock[ids + 1];
    postorder = new MachineBlock[ids];
    edgeCounts = new int[ids];
    blocks = new MachineBlock[search(function.blocks().get(0))];
    for (int b = 0; b < blocks.length; b++) {
      listAsPredecessor(postorder[b]);
    }
    order(findLoops());
    predecessorPositions = new int[blocks.length][];
    for (int b = 0; b < blocks.length; b++) {
      predecessorPositions[b] = sources(predecessors[blocks[b].id()]);
    }
  }

  private int[] sources(Edge[] edges) {
    int[] from = new int[edges.length];
    for (int p = 0; p < edges.length; p++) {
      from[p] = positions[edges[p].from().id()];
    }
    return from;
  }

  /** Returns how many blocks it reaches. */
  private int search(MachineBlock entry) {
    MachineBlock[] stack = new MachineBlock[entered.length];
    int[] tried = new int[entered.length];
    int finished = 0;
    stack[0] = enter(entry);
    for (int depth = 0; depth >= 0; ) {
      MachineBlock next = nextNew(stack[depth], tried);
      if (next == null) {
        postorder[finished++] = stack[depth--];
      } else {
        stack[++depth] = next;
      }
    }
    return seen;
  }

  private MachineBlock enter(MachineBlock block) {
    entered[block.id()] = ++seen;
    preorder[seen] = block;
    return block;
  }

  /** Enters the block's next successor that has not been seen, if there is one. */
  private @Nullable MachineBlock nextNew(MachineBlock block, int[] tried) {
    ArrayList<Edge> edges = block.successors();
    int count = edges.size();
    // What is searched first comes last, so this keeps to the order of the source.
    boolean reversed = count != 2 || edges.get(0).to().id() < edges.get(1).to().id();
    while (tried[block.id()] < count) {
      int step = tried[block.id()]++;
      MachineBlock next = edges.get(reversed ? count - 1 - step : step).to();
      edgeCounts[next.id()]++;
      if (entered[next.id()] == 0) {
        return enter(next);
      }
    }
    lastDescendant[block.id()] = seen;
    return null;
  }

  private void listAsPredecessor(MachineBlock block) {
    makeRoomForPredecessors(block.id());
    ArrayList<Edge> edges = block.successors();
    for (int e = 0; e < edges.size(); e++) {
      int to = edges.get(e).to().id();
      makeRoomForPredecessors(to);
      predecessors[to][--edgeCounts[to]] = edges.get(e);
    }
  }

  private void makeRoomForPredecessors(int id) {
    if (predecessors[id] == null) {
      predecessors[id] = new Edge[edgeCounts[id]];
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
    for (int i = blocks.length; i > 0; i--) {
      collapse(i, sizes, collapsed, work);
    }
    return sizes;
  }

  /** Collapses the loop, if any, that the block at this place of the preorder heads. */
  private void collapse(int place, int[] sizes, int[] collapsed, int[] work) {
    int header = preorder[place].id();
    collapsed[header] = header;
    sizes[header] = 1;
    Loop loop = null;
    work[0] = header;
    for (int pending = 1; pending > 0; ) {
      for (Edge edge : predecessors[work[--pending]]) {
        int from = edge.from().id();
        if (entered[from] < place || entered[from] > lastDescendant[header]) {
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
            loop.hasInner = true;
          }
        }
      }
    }
  }

  /** Reverse postorder, in which a header makes room for its whole loop. */
  private void order(int[] sizes) {
    for (int i = blocks.length - 1; i >= 0; i--) {
      place(postorder[i], sizes[postorder[i].id()]);
    }
  }

  private void place(MachineBlock block, int size) {
    Loop loop = loops[block.id()];
    // A loop's header comes before the rest of it. Its end grows as they are placed.
    boolean heads = loop != null && loop.end == 0;
    Loop around = loop != null && heads ? loop.parent : loop;
    int position = around == null ? outside : around.end;
    if (around == null) {
      outside += size;
    } else {
      around.end += size;
    }
    if (loop != null && heads) {
      loop.first = position;
      loop.end = position + 1;
      loop.depth = around == null ? 0 : around.depth + 1;
    }
    positions[block.id()] = position;
    blocks[position] = block;
  }

  public int size() {
    return blocks.length;
  }

  public MachineBlock block(int position) {
    return blocks[position];
  }

  public List<MachineBlock> blocks() {
    List<MachineBlock> all = new ArrayList<>(blocks.length);
    Collections.addAll(all, blocks);
    return all;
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
