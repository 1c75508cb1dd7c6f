/** Symbolic words: shared, simplified terms whose widths may themselves be unknown. */
package dev.foldsmith.prover.term;
