package dev.foldsmith.runtime.dag;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** Small questions about nodes that several stages ask. */
public final class Nodes {
  private Nodes() {}

  public static Node[] operands(Node node) {
    Node[] operands = new Node[node.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = node.operand(i);
    }
    return operands;
  }

  /** The {@link Global#stem()} of the intrinsic that a {@code CALL} calls; else empty. */
  public static String intrinsicName(Node node) {
    Global callee = node.op() == Op.CALL ? node.callee() : null;
    return callee == null ? "" : callee.stem();
  }

  /** Whether a name is this stem, alone or with suffixes. */
  public static boolean hasStem(String name, String stem) {
    return name.startsWith(stem)
        && (name.length() == stem.length() || name.charAt(stem.length()) == '.');
  }

  /** Zero in the place of poison or undef, which constant folding may bring back. */
  public static Node defined(Node value) {
    return value.op() == Op.POISON || value.op() == Op.UNDEF ? Constants.zero(value.type()) : value;
  }

  public static boolean isDead(Node node) {
    return node.isUnused() && !node.hasSideEffects();
  }

  /** Names an operation and its types, for an error. */
  public static String describe(Node node) {
    Global callee = node.op() == Op.CALL ? node.callee() : null;
    if (callee != null) {
      return "a call of " + callee;
    }
    Type first = node.operandCount() == 0 ? node.type() : node.operand(0).type();
    boolean converts = node.type() != first && node.type() != Type.VOID;
    if (node.op() == Op.LOAD || node.op().hasPredicate() || !converts) {
      return node.op().spelling() + " of " + (node.op() == Op.LOAD ? node.type() : first);
    }
    return node.op().spelling() + " from " + first + " to " + node.type();
  }
}
