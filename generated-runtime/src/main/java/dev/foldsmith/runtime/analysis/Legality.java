package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** Which operations a target has instructions for. */
public interface Legality {
  /** Whether selection takes this operation or view, at this result and first operand. */
  boolean isLegal(Op op, Type result, Type operand);
}
