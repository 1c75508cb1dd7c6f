package dev.foldsmith.runtime.ir;

import org.jspecify.annotations.Nullable;

/**
 * All of an instruction but its operands, its blocks and its metadata, for {@link Function#create}
 * to make more like it. It keeps no part of a function alive.
 */
public abstract class Blueprint {
  final Op op;
  final Type type;
  final int flags;
  final @Nullable Predicate predicate;
  final @Nullable Object detail;
  final @Nullable Type elementType;
  final byte alignmentLog;

  protected Blueprint(Node node) {
    op = node.op();
    type = node.type();
    flags = node.flags();
    predicate = op.hasPredicate() ? node.predicate() : null;
    detail = node.detail;
    elementType = node.elementType;
    alignmentLog = node.alignmentLog;
  }
}
