package dev.foldsmith.x86.allocate;

/**
 * A set of registers for each position, which can be added to and read over a range: a segment
 * tree.
 */
final class Occupancy {
  private final int start;
  private final int size;

  /** The registers that are taken somewhere in a node's range, and throughout it. */
  private final int[] somewhere;

  private final int[] throughout;

  Occupancy(int start, int end) {
    this.start = start;
    this.size = Integer.highestOneBit(2 * (end - start) - 1);
    somewhere = new int[2 * size];
    throughout = new int[2 * size];
  }

  /** The range must be within its own, and not empty. */
  void add(int from, int to, int registers) {
    int first = from - start + size;
    int last = to - 1 - start + size;
    for (int low = first, high = last + 1; low < high; low >>= 1, high >>= 1) {
      if ((low & 1) != 0) {
        throughout[low++] |= registers;
      }
      if ((high & 1) != 0) {
        throughout[--high] |= registers;
      }
    }
    for (; first > 0; first >>= 1, last >>= 1) {
      somewhere[first] |= registers;
      somewhere[last] |= registers;
    }
  }

  /** The registers that are taken anywhere in a range, which is cut to its own. */
  int within(int from, int to) {
    int first = Math.max(0, from - start) + size;
    int last = Math.min(size, to - start) - 1 + size;
    if (first > last || somewhere[1] == 0) {
      return 0;
    }
    int taken = 0;
    for (int low = first, high = last + 1; low < high; low >>= 1, high >>= 1) {
      if ((low & 1) != 0) {
        taken |= somewhere[low] | throughout[low++];
      }
      if ((high & 1) != 0) {
        taken |= somewhere[--high] | throughout[high];
      }
    }
    for (; first > 0; first >>= 1, last >>= 1) {
      taken |= throughout[first] | throughout[last];
    }
    return taken;
  }
}
