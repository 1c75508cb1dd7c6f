package dev.foldsmith.runtime.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A basic block: a linked list of instructions that ends in a terminator. */
public final class Block extends Local {
  /** Room between neighbours, so that most insertions renumber nothing. */
  private static final long ORDER_GAP = 1L << 30;

  private final Function function;
  int index = -1;
  private @Nullable Node first;
  private @Nullable Node last;
  private @Nullable Node entry;
  private boolean orderIsStale;

  Block(Function function) {
    this.function = function;
  }

  public Function function() {
    return function;
  }

  /** Its place in {@link Function#blocks()}, for side tables; -1 until it is added. */
  public int index() {
    return index;
  }

  public String name() {
    return nameIn(function.module());
  }

  public @Nullable Node first() {
    return first;
  }

  public @Nullable Node last() {
    return last;
  }

  /** Where its chain of effects starts. */
  public Node entry() {
    if (entry == null) {
      entry = function.create(Op.ENTRY, Type.VOID, 0, null);
    }
    return entry;
  }

  public Node terminator() {
    return Objects.requireNonNull(last);
  }

  /** The first instruction or debug record after the phis. A new phi goes before it. */
  public Node firstNonPhi() {
    Node node = first;
    while (node != null && node.op() == Op.PHI) {
      node = node.next;
    }
    return Objects.requireNonNull(node);
  }

  /** Inserts or moves an instruction to the end, and returns it. */
  public Node append(Node node) {
    insert(node, null);
    return node;
  }

  void insert(Node node, @Nullable Node anchor) {
    if (node == anchor) {
      return;
    }
    if (node.block != null) {
      node.block.remove(node);
    }
    Node before = anchor == null ? last : anchor.previous;
    long low = before == null ? 0 : before.order;
    node.block = this;
    node.previous = before;
    if (before == null) {
      first = node;
    } else {
      before.next = node;
    }
    if (anchor == null) {
      function.dominators = null;
      last = node;
      node.order = low + ORDER_GAP;
    } else {
      node.next = anchor;
      anchor.previous = node;
      node.order = low + Math.min((anchor.order - low) / 2, ORDER_GAP >> 15);
      orderIsStale |= node.order <= low;
    }
  }

  void remove(Node node) {
    if (node.previous == null) {
      first = node.next;
    } else {
      node.previous.next = node.next;
    }
    if (node.next == null) {
      function.dominators = null;
      last = node.previous;
    } else {
      node.next.previous = node.previous;
    }
    node.block = null;
    node.previous = null;
    node.next = null;
  }

  void refreshOrder() {
    if (orderIsStale) {
      long order = 0;
      for (Node node = first; node != null; node = node.next) {
        order += ORDER_GAP;
        node.order = order;
      }
      orderIsStale = false;
    }
  }

  @Override
  public String toString() {
    return "%" + name();
  }
}
