package dev.foldsmith.x86.allocate;

import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.layout.Loop;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.Phi;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.Collections;

/**
 * Lets a loop's variable be updated in its own register. Where the latch still reads the old value
 * after the update, the update moves down past those reads; if it cannot, they read a copy. Either
 * way the back edge needs no move, and so no block of its own.
 */
final class LoopUpdates {
  /** More variables than this are not all in registers anyway. It bounds the work. */
  private static final int MOST_PHIS = 24;

  private LoopUpdates() {}

  static void run(ControlFlow flow) {
    for (int b = 1; b < flow.size(); b++) {
      MachineBlock header = flow.block(b);
      Loop loop = flow.headed(header);
      for (int i = 0; loop != null && i < Math.min(MOST_PHIS, header.phis().size()); i++) {
        Phi phi = header.phis().get(i);
        for (int input = 0; input < phi.inputCount(); input++) {
          MachineBlock latch = phi.block(input);
          if (loop.contains(flow.position(latch)) && latch.successors().size() <= 2) {
            separate(latch, phi.result(), phi.value(input));
          }
        }
      }
    }
  }

  private static void separate(MachineBlock latch, Virtual old, Virtual updated) {
    ArrayList<Instruction> code = latch.instructions();
    int lastRead = -1;
    int firstUse = code.size();
    int at = code.size() - 1;
    for (; at >= 0 && !defines(code.get(at), updated); at--) {
      lastRead = lastRead < 0 && code.get(at).reads(old) ? at : lastRead;
      firstUse = code.get(at).reads(updated) ? at : firstUse;
    }
    if (at < 0 || lastRead < 0 || !code.get(at).reads(old)) {
      return;
    }
    int after = lastRead;
    while (after + 1 < code.size() && code.get(after + 1).readsFlags()) {
      after++;
    }
    if (after < firstUse
        && after + 1 < code.size()
        && latch.invoke() == null
        && isPure(code.get(at))) {
      Collections.rotate(code.subList(at, after + 1), -1);
    } else if (!code.get(at).readsFlags() && RegisterClass.of(old.type()) != RegisterClass.X87) {
      Virtual copy = latch.function().newVirtual(old.type());
      for (int i = at + 1; i <= lastRead; i++) {
        code.get(i).replace(old, copy);
      }
      code.add(at, Instruction.copy(copy, old));
    }
  }

  private static boolean defines(Instruction instruction, Virtual value) {
    return instruction.resultCount() == 1 && instruction.result(0).id() == value.id();
  }

  private static boolean isPure(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return instruction.kind() == Instruction.Kind.PLAIN
        && opcode != null
        && !opcode.has(Opcode.READS_MEMORY | Opcode.WRITES_MEMORY | Opcode.CHAINED)
        && !instruction.readsFlags()
        && !instruction.hasFlagsRead();
  }
}
