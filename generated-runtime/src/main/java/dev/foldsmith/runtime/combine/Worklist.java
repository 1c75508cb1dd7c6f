package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The instructions that wait for a visit, each at most once, the newest first. */
public final class Worklist {
  /** With more inputs than this, a phi is too costly to visit after each one changes. */
  private static final int WIDE_PHI = 16;

  private Node[] stack;
  private int size;
  private boolean[] waiting;

  /** Costly instructions, which wait until all others have settled. */
  private final ArrayDeque<Node> later = new ArrayDeque<>(4);

  public Worklist(int nodes) {
    stack = new Node[nodes + 8];
    waiting = new boolean[nodes + nodes / 2 + 8];
  }

  /** Queues an instruction for the first visit of a sweep. */
  public void add(Node node) {
    if (admit(node)) {
      if (size == stack.length) {
        stack = Arrays.copyOf(stack, 2 * size);
      }
      stack[size++] = node;
    }
  }

  /** Queues an instruction whose surroundings have changed. One that waits keeps its place. */
  void revisit(Node node) {
    if (node.op() != Op.ALLOCA && (node.op() != Op.PHI || node.operandCount() <= WIDE_PHI)) {
      add(node);
    } else {
      postpone(node);
    }
  }

  /** Queues an instruction for when all others have settled. */
  void postpone(Node node) {
    if (admit(node)) {
      later.add(node);
    }
  }

  public @Nullable Node take() {
    Node node = size > 0 ? stack[--size] : later.poll();
    if (node != null) {
      waiting[node.id()] = false;
    }
    return node;
  }

  private boolean admit(Node node) {
    if (node.block() == null) {
      return false;
    }
    int id = node.id();
    if (id >= waiting.length) {
      waiting = Arrays.copyOf(waiting, 2 * id);
    }
    boolean isNew = !waiting[id];
    waiting[id] = true;
    return isNew;
  }
}
