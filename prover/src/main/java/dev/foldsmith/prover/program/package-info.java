/** Memory and calls, as far as it takes to compare two functions that use them. */
package dev.foldsmith.prover.program;
