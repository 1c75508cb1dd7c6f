package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Global;

/** Valid IR that cannot be written as x86-64 assembly. The message names the construct. */
public final class UnsupportedException extends RuntimeException {
  private final int position;

  public UnsupportedException(Global where, String construct) {
    super("cannot compile " + construct + " in " + where);
    this.position = where.position();
  }

  /** Where the global that holds the construct is in the module's text. */
  public int position() {
    return position;
  }
}
