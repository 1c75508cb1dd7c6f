package dev.foldsmith.x86;

import dev.foldsmith.runtime.dag.inspect.DagGraph;
import dev.foldsmith.runtime.dag.inspect.DagPrinter;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.x86.emit.AssemblyBuffer;
import dev.foldsmith.x86.emit.MachinePrinter;
import dev.foldsmith.x86.machine.MachineFunction;

/** The two forms that an {@link Inspector} may see a function in. */
final class StageViews {
  private StageViews() {}

  record OfDag(Function dag) implements Inspector.View {
    @Override
    public Global function() {
      return dag.global();
    }

    @Override
    public String text() {
      return DagPrinter.text(dag);
    }

    @Override
    public String dot() {
      return DagGraph.dot(dag);
    }
  }

  record OfMachineCode(MachineFunction code) implements Inspector.View {
    @Override
    public Global function() {
      return code.global();
    }

    @Override
    public String text() {
      AssemblyBuffer text = new AssemblyBuffer();
      new MachinePrinter(code, text).print();
      return text.toString();
    }

    @Override
    public String dot() {
      throw new IllegalStateException("machine code has no graph");
    }
  }
}
