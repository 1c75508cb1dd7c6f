package dev.foldsmith.x86;

import dev.foldsmith.runtime.ir.Global;

/** Is shown each function between stages. One thread calls it, in the order of the module. */
public interface Inspector {
  /** A function as a stage has left it. It can be asked only during {@link #after}. */
  interface View {
    Global function();

    String text();

    /** A Graphviz graph, if the stage {@linkplain Stage#leavesDag() leaves a DAG}. */
    String dot();
  }

  void after(Stage stage, View view);
}
