package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;

/** What is in the registers as each block begins and ends. */
final class Borders {
  private final ControlFlow flow;
  private final boolean[] rigid;
  private final boolean hasRigid;
  final Snapshot[] entries;
  final Snapshot[] exits;

  /** Just after each block's invoke, without its results. */
  final Snapshot[] unwinding;

  Borders(ControlFlow flow) {
    this.flow = flow;
    entries = new Snapshot[flow.size()];
    exits = new Snapshot[flow.size()];
    unwinding = new Snapshot[flow.size()];
    rigid = new boolean[flow.size()];
    int jumps = 0;
    for (int b = 0; b < rigid.length; b++) {
      jumps += jumpsIndirectly(flow.block(b)) ? 1 : 0;
    }
    hasRigid = jumps > 1;
    for (int b = 0; hasRigid && b < rigid.length; b++) {
      int ways = 0;
      for (Edge edge : flow.predecessors(flow.block(b))) {
        ways += jumpsIndirectly(edge.from()) ? 1 : 0;
      }
      rigid[b] = ways > 1 && flow.block(b).landingPad() == null;
    }
  }

  private static boolean jumpsIndirectly(MachineBlock block) {
    return block.last().kind() == Instruction.Kind.INDIRECT_JUMP;
  }

  /** False if no block {@link #isRigid}. */
  boolean hasRigid() {
    return hasRigid;
  }

  /**
   * Whether several computed gotos lead to a block. It has one address, so there is no room for
   * moves on those edges, and it starts with everything in memory.
   */
  boolean isRigid(MachineBlock block) {
    return rigid[flow.position(block)];
  }

  Snapshot leaving(Edge edge) {
    return (edge == edge.from().unwindEdge() ? unwinding : exits)[flow.position(edge.from())];
  }
}
