package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.X87Stack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps the busiest {@code x86_fp80} values in x87 registers for the whole of their lives. To the
 * rest of the allocator each register is a spill slot.
 */
final class X87Homes {
  private X87Homes() {}

  static void choose(MachineFunction function, Numbering numbering) {
    List<Value> values = new ArrayList<>();
    for (Value value : numbering.extended) {
      if (!value.isConstant() && !value.solitary && value.firstUse >= 0) {
        values.add(value);
      }
    }
    long[] ranked = new long[values.size()];
    for (int i = 0; i < ranked.length; i++) {
      ranked[i] = (long) ~Float.floatToRawIntBits(density(values.get(i), numbering)) << 32 | i;
    }
    Arrays.sort(ranked);
    Ranges taken = takenByOtherCode(numbering);
    List<Ranges> occupied = new ArrayList<>();
    int[] places = new int[X87Stack.REGISTERS];
    for (long rank : ranked) {
      Value value = values.get((int) rank);
      int register = 0;
      while (register < occupied.size() && occupied.get(register).overlaps(value.live)) {
        register++;
      }
      if (register == places.length || taken.overlaps(value.live)) {
        continue;
      } else if (register == occupied.size()) {
        places[register] = function.newX87Place(register);
        occupied.add(new Ranges());
      }
      occupied.get(register).addAll(value.live);
      value.web.slot = places[register];
    }
  }

  private static float density(Value value, Numbering numbering) {
    float weight = numbering.frequencyAt(value.definition);
    for (int use = value.firstUse; use >= 0; use = numbering.followingUse[use]) {
      weight += numbering.frequencyAt(numbering.usePosition[use]);
    }
    return weight / (value.live.end() - value.live.start());
  }

  /** A push for other code may still read a register, and the last pop may write one. */
  private static Ranges takenByOtherCode(Numbering numbering) {
    Ranges taken = new Ranges();
    for (int b = 0; b < numbering.flow.size(); b++) {
      int reads = numbering.blockStart[b];
      for (Instruction instruction : numbering.flow.block(b).instructions()) {
        reads += 2;
        int growth = X87Stack.growth(instruction);
        if (X87Stack.isTakenBy(instruction)) {
          taken.append(reads, reads + 2);
        } else if (growth != 0) {
          int at = growth > 0 ? reads + 1 : reads;
          taken.append(at, at + 1);
        }
      }
    }
    return taken;
  }
}
