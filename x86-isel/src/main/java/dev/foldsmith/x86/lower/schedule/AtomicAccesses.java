package dev.foldsmith.x86.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Atomicity;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Virtual;

/** Emits fences, and the atomic updates that preparation has left. */
final class AtomicAccesses {
  private AtomicAccesses() {}

  static void emit(Node node, Emission out) {
    Atomicity atomicity = requireNonNull(node.atomicity());
    if (node.op() == Op.FENCE) {
      // The hardware keeps every other order by itself.
      if (atomicity.ordering() == Atomicity.Ordering.SEQ_CST
          && !atomicity.scope().equals("\"singlethread\"")) {
        out.perform(Opcodes.FENCE);
      }
      return;
    }
    Address address = out.address(node.operand(0));
    Virtual value = out.value(node.operand(1));
    if (node.op() == Op.CMPXCHG) {
      Virtual old = out.results(node)[0];
      old = old != null ? old : out.temporary(value.type());
      out.define(old, Opcodes.COMPARE_EXCHANGE, value, out.value(node.operand(2)), address);
      return;
    }
    switch (atomicity.operation()) {
      case "xchg" -> out.define(out.register(node), Opcodes.EXCHANGE, value, address);
      case "add" -> out.define(out.register(node), Opcodes.FETCH_ADD, value, address);
      case "and" -> out.perform(Opcodes.LOCKED_AND, value, address);
      case "or" -> out.perform(Opcodes.LOCKED_OR, value, address);
      case "xor" -> out.perform(Opcodes.LOCKED_XOR, value, address);
      default -> throw out.unsupported("atomicrmw " + atomicity.operation());
    }
  }
}
