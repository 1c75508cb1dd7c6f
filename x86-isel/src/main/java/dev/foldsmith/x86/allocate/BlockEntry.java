package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.layout.Loop;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.Registers;
import java.util.Objects;

/** Decides what is in the registers as a block begins, from the predecessors walked so far. */
final class BlockEntry {
  /** Loops nested deeper share the plan of the loop around them, which bounds the work. */
  private static final int DEEPEST_PLAN = 8;

  private final RegisterFile registers;
  private final Numbering numbering;
  private final ControlFlow flow;
  private final Contention contention;
  private final Chooser chooser;
  private final Borders borders;

  BlockEntry(RegisterFile registers, Contention contention, Chooser chooser, Borders borders) {
    this.registers = registers;
    this.numbering = registers.numbering;
    this.flow = numbering.flow;
    this.contention = contention;
    this.chooser = chooser;
    this.borders = borders;
  }

  void enter(int b) {
    MachineBlock block = flow.block(b);
    while (chooser.plan.endBlock <= b) {
      chooser.plan.leave();
      chooser.plan = Objects.requireNonNull(chooser.plan.outer);
    }
    Edge[] edges = flow.predecessors(block);
    int hottest = -1;
    float total = 0;
    for (int p = 0; p < edges.length; p++) {
      if (flow.position(edges[p].from()) < b) {
        total += edges[p].frequency();
        hottest = hottest < 0 || edges[p].frequency() > edges[hottest].frequency() ? p : hottest;
      }
    }
    if (hottest < 0 || borders.isRigid(block)) {
      registers.clear();
      return;
    }
    Snapshot arriving = borders.leaving(edges[hottest]);
    int allowed = block.landingPad() == null ? -1 : Registers.CALLEE_SAVED;
    Loop loop = flow.headed(block);
    if (loop != null && loop.depth() < DEEPEST_PLAN) {
      registers.restore(arriving);
      enterLoop(loop, total, arriving, allowed);
      placePhis(block, numbering.phiInputs(b, hottest), arriving, allowed, false);
      return;
    }
    if (edges.length == 1) {
      registers.restore(arriving);
      dropDead(numbering.blockStart[b], allowed);
    } else {
      merge(b, edges, arriving, total, allowed);
    }
    placePhis(block, numbering.phiInputs(b, hottest), arriving, allowed, true);
  }

  private boolean isLiveIn(Value value, int start) {
    return value.isConstant()
        ? chooser.survives(value)
        : value.definition < start && value.live.covers(start);
  }

  private void dropDead(int start, int allowed) {
    for (int left = registers.occupied(); left != 0; left &= left - 1) {
      int register = Registers.lowest(left);
      if ((allowed >> register & 1) == 0 || !isLiveIn(registers.holder(register), start)) {
        registers.release(register);
      }
    }
  }

  /** A loop starts with its plan: all that have a home are there, and the others in memory. */
  private void enterLoop(Loop loop, float frequency, Snapshot arriving, int allowed) {
    Plan plan = new Plan(contention, registers, chooser.plan, loop.first(), loop.end(), frequency);
    plan.make();
    chooser.plan = plan;
    for (int i = 0; i < plan.entering.size(); i++) {
      Value value = plan.entering.get(i);
      value.dirtiness =
          value.register >= 0 && (arriving.dirty() >> value.register & 1) != 0 ? 1 : 0;
    }
    registers.clear();
    for (int i = 0; i < plan.entering.size(); i++) {
      Value value = plan.entering.get(i);
      if (isAvailable(value.web.home, allowed)) {
        registers.bind(value, value.web.home, value.dirtiness > 0);
      }
    }
  }

  private boolean isAvailable(int register, int allowed) {
    return register >= 0 && ((allowed & ~registers.occupied()) >> register & 1) != 0;
  }

  /** Keeps the values that are in a register on most ways in. */
  private void merge(int b, Edge[] edges, Snapshot arriving, float total, int allowed) {
    for (Value value : arriving.values()) {
      value.presence = 0;
      value.dirtiness = 0;
    }
    for (Edge edge : edges) {
      if (flow.position(edge.from()) < b) {
        Snapshot state = borders.leaving(edge);
        float share = edge.frequency() / total;
        int left = state.occupied();
        for (Value value : state.values()) {
          value.presence += share;
          value.dirtiness += (state.dirty() & Integer.lowestOneBit(left)) != 0 ? share : 0;
          left &= left - 1;
        }
      }
    }
    registers.clear();
    int start = numbering.blockStart[b];
    int strays = 0;
    for (int left = arriving.occupied(); left != 0; left &= left - 1) {
      int register = Registers.lowest(left);
      Value value = arriving.holder(register);
      int home = value.web.home;
      boolean soon = chooser.nextUse(value) < chooser.blockEnd && !value.isConstant();
      if (value.presence < (home >= 0 || soon ? 0.3f : 0.99f) || !isLiveIn(value, start)) {
        continue;
      }
      if (isAvailable(home, allowed)) {
        registers.bind(value, home, value.dirtiness > 0.1f);
      } else {
        strays |= 1 << register;
      }
    }
    placeHomedPhis(flow.block(b), allowed);
    for (int left = strays; left != 0; left &= left - 1) {
      int register = Registers.lowest(left);
      Value value = arriving.holder(register);
      if (!isAvailable(register, allowed)) {
        boolean worthMoving = value.dirtiness > 0.1f;
        register = chooser.best(value, worthMoving ? spare(value, allowed) & ~strays : 0);
      }
      if (register >= 0) {
        registers.bind(value, register, value.dirtiness > 0.1f);
      }
    }
  }

  private int spare(Value value, int allowed) {
    return registers.free(value) & allowed & (Registers.CALLER_SAVED | registers.used);
  }

  private void placeHomedPhis(MachineBlock block, int allowed) {
    for (int i = 0; i < block.phis().size(); i++) {
      Value phi = numbering.value(block.phis().get(i).result());
      if (phi.firstUse >= 0 && phi.register < 0 && isAvailable(phi.web.home, allowed)) {
        registers.bind(phi, phi.web.home, true);
      }
    }
  }

  /** A phi without a home stays in memory if its likeliest input is there. */
  private void placePhis(
      MachineBlock block, Value[] inputs, Snapshot arriving, int allowed, boolean opportune) {
    placeHomedPhis(block, allowed);
    for (int i = 0; i < inputs.length; i++) {
      Value phi = numbering.value(block.phis().get(i).result());
      if (phi.firstUse >= 0 && phi.register < 0 && opportune) {
        int register = arriving.registerOf(inputs[i]);
        if (register >= 0 || chooser.nextUse(phi) < chooser.blockEnd - 1) {
          if (!isAvailable(register, allowed)) {
            register = chooser.best(phi, spare(phi, allowed));
          }
          if (register >= 0) {
            registers.bind(phi, register, true);
          }
        }
      }
      phi.definedIn = phi.register;
    }
  }
}
