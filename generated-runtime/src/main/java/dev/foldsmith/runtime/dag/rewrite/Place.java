package dev.foldsmith.runtime.dag.rewrite;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import org.jspecify.annotations.Nullable;

/** An address as the sum of up to two values and a number. */
final class Place {
  private static final int DEPTH = 3;

  private @Nullable Node first;
  private @Nullable Node second;
  private boolean hasMoreValues;
  private long offset;

  Place(Node address) {
    add(address, DEPTH);
  }

  private void add(Node term, int depth) {
    boolean isSum = term.op() == Op.ADD || (term.op() == Op.OR && term.has(Flags.DISJOINT));
    if (term.op() == Op.CONSTANT) {
      offset += term.bits().signedLong();
    } else if (isSum && depth > 0) {
      add(term.operand(0), depth - 1);
      add(term.operand(1), depth - 1);
    } else if (first == null) {
      first = term;
    } else {
      hasMoreValues |= second != null;
      second = term;
    }
  }

  /** Whether it is sure to be this many bytes after another. */
  boolean follows(Place other, long bytes) {
    return offset - other.offset == bytes
        && !hasMoreValues
        && !other.hasMoreValues
        && ((same(first, other.first) && same(second, other.second))
            || (same(first, other.second) && same(second, other.first)));
  }

  private static boolean same(@Nullable Node one, @Nullable Node other) {
    return one == other || (one != null && other != null && Node.same(one, other));
  }
}
