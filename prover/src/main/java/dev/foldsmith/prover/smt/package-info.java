/** Decides formulas over terms, through abstractions of which only "unsatisfiable" is trusted. */
package dev.foldsmith.prover.smt;
