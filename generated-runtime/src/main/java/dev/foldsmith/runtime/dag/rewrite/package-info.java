/** Runs rules over a DAG: to combine it, to legalise it and to select its instructions. */
package dev.foldsmith.runtime.dag.rewrite;
