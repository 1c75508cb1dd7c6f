package dev.foldsmith.fuzz;

import dev.foldsmith.fuzz.generate.Program;

/** What is done to a program, and how the result is judged. */
public enum Check {
  /** {@code instcombine}, by the interpreter. */
  COMBINE(1),
  /** {@code instsimplify}, by the interpreter. */
  SIMPLIFY(8),
  /** {@code instcombine}, by the solver. It takes only small programs. */
  VERIFY(1),
  /** {@code llc}, by running the code. */
  COMPILE(2),
  /** {@code llc -O0}, with the DAG checked at every rewrite. */
  COMPILE_PLAINLY(7),
  /** {@code opt} and then {@code llc}, with the DAG checked at every rewrite. */
  COMBINE_AND_COMPILE(9);

  private final int period;

  Check(int period) {
    this.period = period;
  }

  /** Whether the program is among those that it takes. */
  boolean takes(Program program) {
    return program.seed() % period == 0 && (this != VERIFY || program.isProvable());
  }
}
