package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.layout.Frequencies;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Phi;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.List;

/**
 * Allocates registers in five steps.
 *
 * <ol>
 *   <li>{@link Liveness} finds the live ranges of the SSA values.
 *   <li>{@link Coalescer} joins them into webs.
 *   <li>A {@link Plan} for the function, and one for each loop, gives webs their home registers.
 *   <li>One walk over the blocks ({@link BlockEntry}, {@link Assigner}) follows the plan where it
 *       can, meets each instruction's constraints, and spills and reloads when it must.
 *   <li>{@link Resolver} places the stores, and the moves on edges.
 * </ol>
 *
 * <p>Afterwards each instruction has its {@code Places}. Phis and copies have become moves; the
 * phis stay in their blocks only as a record.
 */
public final class RegisterAllocator {
  private final RegisterFile registers;
  private final Borders borders;
  private final Chooser chooser;
  private final BlockEntry entry;
  private final Assigner assigner;

  private RegisterAllocator(
      RegisterFile registers,
      Contention contention,
      Chooser chooser,
      Borders borders,
      ParallelMove moves) {
    this.registers = registers;
    this.borders = borders;
    this.chooser = chooser;
    this.entry = new BlockEntry(registers, contention, chooser, borders);
    this.assigner = new Assigner(registers, chooser, moves);
  }

  /** Uses the registers in {@code allocatable}, and returns the set that the code may write. */
  public static int run(MachineFunction function, int allocatable) {
    return allocate(function, prepare(function), allocatable, Liveness.EFFORT);
  }

  /** Leaves the function in SSA form. */
  static ControlFlow prepare(MachineFunction function) {
    ControlFlow flow = new ControlFlow(function);
    Frequencies.estimate(flow);
    function.setBlocks(flow.blocks());
    LoopUpdates.run(flow);
    return flow;
  }

  static int allocate(MachineFunction function, ControlFlow flow, int allocatable, int effort) {
    Borders borders = new Borders(flow);
    List<Virtual> carriers = borders.hasRigid() ? addCarriers(function, borders) : List.of();
    Numbering numbering = new Numbering(function, flow);
    new Liveness(function, numbering, effort).run();
    for (Virtual carrier : carriers) {
      numbering.value(carrier).solitary = true;
    }
    new Coalescer(numbering).run();
    if (!numbering.extended.isEmpty()) {
      X87Homes.choose(function, numbering);
    }
    Contention contention = new Contention(numbering, allocatable);
    SpillSlots slots = new SpillSlots(function, !contention.returnsTwice);
    RegisterFile registers = new RegisterFile(numbering, slots, allocatable);
    Plan plan = new Plan(contention, registers, null, 0, flow.size(), 1);
    plan.make();
    Chooser chooser = new Chooser(registers, contention, plan, function.global());
    ParallelMove moves = new ParallelMove(slots);
    RegisterAllocator walk = new RegisterAllocator(registers, contention, chooser, borders, moves);
    for (int b = 0; b < flow.size(); b++) {
      walk.assign(b);
    }
    registers.code = new ArrayList<>();
    new Resolver(registers, borders, moves).run();
    return registers.used | Registers.CALLER_SAVED;
  }

  private void assign(int b) {
    Numbering numbering = registers.numbering;
    MachineBlock block = numbering.flow.block(b);
    ArrayList<Instruction> instructions = block.instructions();
    registers.code = new ArrayList<>(instructions.size() + 4);
    registers.frequency = block.frequency();
    chooser.position = numbering.blockStart[b];
    chooser.blockEnd = numbering.blockStart[b + 1];
    entry.enter(b);
    borders.entries[b] = registers.snapshot();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      chooser.position += 2;
      assigner.assign(instruction);
      if (instruction == block.invoke()) {
        borders.unwinding[b] = registers.snapshot(~instruction.overwritten());
      }
    }
    borders.exits[b] = registers.snapshot();
    block.setInstructions(registers.code);
  }

  /**
   * The moves for a rigid block's phis go before the jumps, and so run on the way to other blocks
   * too. They write to values that are live nowhere else, which the block then copies.
   */
  private static List<Virtual> addCarriers(MachineFunction function, Borders borders) {
    List<Virtual> carriers = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      if (borders.isRigid(block)) {
        List<Instruction> copies = new ArrayList<>();
        for (Phi phi : block.phis()) {
          Virtual carrier = function.newVirtual(phi.result().type());
          copies.add(Instruction.copy(phi.result(), carrier));
          phi.setResult(carrier);
          carriers.add(carrier);
        }
        block.instructions().addAll(0, copies);
      }
    }
    return carriers;
  }
}
