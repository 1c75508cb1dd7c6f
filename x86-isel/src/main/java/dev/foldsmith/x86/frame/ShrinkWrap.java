package dev.foldsmith.x86.frame;

import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constant;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Finds the blocks that run inside the frame. A function's quick way out often needs none, so the
 * prologue moves to the edges that lead to the rest.
 */
public final class ShrinkWrap {
  private static final int MOST_PROLOGUES = 3;
  private static final int LONGEST_COPIED_RETURN = 4;

  private final MachineFunction function;
  private final boolean[] framed;

  private ShrinkWrap(MachineFunction function) {
    this.function = function;
    this.framed = new boolean[function.blockCount()];
  }

  /** Sets each block's {@link MachineBlock.Framing}. */
  public static void run(MachineFunction function, Frame frame) {
    MachineBlock entry = function.blocks().get(0);
    boolean worthMoving = !frame.hasFramePointer() && !frame.isEmpty() && !frame.isProbed();
    if (!worthMoving || needsFrame(entry) || !new ShrinkWrap(function).movePrologue()) {
      entry.setFraming(MachineBlock.Framing.ENTERS);
    }
  }

  private boolean movePrologue() {
    findFramedBlocks();
    List<MachineBlock> bare = new ArrayList<>();
    List<Edge> entering = new ArrayList<>();
    List<Edge> returning = new ArrayList<>();
    boolean leavesBare = false;
    for (MachineBlock block : function.blocks()) {
      if (!framed[block.id()]) {
        bare.add(block);
        leavesBare |= block.successors().isEmpty();
        for (Edge edge : block.successors()) {
          if (framed[edge.to().id()]) {
            (isPlainReturn(edge.to()) ? returning : entering).add(edge);
          }
        }
      }
    }
    if (entering.size() > MOST_PROLOGUES || (returning.isEmpty() && !leavesBare)) {
      return false;
    }
    for (MachineBlock block : bare) {
      block.setFraming(MachineBlock.Framing.OUTSIDE);
    }
    for (Edge edge : entering) {
      edge.from().split(edge).setFraming(MachineBlock.Framing.ENTERS);
    }
    IdentityHashMap<MachineBlock, MachineBlock> copies = new IdentityHashMap<>();
    for (Edge edge : returning) {
      MachineBlock original = edge.to();
      MachineBlock copy = copies.get(original);
      if (copy == null) {
        copy = edge.from().split(edge);
        copy.absorb(original);
        copy.setFraming(MachineBlock.Framing.OUTSIDE);
        copies.put(original, copy);
      }
      edge.redirect(copy);
    }
    return true;
  }

  private void findFramedBlocks() {
    ArrayDeque<MachineBlock> work = new ArrayDeque<>();
    for (MachineBlock block : function.blocks()) {
      if (needsFrame(block)) {
        framed[block.id()] = true;
        work.add(block);
      }
    }
    while (!work.isEmpty()) {
      for (Edge edge : work.remove().successors()) {
        if (!framed[edge.to().id()]) {
          framed[edge.to().id()] = true;
          work.add(edge.to());
        }
      }
    }
  }

  private static boolean isPlainReturn(MachineBlock block) {
    return block.last().kind() == Instruction.Kind.RETURN
        && block.instructions().size() <= LONGEST_COPIED_RETURN
        && !needsFrame(block);
  }

  private static boolean needsFrame(MachineBlock block) {
    ArrayList<Instruction> instructions = block.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      if (needsFrame(block.function(), instructions.get(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean needsFrame(MachineFunction function, Instruction instruction) {
    Instruction.Kind kind = instruction.kind();

    if (kind == Instruction.Kind.CALL
        || kind == Instruction.Kind.ASSEMBLY
        || kind == Instruction.Kind.INDIRECT_JUMP
        || (instruction.overwritten() & Registers.CALLEE_SAVED) != 0
        || instruction.namesStackPointer()) {
      return true;
    }
    for (int place : instruction.places()) {
      if (Places.isSlot(place) || (place >= 0 && (Registers.CALLEE_SAVED >> place & 1) != 0)) {
        return true;
      }
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      if (operand instanceof Virtual virtual) {
        Constant recipe = function.recipe(virtual.id());
        operand = recipe == null ? null : recipe.address();
      }
      if (operand instanceof Address address && address.slot() != null) {
        return true;
      }
    }
    return false;
  }
}
