/** What each operation means, written once for the prover, constant folder and interpreter. */
package dev.foldsmith.runtime.semantics;
