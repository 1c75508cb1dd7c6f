package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.x86.allocate.RegisterAllocator;
import dev.foldsmith.x86.frame.Frame;
import dev.foldsmith.x86.frame.ShrinkWrap;
import dev.foldsmith.x86.layout.BlockLayout;
import dev.foldsmith.x86.machine.MachineFunction;

/**
 * Takes a function from machine code in SSA form to text: {@link #run}, or its three steps in order
 * with a {@link MachinePrinter} between them.
 */
public final class MachinePasses {
  private final MachineFunction function;
  private final Frame frame;

  public MachinePasses(MachineFunction function) {
    this.function = function;
    this.frame = new Frame(function);
  }

  public void run(AssemblyBuffer out) {
    allocate();
    layOut();
    emit(out);
  }

  public void allocate() {
    frame.layOut(RegisterAllocator.run(function, frame.allocatable()));
  }

  public void layOut() {
    ShrinkWrap.run(function, frame);
    BlockLayout.run(function, frame.isEmpty());
  }

  public void emit(AssemblyBuffer out) {
    if (function.global().linkage() != Global.Linkage.AVAILABLE_EXTERNALLY) {
      new FunctionEmitter(function, frame, out).emit();
    }
  }
}
