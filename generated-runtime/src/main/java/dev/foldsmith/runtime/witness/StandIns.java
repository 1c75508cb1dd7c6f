package dev.foldsmith.runtime.witness;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The calls that stand for operations in a witness: of library functions, and for the DAG's own.
 */
public final class StandIns {
  private static final String PREFIX = "dag.";

  private StandIns() {}

  /** The function that stands for a node. {@code local} tells apart nodes of different types. */
  public static String callee(Op op, String local) {
    return PREFIX + op.name() + "." + local;
  }

  /** Puts the operation in the place of a call that stands for one. Any other node stays. */
  static Node resolve(Node node, Function function) {
    Global callee = node.op() == Op.CALL ? node.callee() : null;
    if (callee == null) {
      return node;
    }
    Node[] arguments = new Node[node.argumentCount()];
    Arrays.setAll(arguments, node::operand);
    Node known =
        callee.name().startsWith(PREFIX)
            ? dagNode(
                Op.valueOf(callee.name().split("\\.", -1)[1]), node.type(), arguments, function)
            : libraryCall(callee.name(), node, arguments, function);
    if (known == null) {
      return node;
    }
    known.insertBefore(node).inherit(node);
    node.replaceAllUsesWith(known);
    node.erase();
    return known;
  }

  private static Node dagNode(Op op, Type type, Node[] operands, Function function) {

    if (op == Op.PLAIN_LOAD) {
      return function.createLoad(type, operands[0], 1);
    } else if (op == Op.PLAIN_STORE) {
      return function.createStore(operands[0], operands[1], 1);
    } else if (op == Op.ALLOCA) {
      Node slot = function.create(op, type, 0, null, Constants.of(Type.I64, 1));
      slot.setElementType(Type.I8);
      return slot;
    }

    Type result = op.signature() == Signature.MEMORY_EFFECT ? Type.VOID : type;
    return function.create(op, result, 0, null, operands);
  }

  /** Rules see a library call only once it has become an operation. */
  private static @Nullable Node libraryCall(
      String name, Node call, Node[] arguments, Function function) {
    for (Op op : Op.values()) {
      if (op.form() == Op.Form.LIBRARY && name.startsWith(op.spelling())) {
        Node known = function.create(op, call.type(), call.flags(), null, arguments);
        known.setCallSite(call.callSite());
        return known;
      }
    }
    return null;
  }
}
