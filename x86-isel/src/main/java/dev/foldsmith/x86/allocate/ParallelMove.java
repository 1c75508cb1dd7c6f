package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.Constant;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Registers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Orders moves that take effect at once, so that none overwrites what another has yet to read. */
final class ParallelMove {
  private final SpillSlots slots;
  private Value[] values = new Value[8];
  private int[] sources = new int[8];
  private int[] targets = new int[8];
  private int count;

  // By place: how many moves have yet to read it, and one more than the move that writes it.
  private int[] readers = new int[2 * Registers.COUNT];
  private int[] writer = new int[2 * Registers.COUNT];

  private List<Instruction> code = new ArrayList<>();
  private int busy;

  ParallelMove(SpillSlots slots) {
    this.slots = slots;
  }

  /** A move from nowhere makes a constant. */
  void add(Value value, int from, int to) {
    if (from == to || (value.recipe != null && value.recipe.kind() == Constant.Kind.UNDEFINED)) {
      return;
    }
    if (count == values.length) {
      values = Arrays.copyOf(values, 2 * count);
      sources = Arrays.copyOf(sources, 2 * count);
      targets = Arrays.copyOf(targets, 2 * count);
    }
    values[count] = value;
    sources[count] = from;
    targets[count] = to;
    makeRoom(Math.max(from, to));
    writer[to] = ++count;
    if (from != Places.NONE) {
      readers[from]++;
    }
  }

  private void makeRoom(int place) {
    if (place >= readers.length) {
      readers = Arrays.copyOf(readers, 2 * place);
      writer = Arrays.copyOf(writer, 2 * place);
    }
  }

  /**
   * Writes the moves out. Besides those that they name, they keep the registers in {@code live}.
   */
  void flush(List<Instruction> out, int live) {
    code = out;
    busy = live;
    for (int i = 0; i < count; i++) {
      busy |= bit(sources[i]) | bit(targets[i]);
    }
    for (int i = 0; i < count; i++) {
      follow(i);
    }
    for (int i = 0; i < count; i++) {
      if (writer[targets[i]] != 0) {
        breakCycle(i);
      }
    }
    count = 0;
  }

  private static int bit(int place) {
    return Places.isRegister(place) ? 1 << place : 0;
  }

  /** Makes a move if its target is free, then the move into its source, and so on. */
  private void follow(int first) {
    for (int i = first; i >= 0 && writer[targets[i]] != 0 && readers[targets[i]] == 0; ) {
      move(values[i], sources[i], targets[i]);
      writer[targets[i]] = 0;
      if (sources[i] == Places.NONE) {
        return;
      }
      readers[sources[i]]--;
      i = writer[sources[i]] - 1;
    }
  }

  /** Only cycles are left, so each place has one reader. */
  private void breakCycle(int first) {
    Value value = values[first];
    int source = sources[first];
    int spare = spare(value);
    if (spare == Places.NONE && isAmongGeneralRegisters(first)) {
      for (int i = first; sources[i] != targets[first]; i = writer[sources[i]] - 1) {
        code.add(Instruction.swap(values[i].virtual, sources[i], targets[i]));
      }
      for (int i = first; i >= 0; i = writer[sources[i]] - 1) {
        writer[targets[i]] = 0;
        readers[targets[i]] = 0;
      }
      return;
    }
    int aside = spare == Places.NONE ? slots.temporary(0) : spare;
    makeRoom(aside);
    move(value, source, aside);
    busy |= bit(aside);
    readers[source]--;
    sources[first] = aside;
    readers[aside]++;
    follow(writer[source] - 1);
    busy &= ~bit(aside);
  }

  private boolean isAmongGeneralRegisters(int first) {
    int i = first;
    do {
      if (targets[i] >= Registers.XMM0) {
        return false;
      }
      i = writer[sources[i]] - 1;
    } while (i != first);
    return true;
  }

  private int spare(Value value) {
    int free = value.registerClass.registers() & Registers.CALLER_SAVED & ~busy;
    return free == 0 ? Places.NONE : Registers.lowest(free);
  }

  private void move(Value value, int from, int to) {
    boolean direct =
        Places.isRegister(from)
            || Places.isRegister(to)
            || value.registerClass == RegisterClass.X87
            || (from == Places.NONE && value.recipe != null && isImmediate(value, value.recipe));
    if (direct) {
      code.add(Instruction.move(value.virtual, from, to));
      return;
    }
    int spare = spare(value);
    int borrowed = value.registerClass == RegisterClass.XMM ? Registers.XMM0 : Registers.RAX;
    int through = spare == Places.NONE ? borrowed : spare;
    if (spare == Places.NONE) {
      code.add(Instruction.moveWhole(borrowed, slots.temporary(1)));
    }
    code.add(Instruction.move(value.virtual, from, through));
    code.add(Instruction.move(value.virtual, through, to));
    if (spare == Places.NONE) {
      code.add(Instruction.moveWhole(slots.temporary(1), borrowed));
    }
  }

  private static boolean isImmediate(Value value, Constant constant) {
    return constant.kind() == Constant.Kind.NUMBER
        && constant.bits() == (int) constant.bits()
        && !value.isWide();
  }
}
