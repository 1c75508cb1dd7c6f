package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Registers;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What it costs to keep a value in a register over some ranges: calls overwrite the register,
 * instructions insist on it, or the short-lived values of a block need it.
 */
final class Contention {
  /** The order in which short-lived values take registers. */
  static final int[] ORDER = {
    0, 1, 2, 6, 7, 8, 9, 10, 11, 3, 14, 15, 12, 13, 5, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
    27, 28, 29, 30, 31
  };

  static final int GENERAL_COUNT = 15;

  private final Numbering numbering;

  /** The frequencies of all calls before each instruction, added up, and their number. */
  private final double[] callsBefore;

  private final int[] callCountBefore;

  /** For each register that blocks need, the frequencies of those before each block, added up. */
  private final double[] @Nullable [] neededBefore;

  /** The registers that each instruction names or overwrites, at the position where it writes. */
  private final Occupancy named;

  /** Whether the function has a call that returns twice. */
  boolean returnsTwice;

  Contention(Numbering numbering, int allocatable) {
    this.numbering = numbering;
    int blocks = numbering.flow.size();
    callsBefore = new double[numbering.end() / 2 + 1];
    callCountBefore = new int[callsBefore.length];
    named = new Occupancy(0, numbering.end() / 2);
    int[] needed = new int[blocks];
    for (int b = 0; b < blocks; b++) {
      needed[b] = scan(b);
    }
    addLocalPressure(needed, allocatable);
    int anywhere = 0;
    for (int registers : needed) {
      anywhere |= registers;
    }
    neededBefore = new double[Registers.COUNT][];
    for (; anywhere != 0; anywhere &= anywhere - 1) {
      int register = Registers.lowest(anywhere);
      neededBefore[register] = runningTotal(register, needed);
    }
  }

  private double[] runningTotal(int register, int[] needed) {
    double[] sums = new double[needed.length + 1];
    for (int b = 0; b < needed.length; b++) {
      boolean wanted = (needed[b] >> register & 1) != 0;
      sums[b + 1] = sums[b] + (wanted ? numbering.flow.block(b).frequency() : 0);
    }
    return sums;
  }

  /** Returns the registers that the block's instructions name, calls aside. */
  private int scan(int b) {
    MachineBlock block = numbering.flow.block(b);
    int at = numbering.blockStart[b] / 2 + 1;
    callsBefore[at] = callsBefore[at - 1];
    callCountBefore[at] = callCountBefore[at - 1];
    int needed = 0;
    ArrayList<Instruction> instructions = block.instructions();
    for (int i = 0; i < instructions.size(); i++, at++) {
      Instruction instruction = instructions.get(i);
      boolean calls = instruction.kind() == Instruction.Kind.CALL;
      callsBefore[at + 1] = callsBefore[at] + (calls ? block.frequency() : 0);
      callCountBefore[at + 1] = callCountBefore[at] + (calls ? 1 : 0);
      returnsTwice |= instruction.returnsTwice();
      int registers = instruction.fixedOperands() | instruction.overwritten();
      if (registers != 0) {
        named.add(at, at + 1, registers);
        boolean plain =
            instruction.kind() == Instruction.Kind.PLAIN
                || instruction.kind() == Instruction.Kind.ASSEMBLY;
        needed |= plain ? registers : 0;
      }
    }
    return needed;
  }

  /** Tells local webs from the others, and finds how many registers they need at once. */
  private void addLocalPressure(int[] needed, int allocatable) {
    // General registers count in the low half of each entry, XMM registers in the high half.
    long[] change = new long[numbering.end() + 1];
    for (int i = 0; i < numbering.all.size(); i++) {
      countIfLocal(numbering.all.get(i), change);
    }
    for (int b = 0; b < needed.length; b++) {
      needed[b] |= peak(b, change, allocatable);
    }
  }

  private void countIfLocal(Value value, long[] change) {
    Web web = value.web;
    if (web.first != value || value.isConstant() || value.registerClass == RegisterClass.X87) {
      return;
    }
    int from = web.live.start();
    int to = web.live.end();
    web.local =
        (from & 1) != 0
            && numbering.blockAt(from) == numbering.blockAt(to - 1)
            && callCountBefore[(from + 1) >> 1] >= callCountBefore[to >> 1];
    if (web.local) {
      long one = value.registerClass == RegisterClass.XMM ? 1L << 32 : 1;
      change[from] += one;
      change[to] -= one;
    }
  }

  /** The registers for a block's local webs. None is live where the block starts. */
  private int peak(int b, long[] change, int allocatable) {
    long live = 0;
    int general = 0;
    int xmm = 0;
    for (int at = numbering.blockStart[b] + 1, end = numbering.blockStart[b + 1]; at < end; at++) {
      live += change[at];
      general = Math.max(general, (int) live);
      xmm = Math.max(xmm, (int) (live >> 32));
    }
    return first(general, 0, GENERAL_COUNT, allocatable)
        | first(xmm, GENERAL_COUNT, ORDER.length, allocatable);
  }

  private static int first(int count, int from, int to, int allocatable) {
    int registers = 0;
    for (int i = from, left = count; i < to && left > 0; i++) {
      registers |= 1 << ORDER[i] & allocatable;
      left -= allocatable >> ORDER[i] & 1;
    }
    return registers;
  }

  /** How often a call is made while a value is live over a range. */
  double calls(int from, int to) {
    return Math.max(0, callsBefore[to >> 1] - callsBefore[(from + 1) >> 1]);
  }

  /** The registers that the instructions want which a value is live across, over a range. */
  int namedAcross(int from, int to) {
    return named.within((from + 1) >> 1, to >> 1);
  }

  /** How often the blocks run, from the first to the last given, that need a register. */
  double demand(int register, int firstBlock, int lastBlock) {
    double[] sums = neededBefore[register];
    return sums == null ? 0 : sums[lastBlock + 1] - sums[firstBlock];
  }
}
