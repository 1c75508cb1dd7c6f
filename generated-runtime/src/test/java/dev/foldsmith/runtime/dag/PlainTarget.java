package dev.foldsmith.runtime.dag;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** A target that has every scalar operation, no checked ones and no library. */
class PlainTarget implements Target {
  @Override
  public boolean isLegal(Op op, Type result, Type operand) {
    return !Parts.isSplit(result) && !Parts.isSplit(operand);
  }

  @Override
  public @Nullable Node expand(Node node, DagBuilder builder) {
    return null;
  }

  @Override
  public boolean lowersItself(Node node) {
    return false;
  }
}
