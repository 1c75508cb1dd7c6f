package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** Erases writes of poison and to constants, and stores a value as it was before a bitcast. */
public final class IdleWrites {
  private IdleWrites() {}

  public static boolean foldStore(Node store, Edits editor) {
    if (!Effects.isPlain(store)) {
      return false;
    }
    Node value = store.operand(0);
    if (value.op() == Op.POISON || isConstantMemory(store.operand(1))) {
      editor.erase(store);
    } else if (value.op() == Op.BITCAST
        && store.alignment() > 0
        && store.metadata("captures") == null
        && !Effects.spreadsPoison(value.operand(0).type(), value.type())
        && value.type().kind() != Type.Kind.TARGET
        && value.operand(0).type().kind() != Type.Kind.TARGET) {
      editor.setOperand(store, 0, value.operand(0));
    } else {
      return false;
    }
    return true;
  }

  /** For a {@code memcpy}, {@code memmove} or {@code memset} that is not volatile. */
  static boolean isIdleTransfer(Node call) {
    return Constants.isZero(call.operand(2))
        || Node.same(call.operand(0), call.operand(1))
        || call.operand(1).op() == Op.POISON
        || isConstantMemory(call.operand(0));
  }

  private static boolean isConstantMemory(Node pointer) {
    Node object = Accesses.object(pointer);
    return object.op() == Op.GLOBAL && object.global().isConstant();
  }
}
