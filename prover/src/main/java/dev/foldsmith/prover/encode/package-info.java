/** Runs a claim through the operations' meanings, on solver terms or on concrete values. */
package dev.foldsmith.prover.encode;
