package dev.foldsmith.x86.emit;

import static dev.foldsmith.x86.machine.X87Sequence.LOAD;
import static dev.foldsmith.x86.machine.X87Sequence.STORE;

import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.X87Sequence;
import dev.foldsmith.x86.machine.X87Stack;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;

/**
 * Writes the opcodes of a function that has values in {@link X87Stack x87 registers}. An {@code
 * fldt} or {@code fstpt} of such a value reaches its register, and any other instruction the slot
 * behind it, as scratch.
 */
final class X87Emitter implements Opcode.Assembly {
  private final MachineFunction function;
  private final OperandWriter operands;
  private final AssemblyBuffer out;

  /** The registers that may hold something as each block starts, and at present. */
  private final IdentityHashMap<MachineBlock, Integer> fullAtStart = new IdentityHashMap<>();

  private int full;
  private Instruction instruction = Instruction.unreachable();
  private int depth;
  private boolean startsInstruction;

  /** A load or a store whose operand comes next. */
  private String access = "";

  X87Emitter(MachineFunction function, OperandWriter operands, AssemblyBuffer out) {
    this.function = function;
    this.operands = operands;
    this.out = out;
    ArrayDeque<MachineBlock> changed = new ArrayDeque<>(function.blocks());
    for (MachineBlock block; (block = changed.poll()) != null; ) {
      begin(block);
      for (Instruction each : block.instructions()) {
        full = handsOver(each) ? written(each) : full | written(each);
      }
      for (Edge edge : block.successors()) {
        int known = fullAtStart.getOrDefault(edge.to(), 0);
        if ((full & ~known) != 0) {
          fullAtStart.put(edge.to(), known | full);
          changed.add(edge.to());
        }
      }
    }
  }

  private static boolean handsOver(Instruction instruction) {
    return X87Stack.isTakenBy(instruction) || X87Stack.growth(instruction) > 0;
  }

  private int written(Instruction each) {
    boolean writes = each.isMove() || each.resultCount() > 0;
    int register = writes ? function.x87Register(each.resultPlace(0)) : -1;
    return register < 0 ? 0 : 1 << register;
  }

  void begin(MachineBlock block) {
    full = fullAtStart.getOrDefault(block, 0);
  }

  /** Call before each instruction is written. */
  void prepare(Instruction next) {
    if (X87Stack.isTakenBy(next)) {
      free(0);
    }
    full |= written(next);
  }

  void emit(Instruction next, Opcode opcode) {
    instruction = next;
    depth = X87Stack.growth(next) < 0 ? 1 : 0;
    startsInstruction = true;
    opcode.emit(this);
    out.put('\n');
    if (X87Stack.growth(next) > 0) {
      free(1);
    }
  }

  private void free(int pushed) {
    for (; full != 0; full &= full - 1) {
      out.put("\tffree ")
          .put(X87Stack.name(Integer.numberOfTrailingZeros(full) + pushed))
          .put('\n');
    }
  }

  @Override
  public void text(String text) {
    if (text.equals(LOAD) || text.equals(STORE)) {
      access = text;
    } else {
      operands.text(text);
      depth += startsInstruction ? X87Sequence.growth(text) : 0;
    }
    startsInstruction = false;
  }

  @Override
  public void operand(int index, char modifier) {
    int register =
        access.isEmpty()
            ? -1
            : function.x87Register(
                index == Opcode.RESULT ? instruction.resultPlace(0) : instruction.place(index));
    if (register >= 0) {
      out.put(access.equals(LOAD) ? "fld " : "fstp ").put(X87Stack.name(register + depth));
    } else {
      out.put(access);
      operands.operand(index, modifier);
    }
    depth += X87Sequence.growth(access);
    access = "";
  }

  @Override
  public void nextInstruction() {
    operands.nextInstruction();
    startsInstruction = true;
  }
}
