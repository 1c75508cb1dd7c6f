package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.Arrays;

/**
 * Finishes an allocation: stores each spilled value either once, where it is defined, or wherever
 * it loses its register, whichever runs less often; and puts on each edge the moves that take the
 * registers from how one block leaves them to how the next expects them.
 */
final class Resolver {
  /** The registers that the unwinder fills for a landing pad. */
  private static final int EXCEPTION = 1 << Registers.RAX | 1 << Registers.RDX;

  private final RegisterFile registers;
  private final Numbering numbering;
  private final ControlFlow flow;
  private final Borders borders;
  private final ParallelMove moves;
  private final SpillSlots slots;

  Resolver(RegisterFile registers, Borders borders, ParallelMove moves) {
    this.registers = registers;
    this.numbering = registers.numbering;
    this.flow = numbering.flow;
    this.borders = borders;
    this.moves = moves;
    this.slots = registers.slots;
  }

  void run() {
    for (int b = 1; b < flow.size(); b++) {
      costStoresInto(b);
    }
    storeAtDefinitions();
    for (int b = 1; b < flow.size(); b++) {
      resolveEdgesInto(b);
    }
  }

  private void costStoresInto(int b) {
    Edge[] edges = flow.predecessors(flow.block(b));
    for (int p = 0; p < edges.length && !continues(b); p++) {
      Snapshot from = borders.leaving(edges[p]);
      for (int left = toStore(b, p, from); left != 0; left &= left - 1) {
        registers.addStoreCost(from.holder(Registers.lowest(left)), edges[p].frequency());
      }
    }
  }

  private void resolveEdgesInto(int b) {
    Edge[] edges = flow.predecessors(flow.block(b));
    for (int p = 0; p < edges.length && !continues(b); p++) {
      resolve(b, p, edges[p]);
    }
  }

  /** Whether a block starts with the registers just as its one predecessor leaves them. */
  private boolean continues(int b) {
    return flow.predecessorPositions(b).length == 1 && flow.block(b).phis().isEmpty();
  }

  /** The registers whose values a block expects in their slots, where they are not yet. */
  private int toStore(int b, int predecessor, Snapshot from) {
    Snapshot to = borders.entries[b];
    int start = numbering.blockStart[b];
    int stores = 0;
    for (int left = from.dirty(); left != 0; left &= left - 1) {
      int register = Registers.lowest(left);
      Value value = from.holder(register);
      boolean stays = (to.occupied() >> register & 1) != 0 && to.holder(register) == value;
      int there = stays ? register : to.registerOf(value);
      boolean expected =
          there >= 0
              ? (to.dirty() >> there & 1) == 0
              : value.definition != start && value.live.covers(start);
      stores |= expected ? 1 << register : 0;
    }
    Value[] inputs = numbering.phiInputs(b, predecessor);
    for (int i = 0; i < inputs.length; i++) {
      Value phi = phi(b, i);
      if (phi.definedIn < 0 && phi.firstUse >= 0 && phi.web == inputs[i].web) {
        int register = from.registerOf(inputs[i]);
        stores |= register < 0 ? 0 : 1 << register & from.dirty();
      }
    }
    return stores;
  }

  private Value phi(int b, int index) {
    return numbering.value(flow.block(b).phis().get(index).result());
  }

  private void storeAtDefinitions() {
    long[] stores = new long[registers.spilled.size()];
    int count = 0;
    for (int i = 0; i < stores.length; i++) {
      Value value = registers.spilled.get(i);
      boolean endsBlock = value.definition + 1 == numbering.blockStart[blockOf(value) + 1];
      if (Places.isRegister(value.definedIn)
          && !endsBlock
          && value.storeCost > 0.9f * numbering.frequencyAt(value.definition)) {
        value.storedAtDefinition = true;
        stores[count++] = (long) value.definition << 32 | i;
      }
    }
    Arrays.sort(stores, 0, count);
    for (int b = 0, next = 0; count > 0 && b < flow.size(); b++) {
      next = moveStores(b, stores, next, count);
    }
  }

  /** Adds the block's share of the stores, drops those that they replace, and returns the next. */
  private int moveStores(int b, long[] stores, int first, int count) {
    int next = first;
    ArrayList<Instruction> old = flow.block(b).instructions();
    ArrayList<Instruction> code = new ArrayList<>(old.size() + 2);
    for (int i = 0; i < old.size(); i++) {
      for (; next < count; next++) {
        Value value = registers.spilled.get((int) stores[next]);
        if (blockOf(value) != b || value.definedAfter >= i) {
          break;
        }
        code.add(Instruction.move(value.virtual, value.definedIn, slots.of(value)));
      }
      if (!isNeedlessStore(old.get(i))) {
        code.add(old.get(i));
      }
    }
    flow.block(b).setInstructions(code);
    return next;
  }

  private int blockOf(Value value) {
    return numbering.blockAt(value.definition);
  }

  private boolean isNeedlessStore(Instruction instruction) {
    if (instruction.kind() != Instruction.Kind.MOVE || !Places.isSlot(instruction.resultPlace(0))) {
      return false;
    }
    return instruction.operand(0) instanceof Virtual virtual
        && numbering.value(virtual).storedAtDefinition
        && numbering.value(virtual).web.slot == instruction.resultPlace(0);
  }

  private void resolve(int b, int predecessor, Edge edge) {
    Snapshot from = borders.leaving(edge);
    Snapshot to = borders.entries[b];
    ArrayList<Instruction> code = registers.code;
    code.clear();
    for (int left = toStore(b, predecessor, from); left != 0; left &= left - 1) {
      int register = Registers.lowest(left);
      Value value = from.holder(register);
      if (!value.storedAtDefinition) {
        code.add(Instruction.move(value.virtual, register, slots.of(value)));
      }
    }
    registers.restore(from);
    int left = to.occupied();
    for (Value value : to.values()) {
      if (value.definition != numbering.blockStart[b]) {
        moves.add(value, registers.placeOf(value), Registers.lowest(left));
      }
      left &= left - 1;
    }
    Value[] inputs = numbering.phiInputs(b, predecessor);
    for (int i = 0; i < inputs.length; i++) {
      Value phi = phi(b, i);
      if (phi.definedIn >= 0) {
        moves.add(inputs[i], registers.placeOf(inputs[i]), phi.definedIn);
      } else if (phi.firstUse >= 0 && phi.web != inputs[i].web) {
        moves.add(inputs[i], registers.placeOf(inputs[i]), slots.of(phi));
      }
    }
    MachineBlock source = edge.from();
    MachineBlock target = edge.to();
    Instruction last = source.last();
    boolean rigid = borders.isRigid(target) && last.kind() == Instruction.Kind.INDIRECT_JUMP;
    int live = to.occupied() | (rigid ? from.occupied() | 1 << last.place(0) : 0);
    moves.flush(code, live | (target.landingPad() == null ? 0 : EXCEPTION));
    if (code.isEmpty()) {
      return;
    }
    if (rigid || (last.kind() == Instruction.Kind.JUMP && edge != source.unwindEdge())) {
      source.instructions().addAll(source.instructions().size() - 1, code);
    } else if (flow.predecessors(target).length == 1) {
      target.instructions().addAll(0, code);
    } else {
      source.split(edge).instructions().addAll(0, code);
    }
  }
}
