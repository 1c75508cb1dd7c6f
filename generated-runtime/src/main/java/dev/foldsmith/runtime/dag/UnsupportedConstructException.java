package dev.foldsmith.runtime.dag;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import org.jspecify.annotations.Nullable;

/** Something in a function that the back end cannot compile. */
public final class UnsupportedConstructException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int position;

  /** The message is "cannot compile {@code construct} in @function". */
  public UnsupportedConstructException(Function function, @Nullable Node at, String construct) {
    super("cannot compile " + construct + " in " + function.global());
    this.position = at != null && at.position() >= 0 ? at.position() : function.global().position();
  }

  /** Where in the module's text the construct is, or else its function. */
  public int position() {
    return position;
  }
}
