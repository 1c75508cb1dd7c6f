package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Word;

/** Memory and the rest of the program, which the {@link Interpreter} does not model itself. */
public interface Surroundings<W extends Word<W>> {
  Value<W> addressOf(Global global, Frame<W> frame);

  /** Runs an allocation, an access or a call, and defines its value in the frame. */
  void execute(Node node, Frame<W> frame);

  /** Is told that every path has been taken to its end. */
  void finish(Frame<W> frame);
}
