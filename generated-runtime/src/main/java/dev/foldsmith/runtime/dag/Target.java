package dev.foldsmith.runtime.dag;

import dev.foldsmith.runtime.analysis.Legality;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** What the DAG asks of a machine. Threads share one. */
public interface Target extends Legality {
  /**
   * Whether selection takes this operation as it is. {@code TRUNC}, {@code ANYEXT} and {@code
   * FREEZE} are not asked about. A checked operation is asked with its pair as the result: if it is
   * not legal, it becomes the plain operation and a comparison.
   */
  @Override
  boolean isLegal(Op op, Type result, Type operand);

  /**
   * Rewrites what the target does in its own way: an operation that is a library call, or a call of
   * an intrinsic that has no {@link Op}.
   *
   * <p>Legalisation offers every node once its vectors are lanes, before wide integers are words
   * and before any rule. So a division of {@code i128} can become a call with {@code i128}
   * arguments. What this builds is legalised and offered in its turn, as is what rules build. A
   * wide division or conversion that it leaves alone is computed inline.
   *
   * @param builder inserts just before the node
   * @return null to leave the node alone. Otherwise its value, and the node is erased; if it has
   *     none, any other node will do
   */
  @Nullable Node expand(Node node, DagBuilder builder);

  /**
   * Whether the node stays unselected, for the target's scheduler. It is asked before any rule is
   * tried, and not about calls, terminators, phis, allocas and the like, which always stay.
   */
  boolean lowersItself(Node node);
}
