/** What the prover is asked to prove: a rule as an immutable, fully typed graph. */
package dev.foldsmith.prover.claim;
