/** Proves claims, or refutes them with a counterexample. */
package dev.foldsmith.prover;
