package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;

/**
 * Joins values into webs along phis, copies and tied operands, and notes the registers they want.
 */
final class Coalescer {
  /** Adding a range moves those after it, so a web stops growing here. Copies do the rest. */
  private static final int MOST_RANGES = 1 << 13;

  private final Numbering numbering;
  private final ControlFlow flow;
  private final Ranges secondReturns = new Ranges();

  Coalescer(Numbering numbering) {
    this.numbering = numbering;
    this.flow = numbering.flow;
  }

  void run() {
    for (int b = 0; b < flow.size(); b++) {
      findOrigins(b);
    }
    if (secondReturns.count() > 0) {
      isolateValuesLiveAtSecondReturns();
    }
    joinPhis();
    for (int b = flow.size() - 1; b >= 0; b--) {
      joinOperands(b);
    }
  }

  private void joinOperands(int b) {
    ArrayList<Instruction> instructions = flow.block(b).instructions();
    for (int i = instructions.size() - 1; i >= 0; i--) {
      joinOperands(instructions.get(i), numbering.blockStart[b] + 2 * i + 2);
    }
  }

  private void findOrigins(int b) {
    MachineBlock block = flow.block(b);
    for (int i = 0; i < block.phis().size(); i++) {
      Value phi = numbering.value(block.phis().get(i).result());
      phi.origin = phi;
    }
    ArrayList<Instruction> instructions = block.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      int after = numbering.blockStart[b] + 2 * i + 3;
      if (instruction.returnsTwice()) {
        secondReturns.append(after, after + 1);
      }
      if (instruction.worksInPlace()) {
        Value result = numbering.value(instruction.result(0));
        for (int o = instruction.commutes() ? 1 : 0; o >= 0; o--) {
          Value operand = numbering.value((Virtual) instruction.operand(o));
          if (operand.origin != null && !operand.live.covers(after)) {
            result.origin = operand.origin;
          }
        }
      }
    }
  }

  /** After a second return, their slots must hold what they held at the first. */
  private void isolateValuesLiveAtSecondReturns() {
    for (Value value : numbering.all) {
      value.solitary |= secondReturns.overlaps(value.live);
    }
  }

  /** The most frequent edges go first, as a copy would cost most there. */
  private void joinPhis() {
    ArrayList<Edge> edges = new ArrayList<>();
    for (int b = 0; b < flow.size(); b++) {
      if (!flow.block(b).phis().isEmpty()) {
        Collections.addAll(edges, flow.predecessors(flow.block(b)));
      }
    }
    long[] ranked = new long[edges.size()];
    for (int i = 0; i < ranked.length; i++) {
      ranked[i] = (long) ~Float.floatToRawIntBits(edges.get(i).frequency()) << 32 | i;
    }
    Arrays.sort(ranked);
    for (long rank : ranked) {
      joinPhis(edges.get((int) rank));
    }
  }

  private void joinPhis(Edge edge) {
    int predecessor = numbering.predecessorIndex(flow.position(edge.from()), edge.index());
    Value[] inputs = numbering.phiInputs(flow.position(edge.to()), predecessor);
    for (int i = 0; i < inputs.length; i++) {
      Value phi = numbering.value(edge.to().phis().get(i).result());
      phi.web.wide |= inputs[i].isWide();
      join(phi, inputs[i]);
    }
  }

  private void joinOperands(Instruction instruction, int position) {
    if (instruction.worksInPlace() && instruction.commutes()) {
      Value result = numbering.value(instruction.result(0));
      Value first = numbering.value((Virtual) instruction.operand(0));
      Value second = numbering.value((Virtual) instruction.operand(1));
      if (affinity(result, second) > affinity(result, first)
          ? join(result, second)
          : !join(result, first) && join(result, second)) {
        instruction.commute();
      }
    }
    for (int o = 0; o < instruction.operandCount(); o++) {
      int constraint = instruction.operandConstraint(o);
      if (constraint != Constraint.ANY && instruction.operand(o) instanceof Virtual virtual) {
        Value operand = numbering.value(virtual);
        if (Constraint.register(constraint) >= 0) {
          operand.web.suggest(Constraint.register(constraint), numbering.frequencyAt(position));
        } else if (Constraint.tiedResult(constraint) >= 0 && instruction.resultCount() > 0) {
          join(numbering.value(instruction.result(Constraint.tiedResult(constraint))), operand);
        }
      }
    }
    for (int r = 0; r < instruction.resultCount(); r++) {
      int register = Constraint.register(instruction.resultConstraint(r));
      if (register >= 0) {
        numbering
            .value(instruction.result(r))
            .web
            .suggest(register, numbering.frequencyAt(position));
      }
    }
  }

  private static int affinity(Value result, Value operand) {
    if (operand.web == result.web) {
      return 2;
    }
    return operand.origin != null && operand.origin.web == result.web ? 1 : 0;
  }

  private static boolean join(Value one, Value other) {
    if (one.web == other.web) {
      return true;
    }
    if (one.solitary || other.solitary || one.isConstant() || other.isConstant()) {
      return false;
    }
    // An x87 macro could overwrite an operand that shares its result's slot.
    if (one.registerClass == RegisterClass.X87) {
      return false;
    }
    Web large = one.web.size >= other.web.size ? one.web : other.web;
    Web small = large == one.web ? other.web : one.web;
    boolean moreRanges = large.live.count() >= small.live.count();
    Web longer = moreRanges ? large : small;
    Ranges shorter = moreRanges ? small.live : large.live;
    if (longer.live.count() > MOST_RANGES || longer.live.overlaps(shorter)) {
      return false;
    }
    large.live = longer.size == 1 ? longer.live.copy() : longer.live;
    large.live.addAll(shorter);
    for (Value member = small.first; member != null; member = member.sibling) {
      member.web = large;
    }
    large.last.sibling = small.first;
    large.last = small.last;
    large.size += small.size;
    large.wide |= small.wide;
    large.suggest(small.hint, small.hintFrequency);
    return true;
  }
}
