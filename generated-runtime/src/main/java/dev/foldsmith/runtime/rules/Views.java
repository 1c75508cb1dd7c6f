package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/**
 * Sees nodes as the {@link Op.Form#VIEW} operations that rules name. A node matches only where it
 * means exactly what the view does, poison included, since a rule may both reason from it and reuse
 * it.
 */
public final class Views {
  /** How many nodes may lie between a load and the instruction that it is folded into. */
  private static final int FOLDING_REACH = 32;

  private Views() {}

  public static boolean is(Op view, Node node, Facts facts) {
    return switch (view) {
      case PTR_ADD -> isScalarGep(node, facts) && isByteOffset(node, facts.layout());
      case PTR_INDEX -> isScalarGep(node, facts) && scale(node, facts.layout()) > 0;
      case WRAPPED_RESULT -> isFieldOfPair(node, 0);
      case OVERFLOW_BIT -> isFieldOfPair(node, 1);
      case PLAIN_LOAD -> node.op() == Op.LOAD && isPlainAccess(node, facts);
      case PLAIN_STORE -> node.op() == Op.STORE && isPlainAccess(node, facts);
      default -> throw new IllegalArgumentException(view + " is not a view");
    };
  }

  /** An operand of a node that {@link #is} the view. */
  public static Node operand(Op view, Node node, int index, Facts facts) {
    if (index == 0 || view == Op.PLAIN_STORE) {
      return node.operand(index);
    }
    if (index == 2) {
      return Constants.of(Type.I64, scale(node, facts.layout()));
    }
    if (isPlainByteOffset(node)) {
      return node.operand(1);
    }
    int variable = firstVariable(node);
    return variable > 0
        ? node.operand(variable)
        : Constants.of(Type.I64, Offsets.total(node, facts.layout()));
  }

  /** The flags of a node that {@link #is} the view. */
  public static int flags(Op view, Node node) {
    return node.flags() & view.allowedFlags();
  }

  /**
   * Selection takes any access at its root, and keeps it volatile or atomic. It folds another only
   * if nothing but loads lies between the two, so that the instruction can stand at the root.
   */
  private static boolean isPlainAccess(Node access, Facts facts) {
    Node root = facts.selected();
    if (root == null || root == access) {
      return root == access || Effects.isPlain(access);
    }
    Node between = access.next();
    for (int i = 0; i < FOLDING_REACH && between != null && between != root; i++) {
      between = Effects.letsLoadsPass(between) ? between.next() : null;
    }
    return between == root && Effects.isPlain(access) && Effects.isPlain(root);
  }

  private static boolean isScalarGep(Node node, Facts facts) {
    return node.op() == Op.GEP && node.type() == Type.PTR && facts.isProvedPointer(Type.PTR);
  }

  private static boolean isPlainByteOffset(Node gep) {
    return gep.elementType() == Type.I8
        && gep.operandCount() == 2
        && gep.operand(1).type() == Type.I64;
  }

  private static boolean isByteOffset(Node gep, DataLayout layout) {
    if (isPlainByteOffset(gep)) {
      return true;
    }
    return firstVariable(gep) > 0
        ? scale(gep, layout) == 1
        : Offsets.isMeasurable(gep, layout) && isOneStep(gep, layout);
  }

  private static int firstVariable(Node gep) {
    for (int i = 1; i < gep.operandCount(); i++) {
      if (gep.operand(i).op() != Op.CONSTANT) {
        return i;
      }
    }
    return -1;
  }

  /** The size of what the one variable index counts, if all other indices are zero; else 0. */
  private static long scale(Node gep, DataLayout layout) {
    int variable = firstVariable(gep);
    if (variable < 0
        || gep.operand(variable).type() != Type.I64
        || !Offsets.isMeasurable(gep, layout)) {
      return 0;
    }
    Type counted = gep.elementType();
    for (int i = 1; i < gep.operandCount(); i++) {
      if (i != variable && !Constants.isZero(gep.operand(i))) {
        return 0;
      }
      if (i > 1 && i <= variable) {
        counted = counted.member(0);
      }
    }
    return layout.allocationSize(counted);
  }

  /**
   * Whether the flags say no more of the partial offsets than of their sum. They do if a product or
   * sum overflows, or if the address goes out and comes back.
   */
  private static boolean isOneStep(Node gep, DataLayout layout) {
    if (gep.flags() == 0) {
      return true;
    }
    long total = 0;
    boolean hasIndex = false;
    Type outer = null;
    for (int i = 1; i < gep.operandCount(); i++) {
      Node index = gep.operand(i);
      Type inner = outer == null ? gep.elementType() : Offsets.member(outer, index);
      long count = index.bits().signedLong();
      long part = Offsets.part(outer, inner, index, layout);
      boolean isField = outer != null && outer.kind() == Type.Kind.STRUCT;
      if (index.type().width() > Long.SIZE
          || (!isField && Math.multiplyHigh(count, layout.allocationSize(inner)) != part >> 63)
          || (part < 0 && gep.has(Flags.NUW))
          || (part != 0 && total != 0 && ((part ^ total) < 0 || ((total + part) ^ total) < 0))) {
        return false;
      }
      total += part;
      hasIndex |= count != 0;
      outer = inner;
    }
    return total != 0 || !hasIndex || !gep.has(Flags.INBOUNDS);
  }

  private static boolean isFieldOfPair(Node node, int field) {
    if (node.op() != Op.EXTRACT_VALUE
        || node.operandCount() != 2
        || node.operand(1).bits().unsignedLong() != field) {
      return false;
    }
    Type pair = node.operand(0).type();
    return pair.kind() == Type.Kind.STRUCT
        && pair.length() == 2
        && pair.member(1).scalar() == Type.I1
        && pair.member(0).scalar().isInteger()
        && pair == Type.pair(pair.member(0));
  }
}
