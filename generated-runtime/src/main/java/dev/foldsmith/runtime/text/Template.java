package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Blueprint;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** What the parser made of an {@link Outline}: a checked instruction that lacks only its locals. */
final class Template extends Blueprint {
  // Where its key, its holes and its operands start in the arrays of its table.
  final int key;
  final int holes;
  final int operands;

  final int keyLength;
  final int operandCount;
  final int blockCount;

  /** Whether its text is as LLVM prints it. */
  final boolean isRegular;

  /** For a {@code ret}, what its function must return. */
  final @Nullable Type returned;

  Template(Node node, boolean isRegular, int key, int keyLength, int holes, int operands) {
    super(node);
    this.key = key;
    this.holes = holes;
    this.operands = operands;
    this.keyLength = keyLength;
    this.operandCount = node.operandCount();
    this.blockCount = node.successorCount();
    this.isRegular = isRegular;
    this.returned =
        node.op() != Op.RET ? null : operandCount == 0 ? Type.VOID : node.operand(0).type();
  }
}
