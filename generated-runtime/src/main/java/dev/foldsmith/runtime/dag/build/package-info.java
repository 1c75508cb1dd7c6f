/** Turns IR into a DAG: no pointers, no undef, no constant expressions, no mere hints. */
package dev.foldsmith.runtime.dag.build;
