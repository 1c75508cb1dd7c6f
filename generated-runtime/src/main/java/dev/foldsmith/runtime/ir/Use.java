package dev.foldsmith.runtime.ir;

import org.jspecify.annotations.Nullable;

/** One operand of one node, and a link in the list of its value's uses. */
public final class Use {
  final Node user;
  int index;
  Node value;
  private @Nullable Use previous;
  private @Nullable Use next;

  Use(Node user, int index, Node value) {
    this.user = user;
    this.index = index;
    this.value = value;
    link();
  }

  public Node user() {
    return user;
  }

  /** Which of its user's operands this is. */
  public int index() {
    return index;
  }

  public Node value() {
    return value;
  }

  /** The next use of the same value. Read it before changing this one. */
  public @Nullable Use next() {
    return next;
  }

  void set(Node replacement) {
    unlink();
    value = replacement;
    link();
    user.reportChange();
  }

  private void link() {
    Node used = value;
    if (used.id() >= 0) {
      Use first = used.firstUse;
      if (first != null) {
        first.previous = this;
        next = first;
      }
      used.firstUse = this;
    }
  }

  void unlink() {
    if (previous != null) {
      previous.next = next;
    } else if (value.firstUse == this) {
      value.firstUse = next;
    }
    if (next != null) {
      next.previous = previous;
    }
    previous = null;
    next = null;
  }
}
