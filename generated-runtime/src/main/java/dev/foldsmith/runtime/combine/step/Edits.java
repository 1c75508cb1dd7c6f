package dev.foldsmith.runtime.combine.step;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Dominators;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.rules.NodeBuilder;
import org.jspecify.annotations.Nullable;

/** All that a step may ask of the function that is being folded, and do to it. */
public interface Edits {
  Function function();

  Facts facts();

  DataLayout layout();

  NodeBuilder builder();

  /** They stay true throughout, since no step adds or removes an edge. */
  Dominators dominators();

  /** Whether the edge goes forward in reverse postorder, as no edge that closes a loop does. */
  boolean isForwardEdge(Block from, Block to);

  /** The first instruction of a phi's block before which an ordinary one may stand, if any. */
  @Nullable Node placeAfter(Node phi);

  void revisit(Node node);

  /** Erases {@code root} in favour of {@code value}, which takes its name if it was just built. */
  void replace(Node root, Node value);

  /** Erases an instruction, and gives poison to whatever still uses it. */
  void discard(Node node);

  /** Erases an instruction that nothing uses. */
  void erase(Node node);

  void setOperand(Node node, int index, Node value);

  /** Call after changing an instruction in place. */
  void edited(Node node);

  /** Call instead after changing only the form of the visited instruction, whose visit goes on. */
  void respelled(Node node);
}
