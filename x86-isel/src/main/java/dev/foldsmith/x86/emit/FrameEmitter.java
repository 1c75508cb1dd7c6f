package dev.foldsmith.x86.emit;

import dev.foldsmith.x86.frame.Frame;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.StackProbes;

/** Writes prologues and epilogues, and keeps the unwinder's description of the frame true. */
final class FrameEmitter {
  private static final int[] PUSH_ORDER = {
    Registers.RBP, Registers.R15, Registers.R14, Registers.R13, Registers.R12, Registers.RBX
  };

  private final Frame frame;
  private final AssemblyBuffer out;

  /** What the directives so far say: that the frame is up, and that registers are saved in it. */
  private boolean saysFramed;

  private boolean saysSaved;

  FrameEmitter(Frame frame, AssemblyBuffer out) {
    this.frame = frame;
    this.out = out;
  }

  /** The directives follow the text, not the flow of control, so a block may have to reset them. */
  void begin(MachineBlock block) {
    boolean framed = block.framing() == MachineBlock.Framing.INSIDE;
    if (framed != saysFramed) {
      describeTop(framed);
    }
    if (framed != saysSaved) {
      describeSaved(framed);
    }
    if (block.framing() == MachineBlock.Framing.ENTERS) {
      prologue();
    }
  }

  private void describeTop(boolean framed) {
    if (frame.hasFramePointer()) {
      out.line(framed ? ".cfi_def_cfa %rbp, 16" : ".cfi_def_cfa %rsp, 8");
    } else if (depth() != 8) {
      out.line(".cfi_def_cfa_offset ", framed ? depth() : 8);
    }
    saysFramed = framed;
  }

  private long depth() {
    return 8L * Integer.bitCount(frame.saved()) + 8 + frame.size();
  }

  private void describeSaved(boolean saved) {
    int registers = frame.saved() | (frame.hasFramePointer() ? 1 << Registers.RBP : 0);
    int offset = -8;
    for (int register : PUSH_ORDER) {
      if ((registers >> register & 1) != 0) {
        offset -= 8;
        out.put(saved ? "\t.cfi_offset " : "\t.cfi_restore ").put(Registers.name(register, 64));
        if (saved) {
          out.put(", ").putNumber(offset);
        }
        out.put('\n');
      }
    }
    saysSaved = saved;
  }

  private void prologue() {
    if (frame.hasFramePointer()) {
      out.line("pushq %rbp\n\t.cfi_def_cfa_offset 16\n\t.cfi_offset %rbp, -16");
      out.line("movq %rsp, %rbp\n\t.cfi_def_cfa_register %rbp");
    }
    long depth = 8;
    for (int register : PUSH_ORDER) {
      if ((frame.saved() >> register & 1) != 0) {
        out.line("pushq ", Registers.name(register, 64));
        depth += 8;
        noteDepth(depth);
      }
    }
    if (frame.isProbed()) {
      probe();
    } else {
      if (frame.size() != 0) {
        out.put("\tsubq $").putNumber(frame.size()).put(", %rsp\n");
        noteDepth(depth());
      }
      realign("%rsp");
    }
    if (frame.basePointer() != Registers.ANY) {
      out.line("movq %rsp, ", Registers.name(frame.basePointer(), 64));
    }
    describeSaved(true);
    saysFramed = true;
  }

  private void realign(String register) {
    if (frame.realignment() != 0) {
      out.put("\tandq $").putNumber(-frame.realignment()).put(", ").put(register).put('\n');
    }
  }

  /** No argument arrives in {@code %r11}. The unwinder goes by it while {@code %rsp} moves. */
  private void probe() {
    out.put("\tleaq ").putNumber(-frame.size()).put("(%rsp), %r11\n");
    realign("%r11");
    if (!frame.hasFramePointer()) {
      out.line(".cfi_def_cfa %r11, ", depth());
    }
    out.line(StackProbes.downTo("%r11"));
    if (!frame.hasFramePointer()) {
      out.line(".cfi_def_cfa_register %rsp");
    }
  }

  private void noteDepth(long depth) {
    if (!frame.hasFramePointer()) {
      out.line(".cfi_def_cfa_offset ", depth);
    }
  }

  void epilogue(MachineBlock block) {
    if (block.framing() == MachineBlock.Framing.OUTSIDE) {
      return;
    }
    long depth = depth() - frame.size();
    if (frame.isElastic()) {
      out.put("\tleaq ").putNumber(8 - depth).put("(%rbp), %rsp\n");
    } else if (frame.size() != 0) {
      out.put("\taddq $").putNumber(frame.size()).put(", %rsp\n");
      noteDepth(depth);
    }
    for (int i = PUSH_ORDER.length - 1; i >= 0; i--) {
      if ((frame.saved() >> PUSH_ORDER[i] & 1) != 0) {
        out.line("popq ", Registers.name(PUSH_ORDER[i], 64));
        depth -= 8;
        noteDepth(depth);
      }
    }
    if (frame.hasFramePointer()) {
      out.line("popq %rbp");
      describeTop(false);
    }
    saysFramed = false;
  }
}
