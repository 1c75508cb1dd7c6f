package dev.foldsmith.patterns;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One run of a function that may loop and touch memory. Values are constants, which the constant
 * folder computes; a pointer is its address as an {@code i64}.
 */
final class Execution {
  /** How far apart objects lie. The first is the one that the pointer argument points to. */
  private static final int SPACING = 256;

  private static final int OBSERVED_BYTES = 16;
  private static final int MAX_BLOCKS = 10_000;

  private final Function function;
  private final Map<Node, Node> values = new HashMap<>();
  private final Map<Long, Node> memory = new HashMap<>();
  private long nextObject = SPACING;
  private boolean isUndefined;

  private Execution(Function function) {
    this.function = function;
  }

  /** The result, and then the bytes behind the pointer argument; none if it is undefined. */
  static List<Node> run(Function function, long[] arguments) {
    Execution execution = new Execution(function);
    for (Node argument : function.arguments()) {
      Type type = argument.type();
      execution.values.put(
          argument,
          type.isPointer() ? execution.allocate() : Constants.of(type, arguments[argument.id()]));
    }
    List<Node> observed = new ArrayList<>(List.of(execution.result()));
    for (long at = SPACING; at < SPACING + OBSERVED_BYTES; at++) {
      observed.add(execution.byteAt(at));
    }
    return execution.isUndefined ? List.of() : observed;
  }

  private Node result() {
    Block from = function.entry();
    Block block = from;
    for (int entered = 0; entered < MAX_BLOCKS && !isUndefined; entered++) {
      enter(from, block);
      Node exit = block.terminator();
      for (Node node = block.firstNonPhi(); node != exit && !isUndefined; node = node.next()) {
        values.put(node, execute(node));
      }
      if (isUndefined) {
        break;
      } else if (exit.op() == Op.RET) {
        return valueOf(exit.operand(0));
      }
      from = block;
      block = successor(exit);
    }
    isUndefined = true;
    return Constants.FALSE;
  }

  private void enter(Block from, Block block) {
    Map<Node, Node> incoming = new HashMap<>();
    for (Node phi = block.first(); phi.op() == Op.PHI; phi = phi.next()) {
      for (int i = 0; i < phi.operandCount(); i++) {
        if (phi.incomingBlock(i) == from) {
          incoming.put(phi, valueOf(phi.operand(i)));
        }
      }
    }
    values.putAll(incoming);
  }

  private Block successor(Node exit) {
    if (exit.op() == Op.UNREACHABLE) {
      isUndefined = true;
      return exit.block();
    }
    long condition = exit.operandCount() == 0 ? 1 : defined(exit.operand(0));
    if (exit.op() == Op.BR) {
      return exit.successor(1 - (int) condition);
    }
    for (int i = 1; i < exit.operandCount(); i++) {
      if (defined(exit.operand(i)) == condition) {
        return exit.successor(i);
      }
    }
    return exit.successor(0);
  }

  private Node execute(Node node) {
    Node[] operands = new Node[node.op() == Op.CALL ? node.argumentCount() : node.operandCount()];
    Arrays.setAll(operands, i -> valueOf(node.operand(i)));
    switch (node.op()) {
      case ALLOCA -> {
        return allocate();
      }
      case GEP -> {
        Node size =
            Constants.of(
                Type.I64, function.module().dataLayout().allocationSize(node.elementType()));
        return fold(Op.ADD, Type.I64, operands[0], fold(Op.MUL, Type.I64, operands[1], size));
      }
      case LOAD -> {
        return load(defined(node.operand(0)), node.type());
      }
      case STORE -> store(defined(node.operand(1)), operands[0]);
      case CALL -> call(node, operands);
      default -> {
        Type type = node.type().isPointer() ? Type.I64 : node.type();
        Predicate predicate = node.op().hasPredicate() ? node.predicate() : null;
        return ConstantFolder.fold(function, node.op(), type, node.flags(), predicate, operands);
      }
    }
    return Constants.FALSE;
  }

  private void call(Node call, Node[] operands) {
    long first = defined(call.operand(0));
    if (operands.length == 1) {
      isUndefined |= first == 0;
      return;
    }
    boolean isFill = operands[1].type() == Type.I8;
    for (long i = 0; i < defined(call.operand(2)); i++) {
      memory.put(first + i, isFill ? operands[1] : byteAt(defined(call.operand(1)) + i));
    }
  }

  private Node load(long address, Type type) {
    long bits = 0;
    for (int i = 0; i < type.width() / Byte.SIZE; i++) {
      Node part = byteAt(address + i);
      if (part.op() == Op.POISON) {
        return Constants.poison(type);
      }
      bits |= part.bits().unsignedLong() << (Byte.SIZE * i);
    }
    return Constants.of(type, bits);
  }

  private void store(long address, Node value) {
    for (int i = 0; i < value.type().width() / Byte.SIZE; i++) {
      memory.put(
          address + i,
          value.op() == Op.POISON
              ? Constants.poison(Type.I8)
              : Constants.of(Type.I8, value.bits().unsignedLong() >> (Byte.SIZE * i)));
    }
  }

  private Node byteAt(long address) {
    return memory.getOrDefault(address, Constants.of(Type.I8, address * 37));
  }

  private Node allocate() {
    nextObject += SPACING;
    return Constants.of(Type.I64, nextObject - SPACING);
  }

  private Node valueOf(Node operand) {
    return switch (operand.op()) {
      case NULL -> Constants.of(Type.I64, 0);
      case GLOBAL -> global(operand.global());
      // The only constant expression here is a number of bytes from a global.
      case OPAQUE -> fold(Op.ADD, Type.I64, valueOf(operand.operand(0)), operand.operand(1));
      case POISON -> operand.type().isPointer() ? Constants.poison(Type.I64) : operand;
      default -> operand.id() < 0 ? operand : values.get(operand);
    };
  }

  private Node global(Global global) {
    Node address = allocateOnce(global.address());
    byte[] bytes = global.initializer().opaque().bytes();
    for (int i = 0; i < bytes.length; i++) {
      memory.put(address.bits().unsignedLong() + i, Constants.of(Type.I8, bytes[i]));
    }
    return address;
  }

  private Node allocateOnce(Node object) {
    return values.computeIfAbsent(object, key -> allocate());
  }

  private long defined(Node operand) {
    Node value = valueOf(operand);
    isUndefined |= value.op() != Op.CONSTANT;
    return value.op() == Op.CONSTANT ? value.bits().unsignedLong() : 0;
  }

  private Node fold(Op op, Type type, Node... operands) {
    return ConstantFolder.fold(function, op, type, 0, null, operands);
  }
}
