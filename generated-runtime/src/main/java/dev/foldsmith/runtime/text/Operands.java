package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The operands and blocks of the instruction being read, in buffers that are used again. */
final class Operands {
  private final Locals locals;
  Node[] values = new Node[8];
  int count;
  private Block[] blocks = new Block[8];
  private int blockCount;

  Operands(Locals locals) {
    this.locals = locals;
  }

  /** Lets go of the last function's nodes, any one of which would keep all the others alive. */
  void clear() {
    values = new Node[8];
    blocks = new Block[8];
  }

  Node add(Node value) {
    if (count == values.length) {
      values = Arrays.copyOf(values, 2 * count);
    }
    values[count++] = value;
    return value;
  }

  void add(Block block) {
    if (blockCount == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * blockCount);
    }
    blocks[blockCount++] = block;
  }

  Node build(Op op, Type type, int flags) {
    return build(op, type, flags, null);
  }

  /** Makes a node of what has been added, and starts afresh. */
  Node build(Op op, Type type, int flags, @Nullable Predicate predicate) {
    Node node = locals.function().create(op, type, flags, predicate, values, count);
    count = 0;
    if (blockCount > 0) {
      Block[] exact = new Block[blockCount];
      System.arraycopy(blocks, 0, exact, 0, blockCount);
      node.setBlocks(exact);
      blockCount = 0;
    }
    return node;
  }
}
