/** Runs SMT-LIB queries in Z3 worker processes, and remembers the answers. */
package dev.foldsmith.prover.solver;
