/** Searches for proofs, examples and counterexamples of encoded claims. */
package dev.foldsmith.prover.search;
