package dev.foldsmith.prover.solver;

/** The solver could not start, crashed, hung or rejected a query. Nothing follows from it. */
public final class SolverException extends RuntimeException {
  SolverException(String message) {
    super(message);
  }
}
