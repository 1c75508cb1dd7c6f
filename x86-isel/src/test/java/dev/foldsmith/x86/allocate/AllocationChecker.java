package dev.foldsmith.x86.allocate;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constant;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Phi;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import dev.foldsmith.x86.machine.X87Stack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Runs allocated code symbolically along random paths. Each definition makes a new token, and each
 * operand's place must hold the token that its virtual register has on that path.
 */
final class AllocationChecker {
  private static final int STEPS = 60;

  private final MachineFunction function;
  private final int originalBlocks;
  private final Map<Integer, Integer> copied = new HashMap<>();
  private final Map<Phi, Virtual> phiResults = new HashMap<>();
  private final Map<Integer, Object> virtuals = new HashMap<>();
  private Map<Integer, Object> places = new HashMap<>();
  private int written;

  /** Takes note of a function before it is allocated. */
  AllocationChecker(MachineFunction function) {
    this.function = function;
    this.originalBlocks = function.blockCount();
    for (MachineBlock block : function.blocks()) {
      block.phis().forEach(phi -> phiResults.put(phi, phi.result()));
      for (Instruction instruction : block.instructions()) {
        if (instruction.kind() == Instruction.Kind.COPY) {
          copied.put(instruction.result(0).id(), ((Virtual) instruction.operand(0)).id());
        }
      }
    }
  }

  /** {@code written} is the set of registers that the allocator owns up to writing. */
  void check(int written, Random random) {
    this.written = written;
    virtuals.clear();
    places.clear();
    MachineBlock block = function.blocks().get(0);
    MachineBlock from = block;
    for (int step = 0; step < STEPS; step++) {
      List<Edge> edges = block.successors();
      Edge next = edges.isEmpty() ? null : edges.get(random.nextInt(edges.size()));
      if (block.id() < originalBlocks) {
        enter(from, block);
        from = block;
      }
      run(block, next != null && next == block.unwindEdge());
      if (next == null) {
        return;
      }
      block = next.to();
    }
  }

  private void enter(MachineBlock from, MachineBlock block) {
    Map<Integer, Object> chosen = new HashMap<>();
    for (Phi phi : block.phis()) {
      for (int i = 0; i < phi.inputCount(); i++) {
        if (phi.block(i) == from) {
          chosen.put(phiResults.get(phi).id(), token(phi.value(i).id()));
        }
      }
    }
    virtuals.putAll(chosen);
  }

  private Object token(int id) {
    if (copied.containsKey(id)) {
      return token(copied.get(id));
    }
    return function.recipe(id) == null ? virtuals.get(id) : "constant " + id;
  }

  private void run(MachineBlock block, boolean unwinds) {
    for (Instruction instruction : block.instructions()) {
      if (instruction.isMove()) {
        move(instruction);
      } else if (instruction.kind() == Instruction.Kind.ARRIVAL && block.landingPad() != null) {
        require("thrown".equals(places.get(Registers.RAX)), "the exception is lost");
        require("thrown".equals(places.get(Registers.RDX)), "the selector is lost");
        define(instruction);
      } else {
        execute(instruction);
        if (unwinds && instruction == block.invoke()) {
          places.keySet().removeIf(place -> isIn(place, Registers.CALLER_SAVED));
          places.put(Registers.RAX, "thrown");
          places.put(Registers.RDX, "thrown");
          return;
        }
        define(instruction);
      }
    }
  }

  private static boolean isIn(int place, int registers) {
    return Places.isRegister(place) && (registers >> place & 1) != 0;
  }

  private void move(Instruction move) {
    int from = move.place(0);
    int to = move.resultPlace(0);
    Object moved = from == Places.NONE ? token(((Virtual) move.operand(0)).id()) : places.get(from);
    requireFits(move.operand(0), from);
    requireFits(move.operand(0), to);
    require(from != Places.NONE || moved instanceof String, "it makes what is no constant");
    require(
        !Places.isSlot(from) || !Places.isSlot(to) || move.operand(0).type() == Type.X86_FP80,
        "it moves from memory to memory");
    if (move.kind() == Instruction.Kind.SWAP) {
      write(from, places.get(to));
    }
    write(to, moved);
  }

  private void write(int place, Object token) {
    require(Places.isSlot(place) || isIn(place, written), "it writes a register in secret");
    places.put(place, token);
  }

  private void requireFits(Operand value, int place) {
    if (Places.isSlot(place)) {
      long size = function.slots().get(Places.slotIndex(place)).size();
      require(8 * size >= value.bits(), "a slot is too small");
    } else if (place != Places.NONE) {
      require(isIn(place, RegisterClass.of(value.type()).registers()), "wrong class of register");
    }
  }

  /** Reads the operands, in the worst order that the constraints allow. */
  private void execute(Instruction instruction) {
    List<Integer> spoiled = new ArrayList<>();
    int inMemory = 0;
    for (int r = 0; r < instruction.resultCount(); r++) {
      if ((instruction.resultConstraint(r) & Constraint.EARLY) != 0) {
        spoiled.add(instruction.resultPlace(r));
      }
    }
    for (int o = 0; o < instruction.operandCount(); o++) {
      int constraint = instruction.operandConstraint(o);
      if (instruction.operand(o) instanceof Address address) {
        read(instruction, address.base(), instruction.place(o), Constraint.ANY, spoiled);
        read(instruction, address.index(), instruction.indexPlace(o), Constraint.ANY, spoiled);
      } else if (instruction.operand(o) instanceof Virtual value) {
        int place = instruction.place(o);
        read(instruction, value, place, constraint, spoiled);
        inMemory += Places.isRegister(place) || value.type() == Type.X86_FP80 ? 0 : 1;
        int tied = Constraint.tiedResult(constraint);
        require(tied < 0 || instruction.resultPlace(tied) == place, "a tie is broken");
      }
    }
    require(inMemory <= 1, "it has two memory operands");
    for (int o = 0; o < instruction.operandCount(); o++) {
      int constraint = instruction.operandConstraint(o);
      // What is destroyed of an x87 register is the slot behind it.
      if ((constraint & Constraint.DESTROYED) != 0
          && (function.x87Register(instruction.place(o)) < 0
              || Constraint.tiedResult(constraint) >= 0)) {
        write(instruction.place(o), null);
      }
    }
    places.keySet().removeIf(place -> isIn(place, instruction.clobbers()));
    if (X87Stack.isTakenBy(instruction)) {
      places.keySet().removeIf(place -> function.x87Register(place) >= 0);
    }
  }

  private void read(
      Instruction instruction, Virtual value, int place, int constraint, List<Integer> spoiled) {
    if (value == null) {
      return;
    }
    boolean mayBeMemory = (constraint & Constraint.OR_MEMORY) != 0 || value.type() == Type.X86_FP80;
    require(Places.isRegister(place) || mayBeMemory, "an operand is not in a register");
    if (place == Places.NONE) {
      require(function.recipe(value.id()).kind() == Constant.Kind.LOAD, "an operand is nowhere");
      return;
    }
    requireMeets(value, place, constraint);
    require(token(value.id()).equals(places.get(place)), "v" + value.id() + " is not in " + place);
    boolean destroyed = (constraint & Constraint.DESTROYED) != 0;
    require(destroyed || !spoiled.contains(place), "an early result overwrites an operand");
    require(
        Constraint.register(constraint) >= 0
            || instruction.kind() == Instruction.Kind.CALL
            || !isIn(place, instruction.overwritten()),
        "an operand is in a clobbered register");
  }

  private void requireMeets(Virtual value, int place, int constraint) {
    requireFits(value, place);
    int wanted = Constraint.register(constraint);
    require(wanted < 0 || wanted == place, "a value is not in its fixed register");
    require(
        (constraint & Constraint.HIGH_BYTE) == 0 || isIn(place, Registers.WITH_HIGH_BYTE),
        "a register has no high byte");
  }

  private void define(Instruction instruction) {
    Set<Integer> taken = new HashSet<>();
    for (int r = 0; r < instruction.resultCount(); r++) {
      Object token = new Object();
      requireMeets(
          instruction.result(r), instruction.resultPlace(r), instruction.resultConstraint(r));
      require(taken.add(instruction.resultPlace(r)), "two results share a place");
      virtuals.put(instruction.result(r).id(), token);
      write(instruction.resultPlace(r), token);
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }
}
