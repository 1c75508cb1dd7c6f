package dev.foldsmith.x86.layout;

import org.jspecify.annotations.Nullable;

/** A cycle of blocks, which are {@code first} up to {@code end} in their {@link ControlFlow}. */
public final class Loop {
  @Nullable Loop parent;
  int first;
  int end;
  int depth;
  boolean hasInner;

  /** The ways out that have been seen so far, while frequencies are estimated. */
  @Nullable Exit exits;

  /** {@code levels} counts the inner loops that it leaves as well. */
  record Exit(int to, float flow, int levels, @Nullable Exit next) {}

  Loop() {}

  void leave(int to, float flow, int levels) {
    exits = new Exit(to, flow, levels, exits);
  }

  /** The position of its header. */
  public int first() {
    return first;
  }

  public int end() {
    return end;
  }

  /** How many loops are around it. */
  public int depth() {
    return depth;
  }

  public boolean contains(int block) {
    return block >= first && block < end;
  }
}
