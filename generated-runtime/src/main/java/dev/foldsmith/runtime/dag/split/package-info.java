/** Takes aggregates, vectors and wide integers apart into scalars that fit a register. */
package dev.foldsmith.runtime.dag.split;
