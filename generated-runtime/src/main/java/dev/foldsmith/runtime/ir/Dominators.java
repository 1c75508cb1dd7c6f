package dev.foldsmith.runtime.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The predecessors and the dominator tree of a function as it was when this was built, by Lengauer
 * and Tarjan's algorithm. As in LLVM, everything dominates a block that cannot be reached.
 */
public final class Dominators {
  private final Block[] blocks;

  /** The predecessors of block b are {@code edges[firstEdge[b]]} up to {@code firstEdge[b + 1]}. */
  private final int[] firstEdge;

  private final int[] edges;

  /** Each block's place in a depth-first walk, from 1; 0 if it is never reached. */
  private final int[] visit;

  /** For each block, what {@link #findSoleEntry} gave, once it has been asked. */
  private final @Nullable Block[] soleEntry;

  // The remaining arrays are indexed by that place.
  private final int[] blockAt;
  private final int[] dominator;
  private final int[] treeStart;
  private final int[] treeSize;
  private final Block[] postorder;
  private int reached;

  public Dominators(Function function) {
    int count = function.blocks().size();
    blocks = new Block[count];
    Node[] exits = new Node[count];
    firstEdge = new int[count + 2];
    for (int b = 0; b < count; b++) {
      blocks[b] = function.blocks().get(b);
      Node exit = blocks[b].terminator();
      exits[b] = exit;
      for (int i = 0; i < exit.successorCount(); i++) {
        firstEdge[exit.successor(i).index + 2]++;
      }
    }
    for (int b = 0; b < count; b++) {
      firstEdge[b + 2] += firstEdge[b + 1];
    }
    edges = new int[firstEdge[count + 1]];
    for (int b = 0; b < count; b++) {
      for (int i = 0; i < exits[b].successorCount(); i++) {
        edges[firstEdge[exits[b].successor(i).index + 1]++] = b;
      }
    }
    visit = new int[count];
    soleEntry = new Block[count];
    blockAt = new int[count + 1];
    dominator = new int[count + 1];
    treeStart = new int[count + 1];
    treeSize = new int[count + 1];
    postorder = new Block[count];
    findDominators(walk(exits));
    numberTree();
  }

  /** Walks depth first, and returns the parent of each place. */
  private int[] walk(Node[] exits) {
    int[] parent = new int[exits.length + 1];
    int[] taken = new int[exits.length + 1];
    int finished = 0;
    reached = 1;
    visit[0] = 1;
    for (int at = 1; at != 0; ) {
      Node exit = exits[blockAt[at]];
      if (taken[at] == exit.successorCount()) {
        postorder[finished++] = blocks[blockAt[at]];
        at = parent[at];
        continue;
      }
      int successor = successor(exit, taken[at]++);
      if (visit[successor] == 0) {
        visit[successor] = ++reached;
        blockAt[reached] = successor;
        parent[reached] = at;
        at = reached;
      }
    }
    return parent;
  }

  /** A branch's ways go in the order of the text, so that inverting it does not alter the walk. */
  private static int successor(Node exit, int turn) {
    boolean isSwapped =
        exit.successorCount() == 2 && exit.successor(0).index > exit.successor(1).index;
    return exit.successor(isSwapped ? 1 - turn : turn).index;
  }

  private void findDominators(int[] parent) {
    Forest forest = new Forest(reached);
    int[] semi = forest.semi;
    int[] bucket = new int[reached + 1];
    int[] nextInBucket = new int[reached + 1];
    for (int w = reached; w > 1; w--) {
      int block = blockAt[w];
      for (int e = firstEdge[block]; e < firstEdge[block + 1]; e++) {
        int from = visit[edges[e]];
        if (from != 0) {
          semi[w] = Math.min(semi[w], semi[forest.lowest(from)]);
        }
      }
      nextInBucket[w] = bucket[semi[w]];
      bucket[semi[w]] = w;
      forest.ancestor[w] = parent[w];
      for (int v = bucket[parent[w]]; v != 0; v = nextInBucket[v]) {
        int lowest = forest.lowest(v);
        dominator[v] = semi[lowest] < semi[v] ? lowest : parent[w];
      }
      bucket[parent[w]] = 0;
    }
    for (int w = 2; w <= reached; w++) {
      if (dominator[w] != semi[w]) {
        dominator[w] = dominator[dominator[w]];
      }
    }
  }

  /** The part of the walk's tree that has been processed, with compressed paths. */
  private static final class Forest {
    final int[] semi;
    final int[] ancestor;
    private final int[] best;
    private final int[] path;

    Forest(int size) {
      semi = new int[size + 1];
      for (int v = 0; v <= size; v++) {
        semi[v] = v;
      }
      best = Arrays.copyOf(semi, size + 1);
      ancestor = new int[size + 1];
      path = new int[size + 1];
    }

    /** The vertex with the least semidominator on the way from {@code v} up to its root. */
    int lowest(int v) {
      int length = 0;
      for (int u = v; ancestor[ancestor[u]] != 0; u = ancestor[u]) {
        path[length++] = u;
      }
      while (length > 0) {
        int u = path[--length];
        int above = ancestor[u];
        if (semi[best[above]] < semi[best[u]]) {
          best[u] = best[above];
        }
        ancestor[u] = ancestor[above];
      }
      return best[v];
    }
  }

  /** Gives each subtree an interval, so that a query is two comparisons. */
  private void numberTree() {
    for (int w = reached; w >= 1; w--) {
      treeSize[dominator[w]] += ++treeSize[w];
    }
    int[] used = new int[reached + 1];
    for (int w = 2; w <= reached; w++) {
      treeStart[w] = treeStart[dominator[w]] + 1 + used[dominator[w]];
      used[dominator[w]] += treeSize[w];
    }
  }

  public boolean isReachable(Block block) {
    return visit[block.index] != 0;
  }

  /** The number of edges into a block, from reachable blocks or not. */
  public int predecessorCount(Block block) {
    return firstEdge[block.index + 1] - firstEdge[block.index];
  }

  /** Where an edge comes from. Edges are in the order of the blocks that they leave. */
  public Block predecessor(Block block, int index) {
    return blocks[edges[firstEdge[block.index] + index]];
  }

  /** Null for the entry, and for a block that cannot be reached. */
  public @Nullable Block immediateDominator(Block block) {
    int above = dominator[visit[block.index]];
    return above == 0 ? null : blocks[blockAt[above]];
  }

  /** The reachable blocks, each before its successors except along back edges. */
  public Block[] reversePostorder() {
    Block[] order = new Block[reached];
    for (int i = 0; i < reached; i++) {
      order[i] = postorder[reached - 1 - i];
    }
    return order;
  }

  /** Whether every path to {@code b} passes through {@code a}, which may be {@code b} itself. */
  public boolean dominates(Block a, Block b) {
    int above = visit[a.index];
    int below = visit[b.index];
    int distance = treeStart[below] - treeStart[above];
    return below == 0 || (above != 0 && distance >= 0 && distance < treeSize[above]);
  }

  /** Whether a value is available just before an instruction. */
  public boolean dominates(Node value, Node instruction) {
    Block home = value.block;
    Block block = instruction.block;
    if (home == null || block == null || !isReachable(block)) {
      return true;
    }
    if (hasValueOnEdge(value)) {
      return edgeDominates(home, value.successor(0), block);
    }
    return home == block ? value.comesBefore(instruction) : dominates(home, block);
  }

  /** Whether a value is available to a use; a phi uses it at the end of the incoming block. */
  public boolean dominates(Node value, Use use) {
    Node user = use.user;
    Block home = value.block;
    if (home == null || user.op() != Op.PHI) {
      return dominates(value, user);
    }
    Block from = user.incomingBlock(use.index);
    if (hasValueOnEdge(value)) {
      return (from == home && user.block == value.successor(0))
          || edgeDominates(home, value.successor(0), from);
    }
    return dominates(home, from);
  }

  private static boolean hasValueOnEdge(Node value) {
    return value.op() == Op.INVOKE;
  }

  /** Whether every path to {@code block} takes the only edge from {@code from} to {@code to}. */
  public boolean edgeDominates(Block from, Block to, Block block) {
    if (!isReachable(block) || !dominates(to, block)) {
      return !isReachable(block);
    }
    if (soleEntry[to.index] == null) {
      soleEntry[to.index] = findSoleEntry(to);
    }
    return soleEntry[to.index] == from && from != to;
  }

  /** Where the one edge into a block that is no back edge comes from; else the block itself. */
  private Block findSoleEntry(Block block) {
    Block entry = block;
    for (int i = 0; i < predecessorCount(block); i++) {
      Block from = predecessor(block, i);
      if (!dominates(block, from)) {
        if (entry != block) {
          return block;
        }
        entry = from;
      }
    }
    return entry;
  }
}
