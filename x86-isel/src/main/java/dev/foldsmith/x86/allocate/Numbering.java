package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Phi;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the instructions, and finds where each value is defined and used. An instruction reads at
 * an even position and writes at the next; a block's phis have a pair of their own. A phi reads its
 * input at the last position of the predecessor.
 */
final class Numbering {
  private static final Value[] NO_VALUES = {};

  final ControlFlow flow;
  private final MachineFunction function;
  private final @Nullable Value[] values;

  /** The values that appear in the code, in the order that they first do. */
  final ArrayList<Value> all = new ArrayList<>();

  /** Those of them that are {@code x86_fp80}. */
  final ArrayList<Value> extended = new ArrayList<>();

  /** Each block's first position, and then the end of the last. */
  final int[] blockStart;

  /** The block of each pair of positions. */
  private final int[] blockOf;

  /** Each block's first use, and then their number. Uses are in order of position. */
  final int[] blockUses;

  int[] usePosition;
  Value[] useValue;

  /** The same value's next use, or -1. */
  int[] followingUse;

  private int useCount;

  /** By block and predecessor, the input of each phi. */
  private final Value[][][] phiInputs;

  /** For each block's successors, which of that block's predecessors it is. */
  private final int[][] predecessorIndex;

  Numbering(MachineFunction function, ControlFlow flow) {
    this.function = function;
    this.flow = flow;
    int blocks = flow.size();
    values = new Value[function.virtualCount()];
    blockStart = new int[blocks + 1];
    blockUses = new int[blocks + 1];
    predecessorIndex = new int[blocks][];
    for (int b = 0; b < blocks; b++) {
      measure(b);
    }
    blockOf = new int[blockStart[blocks] / 2];
    usePosition = new int[blockStart[blocks]];
    followingUse = new int[usePosition.length];
    useValue = new Value[usePosition.length];
    phiInputs = new Value[blocks][][];
    int[] seen = new int[blocks];
    for (int b = 0; b < blocks; b++) {
      gatherPhiInputs(b, seen);
    }
    for (int b = 0; b < blocks; b++) {
      number(b);
    }
  }

  Value value(Virtual virtual) {
    Value known = values[virtual.id()];
    return known != null ? known : firstSight(virtual.id());
  }

  private Value firstSight(int id) {
    Value value = new Value(function.virtual(id), function.recipe(id));
    values[id] = value;
    all.add(value);
    if (value.registerClass == RegisterClass.X87) {
      extended.add(value);
    }
    return value;
  }

  int blockAt(int position) {
    return blockOf[position >> 1];
  }

  /** Only until the block has its moves. */
  Instruction instructionAt(int position) {
    int b = blockAt(position);
    return flow.block(b).instructions().get((position - blockStart[b]) / 2 - 1);
  }

  float frequencyAt(int position) {
    return flow.block(blockOf[position >> 1]).frequency();
  }

  int end() {
    return blockStart[flow.size()];
  }

  /** What a block's phis take from its predecessor with this index. */
  Value[] phiInputs(int block, int predecessor) {
    return phiInputs[block][predecessor];
  }

  /** Which predecessor of its target a block's edge is. */
  int predecessorIndex(int block, int successor) {
    return predecessorIndex[block][successor];
  }

  private void measure(int b) {
    MachineBlock block = flow.block(b);
    blockStart[b + 1] = blockStart[b] + 2 * block.instructions().size() + 2;
    predecessorIndex[b] = new int[block.successors().size()];
  }

  /** {@code seen} is room for which predecessor each block is. */
  private void gatherPhiInputs(int b, int[] seen) {
    MachineBlock block = flow.block(b);
    Edge[] edges = flow.predecessors(block);
    ArrayList<Phi> phis = block.phis();
    phiInputs[b] = new Value[edges.length][];
    for (int p = 0; p < edges.length; p++) {
      int from = flow.position(edges[p].from());
      seen[from] = p;
      predecessorIndex[from][edges[p].index()] = p;
      phiInputs[b][p] = phis.isEmpty() ? NO_VALUES : new Value[phis.size()];
    }
    for (int i = 0; i < phis.size(); i++) {
      Phi phi = phis.get(i);
      for (int input = 0; input < phi.inputCount(); input++) {
        int p = seen[flow.position(phi.block(input))];
        if (p < edges.length && edges[p].from() == phi.block(input)) {
          phiInputs[b][p][i] = value(phi.value(input));
        }
      }
    }
  }

  private void number(int b) {
    MachineBlock block = flow.block(b);
    int position = blockStart[b];
    Arrays.fill(blockOf, position >> 1, blockStart[b + 1] >> 1, b);
    for (int i = 0; i < block.phis().size(); i++) {
      value(block.phis().get(i).result()).definition = position;
    }
    ArrayList<Instruction> instructions = block.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      position += 2;
      for (int o = 0; o < instruction.operandCount(); o++) {
        Operand operand = instruction.operand(o);
        if (operand instanceof Virtual virtual) {
          use(value(virtual), position);
        } else if (operand instanceof Address address) {
          useInAddress(address.base(), position);
          useInAddress(address.index(), position);
        }
      }
      for (int r = 0; r < instruction.resultCount(); r++) {
        value(instruction.result(r)).definition = position + 1;
      }
    }
    for (int e = 0; e < block.successors().size(); e++) {
      int to = flow.position(block.successors().get(e).to());
      for (Value input : phiInputs[to][predecessorIndex[b][e]]) {
        use(Objects.requireNonNull(input, "a phi has no input for a predecessor"), position + 1);
      }
    }
    blockUses[b + 1] = useCount;
  }

  private void useInAddress(@Nullable Virtual part, int position) {
    if (part != null) {
      use(value(part), position);
    }
  }

  private void use(Value value, int position) {
    int use = useCount++;
    if (use == usePosition.length) {
      usePosition = Arrays.copyOf(usePosition, 2 * use);
      followingUse = Arrays.copyOf(followingUse, 2 * use);
      useValue = Arrays.copyOf(useValue, 2 * use);
    }
    usePosition[use] = position;
    useValue[use] = value;
    followingUse[use] = -1;
    if (value.lastUse < 0) {
      value.firstUse = use;
      value.nextUse = use;
    } else {
      followingUse[value.lastUse] = use;
    }
    value.lastUse = use;
  }
}
