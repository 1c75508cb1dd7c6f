package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Immediate;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** Turns selected nodes into instructions, and keeps flags next to their consumer. */
final class Instructions {
  private final Emission out;

  /** For a comparison with memory that is read too late: a copy of what was there. */
  private final Map<Node, Address> snapshots = new HashMap<>();

  /** The updates that wait for the end of their block. */
  private final ArrayList<Node> postponed = new ArrayList<>();

  private final Repeats repeats = new Repeats();

  Instructions(Emission out) {
    this.out = out;
  }

  /** Emits a node that is met in its block, unless that is up to its users. */
  void schedule(Node node) {
    Opcode opcode = node.opcode();
    switch (opcode.result().role()) {
      case GLUED -> {
        boolean isApart = node.isChained() && !isNextToConsumers(node);
        if (isApart && opcode.has(Opcode.READS_MEMORY) && !node.isUnused()) {
          takeSnapshot(node);
        } else if (isApart) {
          out.add(build(node)); // For the exceptions that it raises.
        }
      }
      case BRANCH -> {}
      default -> {
        if (opcode != Opcodes.PIN && out.constantAddress(node) == null) {
          compute(node);
        }
      }
    }
  }

  private void compute(Node node) {
    if (isUpdateForLater(node)) {
      postponed.add(node);
      return;
    }
    Instruction instruction = build(node);
    if (!repeats.share(instruction, out.current())) {
      out.add(instruction);
    }
  }

  /**
   * Whether it changes a register by a constant, for other blocks or for a phi. After the last read
   * of the old value, that needs no second register.
   */
  private static boolean isUpdateForLater(Node node) {
    if (node.operandCount() != 2
        || node.operand(1).op() != Op.CONSTANT
        || node.operand(0).hasOneUse()) {
      return false;
    }
    for (Use use = node.firstUse(); use != null; use = use.next()) {
      if (use.user().block() == node.block() && use.user().op() != Op.PHI) {
        return false;
      }
    }
    return !node.isChained()
        && node.opcode().operands().get(0).access() == Opcode.Access.TIED
        && node.opcode().role(1) == Opcode.Role.IMMEDIATE;
  }

  /** Call before a block's terminator. */
  void endBlock() {
    for (int i = 0; i < postponed.size(); i++) {
      out.add(build(postponed.get(i)));
    }
    postponed.clear();
  }

  /** Returns a node's instruction, having added the one that sets its flags. */
  Instruction build(Node node) {
    Opcode opcode = node.opcode();
    Operand[] operands = new Operand[node.operandCount()];
    Node producer = null;
    for (int i = 0; i < operands.length; i++) {
      Node operand = node.operand(i);
      operands[i] =
          switch (opcode.role(i)) {
            case IMMEDIATE -> immediate(operand);
            case ADDRESS -> address(node, operand);
            case GLUED -> {
              producer = operand;
              yield Instruction.FLAGS;
            }
            default -> out.value(operand);
          };
    }
    if (producer != null) {
      Instruction flags = build(producer);
      if (!Repeats.shareFlags(flags, out.current())) {
        out.add(flags);
      }
    }
    boolean hasResult = opcode.result().role() == Opcode.Role.REGISTER;
    return Instruction.of(opcode, hasResult ? out.register(node) : null, operands);
  }

  private Address address(Node user, Node address) {
    Address snapshot = snapshots.isEmpty() ? null : snapshots.get(user);
    return snapshot != null ? snapshot : out.address(address);
  }

  static Immediate immediate(Node constant) {
    Bits bits = constant.bits();
    return new Immediate(
        constant.type(), bits.width() == 1 ? bits.unsignedLong() : bits.signedLong());
  }

  /** Whether it has consumers, and no effect comes before the last of them. */
  private static boolean isNextToConsumers(Node producer) {
    int waiting = 0;
    for (Use use = producer.firstUse(); use != null; use = use.next()) {
      waiting++;
    }
    for (Node node = producer.next(); waiting > 0 && node != null; node = node.next()) {
      for (int i = 0; i < node.operandCount(); i++) {
        if (node.operand(i) == producer && --waiting == 0) {
          return true;
        }
      }
      if (!Effects.letsLoadsPass(node)) {
        return false;
      }
    }
    return false;
  }

  /** The memory is as wide as what it is compared with. */
  private void takeSnapshot(Node comparison) {
    int memory = comparison.operand(0).op() == Op.ADDRESS ? 0 : 1;
    if (comparison.operandCount() != 2 || comparison.opcode().has(Opcode.WRITES_MEMORY)) {
      throw out.unsupported(comparison.opcode() + " apart from the user of its flags");
    }
    Type type = comparison.operand(1 - memory).type();
    Address copy = out.scratch(Convention.XMM_BYTES);
    Virtual value = Moves.load(out.temporary(type), out.address(comparison.operand(memory)), out);
    Moves.store(value, copy, out);
    snapshots.put(comparison, copy);
  }
}
